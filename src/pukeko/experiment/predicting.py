"""A fitted model's predictions as a frame: the likeliest class, or by a threshold or costs."""

from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.core.data.extents import extents_of
from pukeko.core.data.target import label_array
from pukeko.core.errors import OptionError
from pukeko.core.learner import Classifier, Learner
from pukeko.core.model.caveats import warn_of_caveat
from pukeko.evaluation.costs import cost_matrix
from pukeko.evaluation.decisions import decision_for
from pukeko.evaluation.finding import warn_of
from pukeko.evaluation.predictions import probability_columns
from pukeko.experiment.inspection.drift import drift


def predict_frame(
    model: Any,
    X: Any,
    *,
    probabilities: bool = False,
    threshold: float | None = None,
    positive: Any = None,
    cost: Any = None,
) -> pd.DataFrame:
    """Predict rows, and give a frame with the column `prediction`, and a pandas frame's index.

    A threshold or costs change only the prediction. The probabilities stay those of the model.

    Parameters
    ----------
    model : a fitted pukeko learner
    X
        As for `predict`.
    probabilities : bool
        Whether to add a column `probability_LABEL` for each class.
    threshold, positive : optional
        Predict the class `positive` wherever its probability is at least the threshold, and
        elsewhere the likeliest other class.
    cost : mapping, frame, array, text or path, optional
        Predict the class of least expected cost, by this cost matrix.

    Examples
    --------
    >>> import pukeko
    >>> hikes = pukeko.sample("hikes")
    >>> model = pukeko.from_weka("NaiveBayes").fit(hikes.X, hikes.y)
    >>> predict_frame(model, hikes.X[:2], threshold=0.01, positive="turned_back")
        prediction
    0  turned_back
    1  turned_back
    """
    predictor = Predictor(model, probabilities, threshold, positive, cost)
    table = model._encode(X)
    with model._threads():
        columns = predictor.columns(model._predict(table))
    warn_of(drift(model._schema, getattr(model, "_extents", None), extents_of(table)), stacklevel=2)
    return pd.DataFrame(columns, X.index if isinstance(X, pd.DataFrame) else None)


class Predictor:
    """Checks what is asked of a model, and then turns its outputs into columns."""

    def __init__(
        self, model: Any, probabilities: bool, threshold: float | None, positive: Any, cost: Any
    ) -> None:
        if not isinstance(model, Learner):
            raise OptionError(
                f"A {type(model).__name__} does not know its columns as a pukeko learner does. "
                "Read the file with pukeko.read, and use the model's own methods."
            )
        if probabilities and not isinstance(model, Classifier):
            raise OptionError(f"{model._name} predicts numbers, which have no probabilities.")
        if positive is not None and threshold is None:
            raise OptionError("The positive class is that of a threshold. Give --threshold too.")
        model._require_fitted()
        target = model._target
        self._model: Any = model
        self._adds_probabilities = probabilities
        self._costs = None if cost is None else cost_matrix(cost, target)
        self._decision = decision_for(target, threshold, positive, cost is not None, self._costs)
        if probabilities or self._decision is not None:
            warn_of_caveat(model._probability_caveat(len(target.labels)))

    def columns(self, outputs: Floats) -> dict[str, Any]:
        model, target = self._model, self._model._target
        if not target.is_nominal:
            return {"prediction": outputs}
        columns: dict[str, Any] = {"prediction": model._labels_of(outputs)}
        if self._decision is not None:
            shares, order = model._among_seen(outputs), np.arange(len(target.labels))
            classes = self._decision.classes(shares, target, self._costs, order)
            columns["prediction"] = label_array(target)[classes]
        if self._adds_probabilities:
            labels = (target.texts[k] for k in model._public_classes())
            columns |= probability_columns(labels, model._probabilities_of(outputs))
        return columns
