"""The base of everything that has options and a Weka name: learners, filters and kernels."""

import dataclasses
import inspect
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self, dataclass_transform

from sklearn.base import BaseEstimator

from pukeko.core.errors import OptionError, listing, suggestion
from pukeko.core.options import Nested, Option
from pukeko.core.stored import Stored, register, stored
from pukeko.core.table import Table

LEARNER_ROLES = ("classifier", "regressor")


@dataclass_transform(eq_default=False, field_specifiers=(stored,))
class Component(BaseEstimator):
    """A subclass lists its options as annotated fields, and gets its constructor from them.

    What `fit` sets is listed likewise, with `stored`. The other things that it declares about
    itself are class attributes without annotation.
    """

    _options: ClassVar[dict[str, Option]]
    _stored: ClassVar[dict[str, Stored]]

    _role: ClassVar[str]
    """Its use: "classifier", "regressor", "filter", "kernel", "evaluator" or "search"."""

    _weka_name: ClassVar[str]
    """The full class name on a command line."""

    _ignored_flags: ClassVar[Mapping[str, bool]] = {}
    """Weka's flags that change no result here, and whether each takes a value.

    A flag that is accepted only with its default value is listed together with that value.
    """

    _refused_flags: ClassVar[Mapping[str, str]] = {}
    """Weka's flags that are not supported, and what to do instead."""

    _example_flags: ClassVar[str] = ""
    """Flags that make it quick, and worth testing, on the small tables of the common tests."""

    _option_order: ClassVar[Sequence[Any]] = (...,)
    """Options to list before and after the others, which stand as declared, inherited ones first.

    Stored comparisons know a learner by its scheme string, so a released order must stay.
    """

    def __init_subclass__(cls, **keywords: Any) -> None:
        documented = cls.__doc__ is not None
        dataclasses.dataclass(cls, eq=False, repr=False, match_args=False)
        cls._options, cls._stored = {}, {}
        for field in dataclasses.fields(cls):
            if "stored" in field.metadata:
                declared = field.metadata["stored"]
                cls._stored[field.name] = dataclasses.replace(declared, annotation=field.type)
            elif "option" in field.metadata:
                cls._options[field.name] = field.metadata["option"]
            else:
                raise TypeError(f"Declare {cls.__name__}.{field.name} as an option, or `stored`.")
        others = [name for name in cls._options if name not in cls._option_order]
        runs = (others if name is ... else [name] for name in cls._option_order)
        cls._options = {name: cls._options[name] for run in runs for name in run}
        register(cls)
        cls.__doc__ = _with_parameters(cls.__doc__ or "", cls._options) if documented else None
        super().__init_subclass__(**keywords)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The options. Those of a listed member are named as in `estimators__0__C`."""
        params = super().get_params(deep)
        for name, option in self._options.items():
            if deep and isinstance(option, Nested) and isinstance(params[name], list | tuple):
                for label, member in labelled(params[name]).items():
                    inner = member.get_params() if role_of(member) else {}
                    params |= {f"{name}__{label}__{key}": value for key, value in inner.items()}
        return params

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
                params[name] = option.default_value()
            if inner and option.repeatable:
                members = labelled(params.get(name, getattr(self, name)) or [])
                label, _, inner = inner.partition("__")
                if label not in members or not inner:
                    examples = (f"{name}__{label}__..." for label in members)
                    raise OptionError(
                        f"Invalid parameter {key!r}. Write one of {listing(examples)}."
                    )
                members[label].set_params(**{inner: params.pop(key)})
        return super().set_params(**params)

    @classmethod
    def _flat_flags(cls, words: list[str]) -> list[str]:
        """Weka's words as its options declare them, where Weka arranges them otherwise."""
        return words

    @classmethod
    def _wekas_flags(cls, words: list[str]) -> list[str]:
        """The inverse."""
        return words

    @classmethod
    def _own_members(cls) -> list[Any]:
        """Learners that it may train though no option names them, to be compiled with it."""
        return []

    def _files_read(self, table: Table) -> list[Path]:
        """The files that fitting it to this table reads, and that so change its results."""
        parts = (part for part in self._parts() if isinstance(part, Component))
        return [path for part in parts for path in part._files_read(table)]

    def _part(self, name: str) -> Any:
        """The nested component of that name, or its default. Listed ones lose their names."""
        option, value = self._options[name], getattr(self, name)
        if not isinstance(option, Nested):
            return value
        if value is None:
            return option.default_value()
        return list(labelled(value).values()) if option.repeatable else value

    def _parts(self) -> Iterator[Any]:
        """The nested components that were given."""
        for name, option in self._options.items():
            if isinstance(option, Nested) and getattr(self, name) is not None:
                yield from self._part(name) if option.repeatable else [self._part(name)]

    def _fresh(self, **changes: Any) -> Self:
        """An unfitted copy. Nested components are shared, since they are only ever copied too."""
        copy = object.__new__(type(self))
        copy.__dict__ = {name: self.__dict__[name] for name in self._options} | changes
        return copy

    def _validate(self) -> None:
        """Refuse bad options, nested ones included, before any work is done."""
        for name, option in self._options.items():
            value = getattr(self, name)
            if isinstance(option, Nested) and option.repeatable and value is not None:
                self._validate_list(name, option, value)
            elif isinstance(option, Nested):
                if value is not None:
                    self._validate_part(name, option, value)
            elif not option.allows(value):
                option.require(value, self._title(name))
        self._check_options()

    def _check_options(self) -> None:
        """Refuse combinations of options that are each valid alone."""

    def _validate_list(self, name: str, option: Nested, parts: Any) -> None:
        if not isinstance(parts, list | tuple) or not parts or len(labelled(parts)) < len(parts):
            raise OptionError(
                f"{self._title(name)} must be a list of at least one {option.role}, or of "
                f"(name, {option.role}) pairs with different names, not {parts!r}."
            )
        for part in labelled(parts).values():
            self._validate_part(name, option, part)

    def _validate_part(self, name: str, option: Nested, part: Any) -> None:
        if isinstance(part, type):
            raise OptionError(
                f"{self._title(name)} is the class {part.__name__}. Write {part.__name__}()."
            )
        role = role_of(part)
        if option.or_function and role is None and callable(part):
            return
        if role not in (LEARNER_ROLES if option.role == "learner" else (option.role,)):
            found = f"{type(part).__name__} is {a_role(role)}" if role else f"it is {part!r}"
            example = type(option.make_default()).__name__
            raise OptionError(
                f"{self._title(name)} must be {a_role(option.role)}, such as {example}, "
                f"but {found}."
            )
        if isinstance(part, Component):
            part._validate()

    def _title(self, name: str) -> str:
        flag = self._options[name].flag
        return f"{type(self).__name__}'s {name}" + (f" ({flag})" if flag else "")


def labelled(parts: Any) -> dict[str, Any]:
    """Listed components by their names, or else by their positions."""
    pairs = (p if isinstance(p, tuple) and len(p) == 2 else (i, p) for i, p in enumerate(parts))
    return {str(label): part for label, part in pairs}


def a_role(role: str) -> str:
    return f"an {role}" if role[0] in "aeiou" else f"a {role}"


def role_of(part: Any) -> str | None:
    """What a component, or a foreign scikit-learn estimator, can be used as."""
    if isinstance(part, Component):
        return part._role
    if isinstance(part, type) or not hasattr(part, "__sklearn_tags__"):
        return None
    kind = part.__sklearn_tags__().estimator_type
    changes_data = hasattr(part, "transform") or hasattr(part, "fit_resample")
    return "filter" if kind not in LEARNER_ROLES and changes_data else kind


def default_text(option: Option) -> str:
    return repr(option.default_value() if isinstance(option, Nested) else option.default)


def _with_parameters(docstring: str, options: Mapping[str, Option]) -> str:
    """Put a Parameters section before the docstring's first section."""
    entries = []
    for name, option in options.items():
        kind = option.expectation()
        if isinstance(option, Nested):
            kind = f"a list of {option.role}s" if option.repeatable else a_role(option.role)
        flag = f" Flag: {option.flag}." if option.flag else ""
        meaning = textwrap.indent(textwrap.fill(option.help + flag, 84), "    ")
        entries.append(f"{name} : {kind}; default={option.default!r}\n{meaning}")
    paragraphs = inspect.cleandoc(docstring).split("\n\n")
    first = next((i for i, text in enumerate(paragraphs) if "\n---" in text), len(paragraphs))
    section = ["\n".join(["Parameters\n----------", *entries])] if entries else []
    return "\n\n".join([*paragraphs[:first], *section, *paragraphs[first:]])
