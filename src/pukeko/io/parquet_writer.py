"""Writing Parquet."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from pukeko.core.errors import FileError
from pukeko.io.atomic import replacing
from pukeko.io.contents import Contents


def write_parquet(contents: Contents, path: Path) -> None:
    contents.require_unweighted(path)
    frame = contents.dense(contents.names)
    sparse = [name for name, dtype in frame.dtypes.items() if isinstance(dtype, pd.SparseDtype)]
    frame = frame.assign(**{name: frame[name].sparse.to_dense() for name in sparse})
    write_row_groups([frame], path)


def write_row_groups(frames: Iterable[pd.DataFrame], path: Path) -> None:
    """At least one frame, and more with the same columns, each as it comes."""
    try:
        tables = (pa.Table.from_pandas(frame, preserve_index=False) for frame in frames)
        first = next(tables)
        schema = first.schema
        for place, field in enumerate(schema):
            if field.type == pa.null():  # later rows may have text there
                schema = schema.set(place, field.with_type(pa.string()))
        with replacing(path) as file, pq.ParquetWriter(file, schema) as writer:
            for table in chain([first], tables):
                writer.write_table(table.cast(schema))
    except pa.ArrowException as error:
        raise FileError(f"Cannot write {path}: {error}. Give each column one type.") from None
