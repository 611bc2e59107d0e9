"""Writing Parquet."""

from pathlib import Path

from pukeko.core.errors import FileError
from pukeko.core.runtime.extras import optional
from pukeko.io.atomic import replacing
from pukeko.io.contents import Contents


def write_parquet(contents: Contents, path: Path) -> None:
    arrow = optional("pyarrow", "parquet", "Writing Parquet")
    contents.warn_of_lost_weights(path)
    try:
        with replacing(path) as file:
            contents.dense(contents.names).to_parquet(file, index=False)
    except arrow.ArrowException as error:
        raise FileError(f"Cannot write {path}: {error}. Give each column one type.") from None
