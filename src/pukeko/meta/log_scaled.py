"""LogScaledRegression: learning a skewed target on the scale of its logarithm."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.learner import Regressor
from pukeko.core.options import base_learner
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.functions.linear_regression import LinearRegression
from pukeko.meta._ensemble.wrapper import Wrapper

_SAMPLE_ROWS = 2000
_MARGIN = 0.5  # by which a logarithm may pass those of the training rows


class LogScaledRegression(Wrapper, Regressor):
    """Let the base learner predict the logarithm of a target such as a price, and undo that.

    Effects that multiply then add up, and a few large values no longer rule the fit. To allow 0 and
    negative numbers, the logarithm is asinh(y/s), where s is small beside most targets or, if some
    are negative, large. Undone, a mean of logarithms is too low, so all predictions are raised by a
    common factor.

    References
    ----------
    .. [1] N. Duan, "Smearing estimate: a nonparametric retransformation method", Journal of the
       American Statistical Association 78, 605-610, 1983.

    Examples
    --------
    >>> X, doubling = [[x] for x in range(12)], [2.0**x for x in range(12)]
    >>> LogScaledRegression().fit(X, doubling).score(X, doubling) > 0.99
    True
    """

    _weka_name = "pukeko.meta.LogScaledRegression"
    _weights_unlike_copies = "a quantile counts rows"

    estimator: Any = base_learner("regressor", LinearRegression)

    _unit: float = stored()
    _ends: Floats = stored("2")
    _factor: float = stored()

    def _fit(self, table: Table) -> None:
        sizes, share = np.abs(table.y[table.y != 0]), 0.1 if table.y.min() >= 0 else 0.9
        self._unit = (
            float(max(np.quantile(sizes, share), 1e-9 * sizes.max())) if len(sizes) else 1.0
        )
        logs = np.arcsinh(table.y / self._unit)
        self._ends, self._factor = np.array([logs.min() - _MARGIN, logs.max() + _MARGIN]), 1.0
        self._train_model(self._base()._fresh(), table.with_target(logs))
        sample = table.thinned(_SAMPLE_ROWS)
        shares = sample.weights / sample.weights.sum()
        if (fitted := shares @ np.abs(self._predict(sample))) > 0:
            self._factor = float(shares @ np.abs(sample.y) / fitted)

    def _predict(self, table: Table) -> Floats:
        return np.sinh(super()._predict(table).clip(*self._ends)) * self._unit * self._factor

    def _describe(self) -> str:
        formula = (
            f"{self._target.name} = {self._unit * self._factor:.6g} * sinh(the model's output)"
        )
        return self._with_model(f"LogScaledRegression: {formula}")
