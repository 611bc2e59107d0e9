"""Writing Parquet."""

from pathlib import Path

import pandas as pd
import pyarrow as pa

from pukeko.core.errors import FileError
from pukeko.io.atomic import replacing
from pukeko.io.contents import Contents


def write_parquet(contents: Contents, path: Path) -> None:
    contents.require_unweighted(path)
    frame = contents.dense(contents.names)
    sparse = [name for name, dtype in frame.dtypes.items() if isinstance(dtype, pd.SparseDtype)]
    frame = frame.assign(**{name: frame[name].sparse.to_dense() for name in sparse})
    try:
        with replacing(path) as file:
            frame.to_parquet(file, index=False)
    except pa.ArrowException as error:
        raise FileError(f"Cannot write {path}: {error}. Give each column one type.") from None
