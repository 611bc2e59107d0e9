"""Finding the row that names the columns."""

import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pukeko.core.errors import DataWarning, FileError
from pukeko.io.files import at_line, excerpt
from pukeko.io.sheets.cells import MARKS, tidy
from pukeko.io.sheets.numbers import numbers_in
from pukeko.io.sheets.remarks import holds_values, is_value
from pukeko.io.sheets.sheet import Record

FIRST_ROWS = 60
"""So many rows are looked at, to find the header and the separator."""
_MOST_NAMES = 200


def header_position(records: Sequence[Record]) -> int:
    """The first row that fills most of the table's width. Titles and notes fill less."""
    filled = [[j for j, cell in enumerate(cells) if cell.strip()] for _, cells in records]
    spans = sorted(places[-1] - places[0] + 1 for places in filled)
    width = spans[len(spans) * 2 // 3]
    return next((i for i, places in enumerate(filled) if 2 * len(places) > width), 0)


def find_header(first: Sequence[Record], line: int | None, path: Path) -> Record:
    """Among the first records of a file. `line` is the one that the user named, if any."""
    records = [own for own in first if own.line >= (line or 0) and any(map(str.strip, own.cells))]
    if not records:
        raise FileError(f"{path} is empty. Its first line should name the columns.")
    if line == 0:
        return Record(0, [f"att{j + 1}" for j in range(len(records[0].cells))])
    position = header_position(records) if line is None else 0
    header = Record(records[position].line, list(map(tidy, records[position].cells)))
    if line is None and _looks_like_data(header, records[position + 1 :]):
        problem = (
            "the header looks like the rows below it. If it is a row of data, give --header 0; "
            f"if these are names, give --header {header.line}."
        )
        raise FileError(at_line(path, header.line, problem))
    if position:
        title = excerpt(" ".join(records[0].cells).strip())
        problem = (
            f"this is taken as the header, and what stands above it ({title}) is left out. "
            "If that is wrong, give the header's line with --header."
        )
        warnings.warn(at_line(path, header.line, problem), DataWarning, stacklevel=2)
    return header


def distinct_names(header: Record, path: Path) -> list[str]:
    """A repeated name is numbered, and an empty one becomes "column N"."""
    names: list[str] = []
    taken, counts = set(header.cells), Counter[str]()
    for j, given in enumerate(header.cells):
        counts[given] += 1
        name = given
        if not given or counts[given] > 1:
            name = f"{given} ({counts[given]})" if given else f"column {j + 1}"
            while name in taken:
                name += "'"
            taken.add(name)
        if given and name != given:
            problem = f"{given!r} names several columns, so column {j + 1} is called {name!r}."
            warnings.warn(at_line(path, header.line, problem), DataWarning, stacklevel=2)
        names.append(name)
    return names


def _looks_like_data(header: Record, below: Sequence[Record]) -> bool:
    """A word above numbers is a name, and so are numbers that count up, as years do."""
    rows = [cells for _, cells in below if len(cells) >= len(header.cells)]
    columns = [
        (name, [tidy(cells[place]) for cells in rows])
        for place, name in enumerate(header.cells[:_MOST_NAMES])
        if name and name not in MARKS
    ]
    if any(not is_value(name) and holds_values(cells) for name, cells in columns):
        return False
    values = [name for name, _ in columns if is_value(name)]
    numbers = np.fmax.reduce(list(numbers_in(values, ".,").values()))
    steps = np.diff(numbers)
    are_places = np.array_equal(numbers, np.arange(max(len(numbers), 2)))
    are_years = len(numbers) > 1 and (steps == 1).all() and numbers[0] >= 1900
    are_dates = len(numbers) > 2 and np.isnan(numbers).all()
    if are_places or are_years or are_dates or (len(numbers) > 2 and (steps > 0).all()):
        return False
    n_recurring = sum(name in cells for name, cells in columns)
    return bool(values) or (len(columns) > 2 and 2 * n_recurring > len(columns))
