"""Storing rows with or without their zeros."""

import numpy as np
from scipy import sparse

from pukeko.core.data.statistics import with_zeros_for_missing
from pukeko.core.filter import Filter
from pukeko.core.options import switch
from pukeko.core.table import NO_TARGET, Table


class NonSparseToSparse(Filter):
    """Store only the cells that are not 0, or not a column's first label.

    Examples
    --------
    >>> NonSparseToSparse().fit_transform([[0, 7, 0]]).nnz
    1
    """

    _weka_name = "weka.filters.unsupervised.instance.NonSparseToSparse"
    _ignored_flags = {**Filter._ignored_flags, "-F": False}
    _reads_labels = False

    missing_as_zero: bool = switch("-M", "First make missing values 0, the target's too.")

    def _fit(self, table: Table) -> None:
        pass

    def _transform(self, table: Table) -> Table:
        if not self.missing_as_zero:
            return table.with_predictors(sparse.csr_array(table.matrix))
        filled = table.with_predictors(sparse.csr_array(with_zeros_for_missing(table)))
        return filled if table.target is NO_TARGET else filled.with_target(np.nan_to_num(table.y))


class SparseToNonSparse(Filter):
    """Store every cell.

    Examples
    --------
    >>> SparseToNonSparse().fit_transform(sparse.csr_array([[0, 7, 0]])).tolist()
    [[0.0, 7.0, 0.0]]
    """

    _weka_name = "weka.filters.unsupervised.instance.SparseToNonSparse"
    _writes_dense_rows = True
    _reads_labels = False

    def _fit(self, table: Table) -> None:
        pass

    def _transform(self, table: Table) -> Table:
        return table.with_predictors(table.columns.T).marked_sparse(False)
