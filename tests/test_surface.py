"""The public surface: names, parameters and flags, which every later version must keep.

To add what is new to `surface.txt`:

    PYTHONPATH=tests uv run python tests/test_surface.py
"""

import dataclasses
import inspect
import types
from pathlib import Path

import typer

import pukeko
from pukeko.cli import app
from pukeko.io.options import Reading

LISTED = Path(__file__).with_name("surface.txt")
STORED = Path(__file__).parent / "store" / "format_1"


def parameters(name, function):
    for place, own in enumerate(inspect.signature(function).parameters.values()):
        if own.name != "self" and not own.name.startswith("_"):
            is_plain = isinstance(own.default, bool | int | float | str | None)
            position = f"{place}: " * (own.kind == own.POSITIONAL_OR_KEYWORD)
            yield f"{name}({position}{own.name}{f'={own.default!r}' * is_plain})"


def members(name, kind):
    """What pukeko's own classes define. The rest is scikit-learn's or Python's promise."""
    for base in kind.__mro__:
        if base.__module__.startswith("pukeko"):
            for member in {*vars(base), *inspect.get_annotations(base)}:
                is_option = member in getattr(kind, "_options", ())
                if not (member.startswith(("_", "set_")) or is_option):
                    yield f"{name}.{member}"
                    if inspect.isfunction(method := getattr(kind, member, None)):
                        yield from parameters(f"{name}.{member}", method)


def exports(package):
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
        if (path := STORED / f"{export}.pukeko").exists():
            fitted = (own for own in vars(pukeko.load(path)) if own[0] != "_" == own[-1])
            yield from (f"{name}.{own}" for own in fitted)


def surface():
    lines = {*exports(pukeko), *(f"pukeko.read({own.name})" for own in dataclasses.fields(Reading))}
    for name, command in typer.main.get_command(app).commands.items():
        lines |= {f"$ pukeko {name} {flag}" for own in command.params for flag in own.opts}
    return lines


def listed():
    return set(LISTED.read_text("utf-8").splitlines())


def test_nothing_promised_is_gone():
    assert listed() <= surface()


def test_nothing_is_public_by_accident():
    assert surface() <= listed(), "Make it private, or run tests/test_surface.py."


if __name__ == "__main__":
    LISTED.write_text("".join(f"{line}\n" for line in sorted(listed() | surface())), "utf-8")
