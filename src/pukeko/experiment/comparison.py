"""The result of comparing learners."""

import html
import math
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.compat.text import grid
from pukeko.evaluation.finding import Finding
from pukeko.evaluation.measures import MEASURES
from pukeko.evaluation.result import titled_table
from pukeko.experiment.scoring import Scoring
from pukeko.experiment.significance import corrected_t_test
from pukeko.io.formats import write

_TALLIED = {"win": "wins", "tie": "ties", "loss": "losses"}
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

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each data set and model: `measure`, `mean`, `std`, `p_value` and `verdict`.

        The verdict is "baseline", "win", "tie", "loss", "failed", or "untested" if fewer than two
        folds have a figure for both the model and the baseline. `task` is the data set's, and
        `positive` its positive class.
        """
        rows, failures = [], self._failures()
        for data, (task, measure, positive) in self._scorings.items():
            own = self.scores[self.scores["data"] == data]
            own = own.reindex(columns=["model", measure, "n_train", "n_test"])
            ratio = own["n_test"].sum() / (own["n_train"].sum() or 1)
            by_model = {name: part[measure] for name, part in own.groupby("model", sort=False)}
            for model, values in by_model.items():
                lead = values.to_numpy(float) - by_model[self.baseline].to_numpy(float)
                p_value = corrected_t_test(lead, ratio) if model != self.baseline else np.nan
                verdict = "untested" if np.isnan(p_value) else "tie"
                verdict = "baseline" if model == self.baseline else verdict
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
        runs, folds = self.scores["run"].max(), self.scores["fold"].max()
        return (
            f"Mean ± deviation over {runs} run(s) of {folds}-fold cross-validation.\n"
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
