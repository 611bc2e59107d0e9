"""GaussianProcesses: regression that says how sure it is."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import linalg, sparse, special

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import java_number
from pukeko.core.data.overflow import finite_answers
from pukeko.core.errors import DataError
from pukeko.core.learner import Regressor
from pukeko.core.options import Number, real, seed
from pukeko.core.runtime.memory import require_memory
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.functions._linear_text import linear_formula
from pukeko.functions._solvers.cholesky import factorise_in_place
from pukeko.functions._svm.kernel_machine import KernelMachine
from pukeko.functions._svm.points import Points, Source
from pukeko.functions.kernels import NOT_FINITE

_CONFIDENCE = Number(default=0.95, flag=None, help="", whole=False, above=0, below=1)
_BLOCK_ROWS = 256
_QUICK_SIZE = 2000  # of a matrix that is factorised too soon to need interrupting


class GaussianProcesses(KernelMachine, Regressor):
    """The mean of all smooth functions, each weighted by how well it explains the training rows.

    The kernel says how alike the targets of two rows are expected to be. With its matrix K and
    noise δ, the prediction is k·(K + δ²I)⁻¹y, where k holds the row's likeness to the training
    rows. Its deviation grows with the distance from them. Nothing is tuned: the default noise is as
    large as the target's whole range, so lower it to get intervals that mean something.

    Attributes
    ----------
    terms_ : ndarray of shape (n_terms,)

    References
    ----------
    .. [1] D. MacKay, "Introduction to Gaussian processes", Neural Networks and Machine Learning,
       133-165, 1998.

    Examples
    --------
    >>> from pukeko.functions import RBFKernel
    >>> model = GaussianProcesses(noise=0.01, kernel=RBFKernel(gamma=5))
    >>> model = model.fit([[0], [1], [2], [3]], [0.0, 1.0, 4.0, 9.0])
    >>> model.predict_interval([[2], [5]]).round().tolist()
    [[4.0, 4.0], [-13.0, 22.0]]
    """

    _weka_name = "weka.classifiers.functions.GaussianProcesses"
    _weights_unlike_copies = "the scale of a standardized column depends on them otherwise"
    _example_flags = "-L 0.1"
    _reseedable = True

    noise: float = real(
        "-L", "The deviation of the noise, on the scaled target.", default=1.0, above=0
    )
    random_state: int = seed()

    _centre: float = stored()
    _spread: float = stored()
    _mean: float = stored()
    _factors: Floats = stored("factors")
    """For each training row, its part in a prediction or, without rows, for each term."""
    _rows: Points | None = stored("factors, terms")
    _roots: Floats | None = stored("factors")
    """Of the rows' weights."""
    _moments: Floats | None = stored("terms, terms")
    """With the linear kernel, the weighted sums of products of terms, in place of the rows."""

    @property
    def _holds_rows(self) -> str:  # type: ignore[override]
        return "" if self._rows is None else "all training rows"

    def predict(self, X: Any, return_std: bool = False) -> Any:
        """The predicted number for each row and, if asked for, its deviation, noise included."""
        if not return_std:
            return super().predict(X)
        table = self._encode(X)
        return self._predict(table), self._deviations(table)

    def predict_interval(self, X: Any, confidence: float = 0.95) -> Floats:
        """For each row, the two ends between which its target lies with that probability."""
        return self._interval(self._encode(X), confidence)

    def _interval(self, table: Table, confidence: float) -> Floats:
        _CONFIDENCE.require(confidence, "The confidence")
        means = self._predict(table)
        reach = special.ndtri((1 + confidence) / 2) * self._deviations(table)
        return np.column_stack([means - reach, means + reach])

    def _fit(self, table: Table) -> None:
        points, roots = self._training_points(table), np.sqrt(table.weights)
        self._centre, self._spread = self._target_scale(table)
        targets = (table.y - self._centre) / self._spread
        self._mean = float(np.average(targets, weights=table.weights))
        targets = roots * (targets - self._mean)
        most_terms = min(points.size, max(_QUICK_SIZE, points.size // 10))
        if self._kernel()._is_linear and points.shape[1] <= most_terms and points.shift is None:
            # This is ridge regression, with one unknown for each term and not for each row.
            self._rows, self._roots, self._moments = None, None, _moments(points, roots)
            targets = points.combine(roots * targets)
        else:
            self._rows, self._roots, self._moments = points, roots, None
        solution = linalg.cho_solve((self._cholesky(), True), targets, check_finite=False)
        self._factors = solution if self._rows is None else roots * solution

    def _cholesky(self) -> Floats:
        """L, whose lower triangle gives L·Lᵀ = K + δ²I. It is too large to be kept in a file."""
        matrix = self._covariances()
        matrix[np.diag_indices(len(matrix))] += self.noise**2
        if not np.isfinite(matrix.diagonal()).all():
            raise DataError(NOT_FINITE)
        try:
            if len(matrix) < _QUICK_SIZE:
                return linalg.cho_factor(matrix.T, True, overwrite_a=True, check_finite=False)[0]
            factorise_in_place(matrix)
            return matrix.T
        except linalg.LinAlgError:
            raise DataError(
                f"With a noise of {self.noise:g}, the kernel's matrix cannot be inverted. "
                "Raise the noise (-L), or scale the data."
            ) from None

    def _covariances(self) -> Floats:
        """Only the half that the factorisation reads."""
        if self._rows is None or self._roots is None:
            return np.array(self._moments)
        n, roots = self._rows.size, self._roots
        remedy = "Use fewer rows, the linear kernel, or SMOreg."
        require_memory(8 * n * n, f"The kernel's matrix of {n:,} rows", remedy)
        matrix = np.zeros((n, n))
        for start in range(0, n, _BLOCK_ROWS):
            checkpoint()
            block, later = slice(start, start + _BLOCK_ROWS), slice(start, n)
            gram = self._kernel()._gram(self._rows.take(block), self._rows.take(later))
            np.multiply(gram, np.outer(roots[block], roots[later]), out=matrix[block, later])
        if (extra := self._kernel()._extra_diagonal(self._rows)) is not None:
            matrix[np.diag_indices(n)] += extra * roots**2
        return matrix

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        points = self._points(table, self._rows)
        if self._rows is None:
            scaled = np.concatenate([block.project(self._factors) for block in _blocks(points)])
        else:
            grams = (self._kernel()._gram(block, self._rows) for block in _blocks(points))
            scaled = np.concatenate([gram @ self._factors for gram in grams])
        return (scaled + self._mean) * self._spread + self._centre

    def _deviations(self, table: Table) -> Floats:
        factor, variances = self._cholesky(), []
        for block in _blocks(self._points(table, self._rows)):
            if self._rows is None or self._roots is None:
                terms = block.coordinates()
                terms = terms.toarray() if sparse.issparse(terms) else terms
                variances.append(self.noise**2 * _squared_lengths(factor, terms))
            else:
                likeness = self._kernel()._gram(block, self._rows) * self._roots
                prior = self._kernel()._gram(block, block).diagonal()
                variances.append(prior - _squared_lengths(factor, likeness))
        total = np.concatenate(variances) + self.noise**2
        return np.sqrt(np.where(total > 0, total, self.noise**2)) * self._spread

    def _describe(self) -> str:
        scale = {"none": "No normalization/standardization"}.get(
            self.scaling, f"{self.scaling.capitalize()} training data"
        )
        text = (
            f"Gaussian Processes\n\nKernel used:\n  {self._kernel().describe()}\n\n"
            f"All values shown based on: {scale}\n\n"
            f"Average Target Value : {java_number(self._mean)}\n"
        )
        if self._roots is None:
            formula = linear_formula(self._term_names.tolist(), self._factors, self._mean)
            return f"{text}\n{self._target.name} =\n\n{formula}"
        solution = self._factors / np.where(self._roots > 0, self._roots, 1)
        return (
            f"{text}Inverted Covariance Matrix * Target-value Vector:\n"
            f"    Lowest Value = {java_number(solution.min())}\n"
            f"    Highest Value = {java_number(solution.max())}"
        )

    def _is_sound(self) -> bool:
        if self._rows is None:
            is_whole = self._moments is not None and len(self._factors) == len(self._term_names)
            return super()._is_sound() and is_whole and self._roots is None
        is_alike = self._is_sparse == sparse.issparse(self._rows.rows)
        return super()._is_sound() and is_alike and self._roots is not None


def _blocks(points: Source) -> Iterator[Points]:
    for start in range(0, max(points.size, 1), _BLOCK_ROWS):
        checkpoint()
        yield points.take(slice(start, start + _BLOCK_ROWS))


def _moments(points: Points, roots: Floats) -> Floats:
    width = points.shape[1]
    require_memory(3 * 8 * width**2, f"The products of {width:,} columns", "Use SMOreg.")
    moments = np.zeros((width, width))
    for start in range(0, points.size, _QUICK_SIZE):
        checkpoint()
        block = slice(start, start + _QUICK_SIZE)
        rows = sparse.diags_array(roots[block]) @ points.rows[block]
        products = rows.T @ rows
        moments += products.toarray() if sparse.issparse(products) else products
    return moments


def _squared_lengths(factor: Floats, rows: Floats) -> Floats:
    """For each row v, vᵀ(L·Lᵀ)⁻¹v."""
    solved = linalg.solve_triangular(factor, rows.T, lower=True, check_finite=False)
    return np.square(solved).sum(axis=0)
