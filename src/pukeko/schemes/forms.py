"""A scheme as a form, with a field for each of its flags, and changing one field of it."""

from collections.abc import Sequence
from typing import Any

from sklearn.base import clone

from pukeko.core.compat.words import split_words
from pukeko.core.errors import OptionError
from pukeko.core.model.component import LEARNER_ROLES, Component
from pukeko.core.model.scheme import short_scheme
from pukeko.core.options import Choice, Listed, Nested, Number, Option, SectionClass, Switch
from pukeko.schemes.manual import Entry, flag_text, meaning
from pukeko.schemes.parser import from_words
from pukeko.schemes.registry import named

Place = Sequence[str | int]
"""The way to a field: the names of options, each listed one followed by a position."""

_TASKS = {"classifier": "classification", "regressor": "regression"}


def form_of(component: Component, learner_role: str) -> dict[str, Any]:
    """Ready for JSON. `learner_role` is that of a member which may be any learner.

    >>> from pukeko.trees import J48
    >>> fields = form_of(J48(), "classifier")["fields"]
    >>> [(field["name"], field["value"]) for field in fields if field["flag"] == "-C"]
    [('confidence', '0.25')]
    """
    role = component._role if component._role in LEARNER_ROLES else learner_role
    options = ((name, own) for name, own in component._options.items() if _is_written(own))
    same = [kind for kind in named(component._weka_name) if kind._weka_name == component._weka_name]
    entry = Entry(same or [type(component)])
    return {
        "name": entry.name,
        "idea": entry.idea,
        "scheme": short_scheme(component),
        "fields": [_field(component, name, option, role) for name, option in options],
    }


def changed(component: Component, place: Place, value: Any, learner_role: str) -> Component:
    """A copy with one field set as `form_of` gives it. A member is a scheme, and None removes it.

    >>> from pukeko.meta import AdaBoostM1
    >>> model = changed(AdaBoostM1(), ["estimator"], "SMO", "classifier")
    >>> short_scheme(changed(model, ["estimator", "C"], "2", "classifier"))
    'AdaBoostM1 -W SMO -- -C 2'
    """
    copy = clone(component)
    _set(copy, place, value, learner_role)
    copy._validate()
    return copy


def _is_written(option: Option) -> bool:
    return bool(option.flags()) or isinstance(option, SectionClass)


def _field(component: Component, name: str, option: Option, learner_role: str) -> dict[str, Any]:
    value = component._part(name)
    field: dict[str, Any] = {"name": name, "flag": flag_text(option)}
    if isinstance(option, Nested):
        role = learner_role if option.role == "learner" else option.role
        forms = [form_of(own, learner_role) for own in (value if option.repeatable else [value])]
        kind = "members" if option.repeatable else "member"
        return field | {"kind": kind, "help": option.help, "role": role, "value": forms}
    field |= {"help": meaning(option)}
    if isinstance(option, Switch):
        flag = f"off: {field['flag']}" if option.default else field["flag"]
        return field | {"kind": "switch", "flag": flag, "value": bool(value)}
    if isinstance(option, Choice):
        choices = [str(own) for own in option.words]
        return field | {
            "kind": "choice",
            "help": option.help,
            "choices": choices,
            "value": str(value),
        }
    if isinstance(option, Listed):
        return field | {"kind": "lines", "value": "\n".join(map(str, value or ()))}
    words = [] if value is None else option.spell(value)
    if isinstance(option, Number):
        low = option.above if option.at_least is None else option.at_least
        high = option.below if option.at_most is None else option.at_most
        field["range"] = {"low": low, "high": high, "whole": option.whole}
    return field | {"kind": "text", "value": words[-1] if words else ""}


def _set(component: Component, place: Place, value: Any, learner_role: str) -> None:
    name, *rest = place
    if not isinstance(name, str) or name not in component._options:
        raise OptionError(f"{type(component).__name__} has no option {name!r}. Choose another.")
    option = component._options[name]
    if not isinstance(option, Nested):
        setattr(component, name, _read(component, name, option, value))
        return
    role = component._role if component._role in LEARNER_ROLES else learner_role
    members = list(component._part(name)) if option.repeatable else [component._part(name)]
    position = rest.pop(0) if option.repeatable and rest else 0
    may_add = option.repeatable and not rest
    if not isinstance(position, int) or position not in range(len(members) + int(may_add)):
        raise OptionError(f"{component._title(name)} has no member {position!r}. Choose another.")
    if rest:
        _set(members[position], rest, value, role)
    elif value is None:
        del members[position : position + 1]
    else:
        own_role = role if option.role == "learner" else option.role
        task = _TASKS.get(own_role, _TASKS[role])
        members[position : position + 1] = [from_words(split_words(str(value)), [task], own_role)]
    setattr(component, name, (members or None) if option.repeatable else next(iter(members), None))


def _read(component: Component, name: str, option: Option, value: Any) -> Any:
    if isinstance(option, Switch):
        return bool(value)
    if (word := str(value)) == "" or value is None:
        return None if option.allows(None) else option.default
    if isinstance(option, Listed):
        return [line.strip() for line in word.splitlines() if line.strip()]
    try:
        return option.read(word)
    except OptionError:
        raise
    except ValueError:
        raise OptionError(
            f"{component._title(name)} must be {option.expectation()}, not {word!r}."
        ) from None
