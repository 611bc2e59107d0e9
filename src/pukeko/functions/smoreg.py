"""SMOreg: support vector regression."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.overflow import finite_answers
from pukeko.core.learner import Regressor
from pukeko.core.options import Section, real
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.functions._svm.base import SupportVectorMachine
from pukeko.functions._svm.solver import Problem
from pukeko.functions.kernels import PACKAGE

_OPTIMISER = Section(
    "-I", (f"{PACKAGE}.RegSMOImproved", f"{PACKAGE}.RegSMO"), {"-P": True, "-W": True, "-V": False}
)


class SMOreg(SupportVectorMachine, Regressor):
    """Support vector regression: the flattest function that keeps the rows within a tube.

    It minimises ½‖w‖² + C·Σ wᵢ·max(0, |yᵢ − f(xᵢ)| − ε). Only the rows on or outside the tube, the
    support vectors, shape f. The target is scaled like the columns; C and ε apply on that scale.

    Attributes
    ----------
    support_ : ndarray of shape (n_vectors,)
        The positions of the support vectors among the training rows.
    support_vectors_, dual_coef_
        The vectors and their multipliers, on the scale that the machine works on.
    coef_ : ndarray of shape (n_terms,)
        With the linear kernel, the slopes in the units of the data.
    intercept_ : float
    terms_ : ndarray of shape (n_terms,)
        The names of the columns, after labels have become indicators.

    References
    ----------
    .. [1] A. Smola and B. Schölkopf, "A tutorial on support vector regression", Statistics and
       Computing 14, 199-222, 2004.

    Examples
    --------
    >>> outlier = SMOreg(C=10).fit([[0], [1], [2], [3], [4]], [0.0, 2.0, 9.0, 6.0, 8.0])
    >>> outlier.coef_.round(1).tolist()
    [2.0]
    """

    _weka_name = "weka.classifiers.functions.SMOreg"
    _weights_unlike_copies = "the solver stops at a tolerance"

    epsilon: float = real(
        "-L", "Half the width of the tube.", default=0.001, at_least=0, section=_OPTIMISER
    )
    tol: float = real("-T", "Tolerance of the solver.", default=0.001, above=0, section=_OPTIMISER)

    _centre: float = stored()
    _spread: float = stored()

    def _fit(self, table: Table) -> None:
        table = table.where(table.weights > 0)
        points = self._training_points(table)
        self._centre, self._spread = self._target_scale(table)
        bounds = self.C * table.weights
        problem = Problem((table.y - self._centre) / self._spread, -bounds, bounds, self.epsilon)
        self._keep(table, points, [(np.arange(len(table)), self._solve(points, problem, self.tol))])

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        scaled = self._machine_outputs(table)
        return scaled[:, 0] * self._spread + self._centre

    @property
    def coef_(self) -> Floats:
        weights, _ = self._linear_models()
        return self._listed(weights[0] * self._spread)

    @property
    def intercept_(self) -> float:
        return float(self._offsets()[0] * self._spread + self._centre)

    def _describe(self) -> str:
        scale = "" if self.scaling == "none" else f"({self.scaling}d) "
        return (
            f"SMOreg\n\nKernel used:\n  {self._kernel().describe()}\n\n"
            f"{scale}{self._target.name} =\n\n{self._machine_text(0)}"
        )
