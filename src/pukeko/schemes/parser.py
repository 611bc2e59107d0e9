"""From a Weka command line to an unfitted estimator."""

import os
from collections.abc import Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from pukeko.core.compat.words import split_words
from pukeko.core.data.target import Task, natural_task
from pukeko.core.errors import OptionError, listing
from pukeko.core.model.component import LEARNER_ROLES, Component
from pukeko.core.options import Nested, Option, Section, SectionClass
from pukeko.schemes.registry import RoleError, find, named, short_name

MOST_NESTING = 20
_ROLES = {"classification": "classifier", "regression": "regressor"}


def from_weka(text: str, task: Task | None = None) -> Any:
    """An unfitted learner or filter from a scheme string: a class name and its flags.

    Parameters
    ----------
    text : str
        Such as `'Bagging -I 5 -W SMO -- -K "RBFKernel -G 0.5"'`. Packages may be left out.
    task : {"classification", "regression"}, optional
        By default classification, unless the scheme can only do regression.

    Examples
    --------
    >>> from_weka("AdaBoostM1 -I 50 -W SMO -- -C 2")
    AdaBoostM1(estimator=SMO(C=2.0), n_estimators=50)
    """
    if not isinstance(text, str):
        raise OptionError(f"A scheme is text, such as 'SMO -C 2', not {text!r}.")
    if task is not None and task not in _ROLES:
        raise OptionError(f"The task must be one of {listing(_ROLES)}, not {task!r}.")
    words, tasks = split_words(text), [task] if task else list(_ROLES)
    return from_words(words, tasks, "filter" if names_a_filter(words) else None)


def names_a_filter(words: Sequence[str]) -> bool:
    return bool(words) and any(kind._role == "filter" for kind in named(words[0]))


def names_a_model_file(text: str) -> bool:
    """Whether text that may be a scheme is a saved model instead. A learner's name is a scheme."""
    is_file = os.path.isfile(text)  # noqa: PTH113 (unlike Path, it takes a text of any length)
    return text.endswith(".pukeko") or (is_file and not named(text))


def model_for(text: str, y: Any, task: Task | None = None) -> Any:
    """Like `from_weka`, but a scheme with both tasks takes the one that the target suggests."""
    return from_words(split_words(text), [task] if task else tasks_for(y))


def tasks_for(y: Any) -> list[str]:
    """Both tasks, first the one that the target suggests."""
    natural = natural_task(y)
    return [natural, *(task for task in _ROLES if task != natural)]


def from_words(words: Sequence[str], tasks: Sequence[str], role: str | None = None) -> Any:
    """The learner, or other component, for the first of the tasks that all its members can do."""
    failures: list[OptionError] = []
    for task in tasks:
        try:
            component = _build(words, role or _ROLES[task], _Context(_ROLES[task], ()))
            component._validate()
            return component
        except OptionError as error:
            failures.append(error)
    # A fault in the flags says more than that the scheme is not for the other task.
    raise max(failures, key=lambda error: error.depth if isinstance(error, RoleError) else inf)


class _Context(NamedTuple):
    learner_role: str
    outer: tuple[type[Component], ...]
    """The components that this one is nested in, the nearest last."""


def _build(words: Sequence[str], role: str, context: _Context) -> Component:
    if not words:
        raise OptionError("The scheme is empty. Name a learner, such as SMO, and then its flags.")
    if len(context.outer) >= MOST_NESTING:
        raise OptionError(f"The scheme is nested more than {MOST_NESTING} deep. Simplify it.")
    if role in LEARNER_ROLES:
        context = context._replace(learner_role=role)
    role = context.learner_role if role == "learner" else role
    return _Reader(find(words[0], role), context).read(list(words[1:]))


class _Reader:
    """Reads the flags of one component."""

    def __init__(self, kind: type[Component], context: _Context) -> None:
        self.kind, self.name, self.outer = kind, short_name(kind), context.outer
        self.inner = context._replace(outer=(*context.outer, kind))
        self.values: dict[str, Any] = {}
        self.base_name: str | None = None

    def read(self, words: list[str]) -> Component:
        words = self.kind._flat_flags(words)
        cut = words.index("--") if "--" in words else len(words)
        self._read_flags(words[:cut], None)
        self._read_base(words[cut + 1 :])
        return self.kind(**self.values)

    def _read_flags(
        self, words: list[str], section: Section | None, idle: Mapping[str, bool] = {}
    ) -> None:
        options = {
            flag: (name, option)
            for name, option in self.kind._options.items()
            if option.section == section
            for flag in option.flags()
            if flag not in idle
        }
        sections = {s.flag: s for s in _sections(self.kind) if s.inside == section}
        ignored = {**section.ignored_flags, **idle} if section else self.kind._ignored_flags
        remaining, seen = iter(words), set()
        for flag in remaining:
            if flag in options:
                name, option = options[flag]
                # Weka prints an empty value as nothing at all.
                nothing = "" if option.default == "" else None
                word = self._value(flag, next(remaining, nothing)) if option.flags()[flag] else flag
                if flag in seen and not option.repeatable:
                    raise OptionError(f"{self.name} got {flag} twice. {self._where(flag)}")
                seen.add(flag)
                if word:
                    self._set(name, option, flag, word)
            elif flag in sections:
                self._read_section(self._value(flag, next(remaining, None)), sections[flag])
            elif any(fixed.startswith(f"{flag} ") for fixed in ignored):
                word = self._value(flag, next(remaining, None))
                if f"{flag} {word}" not in ignored:
                    raise OptionError(f"{self.name} does not support {flag} {word}. Leave it out.")
            elif flag in self.kind._refused_flags:
                remedy = self.kind._refused_flags[flag]
                raise OptionError(f"{self.name} does not support {flag}. {remedy}")
            elif flag not in ignored:
                raise self._unknown(flag, [*options, *sections])
            elif ignored[flag]:
                self._value(flag, next(remaining, None))

    def _value(self, flag: str, word: str | None) -> str:
        if word is None:
            raise OptionError(f"{self.name}'s {flag} needs a value after it.")
        return word

    def _set(self, name: str, option: Option, flag: str, word: str) -> None:
        current = self.values.get(name, option.default)
        if isinstance(option, Nested) and option.trailing:
            self.base_name = word
        elif isinstance(option, Nested):
            member = self._member(split_words(word), option)
            self.values[name] = [*(current or []), member] if option.repeatable else member
        else:
            try:
                self.values[name] = option.parse(flag, word, current)
            except OptionError:
                raise
            except ValueError:
                raise OptionError(
                    f"{self.name}'s {name} ({flag}) must be {option.expectation()}, not {word!r}."
                ) from None

    def _member(self, words: list[str], option: Nested) -> Component:
        try:
            return _build(words, option.role, self.inner)
        except RoleError as error:
            message = f"In {self.name}'s {option.flag}: {error}"
            raise RoleError(message, error.depth + 1) from None

    def _read_section(self, text: str, section: Section) -> None:
        if words := split_words(text):
            suffix = "." + words[0].removeprefix(".")
            found = [name for name in section.weka_names if f".{name}".endswith(suffix)]
            if not found:
                known = listing(name.rpartition(".")[2] for name in section.weka_names)
                raise OptionError(f"{self.name}'s {section.flag} can be {known}, not {words[0]!r}.")
            for name, option in self.kind._options.items():
                if isinstance(option, SectionClass) and option.section == section:
                    self.values[name] = option.read(found[0])
            idle = section.ignored_by_class.get(found[0].rpartition(".")[2], {})
            self._read_flags(words[1:], section, idle)

    def _read_base(self, words: list[str]) -> None:
        for name, option in self.kind._options.items():
            if isinstance(option, Nested) and option.trailing:
                if option.role == "learner" and not (self.base_name or words):
                    return
                base = self.base_name or option.make_default()._weka_name
                self.values[name] = self._member([*split_words(base), *words], option)
                return
        if words:
            raise OptionError(
                f"{self.name} has no base learner to take what follows --. Remove the --."
            )

    def _unknown(self, flag: str, known: list[str]) -> OptionError:
        if not flag.startswith("-"):
            return OptionError(
                f"{self.name} did not expect {flag!r}. Put a component that has flags of its own "
                'in double quotes, as in -K "RBFKernel -G 0.5".'
            )
        offer = f"Its flags are {' '.join(known)}." if known else "It has no flags."
        return OptionError(f"{self.name} has no flag {flag}. {self._where(flag, offer)}")

    def _where(self, flag: str, otherwise: str = "Give it once.") -> str:
        """Advice for a flag that may be on the wrong side of `--`."""
        if self.outer and _has_flag(self.outer[-1], flag):
            outer = short_name(self.outer[-1])
            return f"If it is meant for {outer}, put it before -- and outside any quotes."
        for option in self.kind._options.values():
            if isinstance(option, Nested) and option.trailing:
                return f"If it is meant for the base learner, put -- before it. {otherwise}"
        return otherwise


def _has_flag(kind: type[Component], flag: str) -> bool:
    return any(flag in option.flags() for option in kind._options.values())


def _sections(kind: type[Component]) -> list[Section]:
    sections = []
    for option in kind._options.values():
        section = option.section
        while section is not None:
            sections.append(section)
            section = section.inside
    return sections
