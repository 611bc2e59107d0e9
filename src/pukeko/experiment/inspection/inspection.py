"""What `inspect` found, as data and as text."""

import html
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.schema import Column
from pukeko.core.data.statistics import column_values
from pukeko.core.data.target import Task
from pukeko.core.errors import OptionError, suggestion
from pukeko.core.table import Table
from pukeko.evaluation.finding import Finding, findings_html
from pukeko.evaluation.result import titled_table
from pukeko.experiment.inspection import layout
from pukeko.experiment.inspection.histograms import Histogram, Shades, histogram, shades_of
from pukeko.experiment.inspection.sampling import cells_at, fullest_columns, some_of
from pukeko.experiment.inspection.summaries import ColumnSummary

_MOST_RANKED, _ROWS_TO_RANK = 500, 2000


class Points(NamedTuple):
    """Some rows, for a scatter plot."""

    cells: pd.DataFrame
    """Numbers, dates and categoricals, indexed by the rows' positions."""
    shades: pd.Categorical
    """Each row's colour, as in the histograms."""


@dataclass(frozen=True, eq=False, repr=False)
class Inspection:
    """What `inspect` found. Print it for a table.

    Attributes
    ----------
    name : str
        The file, or the table's own name.
    columns : tuple of ColumnSummary
        One for each predictor, and the last for the target.
    findings : tuple of Finding
        What only the user can judge, the gravest first.
    notes : tuple of str
        What reading has left out, merged or decided, and any cells that no learner takes.
    left_out : tuple of str
        The file's columns that are no predictors.
    """

    name: str
    columns: tuple[ColumnSummary, ...]
    findings: tuple[Finding, ...]
    notes: tuple[str, ...]
    left_out: tuple[str, ...]
    _table: Table

    @property
    def n_rows(self) -> int:
        """The number of rows, with or without a target."""
        return len(self._table)

    @property
    def target(self) -> str:
        """The name of the column to predict."""
        return self._table.target.name

    @property
    def task(self) -> Task:
        """Whether the target is taken as classes or as numbers."""
        return "classification" if self._table.target.is_nominal else "regression"

    @cached_property
    def classes(self) -> pd.DataFrame:
        """The `rows`, `weight` and `share` of the weight of each class; empty for numbers."""
        table = self._table
        known = table.labelled() if table.target.is_nominal else table.take(np.arange(0))
        weights = known.class_weights()
        figures = {
            "rows": np.bincount(known.classes, minlength=table.n_classes),
            "weight": weights,
            "share": weights / (weights.sum() or 1),
        }
        return pd.DataFrame(figures, pd.Index(table.target.texts, name=self.target))

    def histogram(self, column: str) -> Histogram:
        """The `counts` of a column's rows by bin and by class, and the bins' `edges`.

        Rare labels and classes are gathered as "(others)". A numeric target gives four ranges in
        the place of classes.
        """
        return histogram(*self._column(column), self._shades)

    def points(self, columns: list[str], most: int = 1000) -> Points:
        """The `cells` of at most so many rows, always the same ones, and their `shades`."""
        rows, cells = some_of(np.arange(self.n_rows), most), {}
        for name in columns:
            column, values = self._column(name)
            cells[name] = _decoded(column, values[rows])
        shades = pd.Categorical.from_codes(self._shades.codes[rows], self._shades.names)
        return Points(pd.DataFrame(cells, rows), shades)

    def telling_columns(self, most: int) -> list[str]:
        """The predictors that by themselves part the classes best, in the table's order.

        This chooses what to draw. To choose what to learn from, use `pukeko.selection`.
        """
        places = np.sort(self._ranked[:most])
        return [self._table.schema[j].name for j in places]

    def to_dict(self) -> dict[str, Any]:
        """Everything but the histograms, ready for JSON."""
        return {
            "data": self.name,
            "rows": self.n_rows,
            "target": self.target,
            "task": self.task,
            "columns": [column.to_dict() for column in self.columns],
            "classes": self.classes.to_dict("index"),
            "left_out": list(self.left_out),
            "notes": list(self.notes),
            "findings": [finding.to_dict() for finding in self.findings],
        }

    def __str__(self) -> str:
        parts = [self._heading(), *map(layout.as_text, self._tables().values())]
        if self.notes:
            parts.append(layout.bullets("How it was read", self.notes))
        parts.append(layout.bullets("Findings", self.findings) if self.findings else "No findings.")
        return "\n\n".join(parts)

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        heading = html.escape("\n".join([self._heading(), *self.notes]))
        tables = (titled_table(title, frame) for title, frame in self._tables().items())
        return f"<pre>{heading}</pre>{findings_html(self.findings)}{''.join(tables)}"

    def _heading(self) -> str:
        sparse = ", sparse" if self._table.is_sparse else ""
        lines = [
            f"Data:    {self.name}",
            f"Size:    {self.n_rows:,} rows, {self._table.n_columns:,} predictors{sparse}",
            f"Target:  {self.target} ({self.task})",
        ]
        if self.left_out:
            lines.append(f"Unused:  {', '.join(self.left_out)}")
        return "\n".join(lines)

    def _tables(self) -> dict[str, pd.DataFrame]:
        tables = {"Columns": layout.column_table(self.columns, self.n_rows)}
        if len(self.classes):
            tables["Classes"] = layout.class_table(self.classes)
        return tables

    def _column(self, name: str) -> tuple[Column, Floats]:
        table = self._table
        if name == self.target:
            return table.target, table.y
        if name not in table.schema.names:
            advice = suggestion(name, [*table.schema.names, self.target])
            raise OptionError(f"There is no column {name!r}. {advice}")
        place = table.schema.names.index(name)
        if table.schema[place].is_free_text:
            raise OptionError(f"{name!r} is free text, which cannot be drawn. Choose another.")
        return table.schema[place], column_values(table, place)

    @cached_property
    def _shades(self) -> Shades:
        return shades_of(self._table)

    @cached_property
    def _ranked(self) -> Ints:
        """By the chi-squared of each column's histogram, over what chance gives."""
        table, rows = self._table, some_of(np.arange(self.n_rows), _ROWS_TO_RANK)
        places = fullest_columns(table, _MOST_RANKED)
        shades = self._shades._replace(codes=self._shades.codes[rows])
        merits = [
            histogram(table.schema[j], values, shades).association()
            for j, values in zip(places, cells_at(table, places, rows))
        ]
        return places[np.argsort(np.negative(merits), kind="stable")]


def _decoded(column: Column, values: Floats) -> Any:
    if column.is_nominal:
        return pd.Categorical.from_codes(np.nan_to_num(values, nan=-1).astype(int), column.texts)
    return pd.to_datetime(values, unit="ms") if column.kind == "date" else values
