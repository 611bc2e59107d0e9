"""M5P: a tree with a linear model in each leaf."""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.impurity import SUM, WEIGHT
from pukeko.core.compat.text import format_number
from pukeko.core.data.overflow import finite_answers
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.functions._linear_text import linear_formula
from pukeko.trees._growing import model_tree
from pukeko.trees._growing.base import TreeLearner
from pukeko.trees._growing.m5 import M5
from pukeko.trees._growing.tree import find_leaves


class M5P(M5, TreeLearner):
    """A model tree: tests that lower the target's spread, and a linear model in each leaf.

    A subtree is pruned where one linear model does as well for its size. Each leaf's model is then
    smoothed towards those above it, so that predictions jump less at the borders.

    Attributes
    ----------
    n_leaves_, n_nodes_ : int
    coef_ : ndarray of shape (n_leaves, n_terms)
        The leaves' models, in the order in which they are printed.
    intercept_ : ndarray of shape (n_leaves,)
    terms_ : ndarray of shape (n_terms,)

    References
    ----------
    .. [1] Y. Wang and I. Witten, "Induction of model trees for predicting continuous classes",
       ECML poster papers, 128-137, 1997.

    Examples
    --------
    >>> X = np.linspace(-1, 1, 200)[:, None]
    >>> M5P(smooth=False).fit(X, 3 * X[:, 0] + 10 * (X[:, 0] > 0)).coef_.round(3).tolist()
    [[3.0], [3.0]]
    """

    _weka_name = "weka.classifiers.trees.M5P"
    _ignored_flags = {**M5._ignored_flags, "-L": False}
    _decimals = 3

    _models: Floats = stored("nodes, terms + 1")
    _errors: Floats = stored("nodes")
    _numbers: Ints = stored("nodes")

    @property
    def coef_(self) -> Floats:
        return self._listed(self._leaf_models()[:, :-1])

    @property
    def intercept_(self) -> Floats:
        return self._leaf_models()[:, -1]

    def _fit(self, table: Table) -> None:
        growth, fits = self._model_tree(self._as_numbers(table))
        deviation = float(table.y.std())
        self._tree, kept = growth.trimmed()
        counts = self._tree.tally[:, WEIGHT].copy()
        self._models = fits.models[kept]
        self._errors = np.sqrt(fits.errors[kept] / counts) / (deviation or 1)
        if self.smooth:
            self._models = model_tree.smoothed(self._models, self._tree.parents(), counts)
        self._answers = self._tree.tally[:, [SUM]] / counts[:, None]
        self._numbers = _leaf_numbers(
            self._tree.n_children.tolist(), self._tree.first_child.tolist()
        )

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        columns = self._terms(table).columns
        models = self._models[find_leaves(self._tree, columns)]
        return np.einsum("ij,ji->i", models[:, :-1], columns) + models[:, -1]

    def _leaf_models(self) -> Floats:
        self._require_fitted()
        return self._models[self._numbers.argsort()[-self.n_leaves_ :]]

    def _impurity_falls(self) -> Floats:
        return super()._impurity_falls() @ self._filters.lineage(self._schema)

    def _leaf_text(self, node: int) -> str:
        error = format_number(100 * self._errors[node], 3)
        return f"LM{self._numbers[node]} ({self._tree.tally[node, WEIGHT]:.0f}/{error}%)"

    def _describe(self) -> str:
        title = self._heading("tree:")
        if self.smooth:
            title += "\n(using smoothed linear models)"
        formulas = (
            f"LM num: {number}\n{self._target.name} =\n"
            + linear_formula(self._term_names.tolist(), model[:-1], model[-1])
            for number, model in enumerate(self._leaf_models(), start=1)
        )
        return "\n\n".join(
            [title, self._indented(), *formulas, f"Number of Rules : {self.n_leaves_}"]
        )


def _leaf_numbers(n_children: list[int], first_child: list[int]) -> Ints:
    """Count the leaves from left to right, from 1. Other nodes get 0."""
    numbers, count, waiting = np.zeros(len(n_children), np.int64), 0, [0]
    while waiting:
        node = waiting.pop()
        if n_children[node]:
            for branch in (1, 0):
                waiting.append(first_child[node] + branch)
        else:
            count += 1
            numbers[node] = count
    return numbers
