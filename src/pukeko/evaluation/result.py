"""What the results of classification and of regression have in common."""

import html
import math
import textwrap
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.text import aligned, format_number
from pukeko.core.data.schema import Column
from pukeko.core.errors import DataError
from pukeko.evaluation.decisions import Decision
from pukeko.evaluation.finding import Finding
from pukeko.evaluation.predictions import beside
from pukeko.evaluation.sections import Section


class Setting(NamedTuple):
    """How a result came about."""

    model: str
    scheme: str | None
    """Weka's command line for the model, if it has one."""
    method: str
    flags: str | None
    """Weka's flags for the method, if Weka has it."""
    n_rows: int
    """The rows given, for training and testing together."""
    seed: int | None = None
    positive: str | None = None
    """The class that thresholds and curves are of, unless another is named."""
    measure: str = ""
    """In words, what importances and a learning curve are by."""
    caveat: str = ""
    shows_thresholds: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """Predictions for some test rows, beside the truth. Every count is a sum of row weights.

    Attributes
    ----------
    rows : ndarray
        The position of each test row in the data that it came from, in ascending order.
    fold : ndarray
        The fold in which each row was tested, from 0.
    importances : DataFrame or None
        With `importance=True`, how much worse the measure gets when each column is shuffled, and
        the `spread` (standard deviation) of that over the shuffles. The greatest comes first.
    learning_curve : DataFrame or None
        With `learning_curve=True`, for each share of the training rows, their mean number in a
        fold, and the measure on those rows (`training`) and on the held-out ones (`test`).
    findings : tuple of Finding
        What only the user can judge about the data, as `inspect` finds it.
    """

    _target: Column
    _y: Floats
    _weights: Floats
    _outputs: Floats
    _baselines: Floats | None
    """For each row, what its training rows alone suggest."""
    rows: Ints
    fold: Ints
    _setting: Setting
    _costs: Floats | None = None
    _precedence: Ints | None = None
    """The classes in the order in which they win ties, if that is not their own."""
    _decision: Decision | None = None
    _all_y: Floats | None = None
    """The target of the rows that were never tested too."""
    importances: pd.DataFrame | None = None
    learning_curve: pd.DataFrame | None = None
    findings: tuple[Finding, ...] = ()

    _task: ClassVar[str]
    _figures: ClassVar[tuple[str, ...]]
    _beyond_weka: ClassVar[tuple[str, ...]]

    @property
    def answered(self) -> Bools:
        """Which rows got a prediction."""
        raise NotImplementedError

    @property
    def total(self) -> float:
        """The weight of the test rows that have a target."""
        return float(self._weights[~np.isnan(self._y)].sum())

    @property
    def unclassified(self) -> float:
        """The part of `total` that got no prediction."""
        return float(self._weights[~np.isnan(self._y) & ~self.answered].sum())

    @property
    def ignored(self) -> float:
        """The weight of the test rows without a target."""
        return float(self._weights[np.isnan(self._y)].sum())

    @property
    def mae(self) -> float:
        """Mean absolute error, of the numbers or of the probabilities."""
        return self._mean_error(self._outputs, 1)

    @property
    def rmse(self) -> float:
        """Root mean squared error, of the numbers or of the probabilities."""
        return self._mean_error(self._outputs, 2)

    @property
    def relative_absolute_error(self) -> float:
        """`mae` as a fraction of that of always predicting the training prior."""
        return self._relative(1)

    @property
    def root_relative_squared_error(self) -> float:
        """`rmse` as a fraction of that of always predicting the training prior."""
        return self._relative(2)

    def to_dict(self) -> dict[str, Any]:
        """The setting and all figures, ready for JSON. An undefined figure is None."""
        setting = self._setting
        return {
            "task": self._task,
            "target": self._target.name,
            "model": setting.model,
            "scheme": setting.scheme,
            "method": setting.method,
            "seed": setting.seed,
            "rows": setting.n_rows,
            "test_rows": len(self.rows),
            **{name: json_number(getattr(self, name)) for name in self._all_figures},
            "findings": [finding.to_dict() for finding in self.findings],
            **({"measure": setting.measure} if self._measured_sections() else {}),
            **{section.key: section.records() for section in self._sections()},
        }

    def to_frame(self, keep: Any = None) -> pd.DataFrame:
        """A line for every row, with its `fold` (from 1), `actual`, `prediction` and probabilities.

        A row that was never tested has no prediction. `keep` is a frame or a column with the same
        rows, to stand first.
        """
        y = self._y if self._all_y is None else self._all_y
        frame = pd.DataFrame(self._predictions_by_column(), self.rows).reindex(range(len(y)))
        frame.insert(0, "actual", self._decoded(y))
        if self.fold.any():
            frame.insert(0, "fold", pd.Series(self.fold + 1, self.rows, "Int64"))
        kept = None if keep is None else pd.DataFrame(keep)
        if kept is not None and len(kept) != len(y):
            raise DataError(f"keep has {len(kept)} rows. Give one for each of the {len(y)}.")
        return beside(kept, frame)

    def __str__(self) -> str:
        figures = {name: getattr(self, name) for name in self._beyond_weka}
        lines = (
            f"{_title(name):<35}{aligned(value, 12, 4)}"
            for name, value in figures.items()
            if not math.isnan(value)
        )
        beyond = "\n".join(["=== Measures That Weka Lacks ===\n", *lines])
        parts = [self._heading(), self._report(), beyond, textwrap.fill(self._setting.caveat, 100)]
        parts += (section.text() for section in self._sections())
        return "\n\n".join(part.rstrip() for part in parts if part)

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        tables = [titled_table(title, frame) for title, frame in self._tables().items()]
        heading = f"{self._heading()}\n\n{textwrap.fill(self._setting.caveat, 100)}".rstrip()
        return f"<pre>{html.escape(heading)}</pre>{''.join(tables + self._sections_as_html())}"

    def _sections_as_html(self) -> list[str]:
        return [
            titled_table(own.title, own.head.rename(index=str))
            + f"<p>{html.escape(own.full_note)}</p>"
            for own in self._sections()
        ]

    def _sections(self) -> list[Section]:
        return self._measured_sections()

    def _measured_sections(self) -> list[Section]:
        sections, measure = [], self._setting.measure
        if self.importances is not None:
            note = f"How much worse the held-out {measure} gets when a column's cells are shuffled."
            sections.append(Section("importances", "Column Importance", self.importances, note))
        if self.learning_curve is not None:
            note = f"The {measure} after training on a share of the rows: on those, and held out."
            sections.append(Section("learning_curve", "Learning Curve", self.learning_curve, note))
        return sections

    def _predictions_by_column(self) -> dict[str, Any]:
        return {"prediction": self._outputs}

    def _decoded(self, y: Floats) -> Any:
        """Targets as the user knows them."""
        return y

    def _tables(self) -> dict[str, pd.DataFrame]:
        """The figures for a notebook or a page."""
        figures = {name: getattr(self, name) for name in self._all_figures}
        shown = {
            _title(name): 100 * value if name in _IN_PERCENT else value
            for name, value in figures.items()
            if not math.isnan(value) and (value or name not in ("unclassified", "ignored"))
        }
        return {"Figures": pd.Series(shown).to_frame("value")}

    @property
    def _all_figures(self) -> tuple[str, ...]:
        return (*self._figures, *self._beyond_weka, *_SHARED)

    def _report(self) -> str:
        """The figures in Weka's layout."""
        raise NotImplementedError

    def _errors(self, outputs: Floats, rows: Bools) -> Floats:
        """Outputs less the truth, as a line for each of the rows."""
        raise NotImplementedError

    @cached_property
    def _scored(self) -> Bools:
        return ~np.isnan(self._y) & self.answered

    def _mean_error(self, outputs: Floats, power: int) -> float:
        errors, weights = np.abs(self._errors(outputs, self._scored)), self._weights[self._scored]
        unit = float(errors.max(initial=0)) or 1.0  # so that squares cannot overflow
        mean = ratio(weights @ ((errors / unit) ** power).mean(axis=1), weights.sum())
        return unit * mean ** (1 / power)

    def _relative(self, power: int) -> float:
        if self._baselines is None:
            return math.nan
        return ratio(*(self._mean_error(o, power) for o in (self._outputs, self._baselines)))

    def _heading(self) -> str:
        setting = self._setting
        rows = f"{setting.n_rows:,} given, {len(self.rows):,} tested"
        if unknown := int(np.isnan(self._y).sum()):
            rows += f", of which {unknown:,} have no target and are left out"
        seed = "" if setting.seed is None else f", seed {setting.seed}"
        lines = [
            f"Model:   {setting.model}",
            f"Target:  {self._target.name} ({self._task})",
            f"Method:  {setting.method}{seed}",
            f"Rows:    {rows}",
        ]
        if self._decision is not None:
            lines.append(f"Predict: {self._decision.words}")
        elif setting.scheme is not None and setting.flags is not None:
            name, _, flags = setting.scheme.partition(" ")
            lines.append(f"Weka:    {' '.join(filter(None, [name, setting.flags, flags]))}")
        return "\n".join(lines)


_SHARED = (
    "mae",
    "rmse",
    "relative_absolute_error",
    "root_relative_squared_error",
    "total",
    "unclassified",
    "ignored",
)

_IN_PERCENT = ("relative_absolute_error", "root_relative_squared_error")  # as Weka prints them

_TITLES = {
    "mae": "Mean absolute error",
    "rmse": "Root mean squared error",
    "relative_absolute_error": "Relative absolute error (%)",
    "root_relative_squared_error": "Root relative squared error (%)",
    "r2": "R squared",
    "weighted_kappa": "Weighted kappa (classes in order)",
    "total": "Rows tested, by weight",
    "ignored": "Rows without a target",
}


def _title(figure: str) -> str:
    return _TITLES.get(figure, figure.replace("_", " ").capitalize())


def titled_table(title: str, frame: pd.DataFrame) -> str:
    """As HTML, with every name and label escaped."""
    table = frame.to_html(float_format=lambda x: format_number(x, 4), na_rep="?", border=0)
    return f"<h3>{html.escape(title)}</h3>{table}"


def ratio(numerator: float, denominator: float) -> float:
    return float(numerator) / float(denominator) if denominator else math.nan


def json_number(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None
