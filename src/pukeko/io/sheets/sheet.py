"""What every format without declarations gives: names, and blocks of rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pukeko.core.arrays import Bools, Ints
from pukeko.core.runtime.threads import run_each

TEXT = pa.large_string()


class Record(NamedTuple):
    line: int
    cells: list[str]


class Block(NamedTuple):
    lines: Ints
    """Where each row starts in its file."""
    columns: list[pa.Array]
    """Of text, in which an empty cell is "", or of the type that the file stores."""

    @classmethod
    def of_text(cls, lines: Sequence[int], cells: Sequence[str], width: int) -> Self:
        """From the cells of one row after another."""
        columns = [pa.array(cells[place::width], TEXT) for place in range(width)]
        return cls(np.array(lines, np.int64), list(map(pc.utf8_trim_whitespace, columns)))

    @classmethod
    def joined(cls, blocks: Sequence[Self]) -> Self:
        if len(blocks) == 1:
            return blocks[0]
        lines, columns = zip(*blocks)
        return cls(np.concatenate(lines), run_each(pa.concat_arrays, zip(*columns)))

    def where(self, wanted: Bools) -> Self:
        if wanted.all():
            return self
        return type(self)(self.lines[wanted], [cells.filter(wanted) for cells in self.columns])

    def without_empty_rows(self) -> Self:
        filled = np.zeros(len(self.lines), np.bool_)
        for cells in self.columns:
            filled |= np.asarray(pc.binary_length(cells)) > 0
            if filled.all():
                break
        return self.where(filled)

    def records(self, rows: slice) -> list[Record]:
        """A few rows as text."""
        columns = [cells[rows].to_pylist() for cells in self.columns]
        return [
            Record(line, ["" if cell is None else str(cell) for cell in cells])
            for line, *cells in zip(self.lines[rows].tolist(), *columns)
        ]


@dataclass(frozen=True)
class Sheet:
    path: Path
    header: Record
    blocks: Callable[[], Iterator[Block]]
    """Each call gives all the rows under the header, in at least one block."""
    separator: str | None = None
    has_types: bool = False
    """Whether text was stored as text on purpose, and rows are numbered in place of lines."""

    def at(self, lines: Sequence[int], problem: str) -> str:
        shown = ", ".join(map(str, lines[:8])) + (", ..." if len(lines) > 8 else "")
        unit = ("row" if self.has_types else "line") + ("s" if len(lines) > 1 else "")
        return f"{self.path}, {unit} {shown}: {problem}"
