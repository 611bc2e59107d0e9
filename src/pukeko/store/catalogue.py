"""Finding the classes that a model file names."""

from collections.abc import Collection, Iterable, Mapping
from pkgutil import resolve_name
from typing import Any

from pukeko.core.errors import FileError
from pukeko.core.stored import STORABLE
from pukeko.schemes.registry import components
from pukeko.store.foreign import Trusted, full_name


class UnknownClassError(FileError):
    """A class that a later version may have added."""


def import_exports(names: Iterable[str]) -> None:
    """Importing a learner also registers the classes of its parts."""
    for name in dict.fromkeys(names):
        if name not in STORABLE:
            list(components(name))


def class_of(listed: Mapping[str, Any], trusted: Collection[Trusted]) -> Any:
    """The class of a listed object. A user's own, which has a module, must be a trusted one."""
    name = str(listed["class"])
    if "module" in listed:
        found = trusted_as(listed, trusted)
        return _imported(found) if isinstance(found, str) else found
    if name not in STORABLE:
        raise UnknownClassError(name[:60])
    return STORABLE[name]


def trusted_as(listed: Mapping[str, Any], trusted: Collection[Trusted]) -> Trusted | None:
    """A class may have moved, as from a script to a module, so its bare name suffices."""
    exact = [own for own in trusted if full_name(own) == f"{listed['module']}.{listed['class']}"]
    moved = [own for own in trusted if full_name(own).rpartition(".")[2] == listed["class"]]
    return next(iter(exact + moved), None)


def _imported(name: str) -> Any:
    try:
        return resolve_name(name)
    except (ImportError, AttributeError) as error:
        raise FileError(
            f"Cannot import the trusted class {name}: {error}. Put its module on PYTHONPATH, or "
            "in Python give the class itself."
        ) from None
