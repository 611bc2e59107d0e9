"""An evaluator and a search together, as a filter."""

from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.compat.text import format_number, grid
from pukeko.core.data.target import Task
from pukeko.core.errors import DataError, OptionError
from pukeko.core.filter import Filter
from pukeko.core.model.component import role_of
from pukeko.core.model.scheme import short_scheme
from pukeko.core.options import nested
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.selection._base import ColumnEvaluator, Found
from pukeko.selection.best_first import BestFirst
from pukeko.selection.cfs import CfsSubsetEval


def evaluator_option(positional: bool = False) -> Any:
    return nested("-E", "What scores the columns.", "evaluator", CfsSubsetEval, positional)


def search_option(positional: bool = False) -> Any:
    return nested("-S", "What chooses among them.", "search", BestFirst, positional)


class AttributeSelection(Filter):
    """Keep the columns that a search, guided by an evaluator, finds most useful.

    Attributes
    ----------
    scores_ : pandas.Series
        For each column that is kept, its score in a ranking, or the merit of the subset.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> AttributeSelection().fit(iris.X, iris.y).get_support().tolist()
    [False, False, True, True]
    """

    _weka_name = "weka.filters.supervised.attribute.AttributeSelection"
    _weights_unlike_copies = "as in Weka, it also counts rows"
    _supervised = True
    _reads_labels = False

    evaluator: Any = evaluator_option(positional=True)
    search: Any = search_option(positional=True)

    _found: Found = stored()

    def get_support(self, indices: bool = False) -> Any:
        """A mask of the columns that are kept, or their positions in the order of the output."""
        self._require_fitted()
        kept = self._schema.given_places[self._found.columns]
        return kept if indices else np.isin(np.arange(self.n_features_in_), kept)

    @property
    def scores_(self) -> pd.Series:
        return pd.Series(self._found.scores, self.get_feature_names_out(), name="score")

    def describe(self) -> str:
        """The columns that were chosen, as readable text."""
        self._require_fitted()
        parts = (short_scheme(self._part(name)) for name in ("evaluator", "search"))
        rows = [[str(name), format_number(score, 4)] for name, score in self.scores_.items()]
        title = f"Selected {len(rows)} of {len(self._schema)} attributes, by {' and '.join(parts)}"
        return f"{title}\n\n{grid(rows)}".strip()

    def _check_options(self) -> None:
        evaluator, search = self._part("evaluator"), self._part("search")
        if isinstance(evaluator, ColumnEvaluator) != search._ranks_columns:
            what, remedy = ("subsets", "BestFirst or GreedyStepwise")
            if not search._ranks_columns:
                what, remedy = ("single columns", "Ranker")
            raise OptionError(
                f"{type(evaluator).__name__} scores {what}, so it cannot guide "
                f"{type(search).__name__}. Make the search (-S) {remedy}."
            )

    def _task_for(self, y: Any) -> Task:
        role = role_of(getattr(self.evaluator, "estimator", None))
        if role is None:
            return super()._task_for(y)
        return "classification" if role == "classifier" else "regression"

    def _fit(self, table: Table) -> None:
        evaluator, table = self._part("evaluator"), table.labelled()
        if evaluator._needs_classes and not table.target.is_nominal:
            raise DataError(
                f"{type(evaluator).__name__} needs classes, but the target {table.target.name!r} "
                "is numeric. Use CfsSubsetEval or WrapperSubsetEval."
            )
        self._found = Found(np.arange(0), np.empty(0))
        if table.n_columns and len(table):
            self._found = self._part("search")._search(evaluator, table)

    def _transform(self, table: Table) -> Table:
        return table.select(self._found.columns).with_target_at(len(self._found.columns))
