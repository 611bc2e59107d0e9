"""RandomTree: an unpruned tree that tries a few random columns at each node."""

import numpy as np

from pukeko.core.compat.sampling import data_dependent_random
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.model.component import Component
from pukeko.core.options import integer, real, seed, switch
from pukeko.core.table import Table
from pukeko.evaluation.folds import cut_folds, stratified
from pukeko.trees._growing.gain_tree import GainTree, min_variance
from pukeko.trees._growing.held_out import refitted
from pukeko.trees._growing.information_gain import Draws


class RandomTreeOptions(Component):
    """The options that RandomForest passes on to its trees."""

    max_features: int | None = integer(
        "-K",
        "Columns tried at a node; None means log₂ of their number, plus 1.",
        default=None,
        at_least=1,
        none=0,
    )
    min_weight: float = real(
        "-M", "A node needs twice this weight to split.", default=1.0, at_least=0
    )
    min_variance: float = min_variance()
    max_depth: int | None = integer(
        "-depth", "Most tests on a path.", default=None, at_least=1, none=0
    )
    n_folds: int | None = integer(
        "-N",
        "Hold out one of this many folds to set the answers.",
        default=None,
        at_least=2,
        none=0,
    )
    abstain: bool = switch("-U", "Give no answer at a leaf that no training row reached.")
    random_ties: bool = switch("-B", "Let the column drawn first win a tie.")


class RandomTree(GainTree, RandomTreeOptions):
    _weka_name = "weka.classifiers.trees.RandomTree"
    _weights_unlike_copies = "rows are drawn at random"

    random_state: int = seed()

    def _fit(self, table: Table) -> None:
        random, held = data_dependent_random(table, self.random_state), None
        if self.n_folds and len(table) >= self.n_folds:
            order = stratified(table, random.permutation(len(table)), self.n_folds)
            train, test = cut_folds(order, self.n_folds)[1]
            table, held = table.take(random.shuffled(train)), table.take(test)
        log2_plus_1 = max(table.n_columns.bit_length(), 1)
        draws = Draws(
            pool=np.arange(table.n_columns),
            at_random=True,
            n_tried=int(self.max_features or log2_plus_1),
            state=random.state,
            first_drawn_wins=bool(self.random_ties),
        )
        empty_leaves_defer = held is None and not self.abstain
        tree = self._grow(table, draws, self.min_weight, self.max_depth, empty_leaves_defer)
        if held is not None:
            tree = refitted(tree, held)
        is_empty = self._settle(tree, tree.tally, table)
        if self.abstain:
            self._answers[is_empty] = 0.0 if table.target.is_nominal else np.nan

    def _leaf_text(self, node: int) -> str:
        _, said = self._prediction(node)
        return f"{said} ({self._figures(self._tree.tally[node])})"

    def _empty_leaf_text(self, parent: int) -> str:
        _, said = self._prediction(parent)
        return f"{said} (0/0)"

    def _describe(self) -> str:
        depth = f"\nMax depth of tree: {self.max_depth}" if self.max_depth else ""
        size = f"Size of the tree : {self.n_nodes_}"
        return f"RandomTree\n==========\n\n{self._indented()}\n\n{size}{depth}"


class RandomTreeClassifier(RandomTree, Classifier):
    """An unpruned tree in which each node may only choose among a few random columns.

    Alone it overfits. It is the member of RandomForest and of RandomCommittee.

    Attributes
    ----------
    n_leaves_, n_nodes_ : int

    References
    ----------
    .. [1] L. Breiman, "Random forests", Machine Learning 45, 5-32, 2001.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> RandomTreeClassifier().fit(iris.X, iris.y).score(iris.X, iris.y)
    1.0
    """


class RandomTreeRegressor(RandomTree, Regressor):
    """Like RandomTreeClassifier, with a mean in each leaf.

    Examples
    --------
    >>> RandomTreeRegressor().fit([[1], [2], [3]], [5.0, 1.0, 9.0]).predict([[2.2]]).tolist()
    [1.0]
    """
