"""The parts of a date, which Weka lacks."""

from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.statistics import column_values
from pukeko.core.filter import Filter
from pukeko.core.model.lineage import Lineage, one_source_each
from pukeko.core.model.ranges import chosen_columns, column_range
from pukeko.core.options import ListedChoice, declare, switch
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters._places import assembled, laid_out

_PARTS = ("year", "quarter", "month", "week", "day", "day_of_year", "weekday", "hour", "minute")
_USUAL = ("year", "month", "day", "weekday", "hour")


class DateParts(Filter):
    """Add numbers for the year, month, weekday and so on of each date, in UTC.

    A date alone only says how late a row is. Its parts show seasons, weekends and times of day.
    Monday is weekday 0, and weeks are those of ISO 8601.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"sold": pd.to_datetime(["2024-01-25", "2024-03-02"])})
    >>> DateParts(remove=True).fit_transform(X).to_dict("list")
    {'sold_month': [1.0, 3.0], 'sold_day': [25.0, 2.0], 'sold_weekday': [3.0, 5.0]}
    """

    _weka_name = "pukeko.filters.DateParts"
    _reads_labels = False

    columns: Any = column_range("The columns, if they hold dates.", positional=True)
    parts: Any = declare(
        ListedChoice(
            default=None,
            flag="-P",
            help=f"By default, those of {', '.join(_USUAL)} that vary in the training rows.",
            words=_PARTS,
        )
    )
    remove: bool = switch("-remove", "Drop the dates themselves.")

    _made_from: Ints = stored("made")
    _made_parts: list[str] = stored("made")
    """For each column that it gives, the part, or "" for the column as it is."""

    def _fit(self, table: Table) -> None:
        chosen, made = set(chosen_columns(self.columns, table).tolist()), []
        for j, column in enumerate(table.schema.columns):
            is_date = j in chosen and column.kind == "date"
            made += [] if is_date and self.remove else [(j, "")]
            made += (
                [(j, part) for part in self._parts_of(column_values(table, j))] if is_date else []
            )
        self._made_from = np.array([j for j, _ in made], np.int64)
        self._made_parts = [part for _, part in made]
        sources = ((table.schema[j], part) for j, part in made)
        columns = [own.derived(f"{own.name}_{part}") if part else own for own, part in sources]
        target_place = sum(not column.after_target for column in columns)
        self._schema_out = laid_out(columns, target_place, table.schema)

    def _parts_of(self, moments: Floats) -> list[str]:
        if self.parts is not None:
            return list(dict.fromkeys(self.parts))
        return [part for part in _USUAL if pd.Series(_part_of(moments, part)).nunique() > 1]

    def _transform(self, table: Table) -> Table:
        made = zip(self._made_from.tolist(), self._made_parts)
        parts = (_part_of(column_values(table, j), part) if part else j for j, part in made)
        return table.with_predictors(assembled(table, parts), self._schema_out)

    def _lineage(self) -> Lineage:
        return one_source_each(self._made_from, len(self._schema))

    def _is_sound(self) -> bool:
        n_labels = self._schema.n_labels[self._made_from]
        is_known = set(self._made_parts) <= {"", *_PARTS}
        return is_known and np.array_equal(n_labels, self._schema_out.n_labels)


def _part_of(moments: Floats, part: str) -> Floats:
    dates = pd.DatetimeIndex(moments.astype("datetime64[ms]"))
    part = "day_of_week" if part == "weekday" else part
    numbers = dates.isocalendar()["week"] if part == "week" else getattr(dates, part)
    return numbers.to_numpy(np.float64, na_value=np.nan)
