"""One column of one block of rows, and the ways in which it can be read."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.runtime.threads import kept_property
from pukeko.io.formulas import unguard
from pukeko.io.options import DAY_FIRST, MONTH_FIRST
from pukeko.io.request import Request
from pukeko.io.sheets.dates import Dates, dates_in
from pukeko.io.sheets.numbers import numbers_in, plain_numbers
from pukeko.io.sheets.sheet import TEXT

NEVER_LABELS = {
    *("?", "N/A", "n/a", "N/a", "NaN", "nan", "NaT", "<NA>", "\\N"),
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"),
}
SELDOM_LABELS = {"NA", "NULL", "null", "Null"}
OFTEN_LABELS = {"None", "none", "NONE", "na", "Na", "NAN", "n.a.", "-", "--", "–", "—", "."}
MARKS = NEVER_LABELS | SELDOM_LABELS | OFTEN_LABELS

LEADING_ZERO = re.compile(r"0[0-9]+")
LARGEST_EXACT = 2**53
"""From here on, a double stands for several whole numbers."""


def tidy(text: str) -> str:
    """Without the spaces around it, and with each accent and space in its ordinary form."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
    return unguard(text.strip())


def is_number_type(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)


class Cell(NamedTuple):
    line: int
    text: str


class Distinct(NamedTuple):
    texts: list[str]
    """In order of first appearance."""
    codes: Ints
    """Each row's position among them."""


@dataclass(frozen=True, eq=False)
class Cells:
    """Plain numbers are read all at once. Anything else is read once for each distinct text."""

    array: pa.Array
    lines: Ints
    request: Request

    @property
    def is_readable(self) -> bool:
        """Whether it holds text or numbers. Other types, such as dates, need no reading."""
        return self.array.type == TEXT or is_number_type(self.array.type)

    @kept_property
    def distinct(self) -> Distinct:
        encoded = self._text.dictionary_encode()
        texts, codes = encoded.dictionary.to_pylist(), np.asarray(encoded.indices, np.int64)
        joined = "".join(texts)
        if joined.isascii() and "'" not in joined:
            return Distinct(texts, codes)
        merged, tidied = pd.factorize(np.array(list(map(tidy, texts)), dtype=object))
        return Distinct(tidied.tolist(), merged[codes])

    @kept_property
    def marks(self) -> set[str]:
        """Its texts that would mean a missing value among numbers."""
        if self.plain is None or self.array.type != TEXT:
            return self._all_marks.intersection([""] if self.plain else self.distinct.texts)
        return set(self._text.filter(self._is_mark).unique().to_pylist())

    @kept_property
    def is_value(self) -> Bools:
        """For each row, whether its cell is no such mark."""
        if self.plain is not None:
            return ~np.isnan(next(iter(self.plain.values())))
        texts, codes = self.distinct
        return np.array([text not in self.marks for text in texts], np.bool_)[codes]

    @kept_property
    def plain(self) -> dict[str, Floats] | None:
        """Its `numbers`, if there is no more to it than that."""
        marks = self.request.options.decimal or ".,"
        if self.array.type == TEXT:
            readings = plain_numbers(self._values, marks)
        else:
            readings = dict.fromkeys(marks, self._stored_numbers())
        if readings is None:
            return None
        numbers = next(iter(readings.values()))
        if self.array.type == TEXT and self._has_leading_zero(numbers):
            return None
        may_be_rounded = not pa.types.is_floating(self.array.type)
        return None if may_be_rounded and (np.abs(numbers) >= LARGEST_EXACT).any() else readings

    @kept_property
    def numbers(self) -> dict[str, Floats]:
        """For each decimal mark that it may have, each row's number, or NaN."""
        if self.plain is not None:
            return self.plain
        readings = numbers_in(self._texts_of_values, self.request.options.decimal or ".,")
        return {mark: x[self.distinct.codes] for mark, x in readings.items()}

    @kept_property
    def dates(self) -> Dates:
        """Likewise, for each order of day and month."""
        order = self.request.options.dates
        orders = [order] if order else [DAY_FIRST, MONTH_FIRST]
        if self.plain is not None and (next(iter(self.plain.values())) < 1e7).any():
            return Dates(dict.fromkeys(orders, np.broadcast_to(np.nan, len(self.lines))), set())
        found = dates_in(self._texts_of_values, orders, self.request.conventions.first_year)
        by_row = {order: x[self.distinct.codes] for order, x in found.by_order.items()}
        return found._replace(by_order=by_row)

    def first(self, rows: Bools) -> Cell | None:
        if not rows.any():
            return None
        row = int(rows.argmax())
        return Cell(int(self.lines[row]), tidy(str(self.array[row].as_py())))

    def first_of(self, text: str) -> Cell:
        texts, codes = self.distinct
        return Cell(int(self.lines[np.argmax(codes == texts.index(text))]), text)

    def categorical(self, labels: Sequence[str | None]) -> pd.Categorical:
        """From a label for each distinct text to one for each row."""
        codes, distinct = pd.factorize(np.array(labels, dtype=object))
        return pd.Categorical.from_codes(codes[self.distinct.codes], pd.Index(distinct, dtype=str))

    @property
    def _all_marks(self) -> set[str]:
        given = self.request.conventions.missing
        return {"", *(MARKS if given is None else given)}

    @property
    def _texts_of_values(self) -> list[str]:
        return ["" if text in self.marks else text for text in self.distinct.texts]

    @kept_property
    def _text(self) -> pa.Array:
        return self.array.cast(TEXT).fill_null("")

    @kept_property
    def _is_mark(self) -> pa.Array:
        return pc.is_in(self._text, pa.array(self._all_marks, TEXT))

    @property
    def _values(self) -> pa.Array:
        """With a null for each mark. The texts are not copied."""
        text, is_value = self._text, pc.invert(self._is_mark)
        if text.offset:
            return pc.if_else(is_value, text, None)
        return pa.Array.from_buffers(TEXT, len(text), [is_value.buffers()[1], *text.buffers()[1:]])

    def _stored_numbers(self) -> Floats:
        # By way of its text, a decimal becomes the double that is nearest to it.
        stored = self.array.cast(TEXT) if pa.types.is_decimal(self.array.type) else self.array
        return stored.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False, writable=True)

    def _has_leading_zero(self, numbers: Floats) -> bool:
        whole = self._text.take(np.flatnonzero(numbers == np.rint(numbers)))
        suspects = whole.filter(pc.starts_with(whole, "0")).unique().to_pylist()
        return any(map(LEADING_ZERO.fullmatch, suspects))
