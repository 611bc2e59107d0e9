"""What the models of Weka's LMT read under -B, without which its results cannot be repeated."""

import numpy as np

from pukeko.core.data.schema import Column, Schema
from pukeko.core.table import Table


def misread(binary: Table, original: Schema) -> Table:
    """Weka makes the rows binary twice, taking them for the original ones both times.

    So only the first columns are read, and one that stands where a column of many labels stood is
    taken for a label's number. The names say what each term really holds.
    """
    lines, names = [], []
    for values, name, n_labels in zip(binary.columns, binary.schema.names, original.n_labels):
        if n_labels > 2:
            lines += [np.trunc(values) == label for label in range(n_labels)]
            names += [f"int({name})={label}" for label in range(n_labels)]
        else:
            lines.append(values)
            names.append(name)
    matrix = np.array(lines, np.float64).reshape(len(lines), len(binary)).T
    return binary.with_predictors(matrix, [Column(name) for name in names])
