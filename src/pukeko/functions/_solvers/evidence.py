"""Finding a Gaussian process's scales and noise from the marginal likelihood."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from pukeko.core.arrays import Floats
from pukeko.core.runtime.threads import checkpoint

_RATE, _FIRST_MEMORY, _SECOND_MEMORY = 0.3, 0.7, 0.9
_LOG_NOISES, _LOG_SCALES = (-14.0, 4.0), (-9.0, 4.0)


class Sample(NamedTuple):
    points: Floats
    targets: Floats
    """Centred, with a column for each output."""
    weights: Floats


def likeness(ones: Floats, others: Floats, smoothness: int) -> Floats:
    """Matérn's kernel, whose functions have so many derivatives."""
    return _of_distances(_distances(ones, others), smoothness)[0]


def tuned(
    rows: Sample, smoothness: int, tie: float, n_steps: int, size: int, random: np.random.Generator
) -> tuple[Floats, float]:
    """The scales and the noise, by Adam on their logarithms. A step looks at `size` rows."""
    n_columns = rows.points.shape[1]
    spread = np.sqrt(max(rows.points.var(axis=0).sum(), 1.0))
    logs = np.append(np.full(n_columns, -np.log(spread)), np.log(0.1))
    first, second = np.zeros((2, len(logs)))
    for step in range(1, n_steps + 1):
        checkpoint()
        scales, noise = np.exp(logs[:-1]), np.exp(logs[-1])
        part = _part(rows, scales, size, is_local=step % 2 == 0, random=random)
        gradient = _gradient(part, noise, smoothness)
        if n_columns:  # a prior that the scales are alike, which more rows can outweigh
            gradient[:-1] += (
                tie * (logs[:-1] - logs[:-1].mean()) * len(part.points) / len(rows.points)
            )
        first += (1 - _FIRST_MEMORY) * (gradient - first)
        second += (1 - _SECOND_MEMORY) * (gradient**2 - second)
        sizes = np.sqrt(second / (1 - _SECOND_MEMORY**step)) + 1e-3
        rate = _RATE * min(1.0, 2 * (1 - (step - 1) / n_steps))
        moves = rate * first / (1 - _FIRST_MEMORY**step) / sizes
        logs[:-1] = (logs[:-1] - moves[:-1]).clip(*_LOG_SCALES)
        logs[-1] = np.clip(logs[-1] - 2 * moves[-1], *_LOG_NOISES)
    return np.exp(logs[:-1]), float(np.exp(logs[-1]))


def _part(
    rows: Sample, scales: Floats, size: int, is_local: bool, random: np.random.Generator
) -> Sample:
    """Scaled rows. Random ones show the broad shape, and neighbours the fine one."""
    n_rows = len(rows.points)
    if n_rows <= size:
        return rows._replace(points=rows.points * scales)
    chosen = random.choice(n_rows, min(n_rows, 16 * size if is_local else size), replace=False)
    if is_local:
        gaps = np.square((rows.points[chosen] - rows.points[chosen[0]]) * scales).sum(axis=1)
        chosen = chosen[np.argpartition(gaps, size)[:size]]
    return Sample(rows.points[chosen] * scales, rows.targets[chosen], rows.weights[chosen])


def _gradient(rows: Sample, noise: float, smoothness: int) -> Floats:
    """Of ½·ln|K| + ½·n·ln(yᵀK⁻¹y), which is the loss when the functions' height is at its best."""
    points, targets, weights = rows
    matrix, slopes = _of_distances(_distances(points, points), smoothness, with_slopes=True)
    matrix[np.diag_indices(len(matrix))] += noise / weights
    inverse = _inverse(matrix)
    factors = inverse @ targets
    fit = max(float(np.vdot(factors, targets)), 1e-12)
    by_entry = inverse - factors @ factors.T * (len(points) / fit)
    by_noise = noise * by_entry.diagonal() @ (1 / weights) / 2
    by_entry *= slopes
    # The sum over all pairs of by_entry × (the gap in a column)², without forming the gaps.
    by_scale = (points * (by_entry @ points)).sum(axis=0) - by_entry.sum(axis=0) @ points**2
    return np.append(by_scale, by_noise) * max(1, targets.shape[1] - 1)


def _inverse(matrix: Floats) -> Floats:
    factor = np.linalg.cholesky(matrix)
    inverted, _ = lapack.dtrtri(factor.T, overwrite_c=True)
    return inverted @ inverted.T


def _distances(ones: Floats, others: Floats) -> Floats:
    squares = ones @ (-2 * others).T
    squares += np.square(ones).sum(axis=1)[:, None]
    squares += np.square(others).sum(axis=1)
    return np.sqrt(np.maximum(squares, 0, out=squares), out=squares)


def _of_distances(r: Floats, smoothness: int, with_slopes: bool = False) -> tuple[Floats, Floats]:
    """The kernel k(r) and, if wanted, −k′(r)/r."""
    falls = np.exp(-r)
    if smoothness == 0:
        return falls, falls / np.where(r > 1e-6, r, np.inf) if with_slopes else falls
    once = r + 1
    once *= falls
    if smoothness == 1:
        return once, falls
    return once + r * r * falls / 3, once / 3 if with_slopes else once
