"""The data section of an ARFF file, read as numbers one block of lines at a time."""

import warnings
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Floats, Matrix
from pukeko.core.errors import DataWarning, FileError
from pukeko.io.arff.header import Header
from pukeko.io.arff.plain import parse_plain
from pukeko.io.arff.rows import Row, parse_row
from pukeko.io.arff.tokens import tokenize
from pukeko.io.files import at_line, excerpt

BLOCK_CHARACTERS = 1 << 19


class Block(NamedTuple):
    values: Matrix
    """A row of numbers for each row of data; sparse if any of those is."""
    weights: Floats


class BlockReader:
    def __init__(self, file: TextIO, header: Header, path: Path) -> None:
        self._file = file
        self._header = header
        self._path = path
        self._has_warned = False

    def __iter__(self) -> Iterator[Block]:
        """At least one block, though it may have no rows."""
        first_line = self._header.last_line
        lines = [self._header.remainder, *self._file.readlines(BLOCK_CHARACTERS)]
        while lines:
            values = parse_plain(lines, self._header.attributes)
            if values is None:
                yield _gather(list(self._rows(lines, first_line)), len(self._header.attributes))
            else:
                yield Block(values, np.ones(len(values)))
            first_line += len(lines)
            lines = self._file.readlines(BLOCK_CHARACTERS)

    def _rows(self, lines: list[str], first_line: int) -> Iterator[Row]:
        for number, line in enumerate(lines, start=first_line):
            try:
                if not (tokens := tokenize(line)):
                    continue
                row = parse_row(tokens, self._header.attributes)
            except FileError as problem:
                raise FileError(at_line(self._path, number, problem)) from None
            if row.surplus is not None and not self._has_warned:
                self._warn_of_surplus(row.surplus, number)
            yield row

    def _warn_of_surplus(self, token: str, line: int) -> None:
        self._has_warned = True
        problem = (
            f"the surplus value {excerpt(token)} is ignored, as is any on a later row. "
            "Remove it, or quote the value that it is part of."
        )
        warnings.warn(at_line(self._path, line, problem), DataWarning, stacklevel=2)


def _gather(rows: list[Row], width: int) -> Block:
    shape = len(rows), width
    values = np.fromiter(chain.from_iterable(row.values for row in rows), float)
    weights = np.array([row.weight for row in rows], float)
    if not any(row.is_sparse for row in rows):
        return Block(values.reshape(shape), weights)
    places = np.fromiter(chain.from_iterable(row.places for row in rows), np.int32)
    starts = np.cumsum([0, *(len(row.values) for row in rows)])
    matrix = sparse.csr_matrix((values, places, starts), shape)
    matrix.eliminate_zeros()
    return Block(matrix, weights)
