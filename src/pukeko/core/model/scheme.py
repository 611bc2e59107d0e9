"""Writing a component as the Weka command line that makes it."""

import re
from collections.abc import Iterable
from typing import Any

from pukeko.core.compat.text import escape
from pukeko.core.errors import OptionError
from pukeko.core.model.component import Component
from pukeko.core.model.foreign import Foreign
from pukeko.core.options import Nested, Section, SectionClass

_NEEDS_QUOTES = re.compile(r"""[\s"']|^$""")


def to_weka(model: Any) -> str:
    """The Weka command line for a model, with only the flags that differ from their defaults.

    Examples
    --------
    >>> from pukeko.functions import SMO, RBFKernel
    >>> print(to_weka(SMO(C=10, kernel=RBFKernel(gamma=0.5))))
    weka.classifiers.functions.SMO -C 10 -K "weka.classifiers.functions.supportVector.RBFKernel -G 0.5"
    """  # noqa: E501
    if isinstance(model, Component):
        model._validate()
    return join_words(_words(model))


def scheme_if_any(model: Any) -> str | None:
    """The command line, or None for a model that has none."""
    try:
        return join_words(_words(model))
    except OptionError:
        return None


def short_scheme(model: Any) -> str:
    """A name for people: the command line without its packages, or else the model's `repr`."""
    scheme = scheme_if_any(model)
    if scheme is None:
        return " ".join(repr(model.estimator if isinstance(model, Foreign) else model).split())
    return re.sub(r"\b(?:weka|pukeko)\.(?:\w+\.)*?(?=supervised\.|[A-Z])", "", scheme)


def join_words(words: Iterable[str]) -> str:
    return " ".join(f'"{escape(word)}"' if _NEEDS_QUOTES.search(word) else word for word in words)


def _words(component: Any) -> list[str]:
    if not hasattr(component, "_weka_name"):
        name = getattr(component, "__name__", type(component).__name__)
        raise OptionError(
            f"{name} is not one of pukeko's own components, so it has no scheme string. "
            "Build this model in Python."
        )
    own: list[str] = []
    trailing: list[str] = []
    sections: list[tuple[Section, list[str]]] = []
    classes: list[tuple[Section | None, str]] = []
    for name, option in component._options.items():
        value = getattr(component, name)
        if isinstance(option, Nested):
            part = component._part(name)
            (trailing if option.trailing else own).extend(_nested_words(option, part))
        elif isinstance(option, SectionClass) and not option.is_default(value):
            _words_of(option.section, sections, own)
            classes.append((option.section, option.write(value)))
        elif not option.is_default(value):
            words = option.spell(value)
            _words_of(option.section, sections, own).extend(words)
    for section, words in reversed(sections):
        named = next((name for own, name in classes if own == section), section.weka_names[0])
        quoted = [section.flag, join_words([named, *words])]
        _words_of(section.inside, sections, own).extend(quoted)
    return [component._weka_name, *component._wekas_flags(own), *trailing]


def _words_of(
    section: Section | None, sections: list[tuple[Section, list[str]]], own: list[str]
) -> list[str]:
    """The list that collects a section's words. Outer sections are opened first."""
    if section is None:
        return own
    for known, words in sections:
        if known == section:
            return words
    _words_of(section.inside, sections, own)
    sections.append((section, []))
    return sections[-1][1]


def _nested_words(option: Nested, part: Any) -> list[str]:
    members = [_words(member) for member in (part if option.repeatable else [part])]
    if option.wekas_default and members == [_words(option.make_default())]:
        return []
    assert option.flag is not None
    if not option.trailing:
        return [word for words in members for word in (option.flag, join_words(words))]
    name, *flags = members[0]
    return [option.flag, name, *(["--", *flags] if flags else [])]
