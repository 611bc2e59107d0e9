"""What function learners share: filters in front, and often a linear model behind them."""

import numpy as np

from pukeko.core.arrays import Floats, Ints, Labels
from pukeko.core.data.overflow import LARGEST_SUMMED, finite_answers, require_cells_within
from pukeko.core.data.schema import Schema
from pukeko.core.distributions import softmax
from pukeko.core.filter import Chain, Filter
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.stored import Sizes, stored
from pukeko.core.table import Table
from pukeko.functions._linear_text import linear_formula


class FunctionLearner(Learner):
    """A learner of numbers. Its filters turn the user's columns into *terms*."""

    _filters: Chain = stored()
    _term_names: Labels = stored("terms", key="terms_")

    @property
    def terms_(self) -> Labels:
        """The names of the terms. A column that has none, such as a constant one, has its own."""
        self._require_fitted()
        places, unused = self._columns_without_terms()
        return np.insert(
            self._term_names, places, np.array(self._schema.given_names, object)[unused]
        )

    def _listed(self, values: Floats, fill: float = 0.0) -> Floats:
        """Values for the terms in use, along the last axis, spread out to match `terms_`.

        scikit-learn's selectors take `coef_` to have a value for each column. With at least one for
        each, it either lines up with the columns or is too long to be used.
        """
        return np.insert(values, self._columns_without_terms()[0], fill, axis=-1)

    def _columns_without_terms(self) -> tuple[Ints, Ints]:
        """Before which term each of them belongs, and its place among the given columns."""
        schema = self._schema
        sources = schema.given_places[self._filters.lineage(schema).indices]
        unused = np.setdiff1d(np.arange(len(schema.given_names)), sources)
        return sources.searchsorted(unused), unused

    def _largest_cell(self) -> float:
        """The largest size of a predictor that it can compute with."""
        return LARGEST_SUMMED

    def _prepare(self, table: Table, *filters: Filter) -> Table:
        require_cells_within(self._largest_cell(), table)
        self._filters = Chain(*filters)
        table = self._filters.train(table)
        self._term_names = np.array(table.schema.names, dtype=object)
        return table

    def _terms(self, table: Table) -> Table:
        require_cells_within(self._largest_cell(), table)
        return self._filters.transform(table)

    def _terms_schema(self) -> Schema:
        return self._filters.schema_after(self._schema)

    def _known_sizes(self) -> Sizes:
        return super()._known_sizes() | {"terms": len(self._terms_schema())}

    def _is_sound(self) -> bool:
        return super()._is_sound() and self._filters.reads(self._schema)


class LinearModel(FunctionLearner, Regressor):
    """A subclass's `_fit` ends by calling `_keep`."""

    _coef: Floats = stored("terms", key="coef_")
    intercept_: float = stored()

    @property
    def coef_(self) -> Floats:
        self._require_fitted()
        return self._listed(self._coef)

    def _keep(self, coef: Floats, intercept: float) -> None:
        self._coef, self.intercept_ = coef, float(intercept)

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        return self._terms(table).matrix @ self._coef + self.intercept_

    def _describe(self) -> str:
        formula = linear_formula(self._term_names.tolist(), self._coef, self.intercept_)
        return f"{self._name} model\n\n{self._target.name} =\n\n{formula}"


class SoftmaxModel(FunctionLearner, Classifier):
    """A linear score for each declared class, in `_slopes` and `_intercepts`."""

    _slopes: Floats = stored("classes, terms")
    _intercepts: Floats = stored("classes")

    def _keep(self, slopes: Floats, intercepts: Floats) -> None:
        self._slopes, self._intercepts = slopes, intercepts

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        return softmax((self._slopes @ self._terms(table).matrix.T).T + self._intercepts)

    @property
    def coef_(self) -> Floats:
        self._require_fitted()
        return self._listed(self._by_public_class(self._slopes))

    @property
    def intercept_(self) -> Floats:
        self._require_fitted()
        return self._by_public_class(self._intercepts)

    @property
    def odds_ratios_(self) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(self.coef_)
