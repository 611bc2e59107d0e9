"""Numbers that are no amounts: marks of a missing value, and Excel's dates."""

import datetime
from collections.abc import Iterator

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.extents import Extents
from pukeko.core.data.statistics import are_whole, column_values
from pukeko.core.errors import listing
from pukeko.core.table import Table
from pukeko.evaluation.finding import Finding, Remedy
from pukeko.io.sheets.names import names_an_amount, names_an_event, names_an_id

_NINES = [10.0**digits - 1 for digits in range(2, 10)] + [99.9, 99.99, 999.9, 999.99, 9999.9]
_MARKS = [*_NINES, *(-nines for nines in _NINES), -999.25, -9.0, -1.0]

_EXCEL_DAY_0 = datetime.date(1899, 12, 30)
_DAYS_IF_NAMED = 7306, 54789  # 1920 to 2050
_DAY_OF_1955 = 20090
_DAYS_IF_UNNAMED = 36526, 49310  # 2000 to 2035


def missing_marks(table: Table, extents: Extents) -> Finding | None:
    """One finding for all, since the flag holds for the whole file."""
    ends = np.isin(extents.low, _MARKS) | np.isin(extents.high, _MARKS)
    places = np.flatnonzero(ends & ~table.schema.is_nominal).tolist()
    numbers = {table.schema[j].name: column_values(table, j) for j in places}
    if not table.target.is_nominal:
        numbers[table.target.name] = table.y
    found = {name: marks for name, values in numbers.items() if (marks := _marks_among(values))}
    if not found:
        return None
    marks = sorted({mark for own in found.values() for mark in own})
    texts = [f"{mark:.10g}" for mark in marks]
    n_cells = sum(np.isin(numbers[name], own).sum() for name, own in found.items())
    sentence = (
        f"In {listing(found)}, {n_cells:,} cell(s) hold {' or '.join(texts)}, far from the other "
        "numbers, which looks like the mark of a missing value."
    )
    if others := _other_columns_with(marks, table, set(found)):
        sentence += f" It is in {listing(others)} too, and a mark holds for all columns."
    conventions = table.schema.conventions  # the flag replaces the marks that now hold
    remedy = Remedy("missing", (*texts, *(conventions.missing or conventions.marks)))
    return Finding("missing_mark", tuple(found), sentence, "If it means no value, give", remedy)


def _marks_among(values: Floats) -> list[float]:
    known = values[~np.isnan(values)]
    ends = [end for end in {known.min(initial=np.inf), known.max(initial=0)} if end in _MARKS]
    if not ends:
        return []
    others, sizes = np.unique(known[~np.isin(known, ends)], return_counts=True)
    if len(others) < 2:
        return []
    low, high, found = others[0], others[-1], []
    for mark in ends:
        n_cells, gap = (known == mark).sum(), max(low - mark, mark - high)
        if abs(mark) < 99:  # -1 and -9 are often plain numbers
            is_mark = n_cells >= 3 and len(others) >= 10 and low >= (2 if are_whole(others) else 0)
        else:
            is_far = gap > (high - low) * (1 if n_cells > 1 and len(others) > 2 else 5)
            is_heap = abs(mark) >= 999 and n_cells >= 5 * sizes.max() and len(others) >= 20
            is_mark = is_far or is_heap or mark < 0 <= low
        if is_mark:
            found.append(float(mark))
    return found


def _other_columns_with(marks: list[float], table: Table, found: set[str]) -> list[str]:
    if table.is_sparse:
        places = np.unique(table.matrix.indices[np.isin(table.matrix.data, marks)]).tolist()
    else:
        numeric = np.flatnonzero(~table.schema.is_nominal)
        places = [j for j in numeric if np.isin(table.columns[j], marks).any()]
    return [name for j in places if (name := table.schema[j].name) not in found]


def excel_dates(table: Table, extents: Extents, timing: set[str]) -> Iterator[Finding]:
    """Excel counts days, and a cell that has lost its format shows the count."""
    first, last = _DAYS_IF_NAMED
    for j in np.flatnonzero((first <= extents.low) & (extents.high <= last)).tolist():
        column, low, high = table.schema[j], extents.low[j], extents.high[j]
        name = column.name
        if column.kind != "numeric" or low == high or name in table.schema.conventions.vouched:
            continue
        if name in timing or names_an_amount(name) or names_an_id(name):
            continue
        if (names_an_event(name) and high >= _DAY_OF_1955) or _are_recent_days(
            column_values(table, j)
        ):
            days = [_EXCEL_DAY_0 + datetime.timedelta(int(count)) for count in (low, high)]
            sentence = (
                f"{name!r} is read as numbers, but looks like Excel's dates from {days[0]} to "
                f"{days[1]}."
            )
            advice = "If so, format it as dates in the sheet or, to test only on later rows, give"
            remedy = Remedy("time", name)
            if timing or extents.n_known[j] < len(table):
                advice = "If so, format it as dates in the sheet. If not, give"
                remedy = Remedy("numbers", (name,))
            yield Finding("excel_date", (name,), sentence, advice, remedy)


def _are_recent_days(values: Floats) -> bool:
    days = np.unique(values[~np.isnan(values)])
    first, last = _DAYS_IF_UNNAMED
    is_round = (days % 10 == 0).mean() > 0.5
    is_recent = first <= days[0] and days[-1] <= last
    return len(days) >= 20 and is_recent and are_whole(days) and not is_round
