"""OneR: rules that look at one column."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.text import java_number
from pukeko.core.data.statistics import column_values
from pukeko.core.distributions import one_hot
from pukeko.core.learner import Classifier
from pukeko.core.model.caveats import caveat
from pukeko.core.model.outline import Line, Outlined, one_level
from pukeko.core.options import integer
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import storable, stored
from pukeko.core.table import Table


@storable(breaks="any", counts="any, classes")
class Rule(NamedTuple):
    column: int | None
    breaks: Floats
    counts: Floats
    """The classes of each label or interval, and last those of the rows without a value."""

    def n_correct(self) -> float:
        return self.counts.max(axis=1).sum()


class OneR(Outlined, Classifier):
    """Predict the commonest class for each value of one column, the column that errs least.

    A numeric column is cut into intervals that each hold enough rows of their class.

    Attributes
    ----------
    column_ : str
        The name of the chosen column.

    References
    ----------
    .. [1] R. Holte, "Very simple classification rules perform well on most commonly used
       datasets", Machine Learning 11, 63-91, 1993.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> OneR().fit(iris.X, iris.y).column_
    'petal width (cm)'
    """

    _weka_name = "weka.classifiers.rules.OneR"
    _weights_unlike_copies = "rows are drawn at random"
    _takes_weights = False
    _is_weak = True

    min_rows: int = integer("-B", "Least rows of its class in an interval.", default=6, at_least=1)

    column_: str | None = stored()
    _rule: Rule = stored()

    def _fit(self, table: Table) -> None:
        rules = (self._rule_for(table, j) for j in range(table.n_columns))
        no_column = Rule(None, np.empty(0), table.class_weights()[None])
        self._rule = max(rules, key=Rule.n_correct, default=no_column)
        self.column_ = None if self._rule.column is None else table.schema.names[self._rule.column]

    def _rule_for(self, table: Table, j: int) -> Rule:
        checkpoint()
        values, k = table.columns[j], table.n_classes
        is_nominal = table.schema.is_nominal[j]
        distinct = (
            np.arange(table.schema.n_labels[j])
            if is_nominal
            else np.unique(values[values == values])
        )
        cells = distinct.searchsorted(values) * k + table.classes  # missing values sort last
        counts = np.bincount(cells, minlength=(len(distinct) + 1) * k).reshape(-1, k).astype(float)
        if is_nominal or not len(distinct):
            return Rule(j, np.empty(0), counts)
        starts = _interval_starts(counts[:-1], int(self.min_rows))
        classes = np.add.reduceat(counts[:-1], starts).argmax(axis=1)
        starts = starts[np.diff(classes, prepend=-1) != 0]
        breaks = distinct[starts[1:] - 1] / 2 + distinct[starts[1:]] / 2
        return Rule(j, breaks, np.add.reduceat(counts, [*starts, len(distinct)]))

    def _predict(self, table: Table) -> Floats:
        j, breaks, counts = self._rule
        values = np.full(len(table), np.nan) if j is None else column_values(table, j)
        is_nominal = j is not None and self._schema.is_nominal[j]
        groups = values if is_nominal else breaks.searchsorted(values, "right")
        groups = np.where(np.isnan(values), len(counts) - 1, groups).astype(np.int64)
        return one_hot(counts.argmax(axis=1)[groups], counts.shape[1])

    def _probability_caveat(self, n_classes: int) -> str:
        return caveat(self._name, "0 or 1")

    def _outline(self) -> list[Line]:
        j, breaks, counts = self._rule
        column = None if j is None else self._schema[j]
        tests: list[tuple[str, object, str]]
        if column is not None and column.is_nominal:
            tests = [("=", label, text) for label, text in zip(column.labels, column.texts)]
        elif len(breaks):
            signs = [*(("<", at) for at in breaks.tolist()), (">=", float(breaks[-1]))]
            tests = [(sign, at, f"{sign} {java_number(at)}") for sign, at in signs]
        else:
            tests = [("is not", None, "not ?")] if len(counts) > 1 else []
        if counts[-1].any():
            tests.append(("is", None, "?"))
        labels, texts = self._target.labels, self._target.texts
        groups = zip(counts.argmax(axis=1), counts.sum(axis=1).tolist(), tests)
        return one_level(column, [Line(labels[k], n, texts[k], *test) for k, n, test in groups])

    def _describe(self) -> str:
        rules = "".join(f"\t{x.condition}\t-> {x.answer}\n" for x in self._outline() if x.is_leaf)
        score = f"{self._rule.n_correct():.0f}/{self._rule.counts.sum():.0f}"
        return f"{self.column_}:\n{rules}({score} instances correct)"

    def _is_sound(self) -> bool:
        j, breaks, counts = self._rule
        if j is not None and not 0 <= j < len(self._schema):
            return False
        is_nominal = j is not None and self._schema[j].is_nominal
        n_groups = self._schema.n_labels[j] if is_nominal else len(breaks) + 1
        # Without any known value, a numeric column has only the line of the missing ones.
        has_lines = len(counts) == n_groups + 1 or (len(counts) == n_groups == 1 and not is_nominal)
        return super()._is_sound() and has_lines and counts.shape[1] == len(self._target.labels)


@kernel
def _interval_starts(counts: Floats, min_rows: int) -> Ints:
    """A value joins the open interval if that is still small, or if they agree on the class."""
    starts, n_intervals, held = np.zeros(len(counts), np.int64), 1, counts[0].copy()
    for i in range(1, len(counts)):
        joins = held.max() < min_rows or held.argmax() == counts[i].argmax()
        if not joins:
            starts[n_intervals] = i
            n_intervals += 1
            held[:] = 0
        for k in range(len(held)):
            held[k] += counts[i, k]
    return starts[:n_intervals]
