"""Taking Weka's general flags out from among a scheme's own."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Self

from pukeko.core.errors import OptionError
from pukeko.core.model.ranges import expand_range
from pukeko.io.contents import Contents
from pukeko.io.dataset import Dataset
from pukeko.io.request import Request, Training
from pukeko.io.sources import read_whole


class Flags(dict[str, str]):
    """Each flag that was given, with its value or "". `rest` has the other words."""

    def __init__(
        self,
        words: Sequence[str],
        with_value: Collection[str],
        switches: Collection[str] = (),
        refused: Mapping[str, str] = {},
    ) -> None:
        cut = words.index("--") if "--" in words else len(words)
        remaining, self.rest = iter(words[:cut]), []
        for word in remaining:
            if word in refused:
                raise OptionError(f"Weka's {word} is not supported. {refused[word]}")
            if word in self or word not in (*with_value, *switches):
                self.rest.append(word)
            elif word in switches:
                self[word] = ""
            elif (value := next(remaining, None)) is None:
                raise OptionError(f"{word} needs a value after it.")
            elif value:
                self[word] = value
        self.rest += words[cut:]

    @classmethod
    def listed(
        cls, words: Sequence[str], usages: Collection[str], refused: Mapping[str, str] = {}
    ) -> Self:
        """By a list as the help shows it: "-t FILE" takes a value, and "-v" does not."""
        with_value = [usage.split()[0] for usage in usages if " " in usage]
        return cls(words, with_value, [usage for usage in usages if " " not in usage], refused)

    def number(self, flag: str, default: Any, kind: type = int) -> Any:
        try:
            return kind(self.get(flag, default))
        except ValueError:
            wanted = "a whole number" if kind is int else "a number"
            raise OptionError(f"{flag} must be {wanted}, not {self[flag]!r}.") from None

    def decimals(self, flag: str, default: int) -> int:
        if not 0 <= (count := self.number(flag, default)) <= 50:
            raise OptionError(f"{flag} must lie between 0 and 50, not {count}.")
        return count

    def require(self, flag: str, what: str) -> str:
        if flag not in self:
            raise OptionError(f"Give {what} with {flag}.")
        return self[flag]

    def refuse_together(self, *pairs: tuple[str, str]) -> None:
        for a, b in pairs:
            if a in self and b in self:
                raise OptionError(f"{a} and {b} exclude each other. Leave one out.")

    def target_in(self, contents: Contents) -> str:
        places = expand_range(self.get("-c", "last"), len(contents.names))
        if len(places) != 1:
            raise OptionError("-c takes one column: its number from 1, first or last.")
        return contents.names[places[0]]


def read_as_weka(path: str, like: Training | None = None) -> Contents:
    return read_whole(path, Request(like=like, literal=True)).as_declared()


def tasks_in_weka(data: Dataset | None) -> list[str]:
    """The tasks to try a scheme for, the likelier first. In Weka, numbers are never classes."""
    if data is not None and data.y.dtype.kind in "iuf":
        return ["regression", "classification"]
    return ["classification", "regression"]
