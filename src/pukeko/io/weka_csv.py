"""CSV as Weka's converters read and write it."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.compat.text import format_number, quote
from pukeko.core.errors import DataError
from pukeko.io.arff.dates import DatePattern
from pukeko.io.arff.tokens import to_number
from pukeko.io.arff.writer import dates_as_declared
from pukeko.io.cells import spell
from pukeko.io.contents import Contents
from pukeko.io.formulas import guard


def as_guessed(texts: pd.Series) -> Any:
    """The first value decides. Numbers that are followed by a word become strings."""
    are_numbers = [to_number(text) is not None for text in texts.dropna().unique()]
    if all(are_numbers) and are_numbers:
        return as_numbers(texts)
    return as_labels(texts) if are_numbers and not are_numbers[0] else texts


def as_labels(texts: pd.Series, labels: Sequence[str] | None = None) -> Any:
    found = texts.dropna().unique().tolist()
    labels = found if labels is None else labels
    _refuse_any(set(found) - set(labels), texts, "none of its labels")
    return pd.Categorical(texts, list(dict.fromkeys(labels)))


def as_numbers(texts: pd.Series) -> Any:
    numbers = {text: to_number(text) for text in texts.dropna().unique()}
    _refuse_any({text for text, own in numbers.items() if own is None}, texts, "no number")
    return texts.map(numbers).astype(float)


def as_dates(texts: pd.Series, pattern: str) -> Any:
    read = DatePattern(pattern).milliseconds
    moments = {text: read(text) for text in texts.dropna().unique()}
    strays = {text for text, own in moments.items() if own is None}
    _refuse_any(strays, texts, f"no date of the form {pattern}")
    return np.asarray(texts.map(moments), float).astype("datetime64[ms]")


def _refuse_any(strays: set[str], texts: pd.Series, what: str) -> None:
    if strays:
        raise DataError(
            f"{texts.name!r} holds {min(strays)!r}, which is {what}. Correct it or, if it marks a "
            "missing value, name it with -M."
        )


def csv_lines(
    contents: Contents,
    separator: str = ",",
    missing: str = "?",
    decimals: int = 6,
    quotes_blanks: bool = True,
) -> Iterator[str]:
    """The header, and then the rows. Text that a spreadsheet would run is guarded.

    Weka quotes the names that have blanks in a file, but not where it prints them.
    """
    parts = re.compile(f"[{re.escape(separator)}]")

    def protect(text: str) -> str:
        text = quote(guard(text))
        return f"'{text}'" if parts.search(text) and not text.startswith("'") else text

    def heading(name: str) -> str:
        is_bare = not quotes_blanks and re.fullmatch(r"\w[\w ]*", name) and not parts.search(name)
        return name if is_bare else protect(name)

    yield separator.join(map(heading, contents.names)) + "\n"
    number = partial(format_number, decimals=decimals)
    for rows in contents.row_slices(len(contents.names)):
        frame = dates_as_declared(contents.dense(contents.names, rows), contents.date_patterns)
        columns = (
            spell(cells, missing=missing, protect=protect, number=number, date_unit="s")
            for _, cells in frame.items()
        )
        yield from (separator.join(row) + "\n" for row in zip(*columns))
