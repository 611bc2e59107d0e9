"""How the training file was written, which a model remembers for the files that it scores."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Self

from pukeko.core.stored import storable

FIRST_YEAR = 1969
"""A year of two digits lies in the hundred years from this one, as POSIX has it."""
_KEY = "pukeko_conventions"


@storable()
@dataclass(frozen=True)
class Conventions:
    missing: tuple[str, ...] | None = None
    """What marks a missing value, if not the usual marks."""
    omitted: tuple[str, ...] = ()
    """The file's columns that are no predictors."""
    blank: str | None = None
    """The class of a row whose target is empty."""
    quote: str | None = None
    separator: str | None = None
    decimal: str | None = None
    dates: str | None = None
    """This and the decimal mark only settle what another file leaves in doubt."""
    folds_case: bool = True
    """Whether an unknown label may be a known one in another spelling."""
    first_year: int = FIRST_YEAR
    """Likewise for dates that name their month."""
    marks: tuple[str, ...] = ()
    """Those of the usual marks that were read as missing, which a list of marks has to repeat."""
    vouched: tuple[str, ...] = ()
    """The columns whose kind the user gave, so that no finding doubts it."""

    @classmethod
    def of(cls, attrs: Mapping[str, Any]) -> Self:
        """Those that `as_attrs` noted on a frame or a series."""
        noted = attrs.get(_KEY, {})
        tuples = {name: tuple(value) for name, value in noted.items() if isinstance(value, list)}
        return cls(**noted | tuples)

    def as_attrs(self) -> dict[str, Any]:
        """Plain values, since pandas writes a frame's `attrs` as JSON."""
        usual = asdict(Conventions())
        noted = {name: value for name, value in asdict(self).items() if value != usual[name]}
        return {_KEY: noted} if noted else {}

    @cached_property
    def missing_numbers(self) -> list[float]:
        """The marks that are numbers, which match by value: -200 marks -200.0 too."""
        numbers = []
        for mark in self.missing or ():
            with suppress(ValueError):
                numbers.append(float(mark))
        return numbers
