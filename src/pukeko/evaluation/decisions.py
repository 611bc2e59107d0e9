"""From probabilities to a class: the likeliest, by a threshold, or the cheapest."""

from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.schema import Column
from pukeko.core.errors import OptionError, listing
from pukeko.core.options import Number
from pukeko.evaluation.measures import class_named

THRESHOLD = Number(default=0.5, flag=None, help="", whole=False, at_least=0, at_most=1)


class Decision(NamedTuple):
    """A rule in place of the likeliest class. Without a threshold, it is to take the cheapest."""

    threshold: float | None = None
    positive: str = ""

    @property
    def words(self) -> str:
        if self.threshold is None:
            return "the class of least expected cost"
        return f"{self.positive!r} where its probability is at least {self.threshold}"

    def classes(self, shares: Floats, target: Column, costs: Floats | None, order: Ints) -> Ints:
        """The class for each row. Of equally good ones, the first in `order` wins."""
        if self.threshold is None:
            assert costs is not None
            return order[(shares @ costs)[:, order].argmin(axis=1)]
        positive = target.texts.index(self.positive)
        reaches = shares[:, positive] >= self.threshold
        return np.where(reaches, positive, likeliest_but(positive, shares, order))


def likeliest_but(positive: int, shares: Floats, order: Ints) -> Ints:
    others = order[order != positive] if len(order) > 1 else order
    return others[shares[:, others].argmax(axis=1)]


def decision_for(
    target: Column, threshold: float | None, positive: Any, cheapest: bool, costs: Floats | None
) -> Decision | None:
    """Check what a user asked for. None stands for the likeliest class."""
    if threshold is None and not cheapest:
        return None
    if not target.is_nominal:
        raise OptionError(
            f"A threshold or costs choose among classes, but {target.name!r} is numeric. "
            "Leave them out."
        )
    if threshold is None:
        if costs is None:
            raise OptionError("To predict the cheapest class, give the costs with --cost (cost=).")
        return Decision()
    if cheapest:
        raise OptionError("Predict either by a threshold or by costs. Leave one out.")
    THRESHOLD.require(threshold, "The threshold")
    if positive is None:
        raise OptionError(
            "A threshold is on the probability of one class. Name it with --positive (positive=): "
            f"one of {listing(target.texts)}."
        )
    return Decision(float(threshold), class_named(target, positive))
