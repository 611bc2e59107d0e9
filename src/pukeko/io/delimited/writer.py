"""Writing CSV and TSV."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TextIO

import pandas as pd

from pukeko.io.cells import coarsest_unit, holds_dates, spell, typed
from pukeko.io.contents import Contents
from pukeko.io.files import writing
from pukeko.io.formulas import guard


def write_delimited(contents: Contents, path: Path, *, separator: str) -> None:
    contents.require_unweighted(path)
    contents = replace(contents, frame=_typed(contents.frame))
    units = {name: coarsest_unit(c) for name, c in contents.frame.items() if holds_dates(c)}
    with writing(path) as file:
        writer = _Writer(file, separator)
        writer.write_header(contents.names)
        for rows in contents.row_slices(len(contents.names)):
            writer.write_rows(contents.dense(contents.names, rows), units)


def write_frames(frames: Iterable[pd.DataFrame], file: TextIO, separator: str = ",") -> None:
    """Write frames that have the same columns as one table, each as it comes."""
    rest, writer = iter(frames), _Writer(file, separator)
    if (first := next(rest, None)) is None:
        return
    writer.write_header(first.columns)
    ahead, units = [first], {}
    # Later rows may have finer times, so only a lone frame is spelled as briefly as it allows.
    dated = {name: cells for name, cells in first.items() if holds_dates(cells)}
    if dated and (second := next(rest, None)) is not None:
        ahead.append(second)
        units = {name: typed(cells).dt.unit for name, cells in dated.items()}
    for frame in chain(ahead, rest):
        writer.write_rows(_typed(frame), units)


def _typed(frame: pd.DataFrame) -> pd.DataFrame:
    columns = [typed(cells) for _, cells in frame.items()]
    return pd.concat(columns, axis="columns") if columns else frame


class _Writer:
    """The `csv` module cannot be told to quote a cell, as one that ends in an apostrophe must be.

    Left bare, it could be taken for the end of the single quotes that Weka puts around labels.
    """

    def __init__(self, file: TextIO, separator: str) -> None:
        self._file, self._separator = file, separator
        self._needs_quotes = re.compile(rf"""["\r\n{re.escape(separator)}]|'\s*\Z""")

    def write_header(self, names: Iterable[object]) -> None:
        line = self._separator.join(self._protect(str(name)) for name in names)
        self._file.write((line or '""') + "\n")

    def write_rows(self, frame: pd.DataFrame, date_units: dict[str, str]) -> None:
        columns = [
            spell(
                c, missing="", protect=self._protect, date_unit=date_units.get(name), zone_mark="Z"
            )
            for name, c in frame.items()
        ]
        all_missing = ["?"] * len(columns)  # a row of empty cells would be passed over
        rows = (row if any(row) else all_missing for row in zip(*columns))
        self._file.writelines(self._separator.join(row) + "\n" for row in rows)

    def _protect(self, text: str) -> str:
        text = guard(text)
        return '"' + text.replace('"', '""') + '"' if self._needs_quotes.search(text) else text
