"""From the cells of a column to numbers, dates or labels, as its plan says."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from pukeko.core.data.schema import Column
from pukeko.core.data.spellings import respelled
from pukeko.io.formulas import unguard
from pukeko.io.sheets.cells import LARGEST_EXACT, Cells, tidy
from pukeko.io.sheets.decision import Plan
from pukeko.io.sheets.evidence import best_reading
from pukeko.io.sheets.numbers import UNIT, numbers_in
from pukeko.io.sheets.sheet import TEXT


def read_column(cells: Cells, plan: Plan) -> Any:
    if plan.kind == "stored":
        return cells.array.to_pandas()
    if plan.kind == "dates":
        moments = cells.dates.by_order[plan.way].astype("datetime64[ms]")
        is_zoned = cells.request.is_for_writing and cells.dates.has_zones
        return pd.Series(moments).dt.tz_localize("UTC") if is_zoned else moments
    if plan.kind == "numbers":
        numbers = cells.numbers.get(plan.way, best_reading(cells.numbers))
        is_whole = plan.is_whole and (numbers == np.rint(numbers)).all()
        is_exact = is_whole and (np.abs(numbers) < LARGEST_EXACT).all()
        return numbers.astype(np.int64) if is_exact else numbers
    if plan.kind == "verbatim":
        return cells.categorical([text or None for text in cells.distinct.texts])
    if plan.known is not None:
        return cells.categorical(_known_labels(cells, plan.known))
    labels = cells.categorical([plan.spellings.get(text, text) for text in cells.distinct.texts])
    return pd.Series(labels).astype(labels.categories.dtype) if plan.is_free_text else labels


def as_written(array: pa.Array) -> Any:
    """Text as it is, and whole numbers with all their digits even if some are missing."""
    if array.type == TEXT:
        return pd.Series([unguard(text) or None for text in array.to_pylist()], dtype=object)
    if pa.types.is_integer(array.type):
        return pd.array(array.to_pylist(), "UInt64" if array.type == pa.uint64() else "Int64")
    return array.to_pandas()


def _known_labels(cells: Cells, column: Column) -> list[str | None]:
    """Each text as the label that it stands for, though a program may have spelled it anew."""
    texts = cells.distinct.texts
    known: dict[Any, str | None] = dict.fromkeys(cells.marks)
    known |= {text: text for text in set(column.texts).intersection(texts) - {""}}
    if strangers := [text for text in texts if text not in known]:
        if cells.request.conventions.folds_case:
            known |= respelled(strangers, column.texts)
        by_meaning: dict[Any, str | None] = {}
        for key, label in zip(_meanings(list(map(tidy, column.texts))), column.texts):
            by_meaning[key] = None if key in by_meaning else label
        for text, key in zip(strangers, _meanings(strangers)):
            known[text] = by_meaning.get(key) or known.get(text, text)
    return [known[text] for text in texts]


def _meanings(texts: list[str]) -> list[Any]:
    """1.0 means 1, and TRUE means True. Long numbers are ids, which rounding would confuse."""
    meanings: list[Any] = []
    for text, number in zip(texts, numbers_in(texts, ".")["."].tolist()):
        if abs(number) < 1e15:
            meanings.append((number, "%" in UNIT.findall(text)))
        else:
            meanings.append(text.lower() if text.lower() in ("true", "false") else text)
    return meanings
