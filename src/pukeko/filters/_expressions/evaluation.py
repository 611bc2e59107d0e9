"""The value of an expression for all rows at once."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pukeko.core.arrays import Bools
from pukeko.core.data.encoding import texts_of
from pukeko.core.errors import OptionError, suggestion
from pukeko.core.table import Table
from pukeko.filters._expressions.syntax import Node, parse, variables
from pukeko.filters._patterns import compiled
from pukeko.filters._places import TARGET, column_at, file_order, values_at

NUMBER, TEXT, TRUTH = "a number", "text", "a truth value"
_TYPES = {"f": NUMBER, "O": TEXT, "b": TRUTH}
BY_NUMBER = re.compile(r"(?:a|A|ATT)([0-9]{1,9})")


def _matches(texts: np.ndarray, patterns: np.ndarray) -> Bools:
    found = [compiled(own).fullmatch(text) is not None for text, own in zip(texts, patterns)]
    return np.array(found, np.bool_)


_OF_A_NUMBER = {
    **{"abs": np.abs, "sqrt": np.sqrt, "log": np.log, "exp": np.exp, "rint": np.rint},
    **{"sin": np.sin, "cos": np.cos, "tan": np.tan, "floor": np.floor, "ceil": np.ceil},
}
_OF_TWO_NUMBERS = {
    **{"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide},
    **{"^": np.power, "pow()": np.power, "=": np.equal},
    **{"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal},
}
_OPERATIONS: dict[tuple[str, ...], Callable[..., Any]] = {
    **{(f"{name}()", NUMBER): function for name, function in _OF_A_NUMBER.items()},
    **{(name, NUMBER, NUMBER): function for name, function in _OF_TWO_NUMBERS.items()},
    ("negate", NUMBER): np.negative,
    ("positive", NUMBER): np.positive,
    ("+", TEXT, TEXT): np.add,
    ("is", TEXT, TEXT): np.equal,
    ("regexp", TEXT, TEXT): _matches,
    ("not", TRUTH): np.logical_not,
    ("and", TRUTH, TRUTH): np.logical_and,
    ("or", TRUTH, TRUTH): np.logical_or,
    **{("ifelse()", TRUTH, kind, kind): np.where for kind in (NUMBER, TEXT, TRUTH)},
}


class Value(NamedTuple):
    cells: np.ndarray
    read_missing: Bools
    """For each row, whether a missing value went into it."""


def columns_read(text: str, table: Table, others: Mapping[str, Any] = {}) -> dict[str, int]:
    """The position that each variable stands for, unless it is one of the others."""
    order = file_order(table)
    by_name = {column_at(table, j).name: j for j in order}
    found = {}
    for name in (name for name in variables(parse(text)) if name not in others):
        if (number := BY_NUMBER.fullmatch(name)) and 1 <= int(number[1]) <= len(order):
            found[name] = order[int(number[1]) - 1]
        elif name in by_name or (name == "CLASS" and TARGET in order):
            found[name] = by_name.get(name, TARGET)
        else:
            advice = suggestion(name, [*others, *by_name, f"a{len(order)}"])
            raise OptionError(
                f"The expression {text!r} has an unknown variable, {name!r}. {advice}"
            )
    return found


def cells_of(table: Table, position: int, target_texts: tuple[str, ...]) -> Value:
    """A missing cell reads as NaN, or as no text."""
    values = values_at(table, position)
    if position == TARGET and target_texts:
        texts = np.array([*target_texts, ""], object)
        return Value(texts[np.nan_to_num(values, nan=-1).astype(np.int64)], np.isnan(values))
    if position != TARGET and table.schema[position].is_nominal:
        texts = texts_of(table, position)
        return Value(np.where(pd.isna(texts), "", texts), pd.isna(texts))
    return Value(values, np.isnan(values))


def evaluate(text: str, values: Mapping[str, Value], n_rows: int, wanted: str) -> Value:
    try:
        with np.errstate(all="ignore"):
            result = _value_of(parse(text), values, n_rows)
    except OptionError as error:
        raise OptionError(f"In the expression {text!r}: {error}") from None
    if (found := _TYPES[result.cells.dtype.kind]) != wanted:
        raise OptionError(f"The expression {text!r} gives {found}, but must give {wanted}.")
    return result


def _value_of(node: Node, values: Mapping[str, Value], n_rows: int) -> Value:
    nothing_read = np.zeros(n_rows, np.bool_)
    if node.kind == "constant":
        dtype = object if isinstance(node.value, str) else None
        return Value(np.full(n_rows, node.value, dtype), nothing_read)
    if node.kind == "variable":
        return values[node.value]
    if node.kind == "ismissing()" and [part.kind for part in node.parts] == ["variable"]:
        return Value(values[node.parts[0].value].read_missing, nothing_read)
    parts = []
    for part in node.parts:  # a comprehension would double the depth of the stack
        parts.append(_value_of(part, values, n_rows))
    types = [_TYPES[part.cells.dtype.kind] for part in parts]
    if (operation := _OPERATIONS.get((node.kind, *types))) is None:
        raise _misuse(node.kind, types)
    return Value(operation(*(part.cells for part in parts)), _read_missing(node.kind, parts))


def _read_missing(kind: str, parts: list[Value]) -> Bools:
    """`and`, `or` and `ifelse` read only what they need."""
    first, *others = parts
    if kind == "ifelse()":
        return first.read_missing | np.where(first.cells, *(own.read_missing for own in others))
    if kind in ("and", "or"):
        return first.read_missing | ((first.cells == (kind == "and")) & others[0].read_missing)
    return np.logical_or.reduce([part.read_missing for part in parts])


def _misuse(kind: str, types: list[str]) -> OptionError:
    if kind == "ismissing()":
        return OptionError("ismissing takes one variable.")
    if not (forms := [" and ".join(key[1:]) for key in _OPERATIONS if key[0] == kind]):
        functions = (key[0] for key in _OPERATIONS if key[0].endswith("()"))
        return OptionError(f"there is no function {kind}. {suggestion(kind, functions)}")
    return OptionError(f"{kind} takes {', or '.join(forms)}, not {' and '.join(types)}.")
