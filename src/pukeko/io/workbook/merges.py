"""Merged cells, whose value a file keeps only in the top left corner."""

from itertools import pairwise
from typing import Any

from pukeko.core.compat.text import label_text
from pukeko.io.workbook.survey import Merge

Rows = list[list[Any]]

_YEARS = range(1900, 2101)


def spread_merged_cells(rows: Rows, merges: list[Merge]) -> None:
    """Give a merged value to each cell that it covers, except in titles and notes."""
    merges = [_clipped(merge, rows) for merge in merges if _has_value(merge, rows)]
    if not merges:
        return
    for merge in merges:
        _fill(rows, merge, "", keep_corner=True)  # LibreOffice keeps what a merge has covered
    filled = [i for i, row in enumerate(rows) if _count(row)]
    header = _header_row(rows, filled, merges)
    if header is None:
        return
    # A row with nothing of its own only makes the one above it taller, and stays empty.
    table = [row if i >= header and _count(row) else [] for i, row in enumerate(rows)]
    merges = [merge for merge in merges if merge.top >= header]
    for merge in sorted(merges, key=lambda merge: (merge.top, merge.right - merge.left)):
        is_note = merge.right > merge.left and _count(rows[merge.top]) == 1
        if not is_note:
            _fill(table, merge, rows[merge.top][merge.left])
    _join_tiers(rows, [i for i in filled if i >= header], merges)


def _has_value(merge: Merge, rows: Rows) -> bool:
    is_inside = merge.top < len(rows) and merge.left < len(rows[0])
    return is_inside and rows[merge.top][merge.left] != ""


def _clipped(merge: Merge, rows: Rows) -> Merge:
    bottom, right = min(merge.bottom, len(rows) - 1), min(merge.right, len(rows[0]) - 1)
    return merge._replace(bottom=bottom, right=right)


def _fill(rows: Rows, merge: Merge, value: Any, keep_corner: bool = False) -> None:
    corner = rows[merge.top][merge.left]
    for row in filter(None, rows[merge.top : merge.bottom + 1]):
        row[merge.left : merge.right + 1] = [value] * (merge.right + 1 - merge.left)
    if keep_corner:
        rows[merge.top][merge.left] = corner


def _count(row: list[Any]) -> int:
    return len(row) - row.count("")


def _header_row(rows: Rows, filled: list[int], merges: list[Merge]) -> int | None:
    """The first row that covers most of the table's width, and not just with one long title."""
    columns = [j for j in range(len(rows[0])) if any(rows[i][j] != "" for i in filled)]
    for i in filled:
        here = [merge for merge in merges if merge.top == i]
        widths = [sum(merge.left <= j <= merge.right for j in columns) for merge in here]
        leads_down = any(merge.bottom > i and merge.left == merge.right for merge in here)
        stands_apart = not leads_down and i + 1 < len(rows) and not _count(rows[i + 1])
        covered = _count(rows[i]) + (0 if stands_apart else sum(widths) - len(here))
        is_title = not leads_down and any(
            merge.left <= columns[0] and 2 * width > len(columns)
            for merge, width in zip(here, widths)
        )
        if _count(rows[i]) > 1 and 2 * covered > len(columns) and not is_title:
            return i
    return None


def _join_tiers(rows: Rows, filled: list[int], merges: list[Merge]) -> None:
    """Turn `Sepal` above `length` and `width` into one header, in the lowest of its rows."""
    tiers = filled[:1]
    for lower, following in pairwise(filled[1:]):
        upper = tiers[-1]
        if not all(map(_could_be_name, rows[upper])):  # the sheet has no header
            break
        goes_on = any(merge.top <= upper < lower <= merge.bottom for merge in merges)
        has_groups = any(merge.top == upper and merge.right > merge.left for merge in merges)
        if not (goes_on or (has_groups and _are_names(rows[upper], rows[lower], rows[following]))):
            break
        tiers.append(lower)
    if len(tiers) > 1:
        parts = (dict.fromkeys(map(label_text, cells)) for cells in zip(*(rows[i] for i in tiers)))
        names = [" ".join(filter(None, words)) for words in parts]
        for i in tiers:
            rows[i] = names if i == tiers[-1] else [""] * len(names)


def _are_names(above: list[Any], row: list[Any], below: list[Any]) -> bool:
    """Whether a row under grouped names is more of the header, and not the first row of data."""
    if not all(map(_could_be_name, row)):
        return False
    fills_a_gap = any(upper == "" and lower != "" for upper, lower in zip(above, row))
    return fills_a_gap or not all(map(_could_be_name, below))


def _could_be_name(cell: Any) -> bool:
    return isinstance(cell, str) or cell in _YEARS
