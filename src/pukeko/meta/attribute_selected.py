"""Attribute selection and a learner as one, so that test rows play no part in the selection."""

from typing import Any

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.sampling import resample
from pukeko.core.data.schema import Schema
from pukeko.core.errors import OptionError
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.options import base_learner
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.meta._ensemble.wrapper import Wrapper
from pukeko.selection.selector import AttributeSelection, Selecting, evaluator_option, search_option
from pukeko.trees.j48 import J48
from pukeko.trees.rep_tree import REPTreeRegressor

_DRAWS_DISCARDED = 10


class AttributeSelected(Selecting, Wrapper):
    _weka_name = "weka.classifiers.meta.AttributeSelectedClassifier"
    _keeps_unlabelled = True

    evaluator: Any = evaluator_option()
    search: Any = search_option()

    selector_: AttributeSelection = stored()

    def _check_options(self) -> None:
        AttributeSelection(self.evaluator, self.search)._check_options()
        if self._task == "regression" and (evaluator := self._part("evaluator"))._needs_classes:
            raise OptionError(
                f"{type(evaluator).__name__} needs classes, but {self._name} predicts numbers. "
                "Make the evaluator (-E) CfsSubsetEval, ReliefFAttributeEval or WrapperSubsetEval."
            )

    def _check_target(self, table: Table) -> None:
        self._base()._check_target(table)

    def _fit(self, table: Table) -> None:
        base, random = self._base(), JavaRandom(1)
        random.doubles(_DRAWS_DISCARDED)
        self.selector_ = AttributeSelection(self.evaluator, self.search)
        # One resample serves whichever of the two cannot take weights.
        evaluator, drawn = self._part("evaluator"), table
        if not (table.has_even_weights() or (evaluator._takes_weights and base._takes_weights)):
            drawn = resample(table, random)
        self.selector_._train(table if evaluator._takes_weights else drawn)
        rows = self.selector_._transform(table if base._takes_weights else drawn)
        self._train_model(base._fresh(), rows)

    def _predict(self, table: Table) -> Floats:
        return super()._predict(self.selector_._transform(table))

    def _describe(self) -> str:
        return self._with_model(self.selector_.describe())

    def _impurity_falls(self) -> Floats:
        return super()._impurity_falls() @ self.selector_._lineage()

    def _member_columns(self) -> Schema:
        return self.selector_._schema_out

    def _is_sound(self) -> bool:
        return super()._is_sound() and self.selector_._schema.agrees(self._schema)


class AttributeSelectedClassifier(AttributeSelected, Classifier):
    """Choose the useful columns from the training rows, and learn from those alone.

    Attributes
    ----------
    selector_ : AttributeSelection
    estimator_ : estimator

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> AttributeSelectedClassifier().fit(iris.X, iris.y).selector_.get_feature_names_out().tolist()
    ['petal length (cm)', 'petal width (cm)']
    """

    estimator: Any = base_learner("classifier", J48)


class AttributeSelectedRegressor(AttributeSelected, Regressor):
    """Like AttributeSelectedClassifier, for numbers.

    Examples
    --------
    >>> X, y = [[x, 5] for x in range(30)], [2.0 * x for x in range(30)]
    >>> AttributeSelectedRegressor().fit(X, y).selector_.get_support().tolist()
    [True, False]
    """

    _weights_unlike_copies = "they are so in its default member"

    estimator: Any = base_learner("regressor", REPTreeRegressor, wekas_default=False)
