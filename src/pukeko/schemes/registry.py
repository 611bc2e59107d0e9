"""Finding components by their Weka names. Whatever a public package exports is found."""

from collections.abc import Iterator
from importlib import import_module

from pukeko.core.errors import OptionError, suggestion
from pukeko.core.model.component import LEARNER_ROLES, Component, a_role

PACKAGES = (
    "auto",
    "functions",
    "meta",
    "trees",
    "rules",
    "simple",
    "bayes",
    "lazy",
    "filters",
    "selection",
)
_PREDICTS = {"classifier": "classes", "regressor": "numbers"}


class RoleError(OptionError):
    """A component that cannot do what is asked of it, `depth` levels down in a scheme."""

    def __init__(self, message: str, depth: int = 0) -> None:
        super().__init__(message)
        self.depth = depth


def components(containing: str = "") -> Iterator[type[Component]]:
    """The exported classes. Only those whose name has the given text are even imported."""
    for name in PACKAGES:
        package = import_module(f"pukeko.{name}")
        for export in package.__all__:
            if _without_task(containing) in _without_task(export) and hasattr(
                found := getattr(package, export), "_weka_name"
            ):
                yield found


def _without_task(name: str) -> str:
    return name.replace("Classifier", "").replace("Regressor", "")


def short_name(component: type[Component]) -> str:
    return component._weka_name.rpartition(".")[2]


def named(name: str) -> list[type[Component]]:
    """The classes whose Weka name is, or ends in, `name`: one for each task that it does."""
    suffix = "." + name.removeprefix(".")
    similar = list(components(name.rpartition(".")[2]))
    found = [c for c in similar if f".{c._weka_name}".endswith(suffix)]
    # Where two filters share a name, the bare name means the one that has it in Python too.
    exact = [c for c in similar if c.__name__ == name]
    return [c for c in found if not exact or c._weka_name == exact[0]._weka_name] or exact


def find(name: str, role: str) -> type[Component]:
    """The class of that name which can play `role`."""
    candidates = named(name)
    # An evaluator may share a filter's name.
    for candidate in [*candidates, *(c for c in components(name) if short_name(c) == name)]:
        if candidate._role == role:
            return candidate
    if not candidates:
        raise unknown(name, LEARNER_ROLES if role in LEARNER_ROLES else (role,))
    short, found = short_name(candidates[0]), candidates[0]._role
    if role in _PREDICTS and found in _PREDICTS:
        example = "SMO" if role == "classifier" else "SMOreg"
        raise RoleError(
            f"{short} predicts {_PREDICTS[found]}, but a {role}, which predicts "
            f"{_PREDICTS[role]}, is needed here. Use one such as {example}."
        )
    raise RoleError(f"{short} is {a_role(found)}, but {a_role(role)} is needed here.")


def unknown(name: str, roles: tuple[str, ...]) -> OptionError:
    known = dict.fromkeys(short_name(c) for c in components() if c._role in roles)
    kind = roles[0] if len(roles) == 1 else "learner"
    advice = suggestion(name.rpartition(".")[2], known)
    return OptionError(f"There is no {kind} {name!r}. {advice} `pukeko models` lists them all.")
