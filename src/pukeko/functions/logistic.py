"""Logistic: multinomial logistic regression with a ridge."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import grid, java_number
from pukeko.core.data.overflow import LARGEST_SQUARED, LARGEST_SUMMED, overflow_error
from pukeko.core.data.scaling import Scaling
from pukeko.core.data.statistics import summarise
from pukeko.core.errors import DataError
from pukeko.core.model.figures import figure
from pukeko.core.options import integer, real, switch
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import indicators_for
from pukeko.filters.columns.remove_useless import RemoveUseless
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._solvers.design import design_of
from pukeko.functions._solvers.log_loss import LogLoss
from pukeko.functions._solvers.newton import minimise
from pukeko.functions.linear import SoftmaxModel


class Logistic(SoftmaxModel):
    """Class probabilities as the softmax of linear scores, fitted by maximum likelihood.

    It minimises −Σ wᵢ ln P(yᵢ | xᵢ) + ridge·‖β‖² on standardised columns. The last declared class
    is the reference, with score 0. Missing values are filled in, labels become indicators, and
    sparse data stays sparse.

    Attributes
    ----------
    coef_ : ndarray of shape (n_classes, n_terms), or (1, n_terms) for two classes
        The slopes of each of `classes_`, on the columns' own scale. With two classes, those of the
        log-odds of the second.
    intercept_ : ndarray of shape (n_classes,), or (1,)
    odds_ratios_ : ndarray, shaped like `coef_`
        The factor by which one more unit of a term multiplies the odds.
    terms_ : ndarray of shape (n_terms,)
        The names of the columns of `coef_`.
    n_iter_ : int
        The number of Newton steps taken.

    References
    ----------
    .. [1] S. le Cessie and J. C. van Houwelingen, "Ridge estimators in logistic regression",
       Applied Statistics 41, 191-201, 1992.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> round(Logistic(ridge=1.0).fit(iris.X, iris.y).score(iris.X, iris.y), 2)
    0.95
    """

    _weka_name = "weka.classifiers.functions.Logistic"
    _weights_unlike_copies = "the solver stops at a tolerance"

    ridge: float = real("-R", "Penalty on the squared coefficients.", default=1e-8, at_least=0)
    max_iter: int | None = integer(
        "-M", "Most Newton steps; None goes on to the optimum.", default=None, at_least=0, none=-1
    )
    conjugate_gradients: bool = switch(
        "-C", "Find each step by conjugate gradients, as is done anyway for wide or sparse data."
    )
    standardize: bool = switch("-S", "Standardise the columns first.", default=True)

    n_iter_: int = stored()

    def _largest_cell(self) -> float:
        return LARGEST_SUMMED if self.standardize else LARGEST_SQUARED

    def _fit(self, table: Table) -> None:
        table = self._prepare(table, ReplaceMissingValues(), RemoveUseless(), indicators_for(table))
        summary = summarise(table)
        scaling = Scaling.to_unit_deviation(summary)
        if not self.standardize:
            # Centring changes only the intercepts, which bear no penalty, and steadies the solver.
            scaling = scaling._replace(spread=np.ones(table.n_columns))
        if summary.weight.max(initial=0) > 1:  # a column that varies only in rows without weight
            scaling.spread[(summary.deviation == 0) & (summary.mean != 0)] = np.inf

        design = design_of(table, scaling)
        loss = LogLoss(design, table.classes, table.n_classes, table.weights, self.ridge)
        counts = np.bincount(table.classes, minlength=table.n_classes) + 1
        start = np.zeros((table.n_classes - 1, design.width))
        start[:, -1] = np.log(counts[:-1] / counts[-1])
        coef, self.n_iter_, converged = minimise(
            loss, start, self.max_iter, self.conjugate_gradients
        )
        if not np.isfinite(coef).all():
            raise overflow_error(self._name, table)
        if not converged and self.max_iter is None:
            raise DataError(
                f"Logistic did not reach the optimum in {self.n_iter_:,} steps. Give a larger "
                f"ridge, such as -R 0.01, or accept that many steps with -M {self.n_iter_}."
            )

        coef = np.vstack([coef, np.zeros(design.width)])
        self._keep(*scaling.unscale(coef[:, :-1], coef[:, -1]))

    def _describe(self) -> str:
        def rows(names: list[str], values: Floats) -> list[list[str]]:
            cells = [[figure(value, 4) for value in row[:-1]] for row in values]
            return [[name, *row] for name, row in zip(names, cells)]

        header = ["Variable", *self._target.texts[:-1]]
        terms = self._term_names.tolist()
        coefficients = rows([*terms, "Intercept"], np.vstack([self._slopes.T, self._intercepts]))
        with np.errstate(over="ignore"):
            odds_ratios = rows(terms, np.exp(self._slopes.T))
        return (
            f"Logistic Regression with ridge parameter of {java_number(self.ridge)}\n"
            f"Reference class: {self._target.texts[-1]}\n\n"
            f"Coefficients...\n{grid([header, *coefficients])}\n\n"
            f"Odds Ratios...\n{grid([header, *odds_ratios])}"
        )
