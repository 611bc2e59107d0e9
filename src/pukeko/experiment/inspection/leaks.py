"""Columns that all but give the target away.

Each test asks how much of the error of always guessing the commonest class, or of the variance, is
left once that one column is known. The limits lie below what honest columns reach: the width of a
petal in Fisher's irises, or the best single vote in the records of Congress.
"""

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats, Ints
from pukeko.core.table import Table
from pukeko.evaluation.finding import Finding, Remedy
from pukeko.experiment.inspection.sampling import cells_at, codes_of, fullest_columns, some_of
from pukeko.io.sheets.names import names_a_time

_LEFT_BY_LABELS, _LEFT_BY_NUMBERS, _LEFT_OF_RARE_CLASSES = 0.08, 0.03, 0.04
_LEFT_OF_VARIANCE, _LEFT_BY_BANDS = 0.02, 0.01
_IN_STEP = 0.9
_FEWEST_TO_EXPLAIN = 8
_MOST_ROWS, _MOST_SPARSE_COLUMNS, _MOST_TOLD = 50_000, 500, 5
_SCREENED_CLASSES, _SCREENED_ROWS = 10, 100


def leaks(table: Table, rows: Ints, spared: set[str]) -> Iterator[Finding]:
    """Judged on these rows, which have a target. `spared` names columns that are accounted for."""
    columns = fullest_columns(table, _MOST_SPARSE_COLUMNS)
    # The more columns there are, the more rows one of them may explain by luck.
    fewest = _FEWEST_TO_EXPLAIN + math.log2(table.n_columns or 1)
    if len(columns) < 2 or len(rows) < 2 * fewest:
        return
    rows = some_of(rows, _MOST_ROWS)
    y, n_told = table.y[rows], 0
    for j in _suspects(table, columns, rows):
        column = table.schema[j]
        if column.name in spared:
            continue
        values = cells_at(table, np.array([j]), rows)[0]
        if table.target.is_nominal:
            how = _how_it_tells_classes(values, column.is_nominal, codes_of(y), fewest)
        elif column.kind == "date" or names_a_time(column.name) or _is_trend(values, y, rows):
            how = None
        else:
            how = _how_it_tells_numbers(values, column.is_nominal, y, fewest)
        if how is not None:
            sentence = f"{column.name!r} all but gives {table.target.name!r} away: {how}."
            advice = "If it will not be known at the time of a prediction, give"
            yield Finding("leak", (column.name,), sentence, advice, Remedy("drop", (column.name,)))
            if (n_told := n_told + 1) == _MOST_TOLD:
                return


def _suspects(table: Table, columns: Ints, rows: Ints) -> Ints:
    """Columns in whose order a few rows have far more alike neighbours than by chance."""
    y = table.y[rows]
    if table.target.is_nominal:
        commonest = np.argsort(-np.bincount(y.astype(np.int64)))[:_SCREENED_CLASSES]
        chosen = np.sort(
            np.concatenate([np.flatnonzero(y == k)[:_SCREENED_ROWS] for k in commonest])
        )
        chosen = some_of(chosen, len(chosen))
        y = y[chosen]
    else:
        chosen = np.arange(min(len(rows), 3 * _SCREENED_ROWS))
        y = _ranks(y[chosen])

    def unlikeness(lines: Floats) -> Floats:
        steps = np.abs(np.diff(lines))
        return (steps > 0 if table.target.is_nominal else steps).sum(axis=-1)

    order = np.argsort(cells_at(table, columns, rows[chosen]), axis=1)
    found = unlikeness(y[order])
    best_first = np.argsort(found, kind="stable")
    return columns[best_first[found[best_first] < 0.45 * unlikeness(y)]]


def _how_it_tells_classes(values: Floats, is_nominal: bool, y: Ints, fewest: float) -> str | None:
    sizes = np.bincount(y)
    to_explain = len(y) - sizes.max()
    if to_explain < fewest:
        return None
    is_missing, codes = np.isnan(values), codes_of(values)
    ways = [("whether it is missing", is_missing.astype(np.int64))] if is_missing.any() else []
    if is_nominal or codes.max() <= 2 * len(sizes):
        ways.append(("it alone", codes))
    for what, cells in ways:
        n_wrong = _wrong_by_label(cells, y)
        if n_wrong <= _LEFT_BY_LABELS * to_explain or (
            n_wrong <= to_explain / 2 and _tells_rare_classes(cells, y)
        ):
            return f"{what} tells the class of {_share(n_wrong, len(y))}"
    if not is_nominal and (n_wrong := _wrong_by_order(values, y)) <= _LEFT_BY_NUMBERS * to_explain:
        return f"it alone tells the class of {_share(n_wrong, len(y))}"
    return None


def _how_it_tells_numbers(values: Floats, is_nominal: bool, y: Floats, fewest: float) -> str | None:
    known = ~np.isnan(values)
    if known.sum() < max(2 * fewest, len(y) / 2) or y[known].min() == y[known].max():
        return None
    values, y = values[known], y[known]
    codes, ranks = codes_of(values), _ranks(y)
    sizes = np.bincount(codes)
    if len(sizes) < 2:
        return None
    if (
        not is_nominal
        and 1 - (r := np.corrcoef(_ranks(values), ranks)[0, 1]) ** 2 <= _LEFT_OF_VARIANCE
    ):
        return f"their ranks have a correlation of {r:.3f}"
    if not 3 <= len(sizes) <= len(y) / fewest:
        return None
    to_explain = len(y) - sizes.max()
    if to_explain >= fewest and _wrong_by_order(y, codes) <= _LEFT_BY_BANDS * to_explain:
        return f"each of its {len(sizes):,} values stands for a range of the target"
    return None


def _is_trend(values: Floats, y: Floats, rows: Ints) -> bool:
    """Whether both just grow or fall down the table, as yearly figures do, but not in step."""
    order = np.argsort(rows)
    steps = np.diff([values[order], y[order]])
    steps = steps[:, ~np.isnan(steps[0])]
    rises, falls = (steps > 0).sum(axis=1), (steps < 0).sum(axis=1)
    if not (np.maximum(rises, falls) > 0.75 * steps.shape[1]).all():
        return False
    quickenings = np.diff(np.log(np.abs(steps[:, steps.all(axis=0)])))
    return not np.corrcoef(quickenings)[0, 1] >= _IN_STEP


def _wrong_by_label(cells: Ints, y: Ints) -> int:
    """The errors of giving each label its commonest class. A label of one row proves nothing."""
    n_classes = y.max() + 1
    pairs, counts = np.unique(cells * n_classes + y, return_counts=True)
    most = np.zeros(cells.max() + 1, np.int64)
    np.maximum.at(most, pairs // n_classes, counts)
    return len(y) - int(most[most > 1].sum())


def _tells_rare_classes(cells: Ints, y: Ints) -> bool:
    """With two classes that count alike. A few slips in a copy can outnumber a rare class."""
    if y.max() != 1 or cells.max() > 2:
        return False
    shares = [np.bincount(cells[y == k], minlength=3) / (y == k).sum() for k in (0, 1)]
    return bool(np.minimum(*shares).sum() <= _LEFT_OF_RARE_CLASSES)


def _wrong_by_order(values: Floats, y: Ints) -> int:
    """The errors of giving each class one range of the values, and the missing ones to one."""
    known = ~np.isnan(values)
    n_wrong = (~known).sum() - np.bincount(y[~known]).max(initial=0)
    ordered = y[known][np.argsort(values[known], kind="stable")]
    sizes = np.bincount(ordered)
    middles = np.bincount(ordered, np.arange(len(ordered))) / np.maximum(sizes, 1)
    lowest_first = np.argsort(middles)
    return int(n_wrong + (ordered != np.repeat(lowest_first, sizes[lowest_first])).sum())


def _ranks(values: Floats) -> Floats:
    return pd.Series(values).rank().to_numpy()


def _share(n_wrong: int, n_rows: int) -> str:
    if not n_wrong:
        return "every row"
    return f"{math.floor(1000 * (1 - n_wrong / n_rows)) / 10:g}% of the rows"
