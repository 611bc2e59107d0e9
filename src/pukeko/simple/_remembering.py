"""The bases of the learners that store their training rows, and of those that measure distances."""

import math
from typing import Any

import numpy as np

from pukeko.core.arrays import Bools, Floats
from pukeko.core.data.overflow import LARGEST_SQUARED, LARGEST_SUMMED, require_cells_within
from pukeko.core.data.scaling import Scaling
from pukeko.core.data.statistics import summarise
from pukeko.core.errors import OptionError
from pukeko.core.incremental import Incremental
from pukeko.core.model.ranges import Range, chosen_columns
from pukeko.core.options import Section, declare, jobs, real, section_class, switch
from pukeko.core.stored import stored
from pukeko.core.table import Table, stacked
from pukeko.simple._neighbours import Measure, Store

_SEARCHES = "weka.core.neighboursearch"
# All exact searches find the same neighbours, so the flags of their trees change nothing.
_SEARCH = Section(
    "-A",
    tuple(f"{_SEARCHES}.{name}" for name in ("LinearNNSearch", "KDTree", "BallTree", "CoverTree")),
    {"-P": False},
    ignored_by_class={
        "KDTree": {"-S": True, "-W": True, "-L": True, "-N": False},
        "BallTree": {"-C": True},
        "CoverTree": {"-B": True},
    },
)
_POWERS = {"euclidean": 2.0, "manhattan": 1.0, "chebyshev": math.inf, "minkowski": None}
_METRICS = {metric: f"weka.core.{metric.capitalize()}Distance" for metric in _POWERS}
_DISTANCE = Section("-A", tuple(_METRICS.values()), inside=_SEARCH)


class Remembering(Incremental):
    _updateable_in_weka = True
    _holds_rows = "the training rows"

    n_jobs: int | None = jobs()

    _rows: Table = stored()

    def _largest_cell(self) -> float:
        return LARGEST_SUMMED

    def _begin(self, table: Table) -> None:
        self._rows = stacked([table.take(np.arange(0))])

    def _fit(self, table: Table) -> None:
        self._begin(table)
        self._update(table)

    def _update(self, table: Table) -> None:
        require_cells_within(self._largest_cell(), table)
        self._rows = stacked([self._rows, table])

    def _is_sound(self) -> bool:
        return super()._is_sound() and self._can_hold(self._rows) and len(self._rows) > 0


class Measuring(Remembering):
    metric: str = section_class(
        "How the columns' differences add up: squared, as they are, the largest, or to a power.",
        default="euclidean",
        words=_METRICS,
        section=_DISTANCE,
    )
    p: float = real("-P", "That power.", default=2.0, above=0, at_most=100, section=_DISTANCE)
    scale: bool = switch("-D", "Scale each column to its range.", default=True, section=_DISTANCE)
    columns: Any = declare(
        Range(default="first-last", flag="-R", help="The columns that count.", section=_DISTANCE)
    )
    invert: bool = switch("-V", "Take the other columns instead.", section=_DISTANCE)
    skip_identical: bool = switch("-S", "Pass over rows at no distance.", section=_SEARCH)

    def _check_options(self) -> None:
        if self.p != 2 and self.metric != "minkowski":
            raise OptionError("Only the Minkowski distance has a power. Choose it, or drop p.")

    def _largest_cell(self) -> float:
        if self.scale:
            return LARGEST_SUMMED
        return LARGEST_SQUARED ** min(1.0, 2 / self.p)

    @property
    def _measure(self) -> Measure:
        least = math.ulp(0.0) if self.skip_identical else 0.0
        return Measure(_POWERS[self.metric] or float(self.p), least)

    def _index(self, y: Floats) -> tuple[Store, Scaling]:
        """The stored rows, scaled and arranged for searching, each with its value of `y`."""
        rows, ignored = self._rows, self._ignored_columns()
        summary, nominal = summarise(rows.with_weights(np.ones(len(rows)))), rows.schema.is_nominal
        scaling = Scaling.to_unit_range(summary).except_for(nominal | (not self.scale))
        ends = np.column_stack([summary.low, summary.high])
        if self.scale:
            ends[:] = 0, 1
        ends[ignored] = 0
        columns = np.ascontiguousarray(self._as_measured(rows.columns.T, scaling).T)
        return Store.of(columns, y, rows.weights, nominal, ends), scaling

    def _as_measured(self, rows: Floats, scaling: Scaling) -> Floats:
        scaled = scaling.apply(rows)
        scaled[:, self._ignored_columns()] = 0
        return scaled

    def _ignored_columns(self) -> Bools:
        chosen = chosen_columns(self.columns, self._rows, self.invert)
        return ~np.isin(np.arange(self._rows.n_columns), chosen)
