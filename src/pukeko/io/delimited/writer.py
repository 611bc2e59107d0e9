"""Writing CSV and TSV."""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

import pandas as pd

from pukeko.io.cells import spell
from pukeko.io.contents import Contents
from pukeko.io.files import writing
from pukeko.io.formulas import guard


def write_delimited(contents: Contents, path: Path, *, separator: str) -> None:
    contents.warn_of_lost_weights(path)
    slices = list(contents.row_slices(len(contents.names))) or [slice(0)]
    with writing(path) as file:
        write_frames((contents.dense(contents.names, rows) for rows in slices), file, separator)


def write_frames(frames: Iterable[pd.DataFrame], file: TextIO, separator: str = ",") -> None:
    """Write frames that have the same columns as one table."""
    writer = csv.writer(_PlainLineEnds(file), delimiter=separator)
    for position, frame in enumerate(frames):
        if position == 0:
            writer.writerow(guard(str(name)) for name in frame.columns)
        all_missing = ["?"] * frame.shape[1]  # a row of empty cells would be passed over
        columns = [spell(c, missing="", protect=guard) for _, c in frame.infer_objects().items()]
        writer.writerows(row if any(row) else all_missing for row in zip(*columns))


class _PlainLineEnds:
    """Before Python 3.13, `csv` quotes a carriage return only if its own lines end with one."""

    def __init__(self, file: TextIO) -> None:
        self._file = file

    def write(self, line: str) -> None:
        self._file.write(line[:-2] + "\n")
