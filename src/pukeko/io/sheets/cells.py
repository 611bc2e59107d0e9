"""One column of text, and the marks in it that mean a missing value."""

import unicodedata
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats, Ints, Labels
from pukeko.core.errors import DataWarning, FileError
from pukeko.io.files import at_line
from pukeko.io.formulas import unguard
from pukeko.io.options import DAY_FIRST, MONTH_FIRST, Reading
from pukeko.io.sheets.dates import dates_in
from pukeko.io.sheets.numbers import numbers_in

NEVER_LABELS = {
    *("?", "N/A", "n/a", "N/a", "NaN", "nan", "NaT", "<NA>", "\\N"),
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"),
}
SELDOM_LABELS = {"NA", "NULL", "null", "Null"}
OFTEN_LABELS = {"None", "none", "NONE", "na", "Na", "NAN", "n.a.", "-", "--", "–", "—", "."}
MARKS = NEVER_LABELS | SELDOM_LABELS | OFTEN_LABELS


def tidy(text: str) -> str:
    """Without the spaces around it, and with each accent and space in its ordinary form."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
    return unguard(text.strip())


@dataclass(frozen=True, eq=False)
class Cells:
    name: str
    texts: list[str]
    """The distinct cells, in order of first appearance."""
    codes: Ints
    """Each row's position in `texts`."""
    lines: Ints
    path: Path
    options: Reading

    @classmethod
    def of(cls, name: str, cells: Labels, lines: Ints, path: Path, options: Reading) -> Self:
        codes, distinct = pd.factorize(cells.astype(object))
        texts = distinct.tolist()
        if not ((joined := "".join(texts)).isascii() and set(" \t\r\n'").isdisjoint(joined)):
            merged, distinct = pd.factorize(np.array(list(map(tidy, texts)), dtype=object))
            codes, texts = merged[codes], distinct.tolist()
        return cls(name, texts, codes, lines, path, options)

    @cached_property
    def marks(self) -> set[str]:
        """Its texts that would mean a missing value among numbers."""
        given = self.options.missing
        return {"", *(MARKS if given is None else given)}.intersection(self.texts)

    @cached_property
    def values(self) -> list[str]:
        """Its other texts."""
        return [text for text in self.texts if text not in self.marks]

    @cached_property
    def as_numbers(self) -> dict[str, Floats]:
        """The values, read with each decimal mark that they may have."""
        return numbers_in(self.values, self.options.decimal or ".,")

    @cached_property
    def as_dates(self) -> dict[str, Floats]:
        order = self.options.dates
        return dates_in(self.values, [order] if order else [DAY_FIRST, MONTH_FIRST])

    def by_row(self, numbers: Floats) -> Floats:
        """From a number for each of the values to one for each row."""
        if not self.marks:
            return numbers[self.codes]
        by_text = np.full(len(self.texts), np.nan)
        by_text[[text not in self.marks for text in self.texts]] = numbers
        return by_text[self.codes]

    def categorical(self, labels: Sequence[str | None]) -> pd.Categorical:
        """From a label for each of the texts to one for each row."""
        codes, distinct = pd.factorize(np.array(labels, dtype=object))
        return pd.Categorical.from_codes(codes[self.codes], pd.Index(distinct, dtype=str))

    def error(self, text: str, problem: str) -> FileError:
        return FileError(self._located(text, problem))

    def warn(self, text: str, problem: str) -> None:
        warnings.warn(self._located(text, problem), DataWarning, stacklevel=2)

    def _located(self, text: str, problem: str) -> str:
        row = np.argmax(self.codes == self.texts.index(text))
        return at_line(self.path, int(self.lines[row]), problem)
