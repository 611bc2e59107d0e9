"""The base of everything that has options and a Weka name: learners, filters and kernels."""

import dataclasses
import inspect
import textwrap
from collections.abc import Mapping
from typing import Any, ClassVar, Self, dataclass_transform

from sklearn.base import BaseEstimator

from pukeko.core.errors import OptionError, suggestion
from pukeko.core.options import Nested, Option


@dataclass_transform(eq_default=False)
class Component(BaseEstimator):
    """A subclass lists its options as annotated fields, and gets its constructor from them.

    The other things that it declares about itself are class attributes without annotation.
    """

    _options: ClassVar[dict[str, Option]]

    _role: ClassVar[str]
    """What it can be used as: "classifier", "regressor", "filter" or "kernel"."""

    _weka_name: ClassVar[str]
    """The full class name on a command line."""

    _ignored_flags: ClassVar[Mapping[str, bool]] = {}
    """Weka's flags that change no result here, and whether each takes a value.

    A flag that is accepted only with its default value is listed together with that value.
    """

    def __init_subclass__(cls, **keywords: Any) -> None:
        documented = cls.__doc__ is not None
        dataclasses.dataclass(cls, eq=False, repr=False, match_args=False)
        cls._options = {f.name: f.metadata["option"] for f in dataclasses.fields(cls)}
        cls.__doc__ = _with_parameters(cls.__doc__ or "", cls._options) if documented else None
        super().__init_subclass__(**keywords)

    def set_params(self, **params: Any) -> Self:
        """Set options. A nested default is created first, so `kernel__exponent` always works."""
        for key in list(params):
            name, _, inner = key.partition("__")
            if name not in self._options:
                raise OptionError(
                    f"Invalid parameter {name!r} for estimator {type(self).__name__}. "
                    + (suggestion(name, self._options) if self._options else "It has none.")
                )
            option = self._options[name]
            unset = params.get(name, getattr(self, name)) is None
            if inner and unset and isinstance(option, Nested):
                params[name] = option.make_default()
        return super().set_params(**params)

    def _part(self, name: str) -> Any:
        """The nested component of that name, or its default."""
        option, value = self._options[name], getattr(self, name)
        return option.make_default() if value is None and isinstance(option, Nested) else value

    def _fresh(self, **changes: Any) -> Self:
        """An unfitted copy. Nested components are shared, since they are only ever copied too."""
        copy = object.__new__(type(self))
        copy.__dict__ = {name: self.__dict__[name] for name in self._options} | changes
        return copy

    def _validate(self) -> None:
        """Refuse bad options, nested ones included, before any work is done."""
        for name, option in self._options.items():
            value = getattr(self, name)
            if isinstance(option, Nested):
                self._validate_part(name, option, value)
            elif not option.allows(value):
                option.require(value, self._title(name))
        self._check_options()

    def _check_options(self) -> None:
        """Refuse combinations of options that are each valid alone."""

    def _validate_part(self, name: str, option: Nested, part: Any) -> None:
        if isinstance(part, type):
            raise OptionError(
                f"{self._title(name)} is the class {part.__name__}. Write {part.__name__}()."
            )
        role = role_of(part)
        if part is None or (option.or_function and role is None and callable(part)):
            return
        if role != option.role:
            found = f"{type(part).__name__} is a {role}" if role else f"it is {part!r}"
            example = type(option.make_default()).__name__
            raise OptionError(
                f"{self._title(name)} must be a {option.role}, such as {example}, but {found}."
            )
        if isinstance(part, Component):
            part._validate()

    def _title(self, name: str) -> str:
        flag = self._options[name].flag
        return f"{type(self).__name__}'s {name}" + (f" ({flag})" if flag else "")


def role_of(part: Any) -> str | None:
    """What a component, or a foreign scikit-learn estimator, can be used as."""
    if isinstance(part, Component):
        return part._role
    if not hasattr(part, "__sklearn_tags__"):
        return None
    return part.__sklearn_tags__().estimator_type or (
        "filter" if hasattr(part, "transform") else None
    )


def default_text(option: Option) -> str:
    return repr(option.make_default() if isinstance(option, Nested) else option.default)


def _with_parameters(docstring: str, options: Mapping[str, Option]) -> str:
    """Put a Parameters section before the docstring's first section."""
    entries = []
    for name, option in options.items():
        kind = f"a {option.role}" if isinstance(option, Nested) else option.expectation()
        flag = f" Flag: {option.flag}." if option.flag else ""
        meaning = textwrap.indent(textwrap.fill(option.help + flag, 84), "    ")
        entries.append(f"{name} : {kind}; default={option.default!r}\n{meaning}")
    paragraphs = inspect.cleandoc(docstring).split("\n\n")
    first = next((i for i, text in enumerate(paragraphs) if "\n---" in text), len(paragraphs))
    section = ["\n".join(["Parameters\n----------", *entries])] if entries else []
    return "\n\n".join([*paragraphs[:first], *section, *paragraphs[first:]])
