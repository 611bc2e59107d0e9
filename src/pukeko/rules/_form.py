"""Rules as data: the one form in which every rule learner shows what it has learned."""

from typing import Any, Literal, NamedTuple, TypeAlias

import pandas as pd

from pukeko.core.learner import Learner
from pukeko.core.model.figures import figure

Operator: TypeAlias = Literal["=", "!=", "<=", ">", ">=", "is missing"]


class Condition(NamedTuple):
    """A test of one column."""

    column: str
    operator: Operator
    value: Any
    """A label, a number, or None if the operator is "is missing"."""
    text: str
    """The value as it is printed."""

    def __str__(self) -> str:
        return f"{self.column} {self.operator} {self.text}".removesuffix(" ")


class Formula(NamedTuple):
    """A linear model."""

    coefficients: dict[str, float]
    """Those that are not 0, by the names of their terms."""
    intercept: float

    def parts(self) -> list[str]:
        """Each term as text, and then the intercept. Only a first term may lack its sign."""
        parts = [
            f"{_signed(slope) if place else figure(slope, 4)} * {name}"
            for place, (name, slope) in enumerate(self.coefficients.items())
        ]
        return [*parts, _signed(self.intercept)]

    def __str__(self) -> str:
        return " ".join(self.parts()) if self.coefficients else figure(self.intercept, 4)


class Rule(NamedTuple):
    """If a row meets all the conditions, and no earlier rule covers it, then the conclusion."""

    conditions: tuple[Condition, ...]
    conclusion: Any
    """A label, a number or a Formula."""
    coverage: float
    """The weight of the training rows that it answers for."""
    error: float
    """On those rows: the weight that it gets wrong or, for numbers, the root mean squared error."""


class RuleLearner(Learner):
    @property
    def rules_(self) -> list[Rule]:
        self._require_fitted()
        return self._rules()

    def to_frame(self) -> pd.DataFrame:
        """A row for each of `rules_`, with its conditions as text."""
        rows = [(" and ".join(map(str, rule.conditions)), *rule[1:]) for rule in self.rules_]
        return pd.DataFrame(rows, columns=Rule._fields).rename_axis("rule")

    def _rules(self) -> list[Rule]:
        raise NotImplementedError


def _signed(value: float) -> str:
    return f"{'-' if value < 0 else '+'} {figure(abs(value), 4)}"
