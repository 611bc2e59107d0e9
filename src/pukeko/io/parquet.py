"""Parquet, whose columns have types of their own."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pukeko.core.errors import FileError
from pukeko.core.runtime.extras import optional
from pukeko.io.contents import Contents
from pukeko.io.options import CELLS_PER_CHUNK, Expected, Reading


def read_parquet(
    path: Path, options: Reading, expected: Expected | None, whole: bool
) -> Iterator[Contents]:
    arrow = optional("pyarrow", "parquet", "Reading Parquet")
    try:
        with path.open("rb") as file:
            source = optional("pyarrow.parquet", "parquet", "Reading Parquet").ParquetFile(file)
            if whole or not source.metadata.num_rows:
                yield _contents(source.read(), path)
            else:
                size = 1 + CELLS_PER_CHUNK // max(source.metadata.num_columns, 1)
                yield from (_contents(batch, path) for batch in source.iter_batches(size))
    except (arrow.ArrowException, OSError) as error:
        raise FileError(f"{path} cannot be read as Parquet ({error}). Fetch it again.") from None


def _contents(table: Any, path: Path) -> Contents:
    frame = table.to_pandas()
    frame = frame.reset_index([name for name in frame.index.names if name not in (None, *frame)])
    return Contents.of_frame(frame, path.stem, is_declared=False)
