"""Bias and variance: the error of a learner's typical answer, and of its scatter about that."""

import html
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.text import format_number, grid
from pukeko.core.data.target import Task
from pukeko.core.distributions import one_hot
from pukeko.core.errors import DataError
from pukeko.core.learner import Learner
from pukeko.core.options import Number
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import Table
from pukeko.evaluation.classes import require_room_for_results
from pukeko.evaluation.held_out import fit_and_predict
from pukeko.evaluation.methods import SEED, Rows
from pukeko.evaluation.result import titled_table
from pukeko.experiment.entrants import learner_for, named_models, settled

_AT_LEAST_TWO = Number(default=2, flag=None, help="", whole=True, at_least=2)
_BATCH = 64  # iterations whose predictions are held at once


@dataclass(frozen=True, eq=False, repr=False)
class Decomposition:
    """What `bias_variance` found. Print it for a table.

    Attributes
    ----------
    figures : pandas.DataFrame
        For each model: `error`, `bias` (squared, and with any noise) and `variance`.
    """

    figures: pd.DataFrame
    _heading: str

    def __str__(self) -> str:
        rows = [[m, *(format_number(x, 4) for x in row)] for m, *row in self.figures.itertuples()]
        return f"{self._heading}\n\n{grid([['Model', 'Error', 'Bias^2', 'Variance'], *rows])}"

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self._heading)}</pre>{titled_table('Figures', self.figures)}"


def bias_variance(
    models: Any,
    X: Any,
    y: Any,
    sample_weight: Any = None,
    *,
    pool: int = 100,
    iterations: int = 50,
    seed: int = 1,
    task: Task | None = None,
) -> Decomposition:
    """Train each learner on many random halves of a pool of rows, and test on the other rows.

    For classes this is Kohavi and Wolpert's decomposition of the error rate, as Weka's BVDecompose
    has it. For numbers it is that of the squared error. Test rows are not weighted.

    Parameters
    ----------
    models : list, or mapping from names
        Scheme strings or estimators.
    X, y, sample_weight
        As for `fit`. At least twice `pool` rows must have a target.
    pool, iterations, seed : int
        Weka's `-T`, `-x` and `-s`.
    task : {"classification", "regression"}, optional
        By default, what the target and the learners leave.

    Examples
    --------
    >>> import pukeko
    >>> data = pukeko.sample("breast_cancer")
    >>> bias_variance(["J48", "Bagging -W J48"], data.X, data.y).figures["variance"].idxmin()
    'Bagging -W J48'
    """
    _AT_LEAST_TWO.require(pool, "The size of the pool")
    _AT_LEAST_TWO.require(iterations, "The number of iterations")
    SEED.require(seed, "The seed")
    named = named_models(models)
    task, table = settled(named, Rows(X, y, sample_weight), task)
    learners = {name: learner_for(model, task) for name, model in named.items()}
    table = table.labelled()
    if len(table) < 2 * pool:
        raise DataError(
            f"A pool of {pool} needs {2 * pool} rows with a target, but there are {len(table)}. "
            f"Lower the pool (--pool) to at most {len(table) // 2}."
        )
    require_room_for_results(len(table), table.n_classes)
    rows = {name: _decompose(m, table, pool, iterations, seed) for name, m in learners.items()}
    figures = pd.DataFrame.from_dict(rows, "index", columns=["error", "bias", "variance"])
    heading = (
        f"{'Error rate' if table.n_classes else 'Squared error'} of {table.target.name}: "
        f"{iterations} times {pool // 2} of a pool of {pool} rows train, and the other "
        f"{len(table) - pool:,} test; seed {seed}."
    )
    return Decomposition(figures.rename_axis("model"), heading)


def _decompose(
    learner: Learner, table: Table, pool_size: int, n_iterations: int, seed: int
) -> tuple[float, float, float]:
    """The error, the squared bias and the variance."""
    random, table = JavaRandom(seed), learner._readable(table)
    pool, tested = np.split(random.permutation(len(table)), [pool_size])
    test, n_classes = table.take(tested), table.n_classes
    # A label is a point with one 1 in it, so that the squared error serves for classes too.
    truth = one_hot(test.classes, n_classes) if n_classes else test.y[:, None]

    def miss(train: Ints) -> Floats:
        outputs = fit_and_predict(learner, table.take(train), test).outputs
        answers = one_hot(outputs.argmax(axis=1), n_classes) if n_classes else outputs[:, None]
        return answers - truth

    sums, squares = np.zeros(truth.shape), np.zeros(truth.shape)
    for done in range(0, n_iterations, _BATCH):
        halves = []
        for _ in range(min(_BATCH, n_iterations - done)):
            pool = random.shuffled(pool)
            halves.append(pool[: pool_size // 2])
        for misses in run_each(miss, halves, label="Iterations"):
            sums, squares = sums + misses, squares + misses**2

    error = float((squares / n_iterations).sum()) / len(test)
    offset = float(((sums / n_iterations) ** 2).sum()) / len(test)
    if n_classes:  # two different labels lie √2 apart
        error, offset = error / 2, offset / 2
    variance = max(error - offset, 0.0)
    # The mean of the answers is itself off by chance. Weka corrects only the bias for that.
    bias = offset - variance / (n_iterations - 1)
    if not n_classes:
        variance = variance * n_iterations / (n_iterations - 1)
    return error, bias, variance
