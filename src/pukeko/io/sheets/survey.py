"""One pass over all the rows of a sheet, before anything about it is decided."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pukeko.core.runtime.threads import run_each
from pukeko.io.options import DAY_FIRST, MONTH_FIRST
from pukeko.io.request import Request
from pukeko.io.sheets.cells import Cells
from pukeko.io.sheets.evidence import Evidence, Fit
from pukeko.io.sheets.names import may_name_a_counter, names_an_id
from pukeko.io.sheets.remarks import footnotes, is_rule
from pukeko.io.sheets.sheet import Block, Record, Sheet
from pukeko.io.sheets.totals import Ledger

_ROWS_AT_EACH_END = 20


@dataclass(frozen=True)
class Asides:
    """The lines that are no rows of data."""

    totals: list[int] = field(default_factory=list)
    remarks: list[int] = field(default_factory=list)

    @property
    def lines(self) -> list[int]:
        return [*self.totals, *self.remarks]


class Survey:
    def __init__(self, sheet: Sheet, names: Sequence[str], request: Request) -> None:
        options = request.options
        self.evidence = {
            name: Evidence(
                Fit(list(options.decimal or ".,")),
                Fit([options.dates] if options.dates else [DAY_FIRST, MONTH_FIRST]),
                counts_numbers=names_an_id(given) or may_name_a_counter(given),
            )
            for name, given in zip(names, sheet.header.cells)
        }
        self._ledger = Ledger("," if sheet.separator == ";" else ".")
        self._first: list[Record] = []
        self._last: deque[Record] = deque(maxlen=_ROWS_AT_EACH_END)

    def take(self, blocks: Iterable[list[Cells]]) -> None:
        for columns in blocks:
            n_cells = len(columns) * len(columns[0].lines)
            pairs = zip(self.evidence.values(), columns)
            run_each(lambda pair: pair[0].add(pair[1]), pairs, cells=n_cells)
            self._ledger.add(columns)
            block = Block(columns[0].lines, [cells.array for cells in columns])
            if len(self._first) < _ROWS_AT_EACH_END:
                self._first += block.records(slice(_ROWS_AT_EACH_END - len(self._first)))
            self._last += block.records(slice(-_ROWS_AT_EACH_END, None))

    def asides(self) -> Asides:
        amounts = {
            place: evidence.numbers.n_values
            for place, (name, evidence) in enumerate(self.evidence.items())
            if 2 * evidence.numbers.n_rows > evidence.n_values
            and not (evidence.leading_zero or evidence.counts_numbers)
        }
        totals = self._ledger.totals(list(amounts), list(amounts.values())) if amounts else []
        remarks = footnotes(list(self._last), self._first, set(totals))
        if self._first and is_rule(self._first[0], self._first[1:]):
            remarks = sorted({self._first[0].line, *remarks})
        return Asides(totals, remarks)
