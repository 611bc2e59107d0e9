"""The result of comparing learners."""

import html
import math
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.compat.text import grid
from pukeko.core.errors import OptionError, suggestion
from pukeko.evaluation.finding import Finding
from pukeko.evaluation.measures import MEASURES
from pukeko.evaluation.result import titled_table
from pukeko.experiment.scoring import Scoring
from pukeko.experiment.significance import corrected_t_test
from pukeko.io.formats import write
from pukeko.io.markup import MARKUPS

_TALLIED = {"win": "wins", "tie": "ties", "loss": "losses"}
_TABLES = ("means", "ranking", "pairs")
_SIGNS = {"win": "+", "loss": "-"}


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """What `compare` found. Print it for a table.

    Attributes
    ----------
    scores : pandas.DataFrame
        A row for each data set, model, run and fold, with every measure, or with an `error`.
        Precision, recall, F and the area under their curve are those of the class `positive`.
    baseline : str
        The name of the model that the others are tested against.
    findings : dict
        For each data set, the tuple of what `inspect` finds in it.
    """

    scores: pd.DataFrame
    _scorings: dict[str, Scoring]
    baseline: str
    _alpha: float
    _ties: dict[str, str]
    """For each data set, how its folds respect groups and times."""
    findings: dict[str, tuple[Finding, ...]]
    _method: str

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each data set and model: `measure`, `mean`, `std`, `p_value` and `verdict`.

        The verdict is "baseline", "win", "tie", "loss", "failed", or "untested" if fewer than two
        folds have a figure for both the model and the baseline. `task` is the data set's, and
        `positive` its positive class.
        """
        return self._against(self.baseline)

    def _against(self, baseline: str) -> pd.DataFrame:
        rows, failures = [], self._failures()
        for data, (task, measure, positive) in self._scorings.items():
            own = self.scores[self.scores["data"] == data]
            own = own.reindex(columns=["model", measure, "n_train", "n_test"])
            ratio = own["n_test"].sum() / (own["n_train"].sum() or 1)
            by_model = {name: part[measure] for name, part in own.groupby("model", sort=False)}
            for model, values in by_model.items():
                lead = values.to_numpy(float) - by_model[baseline].to_numpy(float)
                p_value = corrected_t_test(lead, ratio) if model != baseline else np.nan
                verdict = "untested" if np.isnan(p_value) else "tie"
                verdict = "baseline" if model == baseline else verdict
                if p_value <= self._alpha:
                    is_better = (np.nanmean(lead) < 0) == MEASURES[measure].lower_is_better
                    verdict = "win" if is_better else "loss"
                found = values.mean(), values.std(), p_value, verdict
                if (data, model) in failures:  # the folds that are left would be no fair sample
                    found = np.nan, np.nan, np.nan, "failed"
                rows.append((data, model, measure, *found, task, positive))
        columns = ["data", "model", "measure", "mean", "std", "p_value", "verdict"]
        return pd.DataFrame(rows, columns=[*columns, "task", "positive"])

    @property
    def tally(self) -> pd.DataFrame:
        """For each model but the baseline, on how many data sets it `wins`, `ties` and `losses`."""
        others = self.summary[self.summary["model"] != self.baseline]
        counts = pd.DataFrame(
            {plural: others["verdict"] == one for one, plural in _TALLIED.items()}
        )
        return counts.groupby(others["model"], sort=False).sum()

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """On how many data sets each row's model wins against each column's, by the same test."""
        wins = {}
        for other in self.summary["model"].unique():
            tests = self._against(other)
            has_failed = tests["data"].isin([d for d, model in self._failures() if model == other])
            is_win = (tests["verdict"] == "win") & ~has_failed
            wins[other] = is_win.groupby(tests["model"], sort=False).sum()
        return pd.DataFrame(wins)

    @property
    def ranking(self) -> pd.DataFrame:
        """Each model's `wins` and `losses` against all others, and their difference, the `lead`.

        The greatest lead comes first.
        """
        wins, losses = self.pairs.sum(axis="columns"), self.pairs.sum(axis="index")
        ranking = pd.DataFrame({"lead": wins - losses, "wins": wins, "losses": losses})
        return ranking.rename_axis("model").sort_values("lead", ascending=False, kind="stable")

    def table(self, show: str = "means", format: str = "text") -> str:
        """One table, to print or to paste.

        Parameters
        ----------
        show : {"means", "ranking", "pairs"}
        format : {"text", "csv", "markdown", "latex"}
            In CSV, the means are `summary`, with every digit.
        """
        for word, known in (show, _TABLES), (format, MARKUPS):
            if word not in known:
                raise OptionError(f"There is no {word!r} here. {suggestion(str(word), known)}")
        if show != "means":
            return MARKUPS[format](getattr(self, show))
        if format == "text":
            return str(self)
        return MARKUPS[format](self.summary.set_index("data") if format == "csv" else self._table())

    def joined(self, other: "Comparison") -> "Comparison":
        """With the data sets of another comparison of the same models, by the same method."""
        mine, theirs = (
            (list(own.scores["model"].unique()), own.baseline, own._alpha, own._method)
            for own in (self, other)
        )
        if mine != theirs or self._scorings.keys() & other._scorings.keys():
            raise OptionError(
                "Comparisons are joined if they have the same models, baseline, level and method, "
                "and data sets of different names. Run them so."
            )
        return replace(
            self,
            scores=pd.concat([self.scores, other.scores], ignore_index=True),
            _scorings=self._scorings | other._scorings,
            _ties=self._ties | other._ties,
            findings=self.findings | other.findings,
        )

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write `scores`, with `pukeko.write`."""
        write(self.scores, path)

    def __str__(self) -> str:
        models = list(self.summary["model"].unique())
        numbered = [f"({number})" for number in range(1, len(models) + 1)]
        cells = [[name, *row] for name, *row in self._table().itertuples()]
        key = "\n".join(f"{number} {model}" for number, model in zip(numbered, models))
        return f"{self._heading()}\n\n{grid([['', *numbered], *cells])}\n\n{key}"

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self._heading())}</pre>{titled_table('Means', self._table())}"

    def _heading(self) -> str:
        return (
            f"Mean ± deviation over {self.scores['run'].max()} run(s) of {self._method}.\n"
            f"+ and - mark what is better and worse than {self.baseline}, by the corrected "
            f"resampled t-test at {self._alpha:g}."
        )

    def _table(self) -> pd.DataFrame:
        rows = {
            self._title(data): {row.model: _cell(row) for row in own.itertuples()}
            for data, own in self.summary.groupby("data", sort=False)
        }
        counts = {model: "/".join(map(str, row)) + "  " for model, *row in self.tally.itertuples()}
        rows["wins/ties/losses"] = {self.baseline: ""} | counts
        return pd.DataFrame.from_dict(rows, orient="index")

    def _title(self, data: str) -> str:
        scoring = self._scorings[data]
        return f"{data} ({scoring.task}, {scoring.title}{self._ties[data]})"

    def _failures(self) -> dict[tuple[str, str], str]:
        failed = self.scores.reindex(columns=["data", "model", "error"]).dropna()
        return failed.groupby(["data", "model"], sort=False)["error"].first().to_dict()


def _cell(row: Any) -> str:
    if row.verdict == "failed" or math.isnan(row.mean):
        return "failed  " if row.verdict == "failed" else "?  "
    spec = ".4f" if row.mean == 0 or 1e-3 <= abs(row.mean) < 1e6 else ".3e"
    return f"{row.mean:{spec}} ± {row.std:{spec}} {_SIGNS.get(row.verdict, ' ')}"
