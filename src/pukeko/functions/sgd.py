"""SGD: linear models by stochastic gradient descent."""

from typing import Any

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.overflow import finite_answers
from pukeko.core.data.statistics import with_zeros_for_missing
from pukeko.core.filter import Filter
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.options import real, switch
from pukeko.core.runtime.lanes import padded
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import (
    NominalToBinary,
    SparseIndicators,
    SupervisedNominalToBinary,
    has_bulky_indicators,
)
from pukeko.filters.columns.normalize import Normalize, SparseNormalize
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._descending import Descending, loss_for_numbers
from pukeko.functions._solvers.descent import descend, descend_sparse
from pukeko.functions._svm.points import Compressed
from pukeko.functions.linear import FunctionLearner

_MOST_DENSITY = 0.3  # below it, passing over the zeros is quicker than vector instructions


class SGD(FunctionLearner, Descending):
    _weka_name = "weka.classifiers.functions.SGD"
    _takes_weights = False

    epsilon: float = real(
        "-C", "Where the Huber and ε-insensitive losses bend.", default=0.001, at_least=0
    )
    normalize: bool = switch("-N", "Scale the columns to [0, 1].", default=True)
    fill_missing: bool = switch("-M", "Replace missing values by means, not by 0.", default=True)

    _slopes: Floats = stored("terms")

    def _fit(self, table: Table) -> None:
        rows = self._start(table)
        self._learn(rows.take(JavaRandom(self.random_state).permutation(len(rows))), self.n_epochs)

    def _begin(self, table: Table) -> None:
        self._start(table)

    def _update(self, table: Table) -> None:
        self._learn(self._terms(table), 1)

    def _start(self, table: Table) -> Table:
        """Fit the filters, and give the rows as terms. From no rows, nothing can be learned."""
        filters: list[Filter] = [SupervisedNominalToBinary() if len(table) else NominalToBinary()]
        is_bulky = table.target.is_nominal and has_bulky_indicators(table)
        if is_bulky:
            filters = [SparseIndicators()]
        if self.fill_missing and len(table):
            filters.insert(0, ReplaceMissingValues())
        if self.normalize and len(table):
            filters.append(SparseNormalize() if is_bulky else Normalize())
        terms = self._prepare(table, *filters)
        self._slopes = np.zeros(terms.n_columns)
        self._start_descent(len(table))
        return terms

    def _learn(self, terms: Table, n_epochs: int) -> None:
        y = 2 * terms.y - 1 if terms.target.is_nominal else terms.y
        rows = with_zeros_for_missing(terms)
        is_sparse = terms.is_sparse or np.count_nonzero(rows) < _MOST_DENSITY * rows.size
        sweep: Any = descend_sparse if is_sparse else descend
        cells = Compressed.of(sparse.csr_array(rows)) if is_sparse else padded(rows)
        line = padded(self._slopes[np.newaxis])
        shrinkage, rate = self._shrinkage(len(terms)), float(self.learning_rate)
        settings = self._loss_code, rate, float(self.epsilon)
        for n in self._spells(n_epochs, rows.size + 10 * len(terms)):
            self._offset = sweep(cells, y, shrinkage, *settings, n, line, self._offset)
            self._slopes = line[0, : len(self._slopes)].copy()
            self._require_finite(self._slopes)
        self._n_seen += len(terms)

    def _scores(self, table: Table) -> Floats:
        return with_zeros_for_missing(self._terms(table)) @ self._slopes + self._offset

    def _line(self) -> tuple[Floats, float]:
        """The slopes and the offset, for the terms in their own units."""
        self._require_fitted()
        if not isinstance(scaler := self._filters.filters[-1], Normalize):
            return self._slopes, self._offset
        slopes = self._slopes / scaler.spread_
        return slopes, self._offset - float(slopes @ scaler.centre_)

    def _describe(self) -> str:
        prefix = "(normalized) " if isinstance(self._filters.filters[-1], Normalize) else ""
        return self._formula([prefix + name for name in self._term_names], self._slopes)

    def _is_sound(self) -> bool:
        return super()._is_sound() and bool(self._filters.filters)


class SGDClassifier(SGD, Classifier):
    """A linear model of two classes that takes a small step down the loss of one row at a time.

    With the hinge loss it is a support vector machine, and with the log loss logistic regression.
    It can learn from a stream, whose first batch settles the scales.

    Attributes
    ----------
    coef_ : ndarray of shape (1, n_terms)
    intercept_ : ndarray of shape (1,)
    terms_ : ndarray of shape (n_terms,)

    References
    ----------
    .. [1] L. Bottou, "Large-scale machine learning with stochastic gradient descent", COMPSTAT,
       177-186, 2010.

    Examples
    --------
    >>> SGDClassifier().fit([[1], [2], [8], [9]], list("aabb")).predict([[3], [7]]).tolist()
    ['a', 'b']
    """

    _two_classes_only = True

    @property
    def coef_(self) -> Floats:
        slopes, _ = self._line()
        return self._listed(self._by_public_class(np.array([np.zeros_like(slopes), slopes])))

    @property
    def intercept_(self) -> Floats:
        _, offset = self._line()
        return self._by_public_class(np.array([0, offset]))

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        return self._shares(self._scores(table))


class SGDRegressor(SGD, Regressor):
    """Like SGDClassifier, for numbers. The target is not scaled.

    Attributes
    ----------
    coef_, terms_ : ndarray of shape (n_terms,)
    intercept_ : float

    Examples
    --------
    >>> X, y = [[x] for x in range(20)], [2.0 * x + 1 for x in range(20)]
    >>> SGDRegressor().fit(X, y).coef_.round(1).tolist()
    [2.0]
    """

    loss: str = loss_for_numbers()

    @property
    def coef_(self) -> Floats:
        return self._listed(self._line()[0])

    @property
    def intercept_(self) -> float:
        return float(self._line()[1])

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        return self._scores(table)
