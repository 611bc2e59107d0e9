"""The `__init__.pyi` of each family of learners, from which editors and type checkers read.

Constructors are made from the options when a class is defined, so the source does not show them.
"""

import inspect
from importlib import import_module
from pathlib import Path
from typing import Any

from pages import ROOT

from pukeko.core.options import Choice, Nested
from pukeko.schemes.registry import PACKAGES

HEAD = """\
# Written by tools/regenerate.py. Edits here are lost.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Sequence
from typing import Any, Literal

from sklearn.base import BaseEstimator
"""


def path_of(package: str) -> Path:
    return ROOT / "src" / "pukeko" / package / "__init__.pyi"


def text(package: str) -> str:
    module = import_module(f"pukeko.{package}")
    exports = [getattr(module, name) for name in module.__all__]
    kinds = [k for k in exports if hasattr(k, "_options")]  # the others' source says it all
    imports = (
        f"from {k.__module__} import {k.__name__} as {'_' if k in kinds else ''}{k.__name__}\n"
        for k in exports
    )
    return "\n".join([HEAD, "".join(imports), *map(class_text, kinds)])


def class_text(kind: Any) -> str:
    summary = kind.__doc__.partition("\n\n")[0]
    return (
        f'class {kind.__name__}(_{kind.__name__}):\n    """{summary}"""\n'
        f"    def __init__({', '.join(['self', *parameters(kind)])}) -> None: ...\n"
    )


def parameters(kind: Any) -> list[str]:
    words: list[str] = []
    for name, own in inspect.signature(kind).parameters.items():
        if own.kind == own.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        words.append(f"{name}: {type_text(kind._options[name], own.annotation)} = {own.default!r}")
    return words


def type_text(option: Any, annotation: Any) -> str:
    if isinstance(option, Choice):
        return f"Literal[{', '.join(map(repr, option.words))}]"
    if not isinstance(option, Nested):
        return inspect.formatannotation(annotation)
    if option.repeatable:
        return "Sequence[BaseEstimator | tuple[str, BaseEstimator]] | None"
    if option.or_function:
        return "BaseEstimator | Callable[..., Any] | None"
    return "BaseEstimator | None"


def write() -> None:
    for package in PACKAGES:
        path_of(package).write_text(text(package), "utf-8")
