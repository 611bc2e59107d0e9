"""SimpleLogistic: logistic regression that is grown one term at a time."""

from pukeko.core.data.overflow import LARGEST_SQUARED
from pukeko.core.options import flag_choice, integer, real, switch
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import NominalToBinary
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._linear_text import linear_formula
from pukeko.functions._solvers.line_boosting import Boosting, Scored, coefficients
from pukeko.functions._solvers.round_search import FOLDS, RoundSearch, unshuffled_folds
from pukeko.functions.linear import SoftmaxModel


class SimpleLogistic(SoftmaxModel):
    """LogitBoost with straight lines as members, stopped early so that it selects columns.

    Each round adds to each class's score the best line through one column. Run for ever, this
    would reach the model of Logistic.

    Attributes
    ----------
    coef_, intercept_, odds_ratios_, terms_
        As for Logistic. A term that no round used has coefficient 0.
    n_iter_ : int
        The number of rounds in the model.

    References
    ----------
    .. [1] N. Landwehr, M. Hall and E. Frank, "Logistic model trees", Machine Learning 59,
       161-205, 2005.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> (SimpleLogistic(n_rounds=1).fit(iris.X, iris.y).coef_ != 0).sum(axis=1).tolist()
    [1, 1, 1]
    """

    _weka_name = "weka.classifiers.functions.SimpleLogistic"
    _weights_unlike_copies = "rows are put in folds"

    n_rounds: int | None = integer(
        "-I", "Rounds; None searches for the best.", default=None, at_least=1, none=0
    )
    stopping: str = flag_choice(
        "What the search minimises.",
        default="cross_validation",
        flags={"training_error": "-S", "aic": "-A"},
    )
    probability_error: bool = switch("-P", "Cross-validate the error of the probabilities.")
    max_rounds: int = integer("-M", "Most rounds searched.", default=500, at_least=1)
    patience: int | None = integer(
        "-H", "Rounds without gain that end the search.", default=50, at_least=1, none=0
    )
    trimming: float = real(
        "-W",
        "Share of the weight, in the lightest rows, to skip.",
        default=0.0,
        at_least=0,
        below=1,
    )

    n_iter_: int = stored()

    def _largest_cell(self) -> float:
        return LARGEST_SQUARED

    def _fit(self, table: Table) -> None:
        table = self._prepare(table, ReplaceMissingValues(), NominalToBinary())
        boosting = Boosting(Scored.of(table), self.trimming)
        boosting.run_to(self.n_rounds or self._best_round(table))
        self.n_iter_ = boosting.n_rounds
        lines = coefficients(boosting.model)
        self._keep(lines[:, :-1].copy(), lines[:, -1].copy())

    def _best_round(self, table: Table) -> int:
        search = RoundSearch(self.max_rounds, self.patience, self.trimming, self.probability_error)
        if self.stopping == "training_error":
            return search.by_training_error(Scored.of(table))
        if self.stopping == "aic":
            return search.by_aic(Scored.of(table))
        self._require_rows(table, FOLDS, "Give more, or fix the rounds with -I.")
        return search.by_cross_validation(Scored.of(table), unshuffled_folds(table))

    def _describe(self) -> str:
        formulas = (
            f"Class {label} :\n{linear_formula(self._term_names.tolist(), slopes, intercept)}"
            for label, slopes, intercept in zip(self._target.texts, self._slopes, self._intercepts)
        )
        return "\n\n".join([f"SimpleLogistic, after {self.n_iter_} rounds:", *formulas])
