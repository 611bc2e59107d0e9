"""DecisionTable: a table to look rows up in, on the columns that cross-validate best."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.text import aligned, java_number
from pukeko.core.data.schema import Column, Schema
from pukeko.core.distributions import normalise
from pukeko.core.errors import OptionError
from pukeko.core.filter import Chain
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.options import choice, integer, nested, switch
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.discretize import Discretize, SupervisedDiscretize
from pukeko.rules._form import Condition, Rule, RuleLearner
from pukeko.rules._lookup.cells import (
    SUM,
    WEIGHT,
    Cells,
    by_all,
    by_each_column,
    codes_of,
    tallies_of,
)
from pukeko.rules._lookup.merits import TableMerits
from pukeko.selection._base import file_numbers
from pukeko.selection.best_first import BestFirst
from pukeko.selection.greedy import GreedyStepwise
from pukeko.simple.ibk import IBkClassifier, IBkRegressor
from pukeko.simple.zero_r import prior

_ERRORS = {"rmse": "rmse", "mae": "mae"}


class DecisionTable(RuleLearner):
    _weka_name = "weka.classifiers.rules.DecisionTable"
    _weights_unlike_copies = "it leaves out one row at a time"

    search: Any = nested("-S", "What chooses the columns.", "search", BestFirst, positional=True)
    n_folds: int = integer(
        "-X", "Folds that score a subset; 1 leaves out one row at a time.", default=1, at_least=1
    )
    measure: str = choice("-E", "The score of a subset.", default="rmse", words=_ERRORS)
    nearest: bool = switch("-I", "Answer a row that has no cell from its nearest neighbours.")
    show_table: bool = switch("-R", "Print the cells too.")

    merit_: float = stored()
    _n_evaluated: int = stored()
    _n_rows: int = stored()
    _bins: Chain = stored()
    _chosen: Ints = stored("chosen")
    _keys: Ints = stored("chosen, cells")
    _answers: Floats = stored("cells, answer")
    _coverages: Floats = stored("cells")
    _errors: Floats = stored("cells")
    _fallback: Floats = stored("answer")
    _neighbours: Learner | None = stored()

    @property
    def columns_(self) -> list[str]:
        self._require_fitted()
        return [column.name for column in self._chosen_columns()]

    def _check_options(self) -> None:
        search = self._part("search")
        if search._ranks_columns:
            raise OptionError(
                f"DecisionTable scores subsets, so it cannot guide {type(search).__name__}. "
                "Make the search (-S) BestFirst or GreedyStepwise."
            )

    def _fit(self, table: Table) -> None:
        nominal = table.target.is_nominal
        self._bins = Chain(SupervisedDiscretize(count_gaps=True) if nominal else Discretize())
        table = self._bins.train(table)
        merits, search = TableMerits(table, self.measure, self.n_folds), self._part("search")
        if isinstance(search, GreedyStepwise):  # a table has no use for a ranking
            search = search._fresh(ranking=False)
        self._chosen, _ = search._search(merits, table)
        self.merit_ = abs(merits.of_result)
        self._n_evaluated, self._n_rows = merits.cache.n_evaluated, len(table)

        self._fallback, table = prior(table), table.select(self._chosen).take(merits.order)
        self._tabulate(table)
        self._neighbours = None
        if self.nearest:
            self._neighbours = (IBkClassifier() if nominal else IBkRegressor())._train(table)

    def _tabulate(self, table: Table) -> None:
        """Keep a cell for each combination of labels that occurs, in the order of the labels."""
        codes = codes_of(table)
        numbers = by_all(by_each_column(codes, table.schema.n_labels), len(table)).numbers
        _, firsts = np.unique(numbers, return_index=True)
        order = np.lexsort([firsts, *codes[::-1, firsts]])
        self._keys, numbers = codes.take(firsts[order], axis=1), order.argsort()[numbers]
        tallies = tallies_of(Cells(numbers, len(order)), table)
        self._coverages = np.bincount(numbers, table.weights).astype(np.float64)
        if table.target.is_nominal:
            self._answers = normalise(tallies)
            is_wrong = self._answers.argmax(axis=1)[numbers] != table.y
            self._errors = np.bincount(numbers, table.weights * is_wrong).astype(np.float64)
        else:
            weights = np.where(self._coverages > 0, tallies[:, WEIGHT], np.inf)
            self._answers = np.where(self._coverages > 0, tallies[:, SUM] / weights, self._fallback)
            squares = table.weights * (self._answers[numbers] - table.y) ** 2
            self._errors = np.sqrt(np.bincount(numbers, squares) / weights)

    def _predict(self, table: Table) -> Floats:
        table, n_cells = self._bins.transform(table).select(self._chosen), len(self._answers)
        codes = np.hstack([self._keys, codes_of(table)])
        together = by_all(by_each_column(codes, table.schema.n_labels), codes.shape[1])
        lines = np.full(together.size, n_cells)
        lines[together.numbers[:n_cells]] = np.arange(n_cells)
        found = lines[together.numbers[n_cells:]]
        answers = np.concatenate([self._answers, self._fallback[None]])[found]
        if self._neighbours is not None and (found == n_cells).any():
            answers[found == n_cells] = self._neighbours._predict(table.where(found == n_cells))
        return answers

    def _chosen_columns(self) -> tuple[Column, ...]:
        schema = self._bins.schema_after(self._schema)
        return tuple(schema[j] for j in self._chosen)

    def _rules(self) -> list[Rule]:
        choices = [_conditions_on(column) for column in self._chosen_columns()]
        conditions = (
            tuple(own[code] for own, code in zip(choices, key)) for key in self._keys.T.tolist()
        )
        conclusions = self._answers.tolist()
        if self._target.is_nominal:
            conclusions = [self._target.labels[k] for k in self._answers.argmax(axis=1)]
        figures = self._coverages.tolist(), self._errors.tolist()
        return list(map(Rule, conditions, conclusions, *figures))

    def _describe(self) -> str:
        place = self._schema.target_place
        numbers = file_numbers(self._schema)
        search = self._part("search")._summary(numbers, self._n_evaluated)
        features = [*(numbers[j] for j in self._chosen), place + 1]
        folds = "leave one out" if self.n_folds == 1 else f"{self.n_folds} fold"
        lines = [
            "Decision Table:\n",
            f"Number of training instances: {self._n_rows}",
            f"Number of Rules : {len(self._answers)}",
            f"Non matches covered by {'IB1' if self.nearest else 'Majority class'}.",
            *(f"\t{line}" for line in search),
            f"\tMerit of best subset found: {aligned(self.merit_, 8, 3)}",
            f"Evaluation (for feature selection): CV ({folds}) ",
            f"Feature set: {','.join(map(str, features))}",
        ]
        return "\n".join([*lines, *(self._table_lines() if self.show_table else [])])

    def _table_lines(self) -> list[str]:
        columns, target = self._chosen_columns(), self._target
        texts = (text for column in (*columns, target) for text in (column.name, *column.texts))
        width = 1 + max(map(len, texts))
        header = "".join(column.name.ljust(width) for column in columns) + f"{target.name}  "
        lines = []
        for rule, answer in zip(self._rules(), self._answers):
            said = target.texts[answer.argmax()] if target.is_nominal else java_number(answer)
            lines.append("".join((c.text or "?").ljust(width) for c in rule.conditions) + said)
        bar = "=" * (len(header) + 10)
        return ["\nRules:", bar, header, bar, *lines, bar, "\n"]

    def _is_sound(self) -> bool:
        binned = self._bins.schema_after(self._schema)
        if not ((self._chosen >= 0) & (self._chosen < len(binned))).all():
            return False
        chosen, n_classes = Schema(self._chosen_columns()), len(self._target.labels)
        return (
            super()._is_sound()
            and [type(step) for step in self._bins.filters]
            in ([Discretize], [SupervisedDiscretize])
            and self._bins.reads(self._schema)
            and bool(chosen.is_nominal.all())
            and bool(((self._keys >= 0) & (self._keys <= chosen.n_labels[:, None])).all())
            and (self._neighbours is None or self._neighbours._serves(chosen, n_classes))
        )


class DecisionTableClassifier(DecisionTable, Classifier):
    """Look a row up among the training rows that agree with it on a few chosen columns.

    Numbers are first cut into bins where that separates the classes. The search then finds the
    columns whose table cross-validates best. A missing value counts as a label of its own, and a
    row that has no cell gets the shares of the classes in all rows.

    Attributes
    ----------
    columns_ : list of str
        Those that were chosen.
    merit_ : float
        Their score, accuracy being in percent. It flatters, since they were chosen by it.
    rules_ : list of Rule
        One for each cell. `to_frame()` gives them as a table.

    References
    ----------
    .. [1] R. Kohavi, "The power of decision tables", ECML, 174-189, 1995.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> DecisionTableClassifier().fit(iris.X, iris.y).columns_
    ['petal width (cm)']
    """

    measure: str = choice(
        "-E",
        "The score of a subset.",
        default="accuracy",
        words={"accuracy": "acc", **_ERRORS, "roc_area": "auc"},
    )


class DecisionTableRegressor(DecisionTable, Regressor):
    """Like DecisionTableClassifier, with ten bins of equal width and the mean of each cell.

    Examples
    --------
    >>> X = np.arange(40)[:, None] % [2, 5]
    >>> DecisionTableRegressor().fit(X, 3.0 * X[:, 0]).predict([[1, 4]]).tolist()
    [3.0]
    """


def _conditions_on(column: Column) -> list[Condition]:
    """One for each label, and then for a missing value."""
    known = (Condition(column.name, "=", *label) for label in zip(column.labels, column.texts))
    return [*known, Condition(column.name, "is missing", None, "")]
