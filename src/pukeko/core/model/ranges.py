"""Options that choose columns: by Weka's ranges, by names or by positions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.errors import OptionError, suggestion
from pukeko.core.model.component import Component
from pukeko.core.options import Option, declare, switch
from pukeko.core.table import NO_TARGET, Table

_END = r"\s*(?:first|last|[0-9]{1,9})\s*"
_RANGE = re.compile(rf"{_END}(?:-{_END})?(?:,{_END}(?:-{_END})?)*")
_NAME = re.compile(r"\b(?!first\b|last\b)[^\W\d]|\d[^\W\d]")


@dataclass(frozen=True, kw_only=True)
class Range(Option):
    def allows(self, value: Any) -> bool:
        if isinstance(value, list | tuple):
            return all(isinstance(item, str | int | np.integer) for item in value)
        return isinstance(value, str) and (is_by_number(value) or bool(_NAME.search(value)))

    def expectation(self) -> str:
        return "a range counted from 1, as '1,3-last', names, or a list of positions from 0"

    def write(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        if any(isinstance(item, str) for item in value):
            raise OptionError("Columns chosen by name have no scheme string. Give a range.")
        return ",".join(str(position + 1) for position in value)


def column_range(
    help: str, *, default: str = "first-last", flag: str = "-R", positional: bool = False
) -> Any:
    return declare(Range(default=default, flag=flag, help=help), positional=positional)


def counts_columns(part: Any) -> bool:
    """Whether it or a part of it chooses among the columns, which must so stay in their places."""
    if not isinstance(part, Component):
        return False
    ranges = (getattr(part, name) for name, own in part._options.items() if isinstance(own, Range))
    has_range = any(chosen not in ("", "first-last") for chosen in ranges)
    return has_range or any(map(counts_columns, part._parts()))


def inverted() -> Any:
    return switch("-V", "Take the other columns instead.")


def chosen_columns(choice: Any, table: Table, invert: bool = False) -> Ints:
    """The positions of the chosen predictors, in the order listed.

    As in Weka, a range counts the target too, if there is one.
    """
    if is_by_number(choice):
        place = table.schema.target_place if table.target is not NO_TARGET else table.n_columns
        in_file = expand_range(choice, table.n_columns + (table.target is not NO_TARGET))
        listed = [j - (j > place) for j in in_file if j != place]
    else:
        listed = chosen_places(choice, table.schema.names)
    positions = np.array(list(dict.fromkeys(listed)), np.int64)
    return np.setdiff1d(np.arange(table.n_columns), positions) if invert else positions


def is_by_number(choice: Any) -> bool:
    """Whether it is one of Weka's ranges."""
    return isinstance(choice, str) and (not choice or _RANGE.fullmatch(choice) is not None)


def chosen_places(
    choice: Any, names: Sequence[str], what: str = "column", backwards: bool = False
) -> list[int]:
    """From a range, names parted by commas, or a list of names and positions."""
    if is_by_number(choice):
        return expand_range(choice, len(names), what, backwards)
    if isinstance(choice, str):
        choice = [choice] if choice in names else [name.strip() for name in choice.split(",")]
    return [_position(item, names, what) for item in choice]


def expand_range(text: str, width: int, what: str = "column", backwards: bool = False) -> list[int]:
    """From Weka's range to positions. Only if it is allowed to does a span run backwards.

    >>> expand_range("last,3-first", 5), expand_range("3-first", 5, backwards=True)
    ([4, 0, 1, 2], [2, 1, 0])
    """
    if text and not _RANGE.fullmatch(text):
        raise OptionError(f"{text!r} is not a range of {what}s. Write one such as 1,3-last.")
    positions: list[int] = []
    for span in filter(None, text.split(",")):
        ends = [int({"first": 1, "last": width}.get(end.strip(), end)) for end in span.split("-")]
        if not 1 <= min(ends) <= max(ends) <= width:
            raise OptionError(
                f"The range {text!r} must lie between 1 and {width}, the last {what}."
            )
        upwards = range(min(ends) - 1, max(ends))
        positions += reversed(upwards) if backwards and ends[0] > ends[-1] else upwards
    return positions


def _position(item: str | int, names: Sequence[str], what: str) -> int:
    if isinstance(item, str):
        if item not in names:
            raise OptionError(f"There is no {what} {item!r}. {suggestion(item, names)}")
        return names.index(item)
    if not 0 <= item < len(names):
        raise OptionError(f"There is no {what} at position {item}. Use 0 to {len(names) - 1}.")
    return int(item)
