"""Columns as Weka's filters see them: in the order of the file, with the target among them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Floats, Matrix
from pukeko.core.data.encoding import refuse_repeats
from pukeko.core.data.schema import Column, Schema
from pukeko.core.data.statistics import column_values
from pukeko.core.errors import DataError, OptionError
from pukeko.core.model.ranges import Range, chosen_places, is_by_number
from pukeko.core.options import declare
from pukeko.core.table import NO_TARGET, Table

TARGET = -1
"""In the place of a predictor's position."""


@dataclass(frozen=True, kw_only=True)
class OneColumn(Range):
    def allows(self, value: Any) -> bool:
        return isinstance(value, str) and bool(value) and super().allows(value)

    def expectation(self) -> str:
        return "a name, a number counted from 1, 'first' or 'last'"


@dataclass(frozen=True, kw_only=True)
class LabelRange(Range):
    def expectation(self) -> str:
        return "labels, or their numbers counted from 1, as '1,3-last'"


def one_column(help: str, *, default: str = "last") -> Any:
    return declare(OneColumn(default=default, flag="-C", help=help), positional=True)


def label_range(flag: str, help: str, *, default: str) -> Any:
    return declare(LabelRange(default=default, flag=flag, help=help))


def file_order(table: Table) -> list[int]:
    order = list(range(table.n_columns))
    if table.target is not NO_TARGET:
        order.insert(table.schema.target_place, TARGET)
    return order


def column_at(table: Table, position: int) -> Column:
    return table.target if position == TARGET else table.schema[position]


def values_at(table: Table, position: int) -> Floats:
    return table.y if position == TARGET else column_values(table, position)


def chosen_in_file(
    choice: Any, table: Table, invert: bool = False, backwards: bool = False
) -> list[int]:
    """Like `chosen_columns`, but the target may be among them, by its number or its name."""
    order = file_order(table)
    if isinstance(choice, str):
        places = chosen_places(
            choice, [column_at(table, j).name for j in order], backwards=backwards
        )
        listed = [order[place] for place in places]
    else:
        names = [*table.schema.names, table.target.name][: len(order)]
        listed = [j if j < table.n_columns else TARGET for j in chosen_places(choice, names)]
    return [j for j in order if j not in listed] if invert else listed


def the_column(choice: str, table: Table) -> int:
    if len(chosen := chosen_in_file(choice, table)) != 1:
        raise OptionError(f"-C takes one column, but {choice!r} is {len(chosen)}. Give one.")
    return chosen[0]


def the_nominal_column(choice: str, table: Table, reader: str) -> int:
    position = the_column(choice, table)
    if not (column := column_at(table, position)).is_nominal or column.is_free_text:
        raise DataError(
            f"{reader} needs a column of labels, but {column.name!r} has none. Choose another with "
            "-C, or put NumericToNominal or StringToNominal before it."
        )
    return position


def chosen_labels(choice: Any, column: Column) -> list[int]:
    """Their codes, in the order listed."""
    counts_places = choice not in ("", "first-last") and is_by_number(choice)
    if counts_places and column.kind == "text":
        raise OptionError(
            f"The labels of {column.name!r} declare no order, so {choice!r} could mean any. "
            f"Name them, as in {min(column.texts)!r}."
        )
    return list(dict.fromkeys(chosen_places(choice, column.texts, "label")))


def the_label(choice: Any, column: Column) -> int:
    if len(chosen := chosen_labels(choice, column)) != 1:
        raise OptionError(f"{choice!r} is {len(chosen)} labels of {column.name!r}. Give one.")
    return chosen[0]


def assembled(table: Table, parts: Iterable[int | Floats]) -> Matrix:
    """A matrix whose columns are the table's, by position, or new. It is sparse if the table is."""
    if not table.is_sparse:
        lines = [values_at(table, part) if isinstance(part, int) else part for part in parts]
        return np.array(lines, np.float64).reshape(len(lines), len(table)).T
    blocks, order = [table.matrix.tocsc()], []
    for part in parts:
        if isinstance(part, int) and part != TARGET:
            order.append(part)
        else:
            order.append(table.n_columns + len(blocks) - 1)
            blocks.append(sparse.csc_array((table.y if isinstance(part, int) else part)[:, None]))
    return sparse.hstack(blocks, "csc")[:, order].tocsr()


def laid_out(columns: Sequence[Column], target_place: int, like: Schema) -> Schema:
    """These predictors, with the target before the one at its place."""
    refuse_repeats([column.name for column in columns])
    placed = (
        own
        if own.after_target == (j >= target_place)
        else replace(own, after_target=j >= target_place)
        for j, own in enumerate(columns)
    )
    return like.with_columns(placed)
