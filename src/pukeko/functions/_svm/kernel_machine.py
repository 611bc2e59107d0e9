"""The base of the learners that see rows only through a kernel."""

from typing import Any

import numpy as np
from scipy import sparse

from pukeko.core.data.overflow import LARGEST_SQUARED, LARGEST_SUMMED
from pukeko.core.data.scaling import Scaling
from pukeko.core.data.statistics import Summary, summarise, summarise_target
from pukeko.core.options import choice, jobs, nested
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import NominalToBinary
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._svm.points import Points, as_points
from pukeko.functions.kernels import FunctionKernel, Kernel, PolyKernel
from pukeko.functions.linear import FunctionLearner

_SCALINGS = {"normalize": "0", "standardize": "1", "none": "2"}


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
        coding = [NominalToBinary()] if indicators else []
        table = self._prepare(table, ReplaceMissingValues(), *coding)
        self._scaling = self._scaling_for(summarise(table)).except_for(table.schema.is_nominal)
        self._is_sparse = table.is_sparse
        return self._scaled(table)

    def _points(self, table: Table) -> Points:
        return self._scaled(self._terms(table))

    def _scaled(self, table: Table) -> Points:
        if self._is_sparse:
            return as_points(*self._scaling.apply_sparse(sparse.csr_array(table.matrix)))
        return as_points(self._scaling.apply(table.columns.T))

    def _target_scale(self, table: Table) -> tuple[float, float]:
        """A numeric target is scaled like the columns: its centre, and its spread."""
        (centre,), (spread,) = self._scaling_for(summarise_target(table))
        return float(centre), float(spread) if np.isfinite(spread) else 1.0
