"""The base of the learners that see rows only through a kernel."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Bools, Floats
from pukeko.core.data.overflow import LARGEST_SQUARED, LARGEST_SUMMED
from pukeko.core.data.scaling import Scaling
from pukeko.core.data.statistics import Summary, summarise, summarise_target
from pukeko.core.options import choice, jobs, nested
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import (
    NominalToBinary,
    SparseIndicators,
    has_bulky_indicators,
)
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._svm.points import Points, Source, as_points
from pukeko.functions.kernels import FunctionKernel, Kernel, PolyKernel
from pukeko.functions.linear import FunctionLearner

_SCALINGS = {"normalize": "0", "standardize": "1", "none": "2"}
_BLOCK_ROWS = 2000  # that are turned from columns into rows within the processor's cache


class KernelMachine(FunctionLearner):
    kernel: Any = nested(
        "-K",
        "A kernel, or a function from two matrices of rows to their Gram matrix.",
        "kernel",
        PolyKernel,
        or_function=True,
    )
    scaling: str = choice("-N", "How columns are scaled.", default="normalize", words=_SCALINGS)
    n_jobs: int | None = jobs()

    _scaling: Scaling = stored("terms")
    _is_sparse: bool = stored()

    def _kernel(self) -> Kernel:
        kernel = self._part("kernel")
        return kernel if isinstance(kernel, Kernel) else FunctionKernel(function=kernel)

    def _scaling_for(self, summary: Summary) -> Scaling:
        if self.scaling == "none":
            return Scaling.identity(len(summary.mean))
        if self.scaling == "normalize":
            return Scaling.to_unit_range(summary)
        return Scaling.to_unit_deviation(summary)

    def _largest_cell(self) -> float:
        return LARGEST_SQUARED if self.scaling == "none" else LARGEST_SUMMED

    def _training_points(self, table: Table, indicators: bool = True) -> Points:
        """Fit the preprocessing, and give the training rows as the kernel is to see them."""
        is_bulky = has_bulky_indicators(table) and not isinstance(self._kernel(), FunctionKernel)
        coding = [SparseIndicators() if is_bulky else NominalToBinary()] if indicators else []
        table = self._prepare(table, ReplaceMissingValues(), *coding)
        summary = summarise(table, deviations=self.scaling == "standardize")
        self._scaling = self._scaling_for(summary).except_for(table.schema.is_nominal)
        self._is_sparse = table.is_sparse
        if not table.is_sparse:
            return _ScaledRows(table.columns, self._scaling).whole()
        n_stored = np.bincount(table.matrix.indices, minlength=table.n_columns)
        return self._sparse_points(table, centred=2 * n_stored > len(table))

    def _points(self, table: Table, like: Points | None) -> Source:
        """New rows, with the same shift as the training rows that they are to meet."""
        table = self._terms(table)
        if not self._is_sparse:
            return _ScaledRows(table.columns, self._scaling)
        shift = np.zeros(table.n_columns) if like is None or like.shift is None else like.shift
        return self._sparse_points(table, centred=shift == 0)

    def _sparse_points(self, table: Table, centred: Bools) -> Points:
        matrix = sparse.csr_array(table.matrix)
        return as_points(*self._scaling.apply_sparse_centring(matrix, centred))

    def _target_scale(self, table: Table) -> tuple[float, float]:
        """A numeric target is scaled like the columns: its centre, and its spread."""
        (centre,), (spread,) = self._scaling_for(summarise_target(table))
        return float(centre), float(spread) if np.isfinite(spread) else 1.0


class _ScaledRows(NamedTuple):
    """A dense table, whose rows are scaled and turned into points as they are asked for."""

    columns: Floats
    scaling: Scaling

    @property
    def size(self) -> int:
        return self.columns.shape[1]

    def take(self, chosen: slice) -> Points:
        return as_points(self._scaled(chosen))

    def whole(self) -> Points:
        rows = np.empty(self.columns.T.shape)
        for start in range(0, len(rows), _BLOCK_ROWS):
            checkpoint()
            block = slice(start, start + _BLOCK_ROWS)
            rows[block] = self._scaled(block)
        return as_points(rows)

    def _scaled(self, chosen: slice) -> Floats:
        return self.scaling.apply(self.columns[:, chosen].T)
