"""Dual coordinate descent, which takes a large linear problem of `solver.py` to its optimum.

With the linear kernel a model is one vector, w = Σ βᵢxᵢ. If that is kept up to date, a step on one
β costs two passes over one row, however many rows there are (C.-J. Hsieh and others, "A dual
coordinate descent method for large-scale linear SVM", ICML, 408-415, 2008).

A step on one β breaks Σ βᵢ = 0, so that sum is penalised instead, and the intercept, which is its
multiplier, follows it after each sweep. Where the sum is 0, it makes no difference to centre the
rows, and centred rows disturb each other far less. Both changes together give the kernel

    (x − m)·(z − m) + penalty = x·z − overlap(x) − overlap(z).

Where C is large beside the residuals, the β would crawl to their bounds. So the bounds start small,
and each level's solution, scaled up, is the start of the next (D. DeCoste and K. Wagstaff, "Alpha
seeding for support vector machines", KDD, 345-349, 2000).
"""

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Floats, Indices, Ints, Records
from pukeko.core.runtime.jit import kernel, kernel_with, unsigned
from pukeko.core.runtime.prefetch import LINE_BYTES, prefetch
from pukeko.core.runtime.threads import checkpoint
from pukeko.functions._svm.points import Compressed, Points
from pukeko.functions._svm.steps import Dual, slopes, slopes_of

_PENALTY = 0.1  # on the squared sum, in mean squared lengths of a centred row
_STAGE_GOAL = 0.1  # a stage ends when the worst slope is this share of what it was
_MOST_VISITS = 2000  # to each row, on average; a problem that needs more is better left to SMO
_WORK_PER_STAGE = 2 * 10**8  # cells visited between two chances to interrupt
_AT_REST = 0.2  # a row is set aside if it resists a move by this share of the worst slope
_FIRST_REACH = 0.1  # at the first level, in deviations of the targets
_GROWTH = 4.0  # of the bounds, from level to level
_LEVEL_GOAL = 0.1  # a level ends when the gap is this share of its reach
_MOST_LEVELS = 20
_AHEAD = 4  # visits by which a row is asked for before its turn
_PER_LINE = LINE_BYTES // 8

_ROW = np.dtype(
    [(name, np.int64) for name in ("start", "stop")]
    + [(name, np.float64) for name in ("overlap", "curvature", "target", "beta", "lower", "upper")]
)
"""All that a visit needs besides the row's values, in one place, since visits are at random."""


def descend_by_coordinates(points: Points, dual: Dual, goal: float) -> int:
    """Bring `dual` from 0 to a gap of about `goal`, in place. Returns the number of steps."""
    descent = _Descent(points, dual)
    if not 0 < descent.penalty < np.inf:
        return 0
    # A step moves β by its slope over its curvature. At this slope, one crosses its whole range.
    reach = float(np.mean((dual.upper - dual.lower) * descent.rows["curvature"]))
    n_levels = np.log(reach / (_FIRST_REACH * (descent.targets.std() or 1))) / np.log(_GROWTH)
    for level in range(int(np.clip(n_levels, 0, _MOST_LEVELS)), 0, -1):
        share = _GROWTH**-level
        narrower = dual._replace(lower=share * dual.lower, upper=share * dual.upper)
        descent.close_gap(narrower, max(goal, _LEVEL_GOAL * share * reach))
        dual.coefficients[:] = np.clip(_GROWTH * dual.coefficients, dual.lower, dual.upper)
    descent.close_gap(dual, goal)
    _cancel_sum(dual)
    dual.residuals[:] = descent.targets - points.project(points.combine(dual.coefficients))
    return descent.n_visits


class _Descent:
    def __init__(self, points: Points, dual: Dual) -> None:
        self.matrix, self.targets = points.rows, dual.residuals.copy()
        starts, self.places, self.values = _flattened(points)
        self.rows = rows = np.empty(points.size, _ROW)
        self.overlaps, rows["curvature"], self.penalty = _centred(points)
        rows["start"], rows["stop"] = starts[:-1], starts[1:]
        rows["overlap"], rows["target"] = self.overlaps, self.targets
        self.intercept, self.n_visits = 0.0, 0

    def close_gap(self, dual: Dual, goal: float) -> None:
        """Each stage looks at all rows, and then sweeps over those that are not at rest."""
        rows, beta, n_rows = self.rows, dual.coefficients, len(self.rows)
        rows["beta"], rows["lower"], rows["upper"] = beta, dual.lower, dual.upper
        weights = beta @ self.matrix
        per_stage = 1 + int(_WORK_PER_STAGE / (50 + self.values.size / n_rows))
        while self.n_visits < _MOST_VISITS * n_rows:
            checkpoint()
            total, overlap = float(beta.sum()), float(beta @ self.overlaps)
            outputs = self.matrix @ weights - total * self.overlaps
            dual.residuals[:] = self.targets - outputs - (self.intercept - overlap)
            rise, fall = slopes(dual)
            eagerness = np.maximum(rise, -fall)
            worst = max(float(eagerness.max()), self.penalty * abs(total))
            if not worst > goal / 2:
                return
            active = np.flatnonzero(eagerness > -_AT_REST * worst)
            sums = total, overlap, self.intercept
            settings = dual.epsilon, self.penalty, worst, max(0.4 * goal, _STAGE_GOAL * worst)
            count, self.intercept = _sweep(
                rows, self.values, self.places, active, weights, sums, settings, per_stage
            )
            beta[:] = rows["beta"]
            self.n_visits += max(count, n_rows // 8)  # the product above counts too


def _flattened(points: Points) -> tuple[Ints | Indices, Indices | None, Floats]:
    """Where each row starts among the values, and their places unless the rows are dense."""
    if sparse.issparse(points.rows):
        return Compressed.of(points.rows)
    return np.arange(points.size + 1) * points.shape[1], None, points.rows.ravel()


def _centred(points: Points) -> tuple[Floats, Floats, float]:
    """Each row's overlap and its kernel value with itself, and the penalty."""
    mean = np.full(points.size, 1 / points.size) @ points.rows
    overlaps = points.rows @ mean - mean @ mean / 2
    unshifted = points.squared_norms + (0 if points.overlaps is None else 2 * points.overlaps)
    lengths = np.maximum(unshifted - 2 * overlaps, 0)
    penalty = _PENALTY * float(lengths.mean())
    return overlaps - penalty / 2, lengths + penalty, penalty


def _cancel_sum(dual: Dual) -> None:
    """Take what is left of Σ βᵢ from the β of its sign: the free ones, if they have enough."""
    beta = dual.coefficients
    total = beta.sum()
    givers = beta * np.sign(total) > 0
    if abs(beta[free := givers & dual.free()].sum()) >= abs(total):
        givers = free
    if givers.any():
        beta[givers] *= max(1 - total / beta[givers].sum(), 0.0)


@kernel_with(fastmath={"contract"})
def _sweep(
    rows: Records,
    values: Floats,
    places: Indices | None,
    active: Ints,
    weights: Floats,
    sums: tuple[float, float, float],
    settings: tuple[float, float, float, float],
    most_visits: int,
) -> tuple[int, float]:
    """Visit the active rows in random order until no slope is above the goal.

    A row that has come to rest is not visited again, and dense rows have no `places`.
    Returns the number of visits, and the intercept.
    """
    (total, overlap, intercept), (epsilon, penalty, last_worst, goal) = sums, settings
    n_active, n_visits = len(active), 0
    while last_worst > goal and n_visits < most_visits:
        _shuffle(active, n_active, n_visits)
        n_kept, worst = 0, 0.0
        for turn in range(min(n_active, most_visits)):
            if turn + 2 * _AHEAD < n_active:
                prefetch(rows, active[turn + 2 * _AHEAD])
                prefetch(rows, active[turn + 2 * _AHEAD] + 1)  # a record may straddle two lines
                coming = rows[active[turn + _AHEAD]]
                for entry in range(coming.start, min(coming.stop, coming.start + 128), _PER_LINE):
                    prefetch(values, entry)
                    if places is not None:
                        prefetch(places, entry)

            row = rows[active[turn]]
            start, size, beta = unsigned(row.start), unsigned(row.stop - row.start), row.beta
            if places is None:
                output = _dense_product(values, start, weights)
            else:
                output = 0.0
                for entry in range(start, start + size):
                    output += weights[unsigned(places[entry])] * values[entry]
            residual = row.target - (output - total * row.overlap - overlap + intercept)
            rise, fall = slopes_of(beta, residual, row.lower, row.upper, epsilon)
            eagerness = max(rise, -fall)
            active[n_kept] = active[turn]
            n_kept += eagerness > -_AT_REST * last_worst
            if not eagerness > 0:
                continue

            if rise > 0:
                row.beta = min(beta + rise / row.curvature, 0.0 if beta < 0 else row.upper)
            else:
                row.beta = max(beta + fall / row.curvature, 0.0 if beta > 0 else row.lower)
            step = row.beta - beta
            for j in range(size):
                column = j if places is None else unsigned(places[start + j])
                weights[column] += step * values[start + j]
            total, overlap, worst = (
                total + step,
                overlap + step * row.overlap,
                max(worst, eagerness),
            )
        intercept += penalty * total
        n_visits += 1 + n_active
        n_active, last_worst = n_kept, max(worst, penalty * abs(total)) if n_kept else 0.0
    return n_visits, intercept


@kernel_with(fastmath={"reassoc", "contract"}, forceinline=True)
def _dense_product(values: Floats, start: int, weights: Floats) -> float:
    """In any order, for vector instructions. On sparse rows those are slower than plain ones."""
    total = 0.0
    for j in range(len(weights)):
        total += weights[j] * values[start + unsigned(j)]
    return total


@kernel
def _shuffle(items: Ints, size: int, seed: int) -> None:
    """The first so many, by Knuth's congruential generator, which needs no division."""
    state = unsigned(seed + size)
    for i in range(size):
        state = state * unsigned(6364136223846793005) + unsigned(1442695040888963407)
        other = (state >> unsigned(32)) * unsigned(i + 1) >> unsigned(32)
        items[i], items[other] = items[other], items[i]
