"""Declaring what a class keeps in a model file, and what must hold of it after loading.

Kernels check no bounds, so a damaged file has to be refused before one runs. A learner or filter
lists its fitted fields beside its options:

    means_: Floats = stored("classes, columns")
    n_iter_: int = stored()

The annotation gives the type, and the text gives the shape. A size is a number, `any`, or a name
with an optional offset, as in `terms + 1`. `_known_sizes` settles some names, such as `columns`,
`classes`, and `answer` for the shape of one prediction. Any other name takes its size from the
first field that uses it. Each level of a list may take a size too, and so may a part that has a
`shape`.

What a shape cannot say, such as the range of an index, goes in `_is_sound`. It runs last, so it
can rely on the types and shapes, and on the soundness of its parts.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, get_type_hints

Kind = TypeVar("Kind", bound=type)
Sizes = dict[str, int | tuple[int, ...]]

STORABLE: dict[str, Any] = {}
"""pukeko's classes that have been imported, by the names that files use for them."""


@dataclass(frozen=True)
class Stored:
    shape: str = ""
    key: str | None = None
    when: str | None = None
    is_optional: bool = False
    annotation: Any = Any


def stored(
    shape: str = "",
    *,
    key: str | None = None,
    when: str | None = None,
    optional: bool = False,
    init: Literal[False] = False,
) -> Any:
    """A fitted field. `key` is its name in files, which lets the field be renamed.

    `when` names the option without which `fit` does not set it, and an `optional` one may be absent
    for any reason. `init` is for type checkers.
    """
    return field(init=init, metadata={"stored": Stored(shape, key, when, optional)})


def storable(**shapes: str) -> Callable[[Kind], Kind]:
    """Let a named tuple, or another plain class, be part of a model. Give its arrays' shapes.

    Its fields are the annotated ones or, if it has none, the parameters of its constructor.
    """

    def declare(kind: Any) -> Any:
        hints = get_type_hints(kind if inspect.get_annotations(kind) else kind.__init__)
        hints.pop("return", None)
        if unknown := shapes.keys() - hints.keys():
            raise TypeError(f"{kind.__name__} has no field {unknown.pop()!r}.")
        kind._stored = {
            name: Stored(shapes.get(name, ""), annotation=hint) for name, hint in hints.items()
        }
        register(kind)
        return kind

    return declare


def is_own(kind: type) -> bool:
    """Whether the class is pukeko's, and not a user's or a library's."""
    return kind.__module__.startswith("pukeko.")


def register(kind: type) -> None:
    """Files name a class without its module, so that it can move. So no two may share a name."""
    if not is_own(kind):
        return
    first = STORABLE.setdefault(kind.__name__, kind)
    if first.__module__ != kind.__module__:
        raise TypeError(
            f"{kind.__module__} and {first.__module__} both have a class {kind.__name__}, and "
            "model files could not tell them apart. Rename the new one."
        )
