"""What a user may say about a file, where the file itself leaves room for doubt."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

from pukeko.core.errors import OptionError, suggestion
from pukeko.io.files import DEFAULT_ENCODING

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
NO_QUOTE = "none"
CELLS_PER_CHUNK = 200_000


@dataclass(frozen=True)
class Reading:
    """`pukeko.read` explains these."""

    encoding: str = DEFAULT_ENCODING
    separator: str | None = None
    quote: str | None = None
    decimal: str | None = None
    header: int | None = None
    missing: Sequence[str] | None = None
    dates: str | None = None
    labels: Sequence[str] = ()
    numbers: Sequence[str] = ()
    drop: Sequence[str] = ()
    sheet: str | None = None
    blank: str | None = None
    all_rows: bool = False
    order: Sequence[str] = ()
    weight: str | None = None
    group: str | None = None
    time: str | None = None

    @property
    def set_apart(self) -> list[str]:
        """The columns that are neither predictors nor the target."""
        return [name for name in (self.weight, self.group) if name is not None]

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        known = [field.name for field in fields(cls)]
        for name in options:
            if name not in known:
                raise OptionError(f"There is no option {name!r}. {suggestion(name, known)}")
        given = {name: value for name, value in options.items() if value is not None}
        for name in given.keys() & {"missing", "labels", "numbers", "drop", "order"}:
            several = isinstance(given[name], Iterable) and not isinstance(given[name], str)
            given[name] = list(map(str, given[name] if several else [given[name]]))
        if "blank" in given:
            given["blank"] = str(given["blank"])
        if given.get("separator") in ("tab", r"\t"):
            given["separator"] = "\t"
        return cls(**given)

    def __post_init__(self) -> None:
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise OptionError(
                f"The separator must be one character or 'tab', not {self.separator!r}."
            )
        if self.quote not in (None, "double", "single", NO_QUOTE):
            raise OptionError(f"Quotes are 'double', 'single' or 'none', not {self.quote!r}.")
        if self.blank is not None and not self.blank.strip():
            raise OptionError("The class of a blank target needs a name, as in --blank no.")
        if self.decimal not in (None, ".", ","):
            raise OptionError(f"The decimal mark must be '.' or ',', not {self.decimal!r}.")
        if self.dates not in (None, DAY_FIRST, MONTH_FIRST):
            raise OptionError(f"Dates are {DAY_FIRST!r} or {MONTH_FIRST!r}, not {self.dates!r}.")
        if self.header is not None and not (isinstance(self.header, int) and self.header >= 0):
            raise OptionError(f"The header is a line's number, or 0 for none, not {self.header!r}.")
