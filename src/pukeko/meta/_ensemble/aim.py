"""What a blend is to be good at, judged on the rows that its members have not seen."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.distributions import normalise
from pukeko.core.runtime.seeds import numpy_random
from pukeko.core.table import Table
from pukeko.evaluation.held_out import Predicted, baseline_of
from pukeko.evaluation.measures import MEASURES
from pukeko.evaluation.methods import all_rows
from pukeko.evaluation.scorer import Scorer
from pukeko.meta._ensemble.blending import as_outputs, greedy_counts

_ABSOLUTE = ("mae", "relative_absolute_error")
_LEAST_PROBABILITY = 1e-15
_CELLS_OF_ALL_WEIGHTINGS, _MOST_WEIGHTINGS = 50_000, 20
_FEW_MEMBERS, _FEW_STEPS = 6, 8
_FACTORS = 2.0 ** np.array([-0.5, 0.5, -1, 1, -1.5, 1.5, -2, 2, 2.5, -3, 3, 3.5, 4, 5, 6])
_POWERS = (0.25, -0.25, 0.5, 0.75, 1.0, 1.25)


class Aim:
    """A measure of labels, such as accuracy, jumps about too much to select by. For one of those,
    members are selected by the log loss, and the measure then sets how labels follow from shares.
    """

    def __init__(self, scorer: Scorer, rows: Table) -> None:
        self.scorer, self.rows = scorer, rows
        self._shares = rows.weights / rows.weights.sum()
        self._baseline = baseline_of(rows)
        self._counts_labels = MEASURES[scorer.measure].counts_labels
        self.is_absolute = scorer.measure in _ABSOLUTE and not rows.target.is_nominal

    def loss(self, outputs: Floats) -> float:
        """The log loss, the RMSE or, where that is the aim, the mean absolute error."""
        if outputs.ndim > 1:
            right = outputs[np.arange(len(outputs)), self.rows.classes]
            return float(-np.log(right + _LEAST_PROBABILITY) @ self._shares)
        mean = float(self._row_losses(outputs[None])[0] @ self._shares)
        return mean if self.is_absolute else mean**0.5

    def figure(self, outputs: Floats) -> float:
        """The measure itself."""
        return self.figure_of_decided(decided(outputs, self.gains(outputs)))

    def counts(self, scores: Sequence[Floats], n_steps: int, seed: int | None) -> Ints:
        """How often to take each member. With a seed, it is summed over weightings of the rows."""
        if self.rows.target.is_nominal and not (self._counts_labels or self._is_log_loss):
            return self._counts_by_figure(scores, min(n_steps, _FEW_STEPS))
        members = np.array([own.T for own in scores])  # sums over classes are then of long lines

        def counts_for(shares: Floats) -> Ints:
            return greedy_counts(members, lambda means: self._row_losses(means) @ shares, n_steps)

        return np.sum([counts_for(shares) for shares in self._weightings(seed)], axis=0)

    def gains(self, outputs: Floats) -> Floats | None:
        """What it is worth to predict each class, by the actual one. None if all are alike."""
        if not MEASURES[self.scorer.measure].favours_classes:
            return None
        if self.scorer.measure == "cost":
            costs = np.asarray(self.scorer.costs)
            return costs.max(axis=1, keepdims=True) - costs
        choices = [None, *map(np.diag, self._factors())]
        badness = [self._badness(decided(outputs, gains)) for gains in choices]
        return choices[int(np.argmin(badness))]

    def _factors(self) -> Iterator[Floats]:
        """Ways to favour some classes, the mildest first."""
        target = self.rows.target
        if MEASURES[self.scorer.measure].of_a_class or self.rows.n_classes == 2:
            is_positive = np.array(target.texts) == self.scorer.positive
            return (np.where(is_positive, factor, 1.0) for factor in _FACTORS)
        return (self._baseline**-power for power in _POWERS)

    @property
    def _is_log_loss(self) -> bool:
        return self.scorer.measure == "log_loss"

    def _row_losses(self, scores: Floats) -> Floats:
        """For a stack of candidates, each with a line for each class, or one of numbers."""
        if self.rows.target.is_nominal:
            right = scores[:, self.rows.classes, np.arange(len(self.rows))]
            return np.log(np.exp(scores).sum(axis=1)) - right
        errors = scores - self.rows.y
        return np.abs(errors) if self.is_absolute else np.square(errors)

    def _weightings(self, seed: int | None) -> list[Floats]:
        """On few rows, one selection would follow their accidents."""
        n_cells = len(self.rows) * max(self.rows.n_classes, 1)
        n_weightings = min(_MOST_WEIGHTINGS, _CELLS_OF_ALL_WEIGHTINGS // n_cells)
        if seed is None or n_weightings < 2:
            return [self._shares]
        random = numpy_random(seed)
        return list(random.exponential(size=(n_weightings, len(self.rows))) * self._shares)

    def _counts_by_figure(self, scores: Sequence[Floats], n_steps: int) -> Ints:
        """This is slow, so only the best few take part."""

        def badness(stack: Iterable[Floats]) -> Floats:
            return np.array([self._badness(as_outputs(own)) for own in stack])

        few = np.argsort(badness(scores), kind="stable")[:_FEW_MEMBERS]
        counts = np.zeros(len(scores), np.int64)
        counts[few] = greedy_counts(np.array([scores[k] for k in few]), badness, n_steps)
        return counts

    def figure_of_decided(self, outputs: Floats) -> float:
        predicted = Predicted(outputs, self._baseline)
        return self.scorer.figure(self.rows, [all_rows(self.rows)], [predicted])

    def _badness(self, outputs: Floats) -> float:
        figure = self.figure_of_decided(outputs)
        if np.isnan(figure):
            return np.inf
        return figure if self.scorer.lower_is_better else -figure


def decided(outputs: Floats, gains: Floats | None) -> Floats:
    """Shares in proportion to the expected gain, so that the greatest is the class to predict."""
    return outputs if gains is None else normalise(outputs @ gains)
