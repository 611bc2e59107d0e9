"""What JRip, PART and M5Rules share as estimators."""

from pukeko.core.data.schema import Schema
from pukeko.core.stored import Sizes, stored
from pukeko.rules._covering.rule_list import RuleList
from pukeko.rules._form import RuleLearner


class ListLearner(RuleLearner):
    """A subclass keeps the conditions in `_list`, and the conclusions in arrays of its own."""

    _list: RuleList = stored()

    def _tested_schema(self) -> Schema:
        return self._schema

    def _known_sizes(self) -> Sizes:
        return {**super()._known_sizes(), "rules": self._list.n_rules}

    def _is_sound(self) -> bool:
        return super()._is_sound() and self._list.fits(self._tested_schema())
