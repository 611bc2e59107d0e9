"""Listings of predictions, as Weka's -p and -classifications print them."""

import csv
import io
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from pukeko.cli.weka.flags import Flags
from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.text import aligned, format_number, quote
from pukeko.core.compat.words import split_words
from pukeko.core.errors import OptionError
from pukeko.core.model.ranges import expand_range
from pukeko.core.table import Table
from pukeko.io.cells import spell
from pukeko.io.contents import Contents
from pukeko.io.files import writing
from pukeko.io.formulas import guard

_FORMATS = ("PlainText", "CSV", "Null")

Block = tuple[Ints, Floats]
"""Some test rows, and the outputs for them. Each block is numbered from 1."""


class Listing:
    def __init__(self, general: Flags) -> None:
        name, *words = split_words(general.get("-classifications", "")) or ["PlainText"]
        self._format = name.rpartition(".")[2]
        if self._format not in _FORMATS:
            raise OptionError(f"The listing {name!r} is not supported. Use PlainText or CSV.")
        own = Flags(words, ["-p", "-decimals", "-file"], ["-distribution", "-suppress", "-use-tab"])
        if own.rest:
            raise OptionError(f"The listing {self._format} has no flag {own.rest[0]}.")
        self._flags = own if "-classifications" in general else general
        self._decimals = own.decimals("-decimals", 3)
        self.file = own.get("-file")

    def text(self, title: str, contents: Contents, table: Table, blocks: Sequence[Block]) -> str:
        chosen = self._flags.get("-p", "0")
        places = sorted(set(expand_range("" if chosen == "0" else chosen, len(contents.names))))
        names = [contents.names[j] for j in places if contents.names[j] != table.target.name]
        shown = [
            spell(cells, missing="?", protect=quote, number=format_number)
            for _, cells in contents.dense(names).items()
        ]
        rows = [
            (str(number), self._cells(table, table.y[row], output), [own[row] for own in shown])
            for tested, outputs in blocks
            for number, (row, output) in enumerate(zip(tested, outputs), start=1)
        ]
        lay_out = self._as_csv if self._format == "CSV" else self._as_plain_text
        text = "" if self._format == "Null" else "".join(lay_out(table, names, rows))
        if self.file is not None:
            with writing(Path(self.file)) as file:
                file.write(text)
        return f"\n\n=== Predictions {title} ===\n\n{'' if '-suppress' in self._flags else text}"

    def _cells(self, table: Table, actual: float, output: Floats) -> list[str]:
        def number(value: float) -> str:
            return "?" if np.isnan(value) else format_number(value, self._decimals)

        if not table.target.is_nominal:
            return [number(x) for x in (actual, float(output), float(output) - actual)]
        labels, best = table.target.texts, int(output.argmax())
        truth = "1:?" if np.isnan(actual) else f"{int(actual) + 1}:{quote(labels[int(actual)])}"
        if not output[best] > 0:
            return [truth, "?", "", "?"]
        predicted = f"{best + 1}:{labels[best]}"
        error = "" if np.isnan(actual) or best == actual else "+"
        if "-distribution" not in self._flags:
            return [truth, predicted, error, number(output[best])]
        shares = [number(share) for share in output]
        shares[best] = f"*{shares[best]}"
        return [truth, predicted, error, *shares]

    def _last_heading(self) -> str:
        return "distribution" if "-distribution" in self._flags else "prediction"

    def _as_plain_text(
        self, table: Table, names: list[str], rows: list[tuple[str, list[str], list[str]]]
    ) -> Iterator[str]:
        last = f" error {self._last_heading()}" if table.n_classes else "      error"
        extra = f" ({','.join(names)})" if names else ""
        yield f"    inst#     actual  predicted{last}{extra}\n"
        width = 7 + self._decimals
        for number, cells, shown in rows:
            if table.n_classes:
                actual, predicted, error, *shares = cells
                line = f"{actual:>{width}} {predicted:>{width}}   {error:1}   {','.join(shares)}"
            else:
                line = " ".join(
                    "?".rjust(width) if x == "?" else aligned(float(x), width, self._decimals)
                    for x in cells
                )
            columns = f"({','.join(shown)})" if shown else ""
            yield f"{number:>9} {line} {columns}\n"

    def _as_csv(
        self, table: Table, names: list[str], rows: list[tuple[str, list[str], list[str]]]
    ) -> Iterator[str]:
        last = [self._last_heading()] if table.n_classes else []
        if table.n_classes and "-distribution" in self._flags:
            last += [""] * (table.n_classes - 1)  # one heading stands over all the probabilities
        text, separator = io.StringIO(), "\t" if "-use-tab" in self._flags else ","
        writer = csv.writer(text, delimiter=separator, lineterminator="\n")
        writer.writerow(["inst#", "actual", "predicted", "error", *last, *map(guard, names)])
        writer.writerows([number, *cells, *map(guard, shown)] for number, cells, shown in rows)
        yield text.getvalue()
