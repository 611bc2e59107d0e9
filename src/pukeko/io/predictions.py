"""Writing predictions, which may come chunk by chunk, in the format that a file's name gives."""

from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from pathlib import Path

import pandas as pd

from pukeko.core.errors import OptionError
from pukeko.io.delimited.writer import write_frames
from pukeko.io.files import is_gzipped, plain_name, writing
from pukeko.io.parquet_writer import write_row_groups
from pukeko.io.workbook.writer import require_room, write_sheet

_SEPARATORS = {"": ",", ".csv": ",", ".txt": ",", ".tsv": "\t"}
_BINARY = {".parquet": write_row_groups, ".xlsx": write_sheet}


class Batches(Iterator[pd.DataFrame]):
    """Frames that are made one by one, and whose rows can be counted without making them."""

    def __init__(self, frames: Iterator[pd.DataFrame], count_rows: Callable[[], int]) -> None:
        self._frames, self.count_rows = frames, count_rows

    def __next__(self) -> pd.DataFrame:
        return next(self._frames)


def write_predictions(
    predictions: pd.DataFrame | Iterable[pd.DataFrame], path: str | PathLike[str]
) -> None:
    """Write predictions as CSV, TSV, Parquet or Excel. If that fails, an earlier file stays.

    Parameters
    ----------
    predictions : frame, or frames
        From `predict_file`, `predict_frame` or a result's `to_frame`. The index is not written.
    path : str or path
        It ends in `.csv` or `.tsv`, with any further `.gz`, or in `.parquet` or `.xlsx`.
    """
    path = Path(path)
    if isinstance(predictions, pd.DataFrame):
        predictions = Batches(iter([predictions]), predictions.__len__)
    # Frames that cannot be counted beforehand are counted as they are written.
    require_writable(path, getattr(predictions, "count_rows", None))
    if _ending(path) in _BINARY:
        _BINARY[_ending(path)](predictions, path)
    else:
        with writing(path) as file:
            write_frames(predictions, file, _SEPARATORS[_ending(path)])


def require_writable(path: Path, count_rows: Callable[[], int] | None = None) -> None:
    """Refuse, before any work, a format that is unknown or too small."""
    ending = _ending(path)
    if ending not in _SEPARATORS and (ending not in _BINARY or is_gzipped(path)):
        raise OptionError(
            f"Predictions are CSV or TSV, which may be gzipped, Parquet or Excel. End {path.name} "
            "in .csv, .tsv, .parquet or .xlsx."
        )
    if ending == ".xlsx":
        require_room(path, 0 if count_rows is None else count_rows())


def _ending(path: Path) -> str:
    return plain_name(path).suffix.lower()
