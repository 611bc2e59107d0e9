"""Judging a subset of the columns by cross-validating a learner on it."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.errors import OptionError, listing
from pukeko.core.model.foreign import as_learner
from pukeko.core.options import base_learner, choice, real, seed, text
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import Table
from pukeko.evaluation.held_out import fitting_cells, predict_folds
from pukeko.evaluation.inner import folds, inner_folds
from pukeko.evaluation.methods import pooled
from pukeko.evaluation.splitters import is_splitter
from pukeko.selection._base import Merits, SubsetEvaluator, flipped
from pukeko.simple.zero_r import ZeroRClassifier, ZeroRRegressor

_MOST_RUNS = 5
_BY_CLASS = {"f_measure": "f-meas", "roc_area": "auc", "prc_area": "auprc"}
_MEASURES = {
    **{"error_rate": "default", "accuracy": "acc", "rmse": "rmse", "mae": "mae"},
    **{"correlation": "corr-coeff", **_BY_CLASS},
}


class WrapperSubsetEval(SubsetEvaluator):
    """A subset's merit is the cross-validated score of a learner that sees only those columns.

    References
    ----------
    .. [1] R. Kohavi and G. John, "Wrappers for feature subset selection", Artificial Intelligence
       97, 273-324, 1997.

    Examples
    --------
    >>> import pukeko
    >>> from pukeko.selection import AttributeSelection
    >>> iris, judge = pukeko.sample("iris"), WrapperSubsetEval(pukeko.trees.J48())
    >>> AttributeSelection(judge).fit(iris.X, iris.y).get_feature_names_out().tolist()
    ['petal width (cm)']
    """

    _weka_name = "weka.attributeSelection.WrapperSubsetEval"
    _takes_weights = False  # in Weka, even if its learner does

    estimator: Any = base_learner("learner", ZeroRClassifier, "The learner.", flag="-B")
    cv: Any = folds(5, "Folds.", "-F")
    threshold: float = real(
        "-T", "Repeat while the runs vary by more than this share; once if negative.", default=0.01
    )
    measure: str = choice("-E", "The score.", default="error_rate", words=_MEASURES)
    positive: str = text(
        "-IRClass", "Score this label, or class number from 1, and not the average.", default=""
    )
    random_state: int = seed("-R")

    def _merits(self, table: Table) -> Merits:
        nominal = table.target.is_nominal
        default = ZeroRClassifier() if nominal else ZeroRRegressor()
        learner = default if self.estimator is None else as_learner(self.estimator)
        if (learner._task == "classification") != nominal:
            raise OptionError(
                f"WrapperSubsetEval's {learner._name} is a {learner._role}, which does not suit "
                f"the target {table.target.name!r}. Choose another learner."
            )
        if self.measure in (("correlation",) if nominal else ("accuracy", *_BY_CLASS)):
            raise OptionError(
                f"The measure {self.measure!r} does not suit this target. Use 'rmse'."
            )
        return _WrapperMerits(self, learner, table)

    def _figure(self, result: Any) -> float:
        if self.measure not in _BY_CLASS:
            return getattr(result, self.measure)
        if not self.positive:
            return result.weighted_average[self.measure]
        labels = list(result._target.texts)
        names = labels + [str(number) for number in range(1, len(labels) + 1)]
        if self.positive not in names:
            raise OptionError(
                f"There is no class {self.positive!r}. Choose from {listing(labels)}."
            )
        return result.by_class[self.measure].iloc[names.index(self.positive) % len(labels)]


class _WrapperMerits(Merits):
    def __init__(self, options: WrapperSubsetEval, learner: Any, table: Table) -> None:
        self._options, self._learner, self._table = options, learner, table
        self._known: dict[bytes, float] = {}
        random, cv = JavaRandom(options.random_state), options.cv
        n_runs = 1 if options.threshold < 0 else _MOST_RUNS
        if is_splitter(cv):
            self._runs = [inner_folds(cv, table, options.random_state)]
        else:
            self._runs = [inner_folds(cv, table, random) for _ in range(n_runs)]

    def of(self, subset: Bools) -> float:
        if (key := subset.tobytes()) not in self._known:
            mean, measure = self._mean_figure(subset), self._options.measure
            merit = -mean if measure in ("error_rate", "rmse", "mae") else mean
            if measure == "error_rate" and self._table.target.is_nominal:
                merit += 1  # Weka shows the accuracy
            self._known[key] = -np.inf if np.isnan(merit) else merit
        return self._known[key]

    def of_neighbours(self, subset: Bools, columns: Ints) -> Floats:
        cells = fitting_cells(self._table, len(columns))
        return np.array(run_each(lambda j: self.of(flipped(subset, j)), columns, cells=cells))

    def _mean_figure(self, subset: Bools) -> float:
        table, learner = self._table.select(np.flatnonzero(subset)), self._learner
        if not subset.any():
            learner = ZeroRClassifier() if table.target.is_nominal else ZeroRRegressor()
        figures = []
        for parts in self._runs:
            result = pooled(table, parts, predict_folds(learner, table, parts))
            figures.append(self._options._figure(result))
            mean = sum(figures) / len(figures)
            if len(figures) > 1 and not np.std(figures) > self._options.threshold * mean:
                break
        return mean
