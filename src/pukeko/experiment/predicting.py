"""A fitted model's predictions as a frame: the likeliest class, or by a threshold or costs."""

from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.data.extents import extents_of
from pukeko.core.data.target import label_array
from pukeko.core.errors import OptionError
from pukeko.core.learner import Classifier, Learner
from pukeko.core.model.caveats import warn_of_caveat
from pukeko.core.table import Table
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
    interval: float | None = None,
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
    interval : float, optional
        A probability such as 0.95. Adds `lower` and `upper`, for GaussianProcesses.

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
    predictor = Predictor(model, probabilities, threshold, positive, cost, interval)
    table = model._encode(X)
    columns = predictor.columns(table)
    warn_of(drift(model._schema, getattr(model, "_extents", None), extents_of(table)), stacklevel=2)
    return pd.DataFrame(columns, X.index if isinstance(X, pd.DataFrame) else None)


class Predictor:
    """Checks what is asked of a model, and then turns its outputs into columns."""

    def __init__(
        self,
        model: Any,
        probabilities: bool,
        threshold: float | None,
        positive: Any,
        cost: Any,
        interval: float | None,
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
        if interval is not None and not hasattr(model, "_interval"):
            raise OptionError(f"{model._name} gives no intervals. GaussianProcesses does.")
        model._require_fitted()
        target = model._target
        self._model: Any = model
        self._adds_probabilities = probabilities
        self._interval = interval
        self._costs = None if cost is None else cost_matrix(cost, target)
        self._decision = decision_for(target, threshold, positive, cost is not None, self._costs)
        if probabilities or self._decision is not None:
            warn_of_caveat(model._probability_caveat(len(target.labels)))

    def columns(self, table: Table) -> dict[str, Any]:
        model, target = self._model, self._model._target
        with model._threads():
            outputs = model._predict(table)
            if self._interval is not None:
                lower, upper = model._interval(table, self._interval).T
                return {"prediction": outputs, "lower": lower, "upper": upper}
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
