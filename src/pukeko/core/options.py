"""Declaring an option once: its default, range, Weka flag and meaning.

The constructor, validation, scheme strings and help all derive from these declarations.
"""

import math
import numbers
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from pukeko.core.compat.text import label_text
from pukeko.core.errors import OptionError, listing


class Section(NamedTuple):
    """A quoted Weka component whose flags are plain options here, as in `-I "RegSMO -L 0.1"`."""

    flag: str
    weka_names: tuple[str, ...]
    """The first is written; all are read."""
    ignored_flags: Mapping[str, bool] = {}
    inside: "Section | None" = None
    ignored_by_class: Mapping[str, Mapping[str, bool]] = {}
    """Further ignored flags, which only one of the classes has."""


@dataclass(frozen=True, kw_only=True)
class Option:
    """A value that is checked by the learner itself, and has no flag unless a subclass says so."""

    default: Any
    flag: str | None
    help: str
    section: Section | None = None
    repeatable: bool = False

    def allows(self, value: Any) -> bool:
        return True

    def require(self, value: Any, title: str) -> None:
        if not self.allows(value):
            raise OptionError(f"{title} must be {self.expectation()}, not {value!r}.")

    def is_default(self, value: Any) -> bool:
        return value is None if self.default is None else bool(value == self.default)

    def expectation(self) -> str:
        """What is allowed, to follow the words "must be"."""
        return "any value"

    def read(self, word: str) -> Any:
        """The value that a word on Weka's command line stands for. May raise ValueError."""
        return word

    def write(self, value: Any) -> str:
        return str(value)

    def flags(self) -> Mapping[str, bool]:
        """Each flag that sets this option, and whether a value follows it."""
        return {self.flag: True} if self.flag else {}

    def parse(self, flag: str, word: str, current: Any) -> Any:
        """The option's value after a flag, and the word that follows it, have been read."""
        return self.read(word)

    def spell(self, value: Any) -> list[str]:
        """The words that give the option a value other than its default."""
        return [self.flag, self.write(value)] if self.flag else []


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    whole: bool
    at_least: float | None = None
    above: float | None = None
    at_most: float | None = None
    below: float | None = None
    none: float | None = None
    """If None is allowed, the number that Weka writes for it. Lower ones mean the same."""

    def allows(self, value: Any) -> bool:
        if value is None:
            return self.none is not None
        is_number = isinstance(value, numbers.Integral if self.whole else numbers.Real)
        return (
            is_number
            and not isinstance(value, bool)
            and abs(value) < (2**63 if self.whole else math.inf)
            and (self.at_least is None or value >= self.at_least)
            and (self.above is None or value > self.above)
            and (self.at_most is None or value <= self.at_most)
            and (self.below is None or value < self.below)
        )

    def expectation(self) -> str:
        limits = {
            "at least": self.at_least,
            "above": self.above,
            "at most": self.at_most,
            "below": self.below,
        }
        bounds = " and ".join(f"{side} {at:,.12g}" for side, at in limits.items() if at is not None)
        text = ("a whole number" if self.whole else "a number") + (f", {bounds}" if bounds else "")
        return text if self.none is None else f"{text}, or None"

    def read(self, word: str) -> Any:
        value = int(word.removesuffix(".0")) if self.whole else float(word)
        return None if self.none is not None and value <= self.none else value

    def write(self, value: Any) -> str:
        value = self.none if value is None else value
        return str(int(value)) if self.whole else repr(float(value)).removesuffix(".0")


@dataclass(frozen=True, kw_only=True)
class NumberOrMissing(Number):
    """None is a missing value, which Weka writes as NaN."""

    def allows(self, value: Any) -> bool:
        return value is None or super().allows(value)

    def expectation(self) -> str:
        return f"{super().expectation()}, or None"

    def read(self, word: str) -> Any:
        return None if math.isnan(float(word)) else super().read(word)

    def write(self, value: Any) -> str:
        return "NaN" if value is None else super().write(value)


@dataclass(frozen=True, kw_only=True)
class Text(Option):
    def allows(self, value: Any) -> bool:
        return isinstance(value, str)

    def expectation(self) -> str:
        return "text"


class Label(Option):
    """A class, matched by its text."""

    def expectation(self) -> str:
        return "a label"

    def write(self, value: Any) -> str:
        return label_text(value)


@dataclass(frozen=True, kw_only=True)
class Listed(Option):
    """A list of words, each after its own flag."""

    repeatable: bool = True

    def allows(self, value: Any) -> bool:
        return value is None or isinstance(value, list | tuple | np.ndarray)

    def expectation(self) -> str:
        return "a list"

    def parse(self, flag: str, word: str, current: Any) -> Any:
        return [*(current or []), word]

    def spell(self, value: Any) -> list[str]:
        return [word for item in value for word in (str(self.flag), str(item))]


@dataclass(frozen=True, kw_only=True)
class ListedChoice(Listed):
    words: tuple[str, ...]

    def allows(self, value: Any) -> bool:
        return value is None or (super().allows(value) and all(own in self.words for own in value))

    def expectation(self) -> str:
        return "a list of " + ", ".join(map(repr, self.words))


@dataclass(frozen=True, kw_only=True)
class Switch(Option):
    """A flag without a value, whose presence means the opposite of the default."""

    def allows(self, value: Any) -> bool:
        return isinstance(value, bool | np.bool_)

    def expectation(self) -> str:
        return "True or False"

    def flags(self) -> Mapping[str, bool]:
        return {self.flag: False} if self.flag else {}

    def parse(self, flag: str, word: str, current: Any) -> Any:
        return not self.default

    def spell(self, value: Any) -> list[str]:
        return list(self.flags())


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    words: Mapping[Any, str]
    """Each allowed value, and Weka's word for it."""

    def allows(self, value: Any) -> bool:
        return isinstance(value, str | int | None) and value in self.words

    def expectation(self) -> str:
        return "one of " + ", ".join(
            repr(value) + ("" if word in (value, "") else f" ({word})")
            for value, word in self.words.items()
        )

    def read(self, word: str) -> Any:
        for value, own_word in self.words.items():
            if word.lower() in (own_word.lower(), str(value).lower()):
                return value
        raise ValueError(f"not one of {listing(self.words.values())}")

    def write(self, value: Any) -> str:
        return self.words[value]


@dataclass(frozen=True, kw_only=True)
class FlagChoice(Choice):
    """A choice in which each value but the default has a flag of its own. Later ones prevail."""

    def flags(self) -> Mapping[str, bool]:
        return {flag: False for flag in self.words.values() if flag}

    def parse(self, flag: str, word: str, current: Any) -> Any:
        return max(current, self.read(flag), key=list(self.words).index)

    def spell(self, value: Any) -> list[str]:
        return [self.words[value]]


@dataclass(frozen=True, kw_only=True)
class SectionClass(Choice):
    """Which of its Weka classes a section names. The words are their full names."""

    def expectation(self) -> str:
        names = {value: word.rpartition(".")[2] for value, word in self.words.items()}
        return "one of " + ", ".join(f"{value!r} ({name})" for value, name in names.items())


@dataclass(frozen=True, kw_only=True)
class Nested(Option):
    """Another component, written as one quoted word. None stands for `make_default()`."""

    role: str
    """A component's `_role`, or "learner" for a classifier or a regressor."""
    make_default: Callable[[], Any]
    trailing: bool = False
    """Whether it is written as `-W name -- flags` instead."""
    or_function: bool = False
    wekas_default: bool = True
    """If not, a scheme string names the default too."""

    def default_value(self) -> Any:
        return [self.make_default()] if self.repeatable else self.make_default()


def declare(option: Option, *, positional: bool = False) -> Any:
    return field(default=option.default, metadata={"option": option}, kw_only=not positional)


def real(flag: str | None, help: str, *, default: float | None, **details: Any) -> Any:
    return declare(Number(default=default, flag=flag, help=help, whole=False, **details))


def integer(flag: str | None, help: str, *, default: int | None, **details: Any) -> Any:
    return declare(Number(default=default, flag=flag, help=help, whole=True, **details))


def text(flag: str, help: str, *, default: str, **details: Any) -> Any:
    return declare(Text(default=default, flag=flag, help=help, **details))


def switch(flag: str | None, help: str, *, default: bool = False, **details: Any) -> Any:
    return declare(Switch(default=default, flag=flag, help=help, **details))


def choice(
    flag: str | None, help: str, *, default: Any, words: Mapping[Any, str] | Sequence[str]
) -> Any:
    spelled = words if isinstance(words, Mapping) else {word: word for word in words}
    return declare(Choice(default=default, flag=flag, help=help, words=spelled))


def flag_choice(help: str, *, default: Any, flags: Mapping[Any, str]) -> Any:
    return declare(FlagChoice(default=default, flag=None, help=help, words={default: "", **flags}))


def section_class(help: str, *, default: Any, words: Mapping[Any, str], section: Section) -> Any:
    return declare(
        SectionClass(default=default, flag=None, help=help, words=words, section=section)
    )


def nested(
    flag: str,
    help: str,
    role: str,
    make_default: Callable[[], Any],
    positional: bool = False,
    **details: Any,
) -> Any:
    option = Nested(
        default=None, flag=flag, help=help, role=role, make_default=make_default, **details
    )
    return declare(option, positional=positional)


def base_learner(
    role: str,
    make_default: Callable[[], Any],
    help: str = "The base learner.",
    flag: str = "-W",
    **details: Any,
) -> Any:
    """The `-W` of a meta learner, which may also be given by position."""
    return nested(flag, help, role, make_default, positional=True, trailing=True, **details)


def several(flag: str, help: str, role: str, make_default: Callable[[], Any]) -> Any:
    """A list of components, or of (name, component) pairs, each after its own flag."""
    return nested(flag, help, role, make_default, positional=True, repeatable=True)


def seed(flag: str = "-S", *, default: int = 1) -> Any:
    return integer(flag, "Seed of the random numbers.", default=default)


def jobs() -> Any:
    """The number of threads, which never changes a result and so is not part of a scheme string."""
    return integer(None, "Threads to use; None or -1 means all cores.", default=None, none=0)
