"""MultiScheme: the best of several learners."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.text import format_number, grid
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.model.scheme import short_scheme
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.held_out import predict_blind
from pukeko.evaluation.inner import folds, in_prepared_order, inner_folds
from pukeko.meta._ensemble.combiner import Combiner, classifiers, regressors
from pukeko.meta._ensemble.judging import ClassMeasures, Judging


class MultiScheme(Combiner, Judging):
    _weka_name = "weka.classifiers.meta.MultiScheme"
    _weights_unlike_copies = "rows are put in folds"
    _takes_weights = False
    _passes_weights_on = True

    cv: Any = folds(None, "Inner folds; None compares the errors on the training rows.")

    errors_: Floats = stored("any")
    best_index_: int = stored()
    _members: list[Learner] = stored("1")

    def _fit(self, table: Table) -> None:
        bases = self._bases()
        if self.cv is None:
            table = table.take(JavaRandom(self.random_state).permutation(len(table)))
            models = self._train_each([base._fresh() for base in bases], table)
            whole = [Fold(np.arange(len(table)), np.arange(len(table)))]
            outputs = (predict_blind(model, table) for model in models)
            self.errors_ = np.array([self._figure(table, whole, [own]) for own in outputs])
            self.best_index_ = self._best(self.errors_)
            self._members = [models[self.best_index_]]
        else:
            parts = inner_folds(self.cv, table, self.random_state, same_shuffle=True)
            self.errors_ = self._held_out_figures(bases, table, parts)
            self.best_index_ = self._best(self.errors_)
            rows = in_prepared_order(self.cv, table, parts)
            self._train_model(bases[self.best_index_]._fresh(), rows)

    def _search(self) -> str:
        names = [short_scheme(base) for base in self._bases()]
        rows = [[name, format_number(error, 4)] for name, error in zip(names, self.errors_)]
        heading = f"training {self._measure}" if self.cv is None else self._measure
        errors = grid([["Scheme", heading.capitalize()], *rows])
        return f"MultiScheme selects {names[self.best_index_]}\n\n{errors}"


class MultiSchemeClassifier(ClassMeasures, MultiScheme, Classifier):
    """Keep the one learner with the least error, on inner folds or on the training rows.

    Attributes
    ----------
    estimator_ : estimator
        The winner, fitted to all rows.
    errors_ : ndarray of shape (n_learners,)
        Each learner's figure by the `measure`.
    best_index_ : int

    Examples
    --------
    >>> import pukeko
    >>> wine, members = pukeko.sample("wine"), [pukeko.simple.OneR(), pukeko.simple.NaiveBayes()]
    >>> MultiSchemeClassifier(members, cv=5).fit(wine.X, wine.y).estimator_
    NaiveBayes()
    """

    _example_flags = "-X 3 -B ZeroR -B J48"

    estimators: Any = classifiers()


class MultiSchemeRegressor(MultiScheme, Regressor):
    """Like MultiSchemeClassifier, by the root mean squared error.

    Examples
    --------
    >>> from pukeko.simple import IBkRegressor, ZeroRRegressor
    >>> MultiSchemeRegressor([ZeroRRegressor(), IBkRegressor()]).fit([[1], [2]], [0.0, 8.0]).errors_
    array([4., 0.])
    """

    _example_flags = "-X 3 -B ZeroR -B LinearRegression"

    estimators: Any = regressors()
