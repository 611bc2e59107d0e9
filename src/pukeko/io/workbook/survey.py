"""What must be known of a sheet before calamine reads it.

Calamine makes room for every cell up to the farthest one, and gives a formula that has no result
as an empty cell.
"""

from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from pukeko.core.errors import FileError
from pukeko.core.runtime.memory import require_memory

_MOST_SPARE_CELLS = 1_000_000
_BYTES_PER_CELL = 80


class Place(NamedTuple):
    """Counted from 0, and shown as in a spreadsheet.

    >>> print(Place(0, 0), Place(9, 26), Place(1_048_575, 16_383))
    A1 AA10 XFD1048576
    """

    row: int
    column: int

    def __str__(self) -> str:
        letters, rest = "", self.column + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = ascii_uppercase[letter] + letters
        return f"{letters}{self.row + 1}"


class Merge(NamedTuple):
    """The first and last row and column of a merged cell."""

    top: int
    left: int
    bottom: int
    right: int


class Survey:
    """Where a sheet's cells lie, which are merged, and whether its formulas have results."""

    def __init__(self) -> None:
        self.n_cells = 0
        self.merges: list[Merge] = []
        self.uncomputed: Place | None = None
        """The first formula that has no result."""
        self._n_rows = 0
        self._columns: set[int] = set()
        self._lowest = self._rightmost = Place(-1, -1)

    def add(self, row: int, column: int, n_rows: int = 1) -> None:
        """Count a filled cell, which may be repeated downwards. Rows come in order."""
        self.n_cells += n_rows
        self._columns.add(column)
        if row > self._lowest.row:
            self._n_rows += n_rows
            self._lowest = Place(row + n_rows - 1, column)
        if column > self._rightmost.column:
            self._rightmost = Place(row, column)

    def require_compact(self, path: Path, sheet: str) -> None:
        height, width = self._lowest.row + 1, self._rightmost.column + 1
        used = self._n_rows * len(self._columns)
        if height * width > 4 * used + _MOST_SPARE_CELLS:
            is_below = height / self._n_rows > width / len(self._columns)
            stray = self._lowest if is_below else self._rightmost
            raise FileError(
                f"{path}: cell {stray} of the sheet {sheet!r} lies so far out that over "
                f"{_MOST_SPARE_CELLS:,} empty cells would be read. Delete it, or move it closer."
            )
        what = f"The sheet {sheet!r} of {path}, of {height:,} rows and {width:,} columns,"
        require_memory(height * width * _BYTES_PER_CELL, what, "Save it as CSV.")

    def require_computed(self, path: Path, sheet: str) -> None:
        if self.uncomputed is not None:
            raise FileError(
                f"{path}: the formula in cell {self.uncomputed} of the sheet {sheet!r} has no "
                "stored result, as when a program writes the file. Open it in Excel or "
                "LibreOffice, recalculate it (Ctrl+Alt+F9, or Ctrl+Shift+F9), and save it."
            )
