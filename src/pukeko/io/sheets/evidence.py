"""What the cells of a column show, gathered block by block over the whole file."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from pyarrow.types import is_boolean, is_dictionary

from pukeko.core.arrays import Floats
from pukeko.io.sheets.cells import LARGEST_EXACT, LEADING_ZERO, Cell, Cells
from pukeko.io.sheets.dates import Form
from pukeko.io.sheets.numbers import UNIT
from pukeko.io.sheets.sheet import TEXT

MOST_LABELS = 100_000
"""Once a column has shown so many texts, those of further blocks are not counted."""
MANY_VALUES = 200


@dataclass
class Fit:
    """How far the cells are numbers, or dates. A *way* is a decimal mark, or an order of dates."""

    ways: list[str]
    """Those that read every cell which any way reads."""
    stray: Cell | None = None
    """The first cell that no way reads."""
    clash: Cell | None = None
    """The last that ruled a way out."""
    doubt: Cell | None = None
    """The first that two ways read differently."""
    n_rows: int = 0
    values: set[float] = field(default_factory=set)
    """The distinct ones, until there are many."""

    def add(self, cells: Cells, readings: dict[str, Floats]) -> None:
        best = best_reading(readings)
        fits = ~np.isnan(best)
        self.n_rows += int(np.count_nonzero(fits))
        self.stray = self.stray or cells.first(cells.is_value & ~fits)
        if not fits.any():
            return
        for way in list(self.ways):
            if readings.get(way) is best:
                continue
            unread = fits & np.isnan(readings[way]) if way in readings else fits
            if misfit := cells.first(unread):
                self.ways.remove(way)
                self.clash = max(misfit, self.clash or misfit)
            elif way in readings:
                self.doubt = self.doubt or cells.first(fits & (readings[way] != best))
        for part in (best[: 2 * MANY_VALUES], best):
            if len(self.values) < MANY_VALUES:
                self.values.update(pd.unique(part[~np.isnan(part)])[:MANY_VALUES].tolist())

    @property
    def n_values(self) -> int:
        return min(len(self.values), MANY_VALUES)


def best_reading(readings: dict[str, Floats]) -> Floats:
    """Each cell as the first of the ways reads it that can."""
    best, *others = readings.values()
    for other in others:
        if other is not best:
            best = np.where(np.isnan(best), other, best)
    return best


@dataclass
class Evidence:
    numbers: Fit
    dates: Fit
    counts_numbers: bool
    """Whether `texts` is wanted even of plain numbers."""
    is_readable: bool = True
    is_text: bool = False
    has_texts: bool = False
    """Whether its cells, of whatever type, can be matched with labels by their text."""
    n_values: int = 0
    """The cells that are no missing marks."""
    marks: set[str] = field(default_factory=set)
    texts: Counter[str] = field(default_factory=Counter)
    words: set[str] = field(default_factory=set)
    """The distinct texts that are neither numbers nor dates, until there are many."""
    date_forms: set[Form] = field(default_factory=set)
    units: dict[str, Cell] = field(default_factory=dict)
    """The first number with each sign, such as $ or %, and under "" the first with none."""
    has_fractions: bool = False
    least: float = np.inf
    greatest: float = -np.inf
    leading_zero: Cell | None = None
    long_numbers: dict[float, str] = field(default_factory=dict)
    rounded: Cell | None = None
    """A whole number that has more digits than a double holds."""
    rounded_together: Cell | None = None
    """A whole number that differs from an earlier one only past the digits of a double."""

    def add(self, cells: Cells) -> None:
        kind = cells.array.type
        self.has_texts = cells.is_readable or is_boolean(kind) or is_dictionary(kind)
        if not cells.is_readable:
            self.is_readable = False
            self.n_values += len(cells.array) - cells.array.null_count
            return
        self.n_values += int(np.count_nonzero(cells.is_value))
        self.is_text = kind == TEXT
        self.marks |= cells.marks
        self.numbers.add(cells, cells.numbers)
        self.dates.add(cells, cells.dates.by_order)
        self.date_forms |= cells.dates.forms
        numbers = best_reading(cells.numbers)
        self.has_fractions = self.has_fractions or bool((np.floor(numbers) < numbers).any())
        self.least = np.fmin.reduce(numbers, initial=self.least)
        self.greatest = np.fmax.reduce(numbers, initial=self.greatest)
        if cells.plain is None:
            self._add_spellings(cells, numbers)
        elif "" not in self.units and (bare := cells.first(cells.is_value & (numbers != 0))):
            self.units[""] = bare
        if (cells.plain is None or self.counts_numbers) and len(self.texts) < MOST_LABELS:
            texts, codes = cells.distinct
            self.texts.update(dict(zip(texts, np.bincount(codes).tolist())))

    def _add_spellings(self, cells: Cells, numbers: Floats) -> None:
        texts, codes = cells.distinct
        number_of, date_of = np.empty(len(texts)), np.empty(len(texts))
        number_of[codes], date_of[codes] = numbers, best_reading(cells.dates.by_order)
        for text, number, date in zip(texts, number_of.tolist(), date_of.tolist()):
            if number == number:
                self._add_number(cells, text, number)
            elif date != date and text not in cells.marks and len(self.words) < MANY_VALUES:
                self.words.add(text)

    def _add_number(self, cells: Cells, text: str, number: float) -> None:
        unit = "".join(UNIT.findall(text))
        if unit not in self.units and (unit or number != 0):
            self.units[unit] = cells.first_of(text)
        if self.leading_zero is None and LEADING_ZERO.fullmatch(text):
            self.leading_zero = cells.first_of(text)
        is_long = abs(number) >= LARGEST_EXACT and text.lstrip("-").isdigit()
        if is_long and self.rounded is None and f"{number:.0f}" != text:
            self.rounded = cells.first_of(text)
        if is_long and self.rounded_together is None:
            if self.long_numbers.get(number, text) != text:
                self.rounded_together = cells.first_of(text)
            elif len(self.long_numbers) < 10 * MOST_LABELS:
                self.long_numbers[number] = text
