"""docs/functions.md, from the signatures and docstrings of what `pukeko` and its plots export."""

import inspect
from collections.abc import Callable, Iterator
from functools import cached_property
from types import ModuleType
from typing import Any

from docstring_parser import Docstring, numpydoc
from pages import DOCS, code, page, table

import pukeko

PAGE = DOCS / "functions.md"
INTRODUCTION = """\
Functions, data and results, and errors are imported from `pukeko`, and plots from `pukeko.plots`.
The learners and filters have [their own page](reference.md)."""


def exports(package: ModuleType) -> list[Any]:
    return [getattr(package, name) for name in sorted(package.__all__)]


def parsed(documented: Any) -> Docstring:
    if not (docstring := inspect.getdoc(documented)):
        raise ValueError(f"{documented} is public, so give it a docstring.")
    return numpydoc.parse(docstring)


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def call(function: Callable[..., Any]) -> str:
    """Its name and parameters, without their annotations."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    return f"{function.__name__}{inspect.Signature(parameters)}"


def callable_parts(function: Callable[..., Any]) -> Iterator[str]:
    docstring = parsed(function)
    yield code(call(function))
    yield docstring.description.strip()
    if docstring.params:
        rows = [
            [code(own.arg_name), own.type_name or "", one_line(own.description)]
            for own in docstring.params
        ]
        yield table(["Parameter", "Type", "Meaning"], rows)
    if docstring.returns:
        yield f"Returns {docstring.returns.type_name}."


def members(kind: type) -> dict[str, str]:
    """The public attributes, properties and methods, each with its meaning."""
    found = {}
    for base in kind.__mro__[:-1]:
        for own in parsed(base).params:
            if own.args[0] == "attribute":
                found[own.arg_name] = one_line(own.description)
    for name, member in inspect.getmembers(kind):
        if name.startswith("_"):
            continue
        if isinstance(member, property | cached_property):
            found[name] = one_line(parsed(member).description)
        elif inspect.isfunction(member):
            found[call(member)] = one_line(parsed(member).description)
    return found


def class_parts(kind: type) -> Iterator[str]:
    docstring = parsed(kind)
    is_made_by_users = any(own.args[0] == "param" for own in docstring.params)
    if is_made_by_users:
        yield from callable_parts(kind)
    else:
        yield docstring.description.strip()
    rows = [[code(name), meaning] for name, meaning in sorted(members(kind).items())]
    yield table(["Member", "Meaning"], rows)


def parts() -> Iterator[str]:
    classes = list(filter(inspect.isclass, exports(pukeko)))
    errors = [kind for kind in classes if issubclass(kind, Exception)]
    yield INTRODUCTION
    yield "## Functions"
    for function in filter(inspect.isfunction, exports(pukeko)):
        yield f"### {function.__name__}"
        yield from callable_parts(function)
    yield "## Data and results"
    for kind in classes:
        if kind not in errors:
            yield f"### {kind.__name__}"
            yield from class_parts(kind)
    yield "## Plots"
    yield parsed(pukeko.plots).description.strip()
    plots = [
        [code(call(plot)), one_line(parsed(plot).description)] for plot in exports(pukeko.plots)
    ]
    yield table(["Function", "Draws"], plots)
    yield "## Errors and warnings"
    rows = [
        [code(kind.__name__), code(kind.__bases__[0].__name__), one_line(parsed(kind).description)]
        for kind in errors
    ]
    yield table(["Class", "Is a", "Meaning"], rows)


def text() -> str:
    return page("Functions and results", parts())


def write() -> None:
    PAGE.write_text(text(), encoding="utf-8")
