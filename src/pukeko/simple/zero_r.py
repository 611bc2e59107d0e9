"""ZeroR: the baseline that ignores the predictors."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import java_number
from pukeko.core.data.statistics import total
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.stored import stored
from pukeko.core.table import Table


class ZeroR(Learner):
    _weka_name = "weka.classifiers.rules.ZeroR"
    _is_weak = True
    _needs_columns = _reads_labels = False

    _answer: Floats = stored("answer")

    def _fit(self, table: Table) -> None:
        self._answer = prior(table)

    def _predict(self, table: Table) -> Floats:
        return repeated(self._answer, len(table))

    def _impurity_falls(self) -> Floats:
        """All 0, as in a tree of one leaf, for which it stands in as a member."""
        return np.zeros(len(self._schema))


class ZeroRClassifier(ZeroR, Classifier):
    """Always predict the commonest class, or the mean: the score that any model has to beat.

    The probabilities are the class shares, with 1 added to the weight of each class.

    Examples
    --------
    >>> ZeroRClassifier().fit([[1], [2], [3]], ["no", "yes", "yes"]).predict_proba([[9]]).tolist()
    [[0.4, 0.6]]
    """

    def _describe(self) -> str:
        return f"ZeroR predicts class value: {self._target.texts[self._answer.argmax()]}"


class ZeroRRegressor(ZeroR, Regressor):
    """Always predict the weighted mean: the score that any model has to beat.

    Examples
    --------
    >>> ZeroRRegressor().fit([[1], [2], [3]], [1.0, 2.0, 6.0]).predict([[9]]).tolist()
    [3.0]
    """

    def _describe(self) -> str:
        return f"ZeroR predicts class value: {java_number(float(self._answer))}"


def prior(table: Table) -> Floats:
    """ZeroR's answer: the smoothed class shares, or the weighted mean."""
    if table.target.is_nominal:
        counts = table.class_weights() + 1
        return counts / total(counts)
    weight = total(table.weights)
    return np.array(total(table.weights * table.y) / weight if weight > 0 else 0.0)


def repeated(answer: Floats, n_rows: int) -> Floats:
    return np.repeat(answer[None], n_rows, axis=0)


def zero_r_for(table: Table) -> Learner:
    """A fitted ZeroR, which other learners fall back on when there is nothing to learn from."""
    return (ZeroRClassifier if table.target.is_nominal else ZeroRRegressor)()._train(table)
