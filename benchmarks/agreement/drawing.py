"""Random schemes, from the declarations of the classes and their options."""

from collections.abc import Sequence
from random import Random
from typing import Any

from pukeko.core.model.component import LEARNER_ROLES, Component
from pukeko.core.model.ranges import Range
from pukeko.core.model.scheme import scheme_if_any
from pukeko.core.options import Choice, Nested, Number, Option, Switch
from pukeko.evaluation.costs import Costs

MOST_DEPTH = 3
_SHARE_OF_FLAGS = 0.3
_NOT_IN_WEKA = {"-count-votes", "-redraw", "-pairwise", "-measure", "-hamming", "log_loss"}
_COSTLY = {  # options that are always drawn, since their defaults take long
    "n_estimators": (2, 3, 5),
    "n_epochs": (3, 15, 30),
    "max_rounds": (10, 30),
    "cv": (2, 3),
}
_WORDS = {"hidden_layers": ("0", "3", "2,2", "o", "a,2"), "percent": ("40", "75")}
_ONLY_WITH = {"invert": "columns", "p": "metric"}  # alone, -V leaves no column and -P is refused
_RANGES = ("1", "2-3", "1,last", "first-2", "2-last")


class Drawer:
    """Draws schemes for a target with `n_classes` classes, which is 0 for numbers."""

    def __init__(self, kinds: Sequence[type[Component]], n_classes: int, random: Random) -> None:
        self.kinds, self.n_classes, self.random = kinds, n_classes, random
        self.role = "classifier" if n_classes else "regressor"

    def scheme(self) -> str:
        return scheme_if_any(self._component(self.role, self.random.randint(1, MOST_DEPTH)))

    def _component(self, role: str, depth: int) -> Component:
        """`depth` is the number of levels of learners that may still follow, with this one."""
        kinds = [kind for kind in self.kinds if kind._role == role and self._suits(kind)]
        if role in LEARNER_ROLES:
            kinds = [kind for kind in kinds if _has_members(kind) == (depth > 1)]
        kind = self.random.choice(kinds)
        values = {}
        for name, option in kind._options.items():
            if isinstance(option, Nested):
                values[name] = self._parts(option, depth - (role in LEARNER_ROLES))
            elif isinstance(option, Costs):
                # A tuner's costs go with its measure, and Weka's tuners have neither.
                values[name] = None if "measure" in kind._options else self._cost_matrix()
            elif name in _COSTLY or name == "ranges" or self._by_chance():
                values[name] = self.random.choice(self._values(name, option) or [option.default])
        for name, other in _ONLY_WITH.items():
            if other in kind._options and other not in values:
                values.pop(name, None)
        if "ranges" in values:
            values["ranges"] = self._tuning_ranges(values["estimator"], kind._options["ranges"])
        return kind(**values)

    def _by_chance(self) -> bool:
        return self.random.random() < _SHARE_OF_FLAGS

    def _suits(self, kind: type[Component]) -> bool:
        return self.n_classes <= 2 or not getattr(kind, "_two_classes_only", False)

    def _parts(self, option: Nested, depth: int) -> Any:
        role = self.role if option.role == "learner" else option.role
        if option.repeatable:
            count = self.random.randint(1, 3)
            return [self._component(role, self.random.randint(1, depth or 1)) for _ in range(count)]
        if option.trailing or role not in LEARNER_ROLES or depth:
            return self._component(role, depth)
        return self._component(role, 1) if self._by_chance() else option.make_default()

    def _values(self, name: str, option: Option) -> list[Any]:
        if option.flag in _NOT_IN_WEKA or not (option.flags() or option.section):
            return []
        if name in _WORDS or isinstance(option, Range):
            return [option.read(word) for word in _WORDS.get(name, _RANGES)]
        if isinstance(option, Switch):
            return [not option.default]
        if isinstance(option, Choice):
            return [value for value, word in option.words.items() if word not in _NOT_IN_WEKA]
        if isinstance(option, Number):
            return [value for value in _COSTLY.get(name, _near(option)) if option.allows(value)]
        return []

    def _cost_matrix(self) -> list[list[int]]:
        classes = range(self.n_classes or 2)
        return [[self.random.randint(1, 5) * (a != b) for a in classes] for b in classes]

    def _tuning_ranges(self, member: Component, ranges: Option) -> Any:
        """Two values for one of the member's numbers, which must have a flag of one letter."""
        texts = []
        for name, option in member._options.items():
            if isinstance(option, Number) and len(option.flag or "") == 2 and not option.section:
                values = sorted(set(self._values(name, option)))
                if len(values) > 1:
                    texts.append(f"{option.flag[1]} {values[0]} {values[1]} 2")
        return ranges.parse("-P", self.random.choice(texts), None) if texts else None


def _has_members(kind: type[Component]) -> bool:
    return any(
        isinstance(option, Nested) and (option.trailing or option.repeatable)
        for option in kind._options.values()
    )


def _near(option: Number) -> list[float]:
    """Values that someone might try in place of the default."""
    default = option.default or 0
    if option.whole:
        if default >= 100:
            return [default // 2, default * 9 // 10]
        return [0, 1, 2, 3, 5, 10, default * 2]
    if default <= 0:
        return [0.01, 0.1, 0.5, 2, 20]
    if default < 1e-5:
        return [1e-4, 0.1, 10]
    return [float(f"{default * factor:.3g}") for factor in (0.1, 0.5, 1.5, 2, 3)]
