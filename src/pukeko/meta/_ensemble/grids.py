"""The settings that a tuner tries: Weka's ranges, and grids of Python parameters."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from pukeko.core.errors import OptionError, suggestion
from pukeko.core.options import Listed, Option

MOST_CANDIDATES = 100_000
_FORM = 'Write the flag, the lowest and highest value and the steps, as in "C 1 10 4".'


class Range(NamedTuple):
    name: str
    low: float
    high: float | str
    """A number, A for the count of attributes, or I for that of the training rows."""
    steps: int
    rounded: bool
    logarithmic: bool

    @classmethod
    def parse(cls, text: Any) -> "Range":
        try:
            name, low, high, steps, *rest = text.split()
            top = high if high in ("A", "I") else float(high)
            found = cls(
                name.lstrip("-"), float(low), top, int(float(steps)), "R" in rest, "L" in rest
            )
        except (ValueError, AttributeError, OverflowError):
            raise OptionError(f"{text!r} is not a range. {_FORM}") from None
        if not set(rest) <= {"R", "L"}:
            raise OptionError(f"Only R and L may follow the steps in {text!r}. {_FORM}")
        if found.logarithmic and not found.low > 0:
            raise OptionError(f"Steps in the logarithm must start above 0, unlike {text!r}.")
        found.values({"A": found.low + 1, "I": found.low + 1})
        return found

    def values(self, sizes: Mapping[str, float]) -> list[float]:
        """Evenly spaced. Whole numbers are ints.

        >>> Range.parse("C 0.1 0.4 4").values({})
        [0.1, 0.2, 0.3, 0.4]
        >>> Range.parse("C 0.1 100 4 L").values({})
        [0.1, 1, 10, 100]
        """
        high = sizes[self.high] if isinstance(self.high, str) else self.high
        if not (self.low <= high and math.isfinite(high - self.low) and self.steps >= 1):
            raise OptionError(f"The range for {self.name} is empty or endless. {_FORM}")
        if self.low == high and self.steps > 1 and not isinstance(self.high, str):
            raise OptionError(f"The range for {self.name} never leaves {high:g}. Give 1 step.")
        require_few(self.steps)
        space = np.geomspace if self.logarithmic else np.linspace
        spaced = space(self.low, high, self.steps)
        numbers = (float(f"{x:.14g}") for x in (spaced.round() if self.rounded else spaced))
        return [int(x) if x.is_integer() and abs(x) < 2**53 else x for x in dict.fromkeys(numbers)]


@dataclass(frozen=True, kw_only=True)
class Ranges(Listed):
    def allows(self, value: Any) -> bool:
        return value is None or (super().allows(value) and all(map(Range.parse, value)))

    def expectation(self) -> str:
        return "a list of texts such as 'C 1 10 4'"


@dataclass(frozen=True, kw_only=True)
class Grid(Option):
    def allows(self, value: Any) -> bool:
        return all(
            isinstance(grid, Mapping)
            and all(
                isinstance(v, list | tuple | range | np.ndarray) and len(v) for v in grid.values()
            )
            for grid in grids_in(value)
        )

    def expectation(self) -> str:
        return "a mapping from parameter names to lists that are not empty, or a list of such"

    def spell(self, value: Any) -> list[str]:
        raise OptionError("A param_grid has no scheme string. Give ranges instead.")


def grids_in(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) and value else [value or {}]


def require_few(n_candidates: int) -> None:
    if n_candidates > MOST_CANDIDATES:
        raise OptionError(
            f"There are {n_candidates:,} settings to try, and the limit is {MOST_CANDIDATES:,}. "
            "Use fewer steps."
        )


def range_axis(span: Range, base: Any, sizes: Mapping[str, float]) -> tuple[str, list[Any]]:
    """The parameter that a range names, by its flag or its own name, and its values."""
    options = getattr(base, "_options", {})
    flagged = {
        flag[1:]: name
        for name, option in options.items()
        for flag, takes_value in option.flags().items()
        if takes_value and option.section is None
    }
    values = span.values(sizes)
    if span.name in flagged:
        name = flagged[span.name]
        try:
            return name, [options[name].read(str(value)) for value in values]
        except ValueError:
            raise OptionError(
                f"{base._title(name)} must be {options[name].expectation()}, but the range gives "
                f"{values[:4]}. Change it, or add R to round the values."
            ) from None
    if "__" not in span.name and span.name not in base.get_params():
        advice = suggestion(span.name, flagged or base.get_params())
        raise OptionError(f"{type(base).__name__} has no parameter {span.name!r} to tune. {advice}")
    return span.name, values


def combinations(axes: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Every setting; the first parameter varies slowest."""
    require_few(math.prod(map(len, axes.values())))
    return [dict(zip(axes, values)) for values in product(*axes.values())]
