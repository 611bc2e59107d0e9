"""A filter and a learner as one, so that the filter learns from training rows alone."""

from collections.abc import Generator, Iterator
from typing import Any, Self

from pukeko.core.arrays import Floats
from pukeko.core.compat.sampling import data_dependent_random
from pukeko.core.data.schema import Schema
from pukeko.core.filter import Filter, require_same_target
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.model.caveats import DECIDE_LATER, caveat
from pukeko.core.model.foreign import as_filter, unwrapped
from pukeko.core.model.moments import Moment
from pukeko.core.model.scheme import short_scheme
from pukeko.core.options import base_learner, nested, seed
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.discretize import Discretize, SupervisedDiscretize
from pukeko.meta._ensemble.base import Ensemble, rows_for
from pukeko.meta._ensemble.wrapper import Wrapper
from pukeko.trees.j48 import J48
from pukeko.trees.rep_tree import REPTreeRegressor


class Filtered(Wrapper):
    _weka_name = "weka.classifiers.meta.FilteredClassifier"
    _reseedable = _keeps_unlabelled = True
    _ignored_flags = {**Ensemble._ignored_flags, "-doNotCheckForModifiedClassAttribute": False}

    random_state: int = seed()

    _filter: Filter = stored()

    @property
    def filter_(self) -> Any:
        self._require_fitted()
        return unwrapped(self._filter)

    def _check_target(self, table: Table) -> None:
        self._base()._check_target(table)

    @property
    def _grows_by_rounds(self) -> bool:  # type: ignore[override]
        return self._base()._grows_by_rounds

    def _fit(self, table: Table) -> None:
        self._train_model(*self._fit_filter(table))

    def _fit_filter(self, table: Table) -> tuple[Learner, Table]:
        """The learner that is then to be trained, and its rows."""
        base, step = self._base(), as_filter(self._part("filter"))
        random = data_dependent_random(table, self.random_state)
        table = rows_for(step, table, random)
        self._filter = step._copy(random)
        filtered = self._filter._train(table)
        require_same_target(step, table, filtered)
        table = rows_for(base, base._readable(filtered), random)
        return base._copy(random), table

    def _stages(self, train: Table, test: Table) -> Generator[Floats, None, None]:
        base, train = self._fit_filter(train)
        test = self._filter._transform(test)
        test = test.without_free_text() if train.n_columns < test.n_columns else test
        yield from base._stages(train.labelled(), test)

    def _moments_of(self, train: Table, watched: Table) -> Iterator[Moment]:
        base, rows = self._fit_filter(train)
        for moment in base._moments_of(rows, self._filter._transform(watched)):
            has_same_rows = rows.y is train.y
            yield moment if has_same_rows else moment._replace(weights=None, row=None)

    def _limited_to(self, n_rounds: int) -> Self:
        return self._fresh(estimator=self._base()._limited_to(n_rounds))

    def _predict(self, table: Table) -> Floats:
        table = self._filter._transform(table)
        return super()._predict(table.without_free_text() if self._drops_text else table)

    @property
    def _drops_text(self) -> bool:
        """Whether the filter leaves free text, which the learner ignores."""
        return len(self._members[0]._schema) < len(self._filter._schema_out)

    def _probability_caveat(self, n_classes: int) -> str:
        if as_filter(self._part("filter"))._shifts_classes():
            outputs = "skewed by a filter that changes the shares of the classes"
            return caveat(self._name, outputs, f"leave that filter out, and {DECIDE_LATER}")
        return super()._probability_caveat(n_classes)

    def _describe(self) -> str:
        base, step = short_scheme(self._members[0]), short_scheme(self._filter)
        name = self._weka_name.rpartition(".")[2]
        return self._with_model(f"{name} using {base} on data filtered through {step}")

    def _impurity_falls(self) -> Floats:
        falls = super()._impurity_falls()
        if self._drops_text:
            falls = self._member_columns().as_given(falls)
        return falls @ self._filter._lineage()

    def _member_columns(self) -> Schema:
        columns = self._filter._schema_out
        return columns.without_free_text() if self._drops_text else columns

    def _is_sound(self) -> bool:
        return super()._is_sound() and self._filter._schema.agrees(self._schema)


class FilteredClassifier(Filtered, Classifier):
    """Pass the rows through a filter before the learner, fitting both to the training rows alone.

    Unlike a scikit-learn pipeline, it lets a filter draw or reweight those rows.

    Attributes
    ----------
    filter_, estimator_ : estimator

    Examples
    --------
    >>> from pukeko.filters import StringToWordVector
    >>> from pukeko.functions import SMO
    >>> X, y = [["cheap pills"], ["cheap loans"], ["lunch today"], ["lunch soon"]], [1, 1, 0, 0]
    >>> model = FilteredClassifier(SMO(), filter=StringToWordVector()).fit(X, y)
    >>> model.predict([["cheap watches"], ["late lunch"]]).tolist()
    [1, 0]
    """

    estimator: Any = base_learner("classifier", J48)
    filter: Any = nested("-F", "A filter, or any transformer.", "filter", SupervisedDiscretize)


class FilteredRegressor(Filtered, Regressor):
    """Like FilteredClassifier, for numbers.

    Examples
    --------
    >>> from pukeko.filters import PolynomialExpansion
    >>> from pukeko.functions import LinearRegression
    >>> parabola = FilteredRegressor(LinearRegression(), filter=PolynomialExpansion())
    >>> parabola.fit([[1], [2], [3], [4]], [1.0, 4.0, 9.0, 16.0]).predict([[10]]).round(3)
    array([100.])
    """

    _weights_unlike_copies = "they are so in its default member"

    estimator: Any = base_learner("regressor", REPTreeRegressor, wekas_default=False)
    filter: Any = nested("-F", "A filter.", "filter", Discretize, wekas_default=False)
