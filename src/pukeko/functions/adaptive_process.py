"""AdaptiveGaussianProcess: a kernel machine that finds out how much each column matters."""

import numpy as np
from scipy import linalg

from pukeko.core.arrays import Floats
from pukeko.core.data.overflow import finite_answers
from pukeko.core.distributions import best_sharpness, one_hot, softmax
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.options import integer, real, seed
from pukeko.core.runtime.memory import require_memory
from pukeko.core.runtime.seeds import numpy_random
from pukeko.core.runtime.threads import checkpoint, run_each
from pukeko.core.stored import Sizes, stored
from pukeko.core.table import Table
from pukeko.filters.columns.soften import Soften, curve_option
from pukeko.functions._scaled_target import ScaledTarget
from pukeko.functions._solvers.evidence import Sample, likeness, tuned
from pukeko.functions.linear import FunctionLearner

_CELLS_AT_ONCE, _ROWS_AT_ONCE, _ROWS_LEFT_OUT = 2**16, 1024, 400
_LEAST_WEIGHT, _JITTER = 1e-6, 1e-10


class AdaptiveGaussianProcess(FunctionLearner):
    _weka_name = "pukeko.functions.AdaptiveGaussianProcess"
    _weights_unlike_copies = "a copy is further evidence of little noise"
    _holds_rows = "the training rows that are centres, scaled"
    _example_flags = "-N 8"
    _reseedable = True

    smoothness: int = integer(
        "-smoothness", "How many derivatives the functions have.", default=1, at_least=0, at_most=2
    )
    tie: float = real("-T", "How strongly the scales are held alike.", default=3.0, at_least=0)
    n_steps: int = integer("-N", "Steps of tuning.", default=30, at_least=0)
    batch_size: int = integer("-B", "Rows in a step.", default=256, at_least=2, at_most=4096)
    n_centres: int = integer(
        "-C", "With more rows, the function is built on so many.", default=1500, at_least=1
    )
    curve: str = curve_option()
    random_state: int = seed()

    scales_: Floats = stored("terms")
    noise_: float = stored()
    _centres: Floats = stored("centres, terms")
    _factors: Floats = stored("centres, outputs")
    _means: Floats = stored("outputs")

    def _targets(self, table: Table) -> Floats:
        raise NotImplementedError

    def _calibrate(self, rows: Sample, held_out: Floats) -> None:
        """Learn from what some rows would get if each were left out."""

    def _answers(self, outputs: Floats) -> Floats:
        raise NotImplementedError

    def _fit(self, table: Table) -> None:
        random = numpy_random(self.random_state)
        table = self._prepare(table.take(random.permutation(len(table))), Soften(curve=self.curve))
        targets = self._targets(table)
        weights = np.maximum(table.weights / table.weights.mean(), _LEAST_WEIGHT)
        self._means = np.average(targets, axis=0, weights=weights)
        rows = Sample(table.by_row, targets - self._means, weights)
        self.scales_, self.noise_ = tuned(
            rows, self.smoothness, self.tie, self.n_steps, self.batch_size, random
        )
        rows = rows._replace(points=rows.points * self.scales_)
        self._centres = rows.points[: self.n_centres].copy()
        size = len(self._centres)
        require_memory(32 * size**2, f"A kernel matrix of {size:,} rows", "Use fewer centres (-C).")
        solve = self._solve_exactly if len(table) == size else self._solve_on_centres
        first = Sample(*(part[:_ROWS_LEFT_OUT] for part in rows))
        leverages = solve(rows, first)
        if table.target.is_nominal:
            errors = (first.targets - self._outputs_at(first.points)) / (1 - leverages[:, None])
            self._calibrate(first, first.targets - errors)

    def _solve_exactly(self, rows: Sample, first: Sample) -> Floats:
        """(K + noise/w)·α = y. Gives the share that each of the first rows has in its own fit."""
        matrix = self._likeness(rows.points)
        matrix[np.diag_indices(len(matrix))] += self.noise_ / rows.weights
        units = np.eye(len(matrix), len(first.points))
        return 1 - self.noise_ / first.weights * self._solve(matrix, rows.targets, units)

    def _solve_on_centres(self, rows: Sample, first: Sample) -> Floats:
        """Likewise, as ridge regression on each row's likeness to the centres."""
        matrix = self.noise_ * self._likeness(self._centres)
        right_side = np.zeros((len(matrix), rows.targets.shape[1]))
        for start in range(0, len(rows.points), _ROWS_AT_ONCE):
            points, targets, weights = (part[start : start + _ROWS_AT_ONCE] for part in rows)
            roots = np.sqrt(weights)[:, None]
            lines = roots * self._likeness(points)
            matrix += lines.T @ lines
            right_side += lines.T @ (roots * targets)
        matrix[np.diag_indices(len(matrix))] *= 1 + _JITTER  # centres may be copies of each other
        return first.weights * self._solve(matrix, right_side, self._likeness(first.points).T)

    def _solve(self, matrix: Floats, right_side: Floats, probes: Floats) -> Floats:
        """Set the factors. For classes, also give vᵀ·matrix⁻¹·v for each column v of the probes."""
        checkpoint()
        factor = np.linalg.cholesky(matrix).T
        self._factors = linalg.cho_solve((factor, False), right_side, check_finite=False)
        if not isinstance(self, Classifier):
            return np.zeros(probes.shape[1])
        solved = linalg.solve_triangular(factor, probes, trans="T", check_finite=False)
        return np.square(solved).sum(axis=0)

    def _blocks(self, points: Floats) -> list[Floats]:
        """Few enough rows for their likenesses to stay in the processor's cache."""
        return np.array_split(points, 1 + len(points) * len(self._centres) // _CELLS_AT_ONCE)

    def _likeness(self, points: Floats) -> Floats:
        def of_block(block: Floats) -> Floats:
            return likeness(block, self._centres, self.smoothness)

        return np.concatenate(run_each(of_block, self._blocks(points)))

    def _outputs_at(self, points: Floats) -> Floats:
        def of_block(block: Floats) -> Floats:
            return likeness(block, self._centres, self.smoothness) @ self._factors

        return np.concatenate(run_each(of_block, self._blocks(points)))

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        points = self._terms(table).by_row * self.scales_
        return self._answers(self._outputs_at(points) + self._means)

    def _describe(self) -> str:
        order = np.argsort(-self.scales_, kind="stable")
        lines = (f"{self.scales_[j]:8.3f}  {self._term_names[j]}" for j in order)
        title = f"Gaussian process on {len(self._centres):,} centres, with noise {self.noise_:.3g}"
        return "\n".join([title, "", "What each column is multiplied by:", *lines])

    def _known_sizes(self) -> Sizes:
        return super()._known_sizes() | {"outputs": max(len(self._target.labels), 1)}


class AdaptiveGaussianProcessRegressor(ScaledTarget, AdaptiveGaussianProcess, Regressor):
    """A Gaussian process that tunes itself: a scale for each column, and the noise.

    They are set so that the training targets become likeliest, which needs no held-out rows. A
    column that tells nothing gets a scale near 0, and so stops disturbing the distances. The kernel
    is Matérn's, on the columns that Soften gives. On small and smooth tables it is hard to beat.

    Attributes
    ----------
    scales_ : ndarray of shape (n_terms,)
    noise_ : float
        The variance of the noise, over that of the functions.

    References
    ----------
    .. [1] C. Rasmussen and C. Williams, "Gaussian Processes for Machine Learning", MIT Press, 2006,
       sections 5.4, 6.5 and 8.3.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> model = AdaptiveGaussianProcessRegressor().fit(X, np.sin(2 * X[:, 1]))
    >>> int(model.scales_.argmax()), round(model.score(X, np.sin(2 * X[:, 1])), 2)
    (1, 1.0)
    """


class AdaptiveGaussianProcessClassifier(AdaptiveGaussianProcess, Classifier):
    """A Gaussian process that tunes itself: a scale for each column, and the noise.

    It is AdaptiveGaussianProcessRegressor on an indicator for each class. A softmax turns the
    outputs into probabilities. Its sharpness is learned from what rows would get if they were left
    out, which follows from the fit without refitting.

    Examples
    --------
    >>> import pukeko
    >>> wine = pukeko.sample("wine")
    >>> AdaptiveGaussianProcessClassifier().fit(wine.X, wine.y).score(wine.X, wine.y)
    1.0
    """

    _sharpness: float = stored()

    def _targets(self, table: Table) -> Floats:
        return one_hot(table.classes, table.n_classes)

    def _calibrate(self, rows: Sample, held_out: Floats) -> None:
        classes = (rows.targets + self._means).argmax(axis=1)
        self._sharpness = best_sharpness(held_out + self._means, classes, rows.weights)

    def _answers(self, outputs: Floats) -> Floats:
        return softmax(self._sharpness * outputs)
