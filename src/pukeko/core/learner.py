"""The bases of classifiers and regressors.

The public methods encode and validate. A learner itself writes only `_fit`, `_predict` and
`_describe`, which work on Tables; meta learners call `_train` and `_predict` on their members.
"""

import shlex
import warnings
from collections.abc import Generator, Iterator
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils import Tags

from pukeko.core.arrays import Bools, Floats, Ints, Labels
from pukeko.core.compat.sampling import data_dependent_random, resample
from pukeko.core.data.alignment import require_aligned
from pukeko.core.data.extents import Extents, extents_of
from pukeko.core.data.schema import Schema
from pukeko.core.data.target import Task, encode_examples, label_array
from pukeko.core.distributions import add_classes
from pukeko.core.errors import DataError, DataWarning, OptionError, listing
from pukeko.core.model.estimator import Estimator, require_cells
from pukeko.core.model.figures import with_decimals
from pukeko.core.model.moments import Moment
from pukeko.core.model.ranges import counts_columns
from pukeko.core.options import Number
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.threads import using_threads
from pukeko.core.stored import stored
from pukeko.core.table import Table

UNCLASSIFIED = -1

_DECIMALS = Number(default=None, flag=None, help="", whole=True, at_least=0, at_most=50, none=-1)


class Learner(Estimator):
    _task: ClassVar[Task]

    _keeps_unlabelled: ClassVar[bool] = False
    """Whether `_fit` gets the rows that have no target."""

    _passes_weights_on: ClassVar[bool] = False
    """Whether it hands weights to its members, though other learners treat it as blind to them."""

    _is_weak: ClassVar[bool] = False
    """Whether it is too simple to be expected to score well, as scikit-learn's checks do."""

    _needs_columns: ClassVar[bool] = True
    """False for a baseline that looks at the target alone."""

    _grows_by_rounds: ClassVar[bool] = False
    """Whether it has `_stages` and `_limited_to`, so that the best number can be searched for."""

    _uses_cluster: ClassVar[bool] = False
    """Whether one fit has jobs of its own for a Dask cluster."""
    _drops_ids: ClassVar[bool] = False
    """Whether it leaves them out by itself, so that nobody need be told to."""

    _updateable_in_weka: ClassVar[bool] = False
    """Whether Weka's command line feeds it a training file row by row."""

    _ignored_flags = {
        "-output-debug-info": False,
        "-do-not-check-capabilities": False,
        "-num-decimal-places": True,
        "-batch-size": True,
    }

    _extents: Extents = stored("columns", optional=True)
    """Those of the user's training rows. Members have none, and nor have models of format 1."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from a frame, an array, a list of rows or a sparse matrix.

        Rows without a target, and rows of weight 0, are left out.
        """
        self._forget()
        return self._fit_encoded(self._encode_examples(X, y, sample_weight))

    def describe(self, decimals: int | None = None) -> str:
        """The fitted model as readable text, if asked with so many decimals in its coefficients."""
        self._require_fitted()
        _DECIMALS.require(decimals, "The number of decimals")
        with with_decimals(decimals):
            return self._describe()

    def _predict(self, table: Table) -> Floats:
        """A number for each row, or a distribution over the declared classes.

        NaN, or a row of zeros, means that the model has no answer.
        """
        raise NotImplementedError

    def _describe(self) -> str:
        raise NotImplementedError

    def _impurity_falls(self) -> Floats:
        """For each column, how far the tests of it lower the rows' total impurity."""
        raise AttributeError(
            f"{self._name} has no feature_importances_, which only trees and their ensembles "
            "have. For any model, use pukeko.cross_validate(..., importance=True)."
        )

    def _stages(self, train: Table, test: Table) -> Generator[Floats, None, None]:
        """Train, and give the outputs for `test` after 0, 1, 2… rounds, each as it is asked for.

        As in Weka, the round in which training ends by a rule of its own gives none.
        """
        raise NotImplementedError

    def _moments_of(self, train: Table, watched: Table) -> Iterator[Moment]:
        """Train on rows that all have a target, with a pause after each step of learning."""
        raise OptionError(
            f"{self._name} learns in one go, so it has no steps. Choose a booster, a bagger, "
            "a network, Perceptron or Winnow."
        )

    def _limited_to(self, n_rounds: int) -> Self:
        """An unfitted copy that stops after so many rounds."""
        raise NotImplementedError

    def _probability_caveat(self, n_classes: int) -> str:
        """Why its outputs are not probabilities, if they are not. It need not be fitted."""
        return ""

    def _fit_encoded(self, table: Table) -> Self:
        with self._threads():
            self._train(training_rows(table))
        self._remember(table)
        if self._needs_columns:
            self._extents = extents_of(table)
        return self

    def _train(self, table: Table) -> Self:
        """Fit to a Table. A learner that cannot use weights gets a resample."""
        self._check_target(table)
        rows = table if self._keeps_unlabelled else table.labelled()
        if not (self._takes_weights or self._passes_weights_on):
            if not rows.has_even_weights():
                seed = getattr(self, "random_state", None) or 1
                rows = resample(rows, data_dependent_random(rows, seed))
            rows = rows.with_weights(np.ones(len(rows)))
        self._fit(rows)
        self._remember(rows)
        return self

    def _check_target(self, table: Table) -> None:
        """Refuse a target that this learner cannot handle."""

    def _require_rows(self, table: Table, least: int, remedy: str = "Give more.") -> None:
        if len(table) < least:
            raise DataError(
                f"{self._name} needs at least {least} rows with a target, but got "
                f"n_samples={len(table)}. {remedy}"
            )

    def _encode_examples(self, X: Any, y: Any, sample_weight: Any) -> Table:
        self._validate()
        with self._threads():
            table = encode_examples(X, y, sample_weight, self._task, self._name)
        require_cells(table)
        return self._readable(table)

    def _readable(self, table: Table) -> Table:
        """Without its free text, unless a part reads that, or chooses columns by their places."""
        is_text = table.schema.is_free_text
        if not is_text.any() or self._reads_text or counts_columns(self):
            return table
        problem = (
            f"The labels of {listing(np.array(table.schema.names)[is_text])} differ from row to "
            f"row, so they are text, which learners ignore. To learn from the words, "
            f"{_way_to_read_words(self)}. To take them as labels, make the column categorical, or "
            "name it with --labels."
        )
        if is_text.all() and self._needs_columns:
            raise DataError(f"No column is left to learn from. {problem}")
        warnings.warn(problem, DataWarning, stacklevel=4)
        return table.without_free_text()

    def _outputs(self, X: Any) -> Floats:
        with self._threads():
            return self._predict(self._encode(X))

    def _threads(self) -> Any:
        return using_threads(getattr(self, "n_jobs", None))

    def _serves(self, schema: Schema, n_classes: int) -> bool:
        """Whether it was fitted to such columns and to so many classes, or with 0 to numbers."""
        return self._schema.agrees(schema) and len(self._target.labels) == n_classes

    def _can_hold(self, rows: Table) -> bool:
        """Whether these could be some of its own training rows."""
        return self._serves(rows.schema, rows.n_classes) and not np.isnan(rows.y).any()


class Regressor(RegressorMixin, Learner):
    _role = "regressor"
    _task = "regression"

    def predict(self, X: Any) -> Floats:
        """The predicted number for each row."""
        return self._outputs(X)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R², the share of the variance of `y` that the predictions explain."""
        require_aligned(X=X, y=y, sample_weight=sample_weight)
        return super().score(X, y, sample_weight)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = self._is_weak
        return tags

    def _is_sound(self) -> bool:
        return super()._is_sound() and not self._target.is_nominal


def _way_to_read_words(learner: Learner) -> str:
    from pukeko.core.model.scheme import scheme_if_any, short_scheme  # which imports this module

    wrapper = f"Filtered{learner._role.title()}"
    in_python = f"{wrapper}(model, filter=StringToWordVector())"
    if scheme_if_any(learner) is None:
        return f"use {in_python}"
    name, _, flags = short_scheme(learner).partition(" ")
    scheme = f"FilteredClassifier -F StringToWordVector -W {name}" + (
        f" -- {flags}" if flags else ""
    )
    return f"use the scheme {shlex.quote(scheme)}, or in Python {in_python}"


class Classifier(ClassifierMixin, Learner):
    """Inside, all declared classes exist, in declared order. Outside, only those seen, sorted."""

    _role = "classifier"
    _task = "classification"

    _two_classes_only: ClassVar[bool] = False

    _needs_class_order: ClassVar[bool] = False
    """Whether, with its default options, it refuses classes that declare no order."""

    _seen: Bools = stored("classes")
    _prior: Floats = stored("classes")

    def predict(self, X: Any) -> Labels:
        """The most probable label for each row; ties go to the class declared first."""
        return self._labels_of(self._outputs(X))

    def predict_proba(self, X: Any) -> Floats:
        """The probability of each of `classes_`, for each row.

        Some schemes, such as plain SMO, give only votes. `pukeko.predict_frame` warns of that.
        """
        return self._probabilities_of(self._outputs(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of the rows that get the right label."""
        require_aligned(X=X, y=y, sample_weight=sample_weight)
        return super().score(X, y, sample_weight)

    @property
    def classes_(self) -> Labels:
        """The labels seen in `fit`, sorted."""
        self._require_fitted()
        return label_array(self._target)[self._public_classes()]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = not self._two_classes_only
        tags.classifier_tags.poor_score = self._is_weak
        return tags

    def _classify(self, table: Table) -> Ints:
        """Each row's class, or UNCLASSIFIED."""
        return winners(self._predict(table))

    def _check_target(self, table: Table) -> None:
        if self._two_classes_only and table.n_classes > 2:
            raise DataError(
                f"Only binary classification is supported. {self._name} tells two classes apart, "
                f"but the target has {table.n_classes}: {listing(table.target.texts)}. "
                f"Wrap it in MultiClassClassifier."
            )

    def _remember(self, table: Table) -> None:
        super()._remember(table)
        self._seen, self._prior = np.zeros(table.n_classes, np.bool_), np.ones(table.n_classes)
        _tally_classes(table.y, table.weights, self._seen, self._prior)

    def _public_classes(self) -> Ints:
        """The declared position of each of `classes_`."""
        return np.array([k for k in self._target.sorted_positions() if self._seen[k]])

    def _by_public_class(self, values: Floats) -> Floats:
        """Lines of a linear model, one for each declared class, as scikit-learn arranges them."""
        self._require_fitted()
        values = values[self._public_classes()]
        return values[1:] - values[:1] if len(values) == 2 else values

    def _among_seen(self, distribution: Floats) -> Floats:
        """Renormalise over the classes seen. A row without an answer gets the prior."""
        shares = np.maximum(distribution, 0) * self._seen
        shares[~(shares.sum(axis=1) > 0)] = self._prior * self._seen
        return shares / shares.sum(axis=1, keepdims=True)

    def _winners(self, distribution: Floats) -> Ints:
        """The most probable class among those seen. A row without an answer gets the commonest."""
        best = winners(distribution if self._seen.all() else distribution * self._seen)
        return np.where(best == UNCLASSIFIED, (self._prior * self._seen).argmax(), best)

    def _labels_of(self, distribution: Floats) -> Labels:
        return label_array(self._target)[self._winners(distribution)]

    def _probabilities_of(self, distribution: Floats) -> Floats:
        shares = self._among_seen(distribution)
        # Raise the winner of a tie by one ulp, so that it wins in any order of the columns.
        best = shares.max(axis=1)
        tied = np.flatnonzero((shares == best[:, None]).sum(axis=1) > 1)
        shares[tied, self._winners(distribution[tied])] = np.nextafter(best[tied], 1)
        return shares[:, self._public_classes()]

    def _is_sound(self) -> bool:
        n_classes = len(self._target.labels)
        return super()._is_sound() and 0 < n_classes <= (2 if self._two_classes_only else n_classes)


@kernel
def _tally_classes(y: Floats, weights: Floats, seen: Bools, totals: Floats) -> None:
    add_classes(totals, y, weights)
    n_unseen = len(seen)
    for label in y:
        if not np.isnan(label) and not seen[int(label)]:
            seen[int(label)], n_unseen = True, n_unseen - 1
            if not n_unseen:
                return


def winners(distribution: Floats) -> Ints:
    """The first class of greatest probability in each row, or UNCLASSIFIED."""
    best = distribution.argmax(axis=1)
    return np.where(distribution[np.arange(len(best)), best] > 0, best, UNCLASSIFIED)


def training_rows(table: Table) -> Table:
    """A user's rows without those of weight 0, provided that some are left to learn from."""
    if np.isnan(table.y).all():
        raise DataError(
            f"No training row has a value for the target {table.target.name!r}. "
            "Fill it in, or choose another target."
        )
    rows = table.where(table.weights > 0)
    if np.isnan(rows.y).all():
        raise DataError("Every training row has weight zero. Give some a positive weight.")
    return rows
