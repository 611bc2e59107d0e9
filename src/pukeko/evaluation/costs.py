"""Cost matrices: a row for each actual class, and a column for each predicted one."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import label_text
from pukeko.core.data.schema import Column
from pukeko.core.errors import FileError, OptionError, listing
from pukeko.core.options import Option
from pukeko.evaluation.class_order import json_word, require_order
from pukeko.io.files import DEFAULT_ENCODING, reading, require_file
from pukeko.io.matrices import matrix_rows, matrix_text, number_in
from pukeko.io.named import named_file

_BY_LABEL = 'key the costs by label, as in {"actual": {"predicted": 5}}'
_MOST_CLASSES = 5000

Keyed = dict[tuple[str, str], float]


@dataclass(frozen=True, kw_only=True)
class Costs(Option):
    """The option that takes whatever `cost_matrix` does."""

    def allows(self, value: Any) -> bool:
        if value is not None and not is_file(value):
            _parsed(value)
        return True

    def flags(self) -> Mapping[str, bool]:
        return {"-cost-matrix": True, "-C": True}

    def spell(self, value: Any) -> list[str]:
        if is_file(value):
            return ["-C", fspath(value)]
        if not isinstance(costs := _parsed(value), dict):
            return ["-cost-matrix", matrix_text(costs)]
        by_actual: dict[str, dict[str, float]] = {}
        for (actual, predicted), cost in costs.items():
            by_actual.setdefault(actual, {})[predicted] = cost
        return ["-cost-matrix", json.dumps(by_actual, ensure_ascii=False)]


def cost_matrix(costs: Any, target: Column, usage: str = "--cost '{}'") -> Floats:
    """Costs in the order of the declared classes.

    They may be Weka's text or file, an array, a frame, or a mapping that is keyed by the actual
    label and then by the predicted one. A cost left out is 0 for a right answer, and otherwise 1.
    `usage` is how a command line gives them, for advice.

    >>> cost_matrix({"bad": {"good": 5}}, Column("risk", "nominal", ("good", "bad"))).tolist()
    [[0.0, 1.0], [5.0, 0.0]]
    """
    if not target.is_nominal:
        raise OptionError(f"Costs need classes, but {target.name!r} is numeric. Leave them out.")
    parsed = _from_file(named_file(costs)) if is_file(costs) else _parsed(costs)
    labels = target.texts
    if isinstance(parsed, dict):
        return _by_label(parsed, labels)
    if len(parsed) != len(labels):
        raise OptionError(
            f"The cost matrix has {len(parsed)} rows, but there are {len(labels)} classes: "
            f"{listing(labels)}. Give a row and a column for each, or {_BY_LABEL}."
        )
    require_order(
        target,
        "the cost matrix",
        lambda order: np.array_equal(parsed, parsed[np.ix_(order, order)]),
        lambda labels: usage.format(json_word(_unusual_costs(parsed, labels))),
    )
    return parsed


def _unusual_costs(matrix: Floats, labels: Sequence[str]) -> dict[str, dict[str, float]]:
    """By label, the costs that cannot be left out."""
    by_actual: dict[str, dict[str, float]] = {}
    for actual, predicted in np.argwhere(matrix != 1 - np.eye(len(matrix))):
        cost = float(matrix[actual, predicted])
        by_predicted = by_actual.setdefault(labels[actual], {})
        by_predicted[labels[predicted]] = int(cost) if cost.is_integer() else cost
    return by_actual


def is_file(costs: Any) -> bool:
    return isinstance(costs, PathLike) or (
        isinstance(costs, str) and not costs.lstrip().startswith(("[", "{"))
    )


def _parsed(costs: Any) -> Floats | Keyed:
    if isinstance(costs, str) and costs.lstrip().startswith("["):
        return _square(matrix_rows(costs, "cost"))
    if isinstance(costs, str):
        try:
            costs = json.loads(costs)
        except (ValueError, RecursionError):
            raise OptionError(f"The costs are not valid JSON. Please {_BY_LABEL}.") from None
    if isinstance(costs, pd.DataFrame):
        costs = {actual: row.to_dict() for actual, row in costs.iterrows()}
    if isinstance(costs, Mapping):
        return _keyed(costs)
    rows = np.array(costs, dtype=object)
    if rows.ndim != 2 or rows.shape[0] != rows.shape[1]:
        raise OptionError(
            f"A cost matrix must be square. Give as many columns as rows, or {_BY_LABEL}."
        )
    return _square([[number_in(cell, "cost") for cell in row] for row in rows])


def _keyed(costs: Mapping[Any, Any]) -> Keyed:
    cells: dict[Any, Any] = {}
    for key, value in costs.items():
        if isinstance(value, Mapping):
            cells |= {(key, predicted): cost for predicted, cost in value.items()}
        elif isinstance(key, tuple) and len(key) == 2:
            cells[key] = value
        else:
            raise OptionError(f"The cost for {key!r} needs two labels. Please {_BY_LABEL}.")
    return {(label_text(a), label_text(p)): number_in(c, "cost") for (a, p), c in cells.items()}


def _by_label(costs: Keyed, labels: tuple[str, ...]) -> Floats:
    if unknown := [label for pair in costs for label in pair if label not in labels]:
        raise OptionError(
            f"The costs name {listing(dict.fromkeys(unknown))}, but the classes are "
            f"{listing(labels)}. Correct the labels. If a wrapper has recoded the target, "
            "give an array in the order of the codes."
        )
    matrix = 1 - np.eye(len(labels))
    for (actual, predicted), cost in costs.items():
        matrix[labels.index(actual), labels.index(predicted)] = cost
    return matrix


def _square(rows: list[list[float]]) -> Floats:
    if not 0 < len(rows) <= _MOST_CLASSES or max(map(len, rows)) > len(rows):
        raise OptionError(
            f"A cost matrix must be square, with 1 to {_MOST_CLASSES:,} rows. "
            "Put ; between its rows, as in [0 1; 5 0]."
        )
    matrix = 1 - np.eye(len(rows))
    for line, row in zip(matrix, rows):
        line[: len(row)] = row
    return matrix


def _from_file(path: Path) -> Floats | Keyed:
    require_file(path)
    with reading(path, DEFAULT_ENCODING) as file:
        text = file.read()
    try:
        if text.lstrip().startswith(("[", "{")):
            return _parsed(text)
        lines = filter(None, (line.partition("%")[0].split() for line in text.splitlines()))
        size, *rows = [[number_in(cell, "cost") for cell in line] for line in lines] or [[]]
        if size != [len(rows), len(rows)] or any(len(row) != len(rows) for row in rows):
            raise OptionError(
                "A cost file has a line with the numbers of rows and columns, as 2 2, and then a "
                "full line of costs for each actual class. Correct it."
            )
        return _square(rows)
    except OptionError as error:
        raise FileError(f"{path}: {error}") from None
