"""The adapter that lets any scikit-learn estimator stand where a pukeko learner can."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags
from sklearn.utils.validation import has_fit_parameter

from pukeko.core.arrays import Floats
from pukeko.core.component import role_of
from pukeko.core.distributions import one_hot
from pukeko.core.encoding import decode
from pukeko.core.errors import OptionError
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.options import Option, declare
from pukeko.core.table import Table
from pukeko.core.target import label_array


class Foreign(Learner):
    estimator: Any = declare(Option(default=None, flag=None, help="The estimator."))

    @property
    def _name(self) -> str:
        return type(self.estimator).__name__

    @property
    def _takes_weights(self) -> bool:  # type: ignore[override]
        return _weight_keyword(self.estimator) is not None

    @property
    def _reseedable(self) -> bool:  # type: ignore[override]
        return bool(_seed_keywords(self.estimator))

    def _with_seed(self, seed: int) -> Self:
        seeds = dict.fromkeys(_seed_keywords(self.estimator), seed % 2**32)
        return self._fresh(estimator=clone(self.estimator).set_params(**seeds))

    def _fit(self, table: Table) -> None:
        keyword = _weight_keyword(self.estimator)
        weights = {keyword: table.weights.copy()} if keyword and (table.weights != 1).any() else {}
        self.fitted_ = clone(self.estimator)
        self.fitted_.fit(self._inputs(table), decode_target(table), **weights)

    def _inputs(self, table: Table) -> Any:
        """The predictors as they came, but as indicators for an estimator of numbers alone."""
        X = decode(table)
        if not isinstance(X, pd.DataFrame) or not _wants_numbers(self.estimator):
            return X
        for values, column in zip(table.columns, table.schema.columns):
            if column.kind == "date":
                X[column.name] = values
            elif column.kind == "text":
                X[column.name] = pd.Categorical(X[column.name], column.labels)
        return pd.get_dummies(X, prefix_sep="=", dtype=float)

    def _describe(self) -> str:
        return repr(self.fitted_)


class ForeignRegressor(Foreign, Regressor):
    def _predict(self, table: Table) -> Floats:
        return np.array(self.fitted_.predict(self._inputs(table)), np.float64).reshape(len(table))


class ForeignClassifier(Foreign, Classifier):
    def _predict(self, table: Table) -> Floats:
        X, declared = self._inputs(table), pd.Index(label_array(self._target))
        if not hasattr(self.fitted_, "predict_proba"):
            return one_hot(declared.get_indexer(self.fitted_.predict(X)), len(declared))
        distribution = np.zeros((len(table), len(declared)))
        distribution[:, declared.get_indexer(self.fitted_.classes_)] = self.fitted_.predict_proba(X)
        return distribution


def as_learner(estimator: Any) -> Any:
    """A pukeko learner as it is, and any other inside the adapter."""
    if isinstance(estimator, Learner):
        return estimator
    if isinstance(estimator, type):
        raise OptionError(f"The model is the class itself. Write {estimator.__name__}().")
    role = role_of(estimator)
    if role not in ("classifier", "regressor"):
        raise OptionError(
            f"{estimator!r} is not a classifier or a regressor. Give a learner such as SMO(), or "
            "make one from a scheme string with pukeko.from_weka."
        )
    return (ForeignClassifier if role == "classifier" else ForeignRegressor)(estimator=estimator)


def unwrapped(learner: Learner) -> Any:
    """A fitted learner as its user knows it."""
    return learner.fitted_ if isinstance(learner, Foreign) else learner


def decode_target(table: Table) -> Any:
    """The labels themselves, since a foreign estimator's options may name them."""
    return label_array(table.target)[table.classes] if table.target.is_nominal else table.y.copy()


def _weight_keyword(estimator: Any) -> str | None:
    if isinstance(estimator, Pipeline):
        name, last = estimator.steps[-1]
        keyword = _weight_keyword(last)
        return keyword and f"{name}__{keyword}"
    return "sample_weight" if has_fit_parameter(estimator, "sample_weight") else None


def _seed_keywords(estimator: Any) -> list[str]:
    return [key for key in estimator.get_params() if key.rpartition("__")[2] == "random_state"]


def _wants_numbers(estimator: Any) -> bool:
    """Whether this is one of scikit-learn's own learners, with no step that could read labels."""
    params = estimator.get_params()
    inputs = get_tags(estimator).input_tags
    return (
        type(estimator).__module__.startswith("sklearn.")
        and not (inputs.categorical or inputs.string or "categorical_features" in params)
        and not any(hasattr(value, "transform") for value in params.values())
    )
