"""PART: a list of rules, each the heaviest leaf of a partial C4.5 tree."""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.text import format_number, java_number
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.distributions import normalise
from pukeko.core.errors import OptionError
from pukeko.core.learner import Classifier
from pukeko.core.options import flag_choice, integer, real, seed, switch
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.folds import cut_folds, stratified
from pukeko.rules._covering import partial_tree
from pukeko.rules._covering.base import ListLearner
from pukeko.rules._covering.paths import conditions_to
from pukeko.rules._covering.rule_list import RuleList, first_rules, mixtures
from pukeko.rules._form import Rule
from pukeko.trees._growing.gain_ratio import (
    Rules,
    leaf_text,
    majorities,
    ways_for,
)
from pukeko.trees._growing.growth import Growth, grow
from pukeko.trees._growing.pessimistic import Confidence
from pukeko.trees._growing.ranks import predictors_of

_METHODS = {
    "pessimistic": partial_tree.PESSIMISTIC,
    "reduced_error": partial_tree.REDUCED_ERROR,
    "none": partial_tree.UNPRUNED,
}


class PART(ListLearner, Classifier):
    """Grow as much of a C4.5 tree as it takes to find one good leaf, keep that as a rule, repeat.

    The purest branches are explored first, until a subtree cannot be pruned. The rows that the rule
    covers are then taken away. A row that lacks a tested value is covered in part.

    Attributes
    ----------
    rules_ : list of Rule
        The first that covers a row answers for it. `to_frame()` gives them as a table.

    References
    ----------
    .. [1] E. Frank and I. Witten, "Generating accurate rule sets without global optimization",
       ICML, 144-151, 1998.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> first = PART().fit(iris.X, iris.y).rules_[0]
    >>> print(*first.conditions, "=>", first.conclusion, first.coverage)
    petal width (cm) <= 0.6 => setosa 50.0
    """

    _weka_name = "weka.classifiers.rules.PART"
    _weights_unlike_copies = "as in Weka, it also counts rows"

    confidence: float = real("-C", "Smaller values prune more.", default=0.25, above=0, below=1)
    min_weight: int = integer("-M", "Least weight of a rule.", default=2, at_least=1)
    pruning: str = flag_choice(
        "Prune by the estimate, by held-out rows, or not at all.",
        default="pessimistic",
        flags={"reduced_error": "-R", "none": "-U"},
    )
    n_folds: int = integer("-N", "One of this many folds is held out.", default=3, at_least=2)
    random_state: int = seed("-Q")
    binary: bool = switch("-B", "Test one label against the rest.")
    mdl: bool = switch("-J", "Charge a numeric test for choosing its cut.", default=True)
    actual_cuts: bool = switch(
        "-doNotMakeSplitPointActualValue", "Cut at values that occur in the data.", default=True
    )

    _counts: Floats = stored("rules, classes")

    def _check_options(self) -> None:
        if self.pruning != "pessimistic" and self.confidence != 0.25:
            raise OptionError("PART's confidence (-C) has no use with -U or -R. Leave one out.")

    def _fit(self, table: Table) -> None:
        left, held = self._hold_out(table)
        limits = Rules.for_table(table, self.min_weight, self.binary, self.mdl, actual_cuts=False)
        tools = predictors_of(table), ways_for(table)(len(table)), limits
        method, confidence = _METHODS[self.pruning], Confidence.at(self.confidence)
        rules, counts = [], []
        while len(left):
            pruning = partial_tree.Pruning(
                method, confidence, table.whole.columns, held.rows, held.y, held.weights
            )
            growth = grow(left, partial_tree.grow_partial_tree, *tools, pruning)
            leaf = partial_tree.heaviest_leaf(growth)
            rules.append(conditions_to(growth.nodes, leaf))
            counts.append(growth.tallies[leaf].copy())
            left, held = _uncovered(left, growth, leaf), _uncovered(held, growth, leaf)
        self._list, self._counts = RuleList.of(rules), np.array(counts)
        if self.actual_cuts:
            self._lower_cuts(table)

    def _hold_out(self, table: Table) -> tuple[Table, Table]:
        """The rows to grow from, and any to prune by."""
        if self.pruning != "reduced_error" or len(table) < self.n_folds:
            return table, table.take(np.arange(0))
        order = JavaRandom(self.random_state).permutation(len(table))
        train, test = cut_folds(stratified(table, order, self.n_folds), self.n_folds)[-1]
        return table.take(train), table.take(test)

    def _lower_cuts(self, table: Table) -> None:
        """Move each threshold down to the nearest value that some training row has."""
        columns, points = self._list.column, self._list.point
        for j in np.unique(columns[~table.schema.is_nominal[columns]]):
            values, own = np.sort(table.columns[j]), columns == j
            points[own] = values[values.searchsorted(points[own], "right") - 1]

    def _predict(self, table: Table) -> Floats:
        answers, columns = normalise(self._counts), table.columns
        result = answers[first_rules(self._list, columns)]
        if table.has_missing.any():
            holed = np.flatnonzero(np.isnan(columns).any(axis=0))
            result[holed] = mixtures(self._list, answers, columns.take(holed, axis=1))
        return result

    def _classify(self, table: Table) -> Ints:
        return majorities(self._predict(table))

    def _rules(self) -> list[Rule]:
        spell = java_number if self.binary else format_number
        conditions = self._list.conditions(self._schema, spell)
        return [
            Rule(own, self._target.labels[k], float(counts.sum()), float(counts.sum() - counts[k]))
            for own, k, counts in zip(conditions, majorities(normalise(self._counts)), self._counts)
        ]

    def _describe(self) -> str:
        texts = [
            " AND\n".join(map(str, rule.conditions))
            + f": {leaf_text(self._target.texts[k], rule.coverage, rule.error)}"
            for rule, k in zip(self._rules(), majorities(normalise(self._counts)))
        ]
        title = "PART decision list\n------------------"
        return "\n\n".join([title, *texts, f"Number of Rules  : \t{len(texts)}\n"])


def _uncovered(table: Table, growth: Growth, leaf: int) -> Table:
    """What is left of the rows once a leaf has taken its part of each."""
    if not len(table):
        return table
    rest = 1 - partial_tree.reach(growth.nodes, leaf, table.whole.columns, table.rows)
    return table.with_weights(table.weights * rest).where(rest > TOLERANCE)
