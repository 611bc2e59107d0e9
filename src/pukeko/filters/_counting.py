"""Whether a filter that chooses columns by their numbers finds the same ones in another table."""

from collections.abc import Iterator, Sequence
from typing import Any

from pukeko.core.errors import OptionError
from pukeko.core.model.component import Component
from pukeko.core.model.ranges import Range, expand_range, is_by_number
from pukeko.filters._expressions.evaluation import BY_NUMBER
from pukeko.filters._expressions.syntax import Expression, parse, variables
from pukeko.filters._places import LabelRange


def has_column_numbers(step: Any) -> bool:
    return any(_ranges(step))


def counts_alike(step: Any, names: Sequence[str], others: Sequence[str]) -> bool:
    """Of the columns that both tables have. Each lists its target where it stands.

    >>> from pukeko.filters import Remove
    >>> [counts_alike(Remove("2"), ["a", "b", "c"], own) for own in (["a", "b"], ["b", "c"])]
    [True, False]
    """
    shared = set(names) & set(others)

    def chosen(text: str, among: Sequence[str]) -> list[str]:
        return [among[j] for j in expand_range(text, len(among)) if among[j] in shared]

    try:
        return all(chosen(text, names) == chosen(text, others) for text in _ranges(step))
    except OptionError:  # it reaches past the last column
        return names == others


def _ranges(part: Any) -> Iterator[str]:
    if not isinstance(part, Component):
        return
    for name, option in part._options.items():
        value = getattr(part, name)
        if isinstance(option, Expression):
            found = map(BY_NUMBER.fullmatch, variables(parse(value)))
            yield from (own[1] for own in found if own)
        elif _is_of_columns(option) and is_by_number(value) and value not in ("", "first-last"):
            yield value
    for inner in part._parts():
        yield from _ranges(inner)


def _is_of_columns(option: Any) -> bool:
    return isinstance(option, Range) and not isinstance(option, LabelRange)
