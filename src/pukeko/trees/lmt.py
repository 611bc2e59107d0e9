"""LMT: a tree with a logistic model in each leaf."""

import math

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.overflow import LARGEST_SQUARED, finite_answers, require_cells_within
from pukeko.core.data.schema import Schema
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.distributions import normalise, softmax
from pukeko.core.filter import Chain
from pukeko.core.learner import Classifier
from pukeko.core.options import integer, real, switch
from pukeko.core.runtime.threads import run_each
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.folds import Fold
from pukeko.filters.columns.nominal_to_binary import NominalToBinary
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._solvers.line_boosting import (
    Boosting,
    Scored,
    add_model,
    blank_model,
    coefficients,
    wrong_weight,
)
from pukeko.functions._solvers.round_search import FOLDS, RoundSearch, unshuffled_folds
from pukeko.functions.linear import FunctionLearner
from pukeko.trees._growing.base import TreeLearner
from pukeko.trees._growing.gain_ratio import majorities
from pukeko.trees._growing.growth import ROOT
from pukeko.trees._growing.tree import find_leaves
from pukeko.trees._logistic.c45 import c45_order, c45_tree, split_at
from pukeko.trees._logistic.cost_complexity import Pruning, Stages, best_price
from pukeko.trees._logistic.misreading import misread
from pukeko.trees._logistic.models import model_text, scores_at
from pukeko.trees._logistic.nodes import Node, as_tree, breadth_first, depth_first
from pukeko.trees._logistic.residuals import residual_split

_MAX_ROUNDS, _PATIENCE = 200, 50


class LMT(FunctionLearner, TreeLearner, Classifier):
    """A logistic model tree: each node goes on boosting its parent's SimpleLogistic on its rows.

    The tests are C4.5's, and the tree is pruned by cross-validation, as in CART. Where one linear
    model does as well as a tree, only the root is left.

    Attributes
    ----------
    n_leaves_, n_nodes_ : int
    coef_ : ndarray of shape (n_leaves, n_classes, n_terms)
        The leaves' models, in the order in which they are printed. Two classes have one line.
    intercept_ : ndarray of shape (n_leaves, n_classes)
    terms_ : ndarray of shape (n_terms,)

    References
    ----------
    .. [1] N. Landwehr, M. Hall and E. Frank, "Logistic model trees", Machine Learning 59,
       161-205, 2005.
    .. [2] M. Sumner, E. Frank and M. Hall, "Speeding up logistic model tree induction", PKDD,
       675-683, 2005.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> LMT().fit(iris.X, iris.y).n_leaves_, LMT(n_rounds=1).fit(iris.X, iris.y).n_leaves_
    (1, 4)
    """

    _weka_name = "weka.classifiers.trees.LMT"
    _weights_unlike_copies = "rows are put in folds"
    _takes_weights = False
    _passes_weights_on = True
    _decimals = 6

    n_rounds: int | None = integer(
        "-I",
        "Rounds at each node; None searches once for the best, and 0 at every node.",
        default=None,
        at_least=0,
        none=-1,
    )
    search_once: bool = switch("-C", "Let one search fix the rounds of all nodes.", default=True)
    aic: bool = switch("-A", "Search by AIC, and not by cross-validation.")
    probability_error: bool = switch("-P", "Cross-validate the error of the probabilities.")
    trimming: float = real(
        "-W", "Share of the weight that a round skips.", default=0.0, at_least=0, below=1
    )
    min_rows: int = integer("-M", "A node needs more rows to split.", default=15, at_least=0)
    residuals: bool = switch("-R", "Choose tests by the residuals, and not by gain ratio.")
    binary: bool = switch("-B", "Test indicators. As in Weka, models then see only the first.")
    actual_cuts: bool = switch(
        "-doNotMakeSplitPointActualValue", "Cut at values that occur in the data.", default=True
    )

    _models: Floats = stored("nodes, classes, terms + 1")
    _n_added: Ints = stored("nodes")
    _n_rows: Ints = stored("nodes")
    _numbers: Ints = stored("nodes")

    @property
    def coef_(self) -> Floats:
        return self._listed(self._public_models()[..., :-1])

    @property
    def intercept_(self) -> Floats:
        return self._public_models()[..., -1]

    def _largest_cell(self) -> float:
        return LARGEST_SQUARED

    def _fit(self, table: Table) -> None:
        self._require_rows(table, FOLDS)
        table = table.with_weights(_exactly_summable(table.weights))
        self._prepare(table, ReplaceMissingValues(), NominalToBinary())
        tested, terms = self._tested_and_terms(table)
        self._term_names = np.array(terms.schema.names, dtype=object)
        folds, n_rounds = unshuffled_folds(table), self.n_rounds
        if n_rounds is None and self.search_once:
            n_rounds = self._best_round(Scored.of(terms), terms)

        parts = [Fold(np.arange(len(table)), np.arange(0)), *folds]
        root, *trials = run_each(
            lambda part: self._grow(tested, terms, part, n_rounds),
            parts,
            cells=len(table) * terms.n_columns,
        )
        rates = []
        for trial, (_, test) in zip(trials, folds):
            prices, errors = Pruning(trial).stages()
            rates.append(Stages(prices, errors / (table.weights[test].sum() or 1)))
        pruning = Pruning(root)
        pruning.prune(best_price(pruning.stages(), rates))
        self._settle(root)

    def _grow(self, tested: Table, terms: Table, part: Fold, n_rounds: int | None) -> Node:
        """The unpruned tree for the training rows, with each node's error on the test rows."""
        c45 = None if self.residuals else c45_tree(tested, part.train, self.actual_cuts)
        whole = Scored.of(terms)
        top = Node(blank_model(whole), 0, 0, np.empty(0), 0.0, 0.0)
        waiting = [(top, ROOT, part.train, part.test)]
        while waiting:
            parent, place, rows, held = waiting.pop()
            node, fitted = self._boosted(parent, terms, whole, Fold(rows, held), n_rounds)
            parent.children.append(node)
            if len(rows) <= self.min_rows:
                continue
            if c45 is None:
                node.split, first = residual_split(tested, rows, fitted), 0
            else:
                node.split, first = split_at(c45, place, tested.schema), c45.first_child[place]
                if node.split and (self.trimming or not n_rounds):  # where order decides ties
                    rows = c45_order(tested, rows)
            if node.split:
                own, others = (node.split.parts(tested, r, self.residuals) for r in (rows, held))
                waiting += [(node, first + b, own[b], others[b]) for b in reversed(range(len(own)))]
        return top.children[0]

    def _boosted(
        self, parent: Node, terms: Table, whole: Scored, part: Fold, n_rounds: int | None
    ) -> tuple[Node, Scored]:
        """A node that adds its rounds to its parent's model, and its rows as it scores them."""
        model, n_added = parent.model, 0
        rows, held = whole.take(part.train), whole.take(part.test)
        add_model(rows, model)
        if len(rows.y) >= FOLDS:
            if not n_rounds:
                n_rounds = self._best_round(rows, terms.take(part.train))
                if self.aic:  # Weka then loses what was inherited
                    model, rows = blank_model(rows), whole.take(part.train)
            boosting = Boosting(rows, self.trimming)
            boosting.model = model = model.copy()
            n_added = len(boosting.run_to(n_rounds))
        add_model(held, model)
        tally = np.bincount(rows.y.astype(np.int64), rows.weights, len(model)).astype(np.float64)
        return Node(
            model, n_added, len(rows.y), tally, wrong_weight(rows), wrong_weight(held)
        ), rows

    def _best_round(self, rows: Scored, table: Table) -> int:
        search = RoundSearch(_MAX_ROUNDS, _PATIENCE, self.trimming, self.probability_error)
        if self.aic:
            return search.by_aic(rows)
        return search.by_cross_validation(rows, unshuffled_folds(table))

    def _settle(self, root: Node) -> None:
        nodes = breadth_first(root)
        leaves = [node for node in depth_first(root) if not node.children]
        numbers = {leaf: number for number, leaf in enumerate(leaves, start=1)}
        self._numbers = np.array([numbers.get(node, 0) for node in nodes])
        self._models = np.array([coefficients(node.model) for node in nodes])
        self._n_added = np.array([node.n_added for node in nodes])
        self._n_rows = np.array([node.n_rows for node in nodes])
        tree = as_tree(nodes)
        self._keep(tree, normalise(tree.tally), self._n_rows == 0)

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        tested, terms = self._tested_and_terms(table)
        tree = self._tree
        if self.residuals:
            tree = tree._replace(point=tree.point + TOLERANCE)
        leaves = find_leaves(tree, tested.columns)
        return softmax(scores_at(self._models, leaves, terms.columns))

    def _classify(self, table: Table) -> Ints:
        return majorities(self._predict(table))

    def _tested_and_terms(self, table: Table) -> tuple[Table, Table]:
        """The rows as the tests read them, and as the models do."""
        require_cells_within(LARGEST_SQUARED, table)
        imputed = Chain(*self._filters.filters[:1]).transform(table)
        terms = Chain(*self._filters.filters[1:]).transform(imputed)
        return (terms, misread(terms, imputed.schema)) if self.binary else (imputed, terms)

    def _tested_schema(self) -> Schema:
        return self._terms_schema() if self.binary else self._schema

    def _impurity_falls(self) -> Floats:
        falls = super()._impurity_falls()
        return falls @ self._filters.lineage(self._schema) if self.binary else falls

    def _leaf_models(self) -> Floats:
        return self._models[self._numbers.argsort()[-self.n_leaves_ :]]

    def _public_models(self) -> Floats:
        self._require_fitted()
        return self._by_public_class(self._leaf_models().swapaxes(0, 1)).swapaxes(0, 1)

    def _leaf_text(self, node: int) -> str:
        parents, above, on_path = self._tree.parents(), node, self._n_added[node]
        while above != ROOT:
            above = parents[above]
            on_path += self._n_added[above]
        return f"LM_{self._numbers[node]}:{self._n_added[node]}/{on_path} ({self._n_rows[node]})"

    def _describe(self) -> str:
        gap = "\n" if self.n_nodes_ > 1 else ""
        models = (
            f"LM_{number}:\n{model_text(model, self._term_names, self._target.texts)}"
            for number, model in enumerate(self._leaf_models(), start=1)
        )
        return (
            f"Logistic model tree \n------------------\n{gap}{self._indented(': ')}\n\n"
            f"Number of Leaves  : \t{self.n_leaves_}\n\nSize of the Tree : \t{self.n_nodes_}\n\n"
        ) + "\n\n".join(models)

    def _is_sound(self) -> bool:
        return super()._is_sound() and [type(step) for step in self._filters.filters] == [
            ReplaceMissingValues,
            NominalToBinary,
        ]


def _exactly_summable(weights: Floats) -> Floats:
    """Without their last few bits, so that the same rows weigh the same in any order."""
    _, exponent = math.frexp(weights.sum())
    return np.ldexp(np.rint(np.ldexp(weights, 52 - exponent)), exponent - 52)
