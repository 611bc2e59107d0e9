"""J48: the decision tree of C4.5."""

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.distributions import normalise
from pukeko.core.errors import OptionError
from pukeko.core.learner import Classifier
from pukeko.core.options import flag_choice, integer, real, seed, switch
from pukeko.core.table import Table
from pukeko.evaluation.folds import cut_folds, stratified
from pukeko.trees._growing.base import TreeLearner
from pukeko.trees._growing.gain_ratio import (
    Rules,
    grown_by_gain_ratio,
    leaf_text,
    majorities,
    majority,
)
from pukeko.trees._growing.growth import Growth
from pukeko.trees._growing.held_out import reduce_error, send_down
from pukeko.trees._growing.pruning import collapse, prune
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.tree import Tree


class J48(TreeLearner, Classifier):
    """C4.5's decision tree: split by gain ratio, then prune by a pessimistic estimate of error.

    A nominal test has a branch for each label. A row that lacks the tested value goes down every
    branch, in parts. `to_frame()` gives the tree as data, and `to_dot()` as a drawing.

    Attributes
    ----------
    n_leaves_, n_nodes_ : int

    References
    ----------
    .. [1] J. R. Quinlan, "C4.5: Programs for Machine Learning", Morgan Kaufmann, 1993.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> tree = J48().fit(iris.X, iris.y)
    >>> tree.n_leaves_, tree.n_nodes_
    (5, 9)
    """

    _weka_name = "weka.classifiers.trees.J48"
    _ignored_flags = {**Classifier._ignored_flags, "-L": False}
    _keeps_unlabelled = True
    _decimals = 6

    confidence: float = real("-C", "Smaller values prune more.", default=0.25, above=0, below=1)
    min_weight: int = integer("-M", "Least weight in two branches.", default=2, at_least=1)
    pruning: str = flag_choice(
        "Prune by the estimate, by held-out rows, or not at all.",
        default="pessimistic",
        flags={"reduced_error": "-R", "none": "-U"},
    )
    collapse: bool = switch("-O", "Drop subtrees that lower no training error.", default=True)
    raising: bool = switch("-S", "Let a node's heaviest branch take its place.", default=True)
    n_folds: int = integer("-N", "One of this many folds is held out.", default=3, at_least=2)
    random_state: int = seed("-Q")
    binary: bool = switch("-B", "Test one label against the rest.")
    laplace: bool = switch("-A", "Add 1 to each class in each leaf.")
    mdl: bool = switch("-J", "Charge a numeric test for choosing its cut.", default=True)
    actual_cuts: bool = switch(
        "-doNotMakeSplitPointActualValue", "Cut at values that occur in the data.", default=True
    )

    def _check_options(self) -> None:
        if self.pruning != "pessimistic" and self.confidence != 0.25:
            raise OptionError("J48's confidence (-C) has no use with -U or -R. Leave one out.")

    def _fit(self, table: Table) -> None:
        growing, held = self._hold_out(table.labelled())
        rules = Rules.for_table(table, self.min_weight, self.binary, self.mdl, self.actual_cuts)
        is_complete = not table.whole.has_missing.any()

        def pruned(growth: Growth, data: Predictors) -> Growth:
            if self.collapse and held is None:
                collapse(growth)
            if self.pruning != "pessimistic":
                return growth
            return prune(growth, data, self.confidence, bool(self.raising), is_complete)

        self._settle(grown_by_gain_ratio(growing, rules, pruned).tree())
        if held is not None:
            self._prune_by(held)

    def _hold_out(self, table: Table) -> tuple[Table, Table | None]:
        """The rows to grow from, and any to prune by."""
        if self.pruning != "reduced_error" or len(table) < self.n_folds:
            return table, None
        order = stratified(table, np.arange(len(table)), self.n_folds)
        train, test = cut_folds(order, self.n_folds)[-1]
        return table.take(JavaRandom(self.random_state).shuffled(train)), table.take(test)

    def _prune_by(self, held: Table) -> None:
        tree, classes = self._tree, majorities(self._answers).astype(np.float64)
        errors = send_down(tree, held, classes).errors
        reduce_error(tree.n_children, tree.first_child, errors, TOLERANCE)
        trimmed, _ = tree.trimmed()
        self._settle(trimmed)

    def _settle(self, tree: Tree) -> None:
        weights = tree.tally.sum(axis=1)
        tree.set_shares(weights)
        counts = tree.tally + 1 if self.laplace else tree.tally
        self._keep(tree, normalise(counts), weights < TOLERANCE)

    def _classify(self, table: Table) -> Ints:
        return majorities(self._predict(table))

    def _leaf_text(self, node: int) -> str:
        counts, label = self._tree.tally[node], majority(self._answers[node])
        return leaf_text(self._target.texts[label], counts.sum(), counts.sum() - counts[label])

    def _describe(self) -> str:
        kind = "unpruned" if self.pruning == "none" else "pruned"
        return (
            f"J48 {kind} tree\n------------------\n\n"
            f"{self._indented(': ')}\n\n"
            f"Number of Leaves  : \t{self.n_leaves_}\n\nSize of the tree : \t{self.n_nodes_}\n"
        )
