"""What SMO and SMOreg share: their preprocessing, kernel and fitted attributes."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Floats, Ints, Matrix
from pukeko.core.options import real
from pukeko.core.stored import Sizes, stored
from pukeko.core.table import Table
from pukeko.functions._linear_text import linear_formula
from pukeko.functions._svm.kernel_machine import KernelMachine
from pukeko.functions._svm.machines import Machines, assemble, outputs
from pukeko.functions._svm.matrix import KernelMatrix
from pukeko.functions._svm.points import Points
from pukeko.functions._svm.solver import Problem, Solution, solve


class SupportVectorMachine(KernelMachine):
    _holds_rows = "the training rows that are support vectors"
    _option_order = ("C", ...)

    C: float = real("-C", "Cost of a row on the wrong side of the margin.", default=1.0, above=0)
    cache_size: float = real(
        None, "Most megabytes of kernel values that a thread keeps.", default=300.0, above=0
    )

    _machines: Machines = stored("machines, vectors, terms")
    support_: Ints = stored("vectors")
    n_iter_: np.ndarray = stored("problems")

    @property
    def support_vectors_(self) -> Matrix:
        """The support vectors, as the kernel sees them: filled in, made numeric and scaled."""
        self._require_fitted()
        return self._machines.support.coordinates()

    @property
    def dual_coef_(self) -> Matrix:
        """The signed multipliers, as a sparse matrix of machines by support vectors."""
        self._require_fitted()
        return self._machines.coefficient_matrix()

    def _solve(self, points: Points, problem: Problem, tolerance: float) -> Solution:
        matrix = KernelMatrix(self._kernel(), points, 1e6 * self.cache_size)
        return solve(matrix, problem, tolerance)

    def _keep(self, table: Table, points: Points, solved: Sequence[tuple[Ints, Solution]]) -> None:
        self._machines = assemble(self._kernel(), points, solved)
        self.support_ = table.rows[self._machines.support_rows]
        self.n_iter_ = np.array([solution.n_steps for _, solution in solved])

    def _machine_outputs(
        self, table: Table, finish: Callable[[Floats], Floats] = np.transpose
    ) -> Floats:
        points = self._points(table, self._machines.support)
        return outputs(self._machines, self._kernel(), points, finish)

    def _linear_models(self) -> tuple[Floats, Floats]:
        """Each machine's weights and offset, for the columns on their own scale."""
        self._require_fitted()
        if self._machines.weights is None:
            raise AttributeError("Only a machine with the linear kernel has weights.")
        return self._scaling.unscale(self._machines.weights.T, self._machines.intercepts)

    def _offsets(self) -> Floats:
        self._require_fitted()
        if self._machines.weights is None:
            return self._machines.intercepts
        _, offsets = self._linear_models()
        return offsets

    def _machine_text(self, machine: int) -> str:
        weights, offset = self._machines.weights, self._machines.intercepts[machine]
        if weights is not None:
            prefix = "" if self.scaling == "none" else f"({self.scaling}d) "
            return linear_formula(
                self._term_names.tolist(), weights[:, machine], offset, prefix=prefix
            )
        starts, places, values = self._machines.coefficients
        used = slice(starts[machine], starts[machine + 1])
        names = [f"K(row {row + 1}, x)" for row in self.support_[places[used]]]
        formula = linear_formula(names, values[used], offset)
        return f"{formula}\n\nNumber of support vectors: {len(names)}"

    def _known_sizes(self) -> Sizes:
        """Each pair of classes is a problem. A single class has none, but still one machine."""
        n_problems = math.comb(len(self._target.labels), 2) if self._target.is_nominal else 1
        return super()._known_sizes() | {"problems": n_problems, "machines": max(n_problems, 1)}

    def _is_sound(self) -> bool:
        is_sparse = sparse.issparse(self._machines.support.rows)
        return super()._is_sound() and self._is_sparse == is_sparse
