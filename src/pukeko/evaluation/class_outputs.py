"""A classifier's outputs for some test rows, and the decisions that can be made from them."""

from dataclasses import replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from pukeko.core.arrays import Bools, Floats, Ints, Labels
from pukeko.core.data.target import label_array
from pukeko.core.learner import UNCLASSIFIED
from pukeko.core.model.caveats import warn_of_caveat
from pukeko.core.options import Number
from pukeko.evaluation.costs import cost_matrix
from pukeko.evaluation.decisions import THRESHOLD, decision_for, likeliest_but
from pukeko.evaluation.measures import class_named
from pukeko.evaluation.predictions import probability_columns
from pukeko.evaluation.result import Result
from pukeko.evaluation.thresholds import Ranking

_BINS = Number(default=10, flag=None, help="", whole=True, at_least=1, at_most=10_000)


class ClassOutputs(Result):
    """The part of a ClassificationResult that its figures are computed from."""

    @property
    def classes(self) -> Labels:
        """All declared classes in their order, or sorted where none are declared."""
        return label_array(self._target)

    @property
    def probabilities(self) -> Floats:
        """A column for each of `classes`. A row that was not `answered` is all zeros."""
        # As in `predict_proba`, a tie's winner that is not the first is raised by one ulp.
        shares = self._outputs.copy()
        rows = np.flatnonzero(self.answered & (shares.argmax(axis=1) != self._likeliest))
        shares[rows, self._likeliest[rows]] = np.nextafter(shares[rows].max(axis=1), np.inf)
        return shares

    @property
    def predictions(self) -> Labels:
        """The label for each test row, in the rows' own order."""
        return self.classes[self._predicted]

    @property
    def actual(self) -> pd.Categorical:
        """The true label of each test row."""
        return self._decoded(self._y)

    @cached_property
    def answered(self) -> Bools:
        """Which rows got a label."""
        return self._outputs.max(axis=1) > 0

    @property
    def probability_caveat(self) -> str | None:
        """If the model's outputs are not probabilities, what they are, and how to get some."""
        return self._setting.caveat or None

    def decided(
        self, *, threshold: float | None = None, positive: Any = None, cost: Any = None
    ) -> Self:
        """The result of predicting `positive` from a threshold up, or else the cheapest class.

        The probabilities stay as they are. With a threshold, `cost` only adds figures. By default
        it is that of the evaluation.
        """
        costs = self._costs_or(cost)
        decision = decision_for(self._target, threshold, positive, threshold is None, costs)
        warn_of_caveat(self._setting.caveat)
        return replace(
            self, _decision=decision, _costs=costs, importances=None, learning_curve=None
        )

    def thresholds(self, positive: Any = None, cost: Any = None, at: Any = None) -> pd.DataFrame:
        """The figures if `positive` is predicted from each threshold up: all that differ, or `at`.

        By default `positive` is the evaluation's, or the rarest class. The other rows get the
        likeliest other class. `flagged` is the share of the rows that reach the threshold, and
        `lift` their precision as a multiple of the class's share.
        """
        if at is not None:
            for threshold in (at := np.ravel(at).tolist()):
                THRESHOLD.require(threshold, "A threshold")
            at = np.array(at, np.float64)
        warn_of_caveat(self._setting.caveat)
        return self._ranking(positive).table(self._costs_or(cost), at)

    def best_threshold(self, positive: Any = None, cost: Any = None) -> float:
        """The threshold of least cost on these rows or, without costs, of fewest mistakes."""
        warn_of_caveat(self._setting.caveat)
        return self._ranking(positive).best_threshold(self._costs_or(cost))

    def cost_curve(self, positive: Any = None) -> pd.Series:
        """The least expected cost of any threshold, as a share of the most that mistakes can cost.

        It is given for each share of that most which falls to missing `positive`, as class shares
        and costs may make it.
        """
        warn_of_caveat(self._setting.caveat)
        return self._ranking(positive).cost_curve()

    def calibration(self, positive: Any = None, bins: int = 10) -> pd.DataFrame:
        """In equally wide bins, the mean probability of `positive` beside its observed share."""
        _BINS.require(bins, "The number of bins")
        warn_of_caveat(self._setting.caveat)
        return self._ranking(positive).calibration(bins)

    @cached_property
    def _predicted(self) -> Ints:
        if self._decision is None:
            return self._likeliest
        return self._decision.classes(self._outputs, self._target, self._costs, self._order)

    @property
    def _order(self) -> Ints:
        """The classes in the order in which they win ties."""
        return np.arange(self._outputs.shape[1]) if self._precedence is None else self._precedence

    @cached_property
    def _likeliest(self) -> Ints:
        if self._precedence is None:
            return self._outputs.argmax(axis=1)
        return self._precedence[self._outputs[:, self._precedence].argmax(axis=1)]

    def _costs_or(self, cost: Any) -> Floats | None:
        return self._costs if cost is None else cost_matrix(cost, self._target)

    def _positive_text(self, named: Any) -> str:
        if named is None:
            return self._setting.positive or self._target.texts[-1]
        return class_named(self._target, named)

    def _ranking(self, named: Any) -> Ranking:
        positive, known = self._target.texts.index(self._positive_text(named)), ~np.isnan(self._y)
        shares, answered = self._outputs[known], self.answered[known]
        return Ranking(
            positive,
            scores=np.where(answered, shares[:, positive], -1),
            otherwise=np.where(
                answered, likeliest_but(positive, shares, self._order), UNCLASSIFIED
            ),
            actual=self._y[known].astype(np.int64),
            weights=self._weights[known],
        )

    def _predictions_by_column(self) -> dict[str, Any]:
        warn_of_caveat(self._setting.caveat)
        predictions = self._decoded(np.where(self.answered, self._predicted, np.nan))
        shares = np.where(self.answered[:, None], self.probabilities, np.nan)
        return {"prediction": predictions, **probability_columns(self._target.texts, shares)}

    def _decoded(self, y: Floats) -> pd.Categorical:
        return pd.Categorical.from_codes(np.nan_to_num(y, nan=-1).astype(int), self.classes)
