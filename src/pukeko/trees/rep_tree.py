"""REPTree: a quick tree, pruned by rows that it did not grow from."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.options import integer, real, seed, switch
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.folds import cut_folds, stratified
from pukeko.trees._growing.gain_tree import GainTree
from pukeko.trees._growing.held_out import reduce_error, send_down
from pukeko.trees._growing.information_gain import Draws


class REPTree(GainTree):
    _weka_name = "weka.classifiers.trees.REPTree"
    _weights_unlike_copies = "rows are put in folds"
    _needs_two_large_branches = True

    min_weight: int = integer("-M", "Least weight in two branches.", default=2, at_least=0)
    prune: bool = switch("-P", "Hold out rows, and prune by them.", default=True)
    n_folds: int = integer("-N", "One of this many folds is held out.", default=3, at_least=2)
    max_depth: int | None = integer(
        "-L", "Most tests on a path.", default=None, at_least=0, none=-1
    )
    extra_count: float = real(
        "-I", "Weight added to each class in a leaf.", default=0.0, at_least=0
    )
    spread_count: bool = switch("-R", "Divide that weight among the classes.")
    random_state: int = seed()

    _held: Floats = stored("nodes, tally")
    """The held-out rows that reach each node."""
    _first_estimates: Floats = stored("nodes")
    """What each node predicted before those rows joined the others."""

    def _fit(self, table: Table) -> None:
        random = JavaRandom(self.random_state)
        train, test = stratified(table, random.permutation(len(table)), self.n_folds), None
        if self.prune and len(table) >= self.n_folds:
            train, test = cut_folds(train, self.n_folds)[0]
            train = random.shuffled(train)
        every_column = Draws(
            pool=np.arange(table.n_columns),
            at_random=False,
            n_tried=table.n_columns,
            state=random.state,
            first_drawn_wins=False,
        )
        tree = self._grow(table.take(train), every_column, self.min_weight, self.max_depth)
        extra = self.extra_count
        if self.spread_count and table.target.is_nominal:
            extra /= table.n_classes
        self._settle(tree, tree.tally, table, extra)
        self._held, self._first_estimates = np.zeros_like(tree.tally), self._estimates(table)
        if test is not None:
            held = send_down(tree, table.take(test), self._first_estimates)
            reduce_error(tree.n_children, tree.first_child, held.errors, 0.0)
            tree, kept = tree.trimmed()
            self._held, self._first_estimates = held.tally[kept], self._first_estimates[kept]
            self._settle(tree, tree.tally + self._held, table, extra)

    def _leaf_text(self, node: int) -> str:
        held = self._figures(self._held[node], self._first_estimates[node])
        _, said = self._prediction(node)
        return f"{said} ({self._figures(self._tree.tally[node])}) [{held}]"

    def _describe(self) -> str:
        return f"REPTree\n============\n\n{self._indented()}\n\nSize of the tree : {self.n_nodes_}"


class REPTreeClassifier(REPTree, Classifier):
    """A tree grown by information gain or variance, with reduced-error pruning.

    A third of the rows is held out. Any subtree that does no better on them than a leaf is cut off,
    and they then join the other rows in setting the answers.

    Attributes
    ----------
    n_leaves_, n_nodes_ : int

    References
    ----------
    .. [1] J. R. Quinlan, "Simplifying decision trees", International Journal of Man-Machine
       Studies 27, 221-234, 1987.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> REPTreeClassifier().fit(iris.X, iris.y).n_nodes_
    5
    """


class REPTreeRegressor(REPTree, Regressor):
    """Like REPTreeClassifier, with a mean in each leaf.

    Examples
    --------
    >>> X, y = [[x] for x in range(30)], [0.0] * 15 + [8.0] * 15
    >>> REPTreeRegressor().fit(X, y).predict([[3], [25]]).tolist()
    [0.0, 8.0]
    """
