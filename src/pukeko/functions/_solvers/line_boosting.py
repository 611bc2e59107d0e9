"""Rounds of LogitBoost with straight lines as members, for SimpleLogistic and LMT.

A *model* holds, for each class and column, the summed slopes and intercepts of its members.
"""

import math
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.sorting import sort_together
from pukeko.core.runtime.jit import borrowed, kernel
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.functions._solvers.line_search import NO_COLUMN, Screen, best_line
from pukeko.functions._solvers.logit_step import add_step, shares_of, working_problem

RESPONSE_BOUND = 3.0

Measure = int | None
ERROR_RATE, PROBABILITY_ERROR, DEVIANCE = None, 1, 2
"""What can be measured after each round. For None, the code of the others is not compiled."""

_SPELL = 100_000_000  # cells, counted once for each class, between two returns to Python


class Scored(NamedTuple):
    """Some rows, with the scores that a model gives them: a line for each class."""

    columns: Floats
    y: Floats
    weights: Floats
    scores: Floats

    @classmethod
    def of(cls, table: Table) -> "Scored":
        """A table of numbers, with scores of 0."""
        return cls(table.columns, table.y, table.weights, np.zeros((table.n_classes, len(table))))

    def take(self, rows: Ints) -> "Scored":
        columns, scores = self.columns.take(rows, axis=1), self.scores.take(rows, axis=1)
        return Scored(columns, self.y[rows], self.weights[rows], scores)

    def copy(self) -> "Scored":
        return self._replace(scores=self.scores.copy())


def blank_model(rows: Scored) -> Floats:
    return np.zeros((len(rows.scores), len(rows.columns), 2))


def coefficients(model: Floats) -> Floats:
    """A line for each class: the slope of its score along each column, and then the intercept."""
    lines = np.column_stack([model[..., 0], model[..., 1].sum(axis=1)])
    return lines * (len(model) - 1) / len(model)


class Boosting:
    """Fits rounds to `rows`. Their scores, and those of `held`, follow in place."""

    def __init__(self, rows: Scored, trimming: float, held: Scored | None = None) -> None:
        self.rows, self.trimming = rows, float(trimming) or None  # for None, no sort is compiled
        self.held = rows.take(np.arange(0)) if held is None else held
        self.model = blank_model(rows)
        """What the rounds are added to."""
        self._screen, self._errors = Screen.of(rows.columns), np.empty(0)

    @property
    def n_rounds(self) -> int:
        return len(self._errors)

    def run_to(self, n_rounds: int, measure: Measure = ERROR_RATE) -> Floats:
        """The error on `held` after each of so many rounds, or fewer if no column is left.

        Rounds that have not been run yet are added.
        """
        spell = 1 + _SPELL // (1 + self.model.size * len(self.rows.y))
        while (wanted := min(spell, n_rounds - self.n_rounds)) > 0:
            checkpoint()
            errors = _boost(
                self.rows, self._screen, self.trimming, self.model, wanted, self.held, measure
            )
            self._errors = np.concatenate([self._errors, errors])
            if len(errors) < wanted:
                break
        return self._errors[:n_rounds]


@kernel
def _boost(
    rows: Scored,
    screen: Screen,
    trimming: float | None,
    model: Floats,
    n_rounds: int,
    held: Scored,
    measure: Measure,
) -> Floats:
    rows, screen, held = borrowed((rows, screen, held))
    n_classes, errors = len(model), np.empty(n_rounds)
    chosen, lines = np.empty(n_classes, np.int64), np.empty((n_classes, 2))
    for t in range(n_rounds):
        shares = shares_of(rows.scores)
        for k in range(n_classes):
            problem = working_problem(shares, rows.y, k, rows.weights, RESPONSE_BOUND)
            responses, weights = problem[0], problem[1]
            _rescale(weights, len(weights) if trimming is None else _trim(weights, trimming))
            chosen[k], lines[k, 0], lines[k, 1] = best_line(
                rows.columns, screen, responses, weights
            )
            if chosen[k] == NO_COLUMN:
                return errors[:t]
        for k in range(n_classes):
            model[k, chosen[k], 0] += lines[k, 0]
            model[k, chosen[k], 1] += lines[k, 1]
        _add_lines(rows, chosen, lines)
        _add_lines(held, chosen, lines)
        errors[t] = error_of(held, measure)
    return errors


@kernel
def _trim(weights: Floats, share: float) -> int:
    """Take the weight from the lightest rows, up to that share. Returns how many are left."""
    ascending, order, total = np.empty(len(weights)), np.empty(len(weights), np.int64), 0.0
    for i in range(len(weights)):
        ascending[i], order[i], total = weights[i], i, total + weights[i]
    sort_together(ascending, order)
    kept, n_kept = 0.0, 0
    for i in range(len(order) - 1, -1, -1):
        if kept < 1 - share:
            kept, n_kept = kept + ascending[i] / total, n_kept + 1
        else:
            weights[order[i]] = 0.0
    return n_kept


@kernel
def _rescale(weights: Floats, wanted: int) -> None:
    total = 0.0
    for i in range(len(weights)):
        total += weights[i]
    if total > 1e-300:
        for i in range(len(weights)):
            weights[i] *= wanted / total


@kernel
def _add_lines(rows: Scored, chosen: Ints, lines: Floats) -> None:
    steps = np.empty(rows.scores.shape)
    for k in range(len(steps)):
        x, slope, intercept = rows.columns[chosen[k]], lines[k, 0], lines[k, 1]
        for i in range(len(x)):
            steps[k, i] = intercept + slope * x[i]
    add_step(rows.scores, steps)


@kernel
def add_model(rows: Scored, model: Floats) -> None:
    """Column by column, which rounds as Weka does."""
    chosen, lines = np.empty(len(model), np.int64), np.empty((len(model), 2))
    for j in range(len(rows.columns)):
        is_used = False
        for k in range(len(model)):
            chosen[k], lines[k, 0], lines[k, 1] = j, model[k, j, 0], model[k, j, 1]
            is_used |= lines[k, 0] != 0 or lines[k, 1] != 0
        if is_used:
            _add_lines(rows, chosen, lines)


@kernel
def error_of(rows: Scored, measure: Measure) -> float:
    """The deviance is a plain sum. The others are weighted means."""
    weight = 0.0
    for i in range(len(rows.y)):
        weight += rows.weights[i]
    if not weight > 0:
        return 0.0
    if measure is None:
        return wrong_weight(rows) / weight
    return _error_of_shares(rows, measure, weight)


@kernel
def _error_of_shares(rows: Scored, measure: int, weight: float) -> float:
    y, error, shares = rows.y, 0.0, shares_of(rows.scores)
    for i in range(len(y)):
        if measure == DEVIANCE:
            error -= 2 * math.log(max(shares[int(y[i]), i], 1e-300))
        else:
            gaps = 0.0
            for k in range(len(shares)):
                gaps += abs(shares[k, i] - (k == y[i]))
            error += rows.weights[i] * gaps / len(shares)
    return error if measure == DEVIANCE else error / weight


@kernel
def wrong_weight(rows: Scored) -> float:
    """The weight of the rows whose class is not the first of highest score."""
    scores, wrong = rows.scores, 0.0
    for i in range(len(rows.y)):
        best, highest = 0, scores[0, i]
        for k in range(1, len(scores)):
            best, highest = k if scores[k, i] > highest else best, max(highest, scores[k, i])
        wrong += rows.weights[i] * (best != rows.y[i])
    return wrong
