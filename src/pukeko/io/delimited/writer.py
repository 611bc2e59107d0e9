"""Writing CSV and TSV."""

import csv
import warnings
from pathlib import Path

from pukeko.core.errors import DataWarning
from pukeko.io.cells import spell
from pukeko.io.contents import Contents
from pukeko.io.delimited.formulas import guard
from pukeko.io.files import writing


def write_delimited(contents: Contents, path: Path, *, separator: str) -> None:
    if (contents.weights != 1).any():
        message = f"{path} cannot hold the row weights. Write an .arff file to keep them."
        warnings.warn(message, DataWarning, stacklevel=2)
    all_missing = ["?"] * len(contents.names)  # a row of empty cells would be passed over
    with writing(path) as file:
        writer = csv.writer(file, delimiter=separator)
        writer.writerow(map(guard, contents.names))
        for rows in contents.row_slices(len(contents.names)):
            frame = contents.dense(contents.names, rows).infer_objects()
            columns = [spell(cells, missing="", protect=guard) for _, cells in frame.items()]
            writer.writerows(row if any(row) else all_missing for row in zip(*columns))
