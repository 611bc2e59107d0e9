"""What there is to say about each scheme, taken from its declaration."""

from typing import NamedTuple

from pukeko.core.model.component import Component, default_text
from pukeko.core.options import Nested, Option, SectionClass
from pukeko.schemes.registry import components, named, short_name, unknown

_USES = {"classifier": "classes", "regressor": "numbers"}


class OptionEntry(NamedTuple):
    flag: str
    parameter: str
    default: str
    meaning: str


class Entry(NamedTuple):
    """One scheme, which is two classes if it does both tasks."""

    classes: list[type[Component]]

    @property
    def name(self) -> str:
        """The shortest name that finds it."""
        short = short_name(self.classes[0])
        return short if self.classes[0] in named(short) else self.classes[0].__name__

    @property
    def weka_name(self) -> str:
        return self.classes[0]._weka_name

    @property
    def package(self) -> str:
        return ".".join(self.classes[0].__module__.split(".")[:2])

    @property
    def family(self) -> str:
        return self.package.removeprefix("pukeko.")

    @property
    def use(self) -> str:
        """What it predicts, or else what kind of component it is."""
        return ", ".join(_USES.get(kind._role, kind._role) for kind in self.classes)

    @property
    def summary(self) -> str:
        return self.idea.partition("\n")[0]

    @property
    def idea(self) -> str:
        """The docstring's paragraphs before its first section."""
        paragraphs = (self.classes[0].__doc__ or "").split("\n\n")
        end = next((i for i, text in enumerate(paragraphs) if "\n---" in text), len(paragraphs))
        return "\n\n".join(paragraphs[:end])

    @property
    def options(self) -> list[OptionEntry]:
        merged = {n: o for kind in reversed(self.classes) for n, o in kind._options.items()}
        return [
            OptionEntry(flag_text(option), name, default_text(option), meaning(option))
            for name, option in merged.items()
        ]


def entries() -> list[Entry]:
    by_name: dict[str, list[type[Component]]] = {}
    for component in components():
        by_name.setdefault(component._weka_name, []).append(component)
    return [Entry(classes) for classes in by_name.values()]


def entry(name: str) -> Entry:
    if not (classes := named(name)):
        raise unknown(name, tuple({kind._role for kind in components()}))
    return Entry(classes)


def flag_text(option: Option) -> str:
    text, section = ", ".join(option.flags()), option.section
    if isinstance(option, SectionClass):
        text = "The class"
    while section is not None:
        text, section = f"{text} in {section.flag}", section.inside
    return text


def meaning(option: Option) -> str:
    allowed = option.expectation()
    if isinstance(option, Nested) or allowed in ("True or False", "any value"):
        return option.help
    return f"{option.help} {allowed[0].upper()}{allowed[1:]}."
