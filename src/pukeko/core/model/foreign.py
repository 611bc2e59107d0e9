"""The adapter that lets any scikit-learn estimator stand where a pukeko learner or filter can."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.encoding import encode, encode_like
from pukeko.core.data.schema import Column
from pukeko.core.data.target import decode_target, label_array
from pukeko.core.data.tied_folds import possible_folds, tied_folds
from pukeko.core.data.ties import has_ties
from pukeko.core.distributions import one_hot
from pukeko.core.errors import OptionError
from pukeko.core.filter import Filter
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.model.caveats import DECIDE_LATER, caveat
from pukeko.core.model.component import LEARNER_ROLES, role_of
from pukeko.core.model.estimator import Estimator
from pukeko.core.model.inputs import Form, input_form, input_sources, inputs_for, wants_documents
from pukeko.core.model.lineage import Lineage
from pukeko.core.options import Option, declare
from pukeko.core.stored import stored
from pukeko.core.table import GROUPS, NO_TARGET, TIMES, Table


class Foreign(Estimator):
    _holds_rows = "whatever its own library keeps, which may be training rows"

    estimator: Any = declare(Option(default=None, flag=None, help="The estimator."))

    fitted_: Any = stored()
    _form: Form | None = stored()
    """None in a model of format 1, where "categories" was not yet told from "frame"."""

    @property
    def _name(self) -> str:
        return type(self.estimator).__name__

    @property
    def _reads_text(self) -> bool:
        return self._form_used == "frame"

    @property
    def _form_used(self) -> Form:
        form = vars(self).get("_form", input_form(self.estimator))
        return form or ("numbers" if input_form(self.estimator) == "numbers" else "frame")

    @property
    def _reseedable(self) -> bool:  # type: ignore[override]
        return bool(_seed_keywords(self.estimator))

    def _with_seed(self, seed: int) -> Self:
        seeds = dict.fromkeys(_seed_keywords(self.estimator), seed % 2**32)
        return self._fresh(estimator=clone(self.estimator).set_params(**seeds))

    def _arguments(self, table: Table) -> dict[str, Any]:
        """What `fit` gets besides X and y."""
        keyword = _weight_keyword(self.estimator)
        return {keyword: table.weights.copy()} if keyword and (table.weights != 1).any() else {}

    def _inputs(self, table: Table) -> Any:
        return inputs_for(self.estimator, self._form_used, table)

    def _start(self) -> None:
        self.fitted_, self._form = clone(self.estimator), input_form(self.estimator)

    def _words_needed(self) -> Sequence[Column]:
        if not self._reads_text:
            return ()
        if wants_documents(self.estimator):
            return self._schema.columns
        texts = (column for column in self._schema.columns if column.kind == "text")
        return [column for column in texts if column.labels == column.texts]

    def _labels_needed(self) -> Sequence[Column]:
        as_words = set(map(id, self._words_needed()))
        return [column for column in self._schema.columns if id(column) not in as_words]


class ForeignLearner(Foreign, Learner):
    @property
    def _takes_weights(self) -> bool:  # type: ignore[override]
        return _weight_keyword(self.estimator) is not None

    def _fit(self, table: Table) -> None:
        self._start()
        X, y = self._inputs(table), self._targets(table)
        with _respecting_ties(self.fitted_, table, y):
            self.fitted_.fit(X, y, **self._arguments(table))

    def _targets(self, table: Table) -> Any:
        """Plain labels, but with their order for a pukeko learner inside, as in a Pipeline."""
        y, parts = decode_target(table), self.estimator.get_params().values()
        if table.target.has_order and any(isinstance(part, Learner) for part in parts):
            return pd.Series(pd.Categorical(y, label_array(table.target), ordered=True))
        return y

    def _impurity_falls(self) -> Floats:
        values = getattr(self.fitted_, "feature_importances_", None)
        sources = input_sources(self.estimator, self._form_used, self._schema)
        if values is None or len(values) != len(sources):
            return super()._impurity_falls()
        return np.bincount(sources, values, len(self._schema)).astype(np.float64)

    def _describe(self) -> str:
        return repr(self.fitted_)

    def _predict(self, table: Table) -> Floats:
        if not len(table):  # scikit-learn would refuse it
            return np.empty((0, *self._answer_shape()))
        return self._answers(table)

    def _answers(self, table: Table) -> Floats:
        raise NotImplementedError


@contextmanager
def _respecting_ties(estimator: Any, table: Table, y: Any) -> Iterator[None]:
    """Give a search or the like, for one fit, inner folds that respect the groups and times."""
    given = estimator.get_params() if has_ties(table) else {}
    usual = {name: cv for name, cv in given.items() if name.rpartition("__")[2] == "cv"}
    # Deeper than a pipeline's steps, an estimator may get other rows than these.
    usual = {name: cv for name, cv in usual.items() if name.count("__") <= ("steps" in given)}
    for name, cv in usual.items():
        if hasattr(cv, "split") and not isinstance(cv, str):
            folds = list(cv.split(np.empty((len(table), 1)), y, table.notes.get(GROUPS)))
        elif isinstance(cv, int | None) and (n_folds := possible_folds(table, cv or 5)):
            folds = list(tied_folds(table, n_folds, JavaRandom(1)))
        else:
            continue
        estimator.set_params(**{name: folds})
    yield
    if usual:
        estimator.set_params(**usual)


class ForeignRegressor(ForeignLearner, Regressor):
    def _answers(self, table: Table) -> Floats:
        return np.array(self.fitted_.predict(self._inputs(table)), np.float64).reshape(len(table))


class ForeignClassifier(ForeignLearner, Classifier):
    def _probability_caveat(self, n_classes: int) -> str:
        last = self.estimator[-1] if isinstance(self.estimator, Pipeline) else self.estimator
        if isinstance(last, Learner):
            return last._probability_caveat(n_classes)
        name = type(last).__name__
        if not hasattr(last, "predict_proba"):
            return caveat(name, "0 or 1", "wrap it in CalibratedClassifierCV")
        if getattr(last, "class_weight", None) is not None:
            return caveat(name, "skewed by weights", f"leave out class_weight, and {DECIDE_LATER}")
        return ""

    def _answers(self, table: Table) -> Floats:
        X, declared = self._inputs(table), pd.Index(label_array(self._target))
        if not hasattr(self.fitted_, "predict_proba"):
            return one_hot(declared.get_indexer(self.fitted_.predict(X)), len(declared))
        distribution = np.zeros((len(table), len(declared)))
        distribution[:, declared.get_indexer(self.fitted_.classes_)] = self.fitted_.predict_proba(X)
        return distribution


class ForeignFilter(Foreign, Filter):
    def _fit_and_filter(self, table: Table) -> Table:
        self._start()
        y = None
        if table.target is not NO_TARGET:
            table = table.labelled()
            y = decode_target(table)
        output = self.fitted_.fit_transform(self._inputs(table), y, **self._arguments(table))
        return _described_by(table, encode(self._named(output)))

    def _transform(self, table: Table) -> Table:
        if not len(table):  # scikit-learn would refuse it
            return table.with_predictors(np.empty((0, len(self._schema_out))), self._schema_out)
        output = self.fitted_.transform(self._inputs(table))
        return _described_by(table, encode_like(output, self._schema_out, self._name, True))

    def _lineage(self) -> Lineage:
        if not self._schema_out.named:  # its x0 need not be the x0 that it read
            raise self._untraceable()
        return super()._lineage()

    def _named(self, output: Any) -> Any:
        try:
            names = self.fitted_.get_feature_names_out()
        except AttributeError:  # a pipeline has the method even if a step does not
            return output
        if sparse.issparse(output):
            output.feature_names = list(map(str, names))
        return pd.DataFrame(output, columns=names) if isinstance(output, np.ndarray) else output


class ForeignSampler(ForeignFilter):
    """A sampler of imbalanced-learn. Later rows only get the form of those that it made."""

    _supervised = _needs_classes = True
    _takes_weights = False

    def _shifts_classes(self) -> bool:
        return True

    def _fit_and_filter(self, table: Table) -> Table:
        self._start()
        table = table.labelled()
        inputs = self._inputs(table)
        X, y = self.fitted_.fit_resample(inputs, table.classes)
        made = encode_like(X, encode(inputs).schema, self._name, True)
        if (sources := getattr(self.fitted_, "sample_indices_", None)) is not None:
            made = _described_by(table.take(sources), made)
        return made.with_target(np.asarray(y, np.float64), table.target)

    def _transform(self, table: Table) -> Table:
        if not len(table):
            return super()._transform(table)
        output = encode_like(self._inputs(table), self._schema_out, self._name, True)
        return _described_by(table, output)


def as_learner(estimator: Any) -> Any:
    """A pukeko learner as it is, and any other inside the adapter."""
    if isinstance(estimator, Learner):
        return estimator
    if isinstance(estimator, type):
        raise OptionError(f"The model is the class itself. Write {estimator.__name__}().")
    role = role_of(estimator)
    if role not in LEARNER_ROLES:
        raise OptionError(
            f"{estimator!r} is not a classifier or a regressor. Give a learner such as SMO(), or "
            "make one from a scheme string with pukeko.from_weka."
        )
    return (ForeignClassifier if role == "classifier" else ForeignRegressor)(estimator=estimator)


def as_filter(transformer: Any) -> Filter:
    if isinstance(transformer, Filter):
        return transformer
    is_sampler = hasattr(transformer, "fit_resample")
    return (ForeignSampler if is_sampler else ForeignFilter)(estimator=transformer)


def unwrapped(estimator: Estimator) -> Any:
    """A fitted learner or filter as its user knows it."""
    return vars(estimator)["fitted_"] if isinstance(estimator, Foreign) else estimator


def _described_by(table: Table, encoded: Table) -> Table:
    """The table's rows, with the predictors of the other."""
    described = table.with_predictors(encoded.matrix, encoded.schema)
    described.notes = {key: own for key, own in table.notes.items() if key in (GROUPS, TIMES)}
    return described.with_notes(encoded.notes)


def _weight_keyword(estimator: Any) -> str | None:
    if isinstance(estimator, Pipeline):
        name, last = estimator.steps[-1]
        keyword = _weight_keyword(last)
        return keyword and f"{name}__{keyword}"
    return "sample_weight" if has_fit_parameter(estimator, "sample_weight") else None


def _seed_keywords(estimator: Any) -> list[str]:
    return [key for key in estimator.get_params() if key.rpartition("__")[2] == "random_state"]
