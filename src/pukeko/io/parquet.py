"""Parquet, whose columns have types of their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from pukeko.core.arrays import Ints
from pukeko.core.errors import DataError, FileError
from pukeko.io.options import CELLS_PER_CHUNK
from pukeko.io.request import Chunks, Request
from pukeko.io.sheets.reader import read_sheet
from pukeko.io.sheets.sheet import TEXT, Block, Record, Sheet


def read_parquet(path: Path, request: Request) -> Chunks:
    with _opened(path) as file:
        schema = file.schema_arrow
    # pandas stores an index as columns or, if it just counts, as a note. A named one comes first.
    index = (schema.pandas_metadata or {}).get("index_columns", [])
    ranges = [own for own in index if isinstance(own, dict) and own["name"] is not None]
    ranges = [own for own in ranges if str(own["name"]) not in schema.names]
    places = sorted(range(len(schema)), key=lambda place: schema.names[place] not in index)
    places = [place for place in places if not schema.names[place].startswith("__index_level_")]
    names = [*(str(own["name"]) for own in ranges), *(schema.names[place] for place in places)]
    if not names:
        raise DataError(f"{path} has no columns. Check how it was written.")

    def block(table: Any, rows: Ints) -> Block:
        counted = [pa.array(own["start"] + own["step"] * rows) for own in ranges]
        return Block(rows + 1, [*counted, *(_column(table.column(place)) for place in places)])

    def blocks() -> Iterator[Block]:
        with _opened(path) as file:
            if request.whole or not file.metadata.num_rows:
                yield block(file.read(), np.arange(file.metadata.num_rows))
                return
            n_done = 0
            for batch in file.iter_batches(1 + CELLS_PER_CHUNK // len(names)):
                yield block(batch, np.arange(n_done, n_done + len(batch)))
                n_done += len(batch)

    return read_sheet(Sheet(path, Record(0, names), blocks, has_types=True), request)


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        with path.open("rb") as file:
            yield pyarrow.parquet.ParquetFile(file)
    except (pa.ArrowException, OSError) as error:
        raise FileError(f"{path} cannot be read as Parquet ({error}). Fetch it again.") from None


def _column(cells: Any) -> pa.Array:
    if cells.type in (pa.string(), pa.string_view(), TEXT, pa.null()):
        cells = pc.utf8_trim_whitespace(cells.cast(TEXT).fill_null(""))
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
