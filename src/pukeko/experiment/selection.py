"""What `select` found, as data and as text."""

import html
import math
from dataclasses import dataclass
from typing import Any

import pandas as pd

from pukeko.core.compat.text import grid
from pukeko.core.errors import listing
from pukeko.core.model.scheme import short_scheme
from pukeko.evaluation.result import json_number, titled_table
from pukeko.selection._base import Search
from pukeko.selection.selector import AttributeSelection

_TITLES = {
    "selected": "Selected",
    "score": "Score",
    "mean_score": "Mean in folds",
    "score_sd": "SD",
    "mean_rank": "Mean rank",
    "rank_sd": "SD",
    "folds_selected": "Folds that select it",
}


@dataclass(frozen=True, eq=False, repr=False)
class Selection:
    """What `select` found. Print it for a table.

    Attributes
    ----------
    figures : pandas.DataFrame
        For each column, the best first: whether it is `selected`, and its `score`, which for an
        evaluator of subsets is its merit alone. Folds add `folds_selected` for subsets, and
        `mean_score`, `score_sd`, `mean_rank` and `rank_sd` for a ranking.
    selected : list of str
        The columns that were chosen on all rows, in the order that AttributeSelection gives them.
    merit : float
        That of the subset which the search found; NaN for a ranking.
    """

    figures: pd.DataFrame
    selected: list[str]
    merit: float
    _fitted: AttributeSelection
    """To all rows, and without the limits of a ranking."""
    _search: Search
    _method: str

    def to_dict(self) -> dict[str, Any]:
        """The setting and all figures, ready for JSON. An undefined figure is None."""
        columns = [
            {name: json_number(x) if isinstance(x, float) else x for name, x in row.items()}
            for row in self.figures.reset_index().to_dict("records")
        ]
        return {
            "target": self._fitted._target.name,
            "evaluator": short_scheme(self._fitted._part("evaluator")),
            "search": short_scheme(self._search),
            "method": self._method or None,
            "selected": self.selected,
            "merit": json_number(self.merit),
            "columns": columns,
            "free_text": self._free_text(),
        }

    def __str__(self) -> str:
        titles = _TITLES if self._search._gives_ranking else _TITLES | {"score": "Merit alone"}
        rows = [
            [str(name), "yes" if selected else "", *map(_number, figures)]
            for name, selected, *figures in self.figures.itertuples()
        ]
        table = grid([["Column", *(titles[name] for name in self.figures)], *rows])
        return f"{self._heading()}\n\n{table}"

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self._heading())}</pre>{titled_table('Columns', self.figures)}"

    def _heading(self) -> str:
        outcome = f"{len(self.selected)} of {len(self.figures)}"
        if not math.isnan(self.merit):
            outcome += f", by a search whose best subset has merit {_number(self.merit)}"
        lines = {
            "Target": self._fitted._target.name,
            "Evaluator": short_scheme(self._fitted._part("evaluator")),
            "Search": short_scheme(self._search),
            "Folds": self._method,
            "Not read": f"{listing(self._free_text())} (free text)" if self._free_text() else "",
            "Selected": outcome,
        }
        return "\n".join(f"{f'{name}:':<11}{text}" for name, text in lines.items() if text)

    def _free_text(self) -> list[str]:
        """Such columns are dropped, unless a range needs them to stay in their places."""
        schema = self._fitted._schema
        kept = [column.name for column in schema.columns if column.is_free_text]
        return kept or [name for _, name in schema.ignored]


def _number(value: float) -> str:
    """With all four decimals, so that a column's points line up."""
    if isinstance(value, int):
        return str(value)
    return f"{value:.4f}" if math.isfinite(value) else "?"
