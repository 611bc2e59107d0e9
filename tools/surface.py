"""The public surface: the names, parameters and flags that later versions must keep.

`tests/surface.txt` lists them. A line leaves it only once the changelog names what it stood for.
"""

import dataclasses
import inspect
import re
import types
from collections.abc import Iterator
from pkgutil import resolve_name
from typing import Any

import typer
from pages import DOCS, ROOT

import pukeko
from pukeko.cli import app
from pukeko.io.options import Reading

LISTED = ROOT / "tests" / "surface.txt"
CHANGELOG = ROOT / "CHANGELOG.md"


def parameters(name: str, function: Any) -> Iterator[str]:
    for place, own in enumerate(inspect.signature(function).parameters.values()):
        if own.name != "self" and not own.name.startswith("_"):
            is_plain = isinstance(own.default, bool | int | float | str | None)
            position = f"{place}: " if own.kind == own.POSITIONAL_OR_KEYWORD else ""
            default = f"={own.default!r}" if is_plain else ""
            yield f"{name}({position}{own.name}{default})"


def members(name: str, kind: type) -> Iterator[str]:
    """What pukeko's own classes define. The rest is scikit-learn's or Python's promise."""
    for base in kind.__mro__:
        if base.__module__.startswith("pukeko"):
            for member in {*vars(base), *inspect.get_annotations(base)}:
                is_option = member in getattr(kind, "_options", ())
                if not (member.startswith(("_", "set_")) or is_option):
                    yield f"{name}.{member}"
                    if inspect.isfunction(method := getattr(kind, member, None)):
                        yield from parameters(f"{name}.{member}", method)


def exports(package: types.ModuleType) -> Iterator[str]:
    for export in package.__all__:
        found, name = getattr(package, export), f"{package.__name__}.{export}"
        yield name
        if isinstance(found, types.ModuleType):
            yield from exports(found)
        elif inspect.isfunction(found) or found is pukeko.Dataset:
            yield from parameters(name, found)
        if hasattr(found, "_options"):
            yield from parameters(name, found)
            flags = (flag for option in found._options.values() for flag in option.flags())
            yield from (f"{name} {flag}" for flag in (found._weka_name, *flags))
        if inspect.isclass(found):
            yield from members(name, found)


def shown_to_authors() -> Iterator[str]:
    """What the page on adding a learner imports, and the members of that which it uses."""
    page = (DOCS / "adding-a-learner.md").read_text("utf-8")
    words = set(re.findall(r"(?<=[.`])\w+|\b_\w+", page)) - {"__init__"}
    for module, names in re.findall(r"^from (pukeko\.\w+\.[\w.]+) import (.+)$", page, re.M):
        for name in names.split(", "):
            found = resolve_name(f"{module}:{name}")
            yield f"{module}.{name}"
            if inspect.isclass(found):
                annotated = (inspect.get_annotations(base) for base in found.__mro__)
                shown = words & {*dir(found), *getattr(found, "_stored", ())}.union(*annotated)
                yield from (f"{module}.{name}.{member}" for member in shown)
            elif inspect.isfunction(found):
                yield from parameters(f"{module}.{name}", found)


def present() -> set[str]:
    lines = {*exports(pukeko), *shown_to_authors()}
    lines |= {f"pukeko.read({own.name})" for own in dataclasses.fields(Reading)}
    for name, command in typer.main.get_command(app).commands.items():  # type: ignore[attr-defined]
        lines |= {f"$ pukeko {name} {flag}" for own in command.params for flag in own.opts}
    return lines


def listed() -> set[str]:
    return set(LISTED.read_text("utf-8").splitlines())


def is_recorded(line: str, changelog: str) -> bool:
    """Whether one entry has, as code, the last two names of the line: an owner and its member."""
    names = re.findall(r"-*[A-Za-z_][\w-]*", line.partition("=")[0])[-2:]
    for entry in re.split(r"^(?:- |#)", changelog, flags=re.M):
        code = " ".join(re.findall(r"`([^`]+)`", entry))
        if "Upgrade:" in entry and set(names) <= set(re.findall(r"[\w-]+", code)):
            return True
    return False


def promised() -> set[str]:
    changelog, there = CHANGELOG.read_text("utf-8"), present()
    return {line for line in listed() if line in there or not is_recorded(line, changelog)}


def write() -> None:
    LISTED.write_text("".join(f"{line}\n" for line in sorted(promised() | present())), "utf-8")
