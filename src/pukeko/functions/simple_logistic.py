"""SimpleLogistic: logistic regression that is grown one term at a time."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.sorting import index_sort
from pukeko.core.distributions import one_hot
from pukeko.core.options import flag_choice, integer, real, switch
from pukeko.core.runtime.jit import kernel, kernel_with
from pukeko.core.runtime.threads import checkpoint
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

    def _fit(self, table: Table) -> None:
        table = self._prepare(table, ReplaceMissingValues(), NominalToBinary())
        n_rounds = self.n_rounds or self._best_round(table)
        model, self.n_iter_ = np.zeros((table.n_classes, table.n_columns + 1)), 0
        for lines, _ in islice(self._boost(table), n_rounds):
            model[np.arange(len(model)), lines[:, 0].astype(np.int64)] += lines[:, 1]
            model[:, -1] += lines[:, 2]
            self.n_iter_ += 1
        model *= (table.n_classes - 1) / table.n_classes
        self._keep(model[:, :-1].copy(), model[:, -1].copy())

    def _boost(self, table: Table) -> Iterator[tuple[Floats, Floats]]:
        """Each round's lines (a column, slope and intercept per class), and the shares after it."""
        scores = np.zeros((table.n_classes, len(table)))
        shares, columns = shares_of(scores), table.columns
        means = columns.sum(axis=1) / max(len(table), 1)
        while True:
            checkpoint()
            lines = np.empty((table.n_classes, 3))
            for k in range(table.n_classes):
                responses, weights = working_problem(
                    shares, table.y, k, table.weights, _RESPONSE_BOUND
                )
                lines[k] = _best_line(columns, means, responses, _trimmed(weights, self.trimming))
            if (lines[:, 0] < 0).any():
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
            summed = map(sum, zip(totals or count(0, 0), errors))
            totals = [next(summed), *self._patiently(summed, self.max_rounds)]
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
            _add_lines(scores, test.columns, step[0])

    def _patiently(self, values: Iterator[float], limit: int, extra: int = 1) -> Iterator[float]:
        """The values until too many in a row bring no new minimum, and then `extra` more."""
        least, waited, values = np.inf, 0, islice(values, limit)
        for value in values:
            yield value
            least, waited = (value, 0) if value < least else (least, waited + 1)
            if waited > (self.patience or limit):
                yield from islice(values, extra)
                return

    def _describe(self) -> str:
        formulas = (
            f"Class {label} :\n{linear_formula(self.terms_.tolist(), slopes, intercept)}"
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
) -> tuple[float, float, float]:
    """The column, or −1 if all are constant, with its slope and intercept."""
    weight, moment = 0.0, 0.0
    for i in range(len(weights)):
        weight += weights[i]
        moment += weights[i] * responses[i]
    for i in range(len(weights)):
        responses[i] -= moment / weight
    best, most = (-1.0, 0.0, 0.0), -1.0
    for j in range(len(columns)):
        slope, mean, gain = fit_line(columns[j], means[j], responses, weights, weight)
        if gain > most:
            best, most = (float(j), slope, moment / weight - slope * mean), gain
    return best


@kernel
def _add_lines(scores: Floats, columns: Floats, lines: Floats) -> None:
    steps = np.empty_like(scores)
    for k in range(len(lines)):
        j, slope, intercept = int(lines[k, 0]), lines[k, 1], lines[k, 2]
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
        wrong += weights[i] * (best != y[i])
        weight += weights[i]
    return wrong / weight if weight > 0 else 0.0
