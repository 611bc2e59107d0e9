"""SimpleLogistic: logistic regression that is grown one term at a time."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.sorting import index_sort
from pukeko.core.data.overflow import LARGEST_SQUARED
from pukeko.core.distributions import one_hot
from pukeko.core.options import flag_choice, integer, real, switch
from pukeko.core.runtime.jit import kernel, kernel_with
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.folds import cut_folds, stratified
from pukeko.filters.columns.nominal_to_binary import NominalToBinary
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._linear_text import linear_formula
from pukeko.functions._solvers.lines import fit_line
from pukeko.functions._solvers.logit_step import add_step, log_losses, shares_of, working_problem
from pukeko.functions.linear import SoftmaxModel

_FOLDS = 5
_RESPONSE_BOUND = 3.0
_NO_COLUMN = -1


class _Lines(NamedTuple):
    """What one round adds: for each class, a straight line through one column."""

    columns: Ints
    slopes: Floats
    intercepts: Floats


class SimpleLogistic(SoftmaxModel):
    """LogitBoost with straight lines as members, stopped early so that it selects columns.

    Each round adds to each class's score the best line through one column. Run for ever, this
    would reach the model of Logistic.

    Attributes
    ----------
    coef_, intercept_, odds_ratios_, terms_
        As for Logistic. A term that no round used has coefficient 0.
    n_iter_ : int
        The number of rounds in the model.

    References
    ----------
    .. [1] N. Landwehr, M. Hall and E. Frank, "Logistic model trees", Machine Learning 59,
       161-205, 2005.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> (SimpleLogistic(n_rounds=1).fit(iris.X, iris.y).coef_ != 0).sum(axis=1).tolist()
    [1, 1, 1]
    """

    _weka_name = "weka.classifiers.functions.SimpleLogistic"
    _weights_unlike_copies = "rows are put in folds"

    n_rounds: int | None = integer(
        "-I", "Rounds; None searches for the best.", default=None, at_least=1, none=0
    )
    stopping: str = flag_choice(
        "What the search minimises.",
        default="cross_validation",
        flags={"training_error": "-S", "aic": "-A"},
    )
    probability_error: bool = switch("-P", "Cross-validate the error of the probabilities.")
    max_rounds: int = integer("-M", "Most rounds searched.", default=500, at_least=1)
    patience: int | None = integer(
        "-H", "Rounds without gain that end the search.", default=50, at_least=1, none=0
    )
    trimming: float = real(
        "-W",
        "Share of the weight, in the lightest rows, to skip.",
        default=0.0,
        at_least=0,
        below=1,
    )

    n_iter_: int = stored()

    def _largest_cell(self) -> float:
        return LARGEST_SQUARED

    def _fit(self, table: Table) -> None:
        table = self._prepare(table, ReplaceMissingValues(), NominalToBinary())
        n_rounds = self.n_rounds or self._best_round(table)
        n_classes = table.n_classes
        slopes, intercepts = np.zeros((n_classes, table.n_columns)), np.zeros(n_classes)
        self.n_iter_ = 0
        for lines, _ in islice(self._boost(table), n_rounds):
            slopes[np.arange(n_classes), lines.columns] += lines.slopes
            intercepts += lines.intercepts
            self.n_iter_ += 1
        factor = (n_classes - 1) / n_classes
        self._keep(factor * slopes, factor * intercepts)

    def _boost(self, table: Table) -> Iterator[tuple[_Lines, Floats]]:
        """Each round's lines, and the probabilities after it."""
        n_classes = table.n_classes
        scores = np.zeros((n_classes, len(table)))
        shares, columns = shares_of(scores), table.columns
        means = columns.sum(axis=1) / max(len(table), 1)
        while True:
            checkpoint()
            lines = _Lines(np.empty(n_classes, np.int64), np.empty(n_classes), np.empty(n_classes))
            for k in range(n_classes):
                responses, weights = working_problem(
                    shares, table.y, k, table.weights, _RESPONSE_BOUND
                )
                line = _best_line(columns, means, responses, _trimmed(weights, self.trimming))
                lines.columns[k], lines.slopes[k], lines.intercepts[k] = line
            if (lines.columns == _NO_COLUMN).any():
                return
            _add_lines(scores, columns, lines)
            shares = shares_of(scores)
            yield lines, shares

    def _best_round(self, table: Table) -> int:
        if self.stopping == "cross_validation":
            return self._cross_validated_round(table)
        shares = (shares for _, shares in self._boost(table))
        if self.stopping == "training_error":
            errors = (_error_rate(p, table.y, table.weights) for p in shares)
            start = _error_rate(np.zeros((table.n_classes, len(table))), table.y, table.weights)
            return int(np.argmin([start, *self._patiently(errors, self.max_rounds)]))
        criteria = (2 * log_losses(p, table.y).sum() + 2 * t for t, p in enumerate(shares, start=1))
        return int(np.argmin([np.inf, *self._patiently(criteria, self.max_rounds, extra=0)]))

    def _cross_validated_round(self, table: Table) -> int:
        """Each fold adds its errors to the totals, and searches no further than the one before."""
        self._require_rows(table, _FOLDS, "Give more, or fix the rounds with -I.")
        totals: list[float] = []
        for train, test in cut_folds(stratified(table, np.arange(len(table)), _FOLDS), _FOLDS):
            errors = self._test_errors(table.take(train), table.take(test))
            if totals:
                errors = (total + error for total, error in zip(totals, errors))
            before_any_round = next(errors)
            totals = [before_any_round, *self._patiently(errors, self.max_rounds)]
        return int(np.argmin(totals))

    def _test_errors(self, train: Table, test: Table) -> Iterator[float]:
        """The error before the first round, and after each."""
        scores, rounds = np.zeros((test.n_classes, len(test))), self._boost(train)
        truth = one_hot(test.classes, test.n_classes).T
        while True:
            if self.probability_error:
                errors = np.abs(shares_of(scores) - truth).mean(axis=0)
                yield errors @ test.weights / (test.weights.sum() or 1)
            else:
                yield _error_rate(scores, test.y, test.weights)
            if (step := next(rounds, None)) is None:
                return
            lines, _ = step
            _add_lines(scores, test.columns, lines)

    def _patiently(self, values: Iterator[float], limit: int, extra: int = 1) -> Iterator[float]:
        """The values until too many in a row bring no new minimum, and then `extra` more."""
        least, waited, values = np.inf, 0, islice(values, limit)
        for value in values:
            yield value
            least, waited = (value, 0) if value < least else (least, waited + 1)
            if self.patience is not None and waited > self.patience:
                yield from islice(values, extra)
                return

    def _describe(self) -> str:
        formulas = (
            f"Class {label} :\n{linear_formula(self._term_names.tolist(), slopes, intercept)}"
            for label, slopes, intercept in zip(self._target.texts, self._slopes, self._intercepts)
        )
        return "\n\n".join([f"SimpleLogistic, after {self.n_iter_} rounds:", *formulas])


def _trimmed(weights: Floats, share: float) -> Floats:
    if share == 0:
        return weights
    order = index_sort(weights)[::-1]
    n_kept = np.searchsorted(weights[order].cumsum(), (1 - share) * weights.sum()) + 1
    weights[order[n_kept:]] = 0
    return weights


@kernel_with(fastmath={"reassoc"})
def _best_line(
    columns: Floats, means: Floats, responses: Floats, weights: Floats
) -> tuple[int, float, float]:
    """The column, unless all are constant, with its slope and intercept."""
    weight, moment = 0.0, 0.0
    for i in range(len(weights)):
        weight += weights[i]
        moment += weights[i] * responses[i]
    for i in range(len(weights)):
        responses[i] -= moment / weight
    best, most = (_NO_COLUMN, 0.0, 0.0), -1.0
    for j in range(len(columns)):
        slope, mean, gain = fit_line(columns[j], means[j], responses, weights, weight)
        if gain > most:
            best, most = (j, slope, moment / weight - slope * mean), gain
    return best


@kernel
def _add_lines(scores: Floats, columns: Floats, lines: _Lines) -> None:
    steps = np.empty_like(scores)
    for k in range(len(scores)):
        j, slope, intercept = lines.columns[k], lines.slopes[k], lines.intercepts[k]
        for i in range(steps.shape[1]):
            steps[k, i] = intercept + slope * columns[j, i]
    add_step(scores, steps)


@kernel
def _error_rate(scores: Floats, y: Floats, weights: Floats) -> float:
    wrong, weight = 0.0, 0.0
    for i in range(len(y)):
        best = 0
        for k in range(1, len(scores)):
            best = k if scores[k, i] > scores[best, i] else best
        wrong += weights[i] if best != y[i] else 0.0
        weight += weights[i]
    return wrong / weight if weight > 0 else 0.0
