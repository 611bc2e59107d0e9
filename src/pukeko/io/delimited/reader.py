"""From a CSV or TSV file to its columns."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd

from pukeko.core.errors import DataWarning, FileError
from pukeko.io.contents import Contents
from pukeko.io.delimited.columns import is_number, spoiler, typed
from pukeko.io.delimited.layout import Layout, survey
from pukeko.io.files import at_line, excerpt, plain_name, reading


def read_delimited(path: Path, encoding: str, *, separator: str) -> Contents:
    with reading(path, encoding) as file:
        layout = survey(file, separator, path)
        file.seek(0)
        records = pd.read_csv(
            file,
            sep=separator,
            names=range(len(layout.names)),
            usecols=range(len(layout.names)),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    columns = {}
    for place, cells in records.iloc[layout.records].items():
        column = typed(cells)
        if name := layout.names[place]:
            columns[name] = column
        elif not pd.isna(column).all():
            problem = (
                f"column {place + 1} has no name. "
                "Name it or delete it, and remove any title above the names."
            )
            raise FileError(at_line(path, layout.header_line, problem))
    frame = pd.DataFrame(columns)
    _warn_of_spoilt_numbers(frame, layout, path)
    _warn_of_absent_header(frame, layout, path)
    return Contents.of_frame(frame, plain_name(path).stem)


def _warn_of_spoilt_numbers(frame: pd.DataFrame, layout: Layout, path: Path) -> None:
    for name, column in frame.select_dtypes("category").items():
        if (label := spoiler(column.cat.categories.tolist())) is not None:
            problem = (
                f"{name!r} is read as labels, because {excerpt(label)} is not a plain number. "
                "If it should be numeric, write numbers as 1234.5 and leave missing ones empty."
            )
            line = layout.lines[np.argmax(column == label)]
            warnings.warn(at_line(path, line, problem), DataWarning, stacklevel=2)


def _warn_of_absent_header(frame: pd.DataFrame, layout: Layout, path: Path) -> None:
    names = frame.select_dtypes("number").columns.tolist()
    counts_columns = names == [str(place) for place in range(len(names))]
    if not counts_columns and all(map(is_number, names)):
        problem = "the column names are numbers. If this is a row of data, add a line of names."
        warnings.warn(at_line(path, layout.header_line, problem), DataWarning, stacklevel=2)
