"""From a sheet to columns with names and kinds: survey all its rows, decide, and then convert."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from pukeko.core.errors import DataWarning
from pukeko.io.contents import Contents, as_known, require_columns
from pukeko.io.files import plain_name
from pukeko.io.request import Chunks, Request
from pukeko.io.sheets.cells import Cells
from pukeko.io.sheets.columns import as_written, read_column
from pukeko.io.sheets.decision import Decision, Judge
from pukeko.io.sheets.header import distinct_names
from pukeko.io.sheets.sheet import TEXT, Block, Sheet
from pukeko.io.sheets.survey import Asides, Survey


def read_sheet(sheet: Sheet, request: Request) -> Chunks:
    names = distinct_names(sheet.header, sheet.path)
    if request.verbatim:
        columns = map(as_written, Block.joined(list(sheet.blocks())).columns)
        frame = pd.DataFrame(dict(zip(names, columns)))
        return lambda: iter([Contents.of_frame(frame, plain_name(sheet.path).stem)])
    if request.like is not None:
        names = as_known(names, request.like.columns)
    else:
        options = request.options
        require_columns([*options.drop, *options.labels, *options.numbers], names, sheet.path.name)
    require_columns(as_known(request.keep, names), names, sheet.path.name)

    rows = _Rows(sheet, request)
    survey = Survey(sheet, names, request)
    survey.take(rows.cells())
    if not (request.literal or request.options.all_rows) and (asides := survey.asides()).lines:
        _report(asides, sheet, request)
        rows.leave_out(asides.lines)
        survey = Survey(sheet, names, request)
        survey.take(rows.cells())
    decision = Judge(sheet, survey.evidence, request).decide()
    return partial(_chunks, rows, names, decision)


class _Rows:
    """The blocks of a sheet. If it is wanted whole, it is read and parsed only once."""

    def __init__(self, sheet: Sheet, request: Request) -> None:
        self.sheet, self.request = sheet, request
        self.left_out: list[int] = []
        self._whole = Block.joined(list(sheet.blocks())) if request.whole else None
        self._parsed: list[Cells] | None = None

    def leave_out(self, lines: list[int]) -> None:
        self.left_out, self._parsed = lines, None

    def blocks(self) -> Iterator[Block]:
        return self.sheet.blocks() if self._whole is None else iter([self._whole])

    def cells(self) -> Iterator[list[Cells]]:
        return map(self.data_in, self.blocks())

    def data_in(self, block: Block) -> list[Cells]:
        if self._whole is None or self._parsed is None:
            lines, columns = block.where(~np.isin(block.lines, self.left_out))
            self._parsed = [Cells(array, lines, self.request) for array in columns]
        return self._parsed


def _chunks(rows: _Rows, names: list[str], decision: Decision) -> Iterator[Contents]:
    request = rows.request
    for block in rows.blocks():
        if request.is_scoring and rows.left_out:  # every row gets its prediction
            cells = [Cells(array, block.lines, request) for array in block.columns]
        else:
            cells = rows.data_in(block)
        columns, target = dict(zip(names, cells)), decision.target
        if target in columns and decision.conventions.blank is not None:
            columns[target] = _filled(columns[target], decision.conventions.blank)
        if target in columns and request.is_scoring and rows.left_out:
            columns[target] = _emptied(columns[target], rows.left_out)
        read = {name: read_column(columns[name], plan) for name, plan in decision.plans.items()}
        frame = pd.DataFrame(read, pd.RangeIndex(len(cells[0].lines)), copy=False)
        kept = {n: as_written(cells[names.index(n)].array) for n in as_known(request.keep, names)}
        contents = Contents.of_frame(frame, plain_name(rows.sheet.path).stem, is_declared=False)
        yield replace(contents, conventions=decision.conventions, kept=pd.DataFrame(kept))


def _filled(cells: Cells, blank: str) -> Cells:
    text = cells.array.cast(TEXT).fill_null("")
    return replace(cells, array=pc.if_else(pc.equal(text, ""), blank, text).cast(TEXT))


def _emptied(cells: Cells, lines: list[int]) -> Cells:
    return replace(cells, array=pc.if_else(np.isin(cells.lines, lines), None, cells.array))


def _report(asides: Asides, sheet: Sheet, request: Request) -> None:
    outcome = "counts in no figure" if request.is_scoring else "is left out"
    for lines, what in [(asides.totals, "a total of other rows"), (asides.remarks, "no data")]:
        if lines:
            note = f"this is {what}, and so {outcome}. To take every row as data, give --all-rows."
            warnings.warn(sheet.at(lines, note), DataWarning, stacklevel=2)
