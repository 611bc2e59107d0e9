"""An evaluator and a search together, as a filter."""

from typing import Any, Self

import numpy as np
import pandas as pd

from pukeko.core.compat.text import format_number, grid
from pukeko.core.data.schema import Schema
from pukeko.core.data.target import Task
from pukeko.core.errors import OptionError
from pukeko.core.filter import Filter
from pukeko.core.model.component import Component, role_of
from pukeko.core.model.lineage import Lineage
from pukeko.core.model.scheme import short_scheme
from pukeko.core.options import nested
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.selection._base import Found, Search, SubsetEvaluator, TransformingEvaluator
from pukeko.selection._cache import WatchedMerits
from pukeko.selection.best_first import BestFirst
from pukeko.selection.cfs import CfsSubsetEval
from pukeko.selection.ranker import Ranker


def evaluator_option(positional: bool = False) -> Any:
    return nested("-E", "What scores the columns.", "evaluator", CfsSubsetEval, positional)


def search_option(positional: bool = False) -> Any:
    help = "What chooses among them; Ranker for an evaluator of single columns."
    return nested("-S", help, "search", BestFirst, positional)


def _default_search(evaluator: Any) -> Search:
    return BestFirst() if evaluator is None or isinstance(evaluator, SubsetEvaluator) else Ranker()


class Selecting(Component):
    """What has both options. Its default search is one that its evaluator can guide."""

    def set_params(self, **params: Any) -> Self:
        """Set options. A nested default is created first, so `search__patience` always works."""
        given = vars(self) | params
        if given["search"] is None and any(key.startswith("search__") for key in params):
            params["search"] = _default_search(given["evaluator"])
        return super().set_params(**params)

    def _part(self, name: str) -> Any:
        if name == "search" and vars(self)["search"] is None:
            return _default_search(super()._part("evaluator"))
        return super()._part(name)


class AttributeSelection(Selecting, Filter):
    """Keep the columns that a search, guided by an evaluator, finds most useful.

    Attributes
    ----------
    scores_ : pandas.Series
        For each column that is kept, its score in a ranking, or the merit of the subset.
    merit_ : float
        That of the subset which the search found; NaN for a ranking.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> AttributeSelection().fit(iris.X, iris.y).get_support().tolist()
    [False, False, True, True]
    """

    _weka_name = "weka.filters.supervised.attribute.AttributeSelection"
    _weights_unlike_copies = "as in Weka, it also counts rows"
    _reads_labels = False

    evaluator: Any = evaluator_option(positional=True)
    search: Any = search_option(positional=True)

    _found: Found = stored()
    _transformer: Filter = stored(optional=True)
    _merit: float = stored(optional=True)
    _n_evaluated: int = stored(optional=True)

    def get_support(self, indices: bool = False) -> Any:
        """A mask of the columns that are kept, or their positions in the order of the output."""
        self._require_fitted()
        if hasattr(self, "_transformer"):
            raise OptionError(
                f"{type(self.evaluator).__name__} makes new columns, so none of those given is "
                "kept. Use get_feature_names_out()."
            )
        kept = self._schema.given_places[self._found.columns]
        return kept if indices else np.isin(np.arange(self.n_features_in_), kept)

    @property
    def scores_(self) -> pd.Series:
        return pd.Series(self._found.scores, self.get_feature_names_out(), name="score")

    @property
    def merit_(self) -> float:
        self._require_fitted()
        if self._part("search")._gives_ranking or not len(self._found.scores):
            return getattr(self, "_merit", np.nan)
        return float(self._found.scores[0])

    def describe(self) -> str:
        """The columns that were chosen, as readable text."""
        self._require_fitted()
        parts = (short_scheme(self._part(name)) for name in ("evaluator", "search"))
        names = self._schema_out.names
        title = (
            f"Selected {len(names)} of {len(self._candidates)} attributes, by {' and '.join(parts)}"
        )
        if self._part("search")._gives_ranking:
            rows = [[name, format_number(x, 4)] for name, x in zip(names, self._found.scores)]
            return f"{title}\n\n{grid([['Attribute', 'Score'], *rows])}" if rows else title
        if not np.isnan(self.merit_):
            title += f"\nMerit of the subset: {format_number(self.merit_, 4)}"
        return "\n".join([title, "", *names]).strip()

    @property
    def _supervised(self) -> bool:  # type: ignore[override]
        return not isinstance(self.evaluator, TransformingEvaluator)

    @property
    def _candidates(self) -> Schema:
        """The columns that it chose among."""
        return self._transformer._schema_out if hasattr(self, "_transformer") else self._schema

    def _check_options(self) -> None:
        evaluator, search = self._part("evaluator"), self._part("search")
        if isinstance(evaluator, SubsetEvaluator) == search._ranks_columns:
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
        evaluator, search = self._part("evaluator"), self._part("search")
        if isinstance(evaluator, TransformingEvaluator):
            self._transformer = evaluator._filter()
            made = self._transformer._train(table)
            self._found = search._rank(evaluator._scores_of(self._transformer), made)
            return
        table = evaluator._rows_of(table)
        if not (table.n_columns and len(table)):
            self._found = Found(np.arange(0), np.empty(0))
        elif isinstance(evaluator, SubsetEvaluator):
            merits = WatchedMerits(evaluator._merits(table))
            self._found = search._search(merits, table)
            self._merit, self._n_evaluated = merits.of_result, merits.cache.n_evaluated
        else:
            self._found = search._search(evaluator, table)

    def _transform(self, table: Table) -> Table:
        if hasattr(self, "_transformer"):
            table = self._transformer._transform(table)
        return table.select(self._found.columns).with_target_at(len(self._found.columns))

    def _lineage(self) -> Lineage:
        if hasattr(self, "_transformer"):
            return self._transformer._lineage()[self._found.columns]
        return super()._lineage()

    def _is_sound(self) -> bool:
        if hasattr(self, "_transformer") and not self._transformer._schema.agrees(self._schema):
            return False
        chosen, n_labels = self._found.columns, self._candidates.n_labels
        in_range = bool(((chosen >= 0) & (chosen < len(n_labels))).all())
        return in_range and np.array_equal(n_labels[chosen], self._schema_out.n_labels)
