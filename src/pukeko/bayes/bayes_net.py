"""BayesNet: a graph of which columns depend on which, with a table of probabilities for each."""

import math

import numpy as np
import pandas as pd

from pukeko.bayes._network import flags, searches
from pukeko.bayes._network.scores import Nodes, table_scores
from pukeko.core.arrays import Floats, Indices, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.text import java_number
from pukeko.core.data.schema import Column
from pukeko.core.distributions import normalise, softmax
from pukeko.core.errors import OptionError
from pukeko.core.filter import Chain
from pukeko.core.learner import Classifier
from pukeko.core.model.outline import dot_text
from pukeko.core.options import choice, integer, real, switch
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import Sizes, stored
from pukeko.core.table import Table
from pukeko.filters.columns.discretize import SupervisedDiscretize
from pukeko.filters.columns.replace_missing import ReplaceMissingValues

_SCORES = {"bayes": "BAYES", "bdeu": "BDeu", "mdl": "MDL", "entropy": "ENTROPY", "aic": "AIC"}


class BayesNet(Classifier):
    """Naive Bayes in which a column may depend on others, as well as on the class.

    Numbers are cut into bins, and missing values are filled. A search then gives each column and
    the class its *parents*, so as to raise a score, and counting gives the probability of each
    label for each combination of the parents' labels. With one parent, the default, that is naive
    Bayes.

    Attributes
    ----------
    parents_ : dict
        For each node's name, those of its parents.
    tables_ : dict
        For each node's name, a frame with a row for each combination and a column for each label.

    References
    ----------
    .. [1] G. Cooper and E. Herskovits, "A Bayesian method for the induction of probabilistic
       networks from data", Machine Learning 9, 309-347, 1992.
    .. [2] N. Friedman, D. Geiger and M. Goldszmidt, "Bayesian network classifiers", Machine
       Learning 29, 131-163, 1997.

    Examples
    --------
    >>> X = pd.DataFrame({"left": list("0011") * 9, "right": list("0101") * 9})
    >>> model = BayesNet(max_parents=2).fit(X, X["left"].ne(X["right"]).rename("differ"))
    >>> model.parents_
    {'left': ['differ'], 'right': ['differ', 'left'], 'differ': []}
    """

    _weka_name = "weka.classifiers.bayes.BayesNet"
    _weights_unlike_copies = "the search counts rows, and not their weights"
    _ignored_flags = {**Classifier._ignored_flags, "-D": False}
    _refused_flags = dict.fromkeys(["-B", "-X"], "Files of networks cannot be read. Leave it out.")

    search: str = choice(
        "-Q",
        "Take parents from earlier columns, link the columns in a tree, or climb by single arcs.",
        default="k2",
        words=flags.SEARCHES,
    )
    max_parents: int = integer(
        "-P", "Most parents, the class included. After -Q alone, no limit.", default=1, at_least=0
    )
    score_type: str = choice("-S", "What the search raises.", default="bayes", words=_SCORES)
    start_naive: bool = switch("-N", "Start with the class as each column's parent.", default=True)
    reverse_arcs: bool = switch("-R", "Let the climb reverse arcs too.")
    random_order: bool = switch("-random-order", "Let K2 shuffle the columns. In Weka, it is -R.")
    complete_blanket: bool = switch("-mbc", "Afterwards, give every column a say in the class.")
    alpha: float = real("-A", "The count that every cell starts at.", default=0.5, at_least=0)

    _filters: Chain = stored()
    _parents: list[Ints] = stored("nodes, any")
    _counts: list[Floats] = stored("nodes, any, any")
    """For each node, by combinations and labels: α plus the weight of the rows."""
    _n_rows: int = stored()

    @classmethod
    def _flat_flags(cls, words: list[str]) -> list[str]:
        return flags.flattened(words)

    @classmethod
    def _wekas_flags(cls, words: list[str]) -> list[str]:
        return flags.nested(words)

    @property
    def parents_(self) -> dict[str, list[str]]:
        self._require_fitted()
        names = [node.name for node in self._nodes]
        return {name: [names[j] for j in own] for name, own in zip(names, self._parents)}

    @property
    def tables_(self) -> dict[str, pd.DataFrame]:
        self._require_fitted()
        tables, nodes = {}, self._nodes
        for node, parents, counts in zip(nodes, self._parents, self._counts):
            labels, names = [nodes[j].texts for j in parents], [nodes[j].name for j in parents]
            index = pd.MultiIndex.from_product(labels, names=names) if labels else None
            tables[node.name] = pd.DataFrame(normalise(counts), index, list(node.texts))
        return tables

    def to_dot(self) -> str:
        """The network in Graphviz's language."""
        self._require_fitted()
        lines = [f"N{j} [label={dot_text(node.name)}]" for j, node in enumerate(self._nodes)]
        lines += [f"N{j} -> N{child}" for child, own in enumerate(self._parents) for j in own]
        return "\n    ".join(["digraph model {", *lines]) + "\n}\n"

    def _check_options(self) -> None:
        if self.search == "tan" and (self.max_parents != 1 or not self.start_naive):
            raise OptionError("TAN gives a column the class and one more parent. Drop -P and -N.")
        if self.reverse_arcs and self.search != "hill_climber":
            raise OptionError("Only HillClimber reverses arcs. Choose it, or drop reverse_arcs.")
        if self.random_order and self.search != "k2":
            raise OptionError("Only K2 has an order. Choose it, or leave random_order out.")

    @property
    def _nodes(self) -> list[Column]:
        """The columns as bins and labels, with the class where it stood among them."""
        nodes = list(self._filters.filters[-1]._schema_out.columns)
        nodes.insert(self._class_node, self._filters.filters[-1]._target)
        return nodes

    @property
    def _class_node(self) -> int:
        return self._filters.filters[-1]._schema_out.target_place

    def _labels(self, binned: Table, classes: Ints) -> Indices:
        before, after = np.split(binned.columns, [self._class_node])
        return np.concatenate([before, [classes], after], dtype=np.int32, casting="unsafe")

    def _fit(self, table: Table) -> None:
        self._filters = Chain(SupervisedDiscretize(), ReplaceMissingValues())
        labels = self._labels(self._filters.train(table), table.classes)
        nodes = Nodes(labels, np.array([len(own.labels) for own in self._nodes]), self.score_type)
        structure = self._structure(nodes)
        self._parents = [np.array(parents, np.int64) for parents in structure]
        self._counts, self._n_rows = [], len(table)
        for node, parents in enumerate(structure):
            checkpoint()
            combinations, count = nodes.combinations([*parents, node])
            weights = np.bincount(combinations, table.weights, count).astype(np.float64)
            self._counts.append(weights.reshape(-1, nodes.sizes[node]) + self._alpha)

    @property
    def _alpha(self) -> float:
        return float(np.float32(min(self.alpha, 1e30)))  # Weka keeps it in single precision

    def _structure(self, nodes: Nodes) -> searches.Structure:
        target = self._class_node
        structure = [
            [target] if self.start_naive and j != target else [] for j in range(len(nodes))
        ]
        if self.search == "tan":
            searches.tree_augmented(nodes, structure, target)
        elif self.search == "hill_climber":
            searches.climb(nodes, structure, self.max_parents, self.reverse_arcs)
        else:
            order = np.delete(np.arange(len(nodes)), target)
            order = JavaRandom(1).shuffled(order) if self.random_order else order
            searches.k2(nodes, structure, [target, *order.tolist()], self.max_parents)
        if self.complete_blanket:
            searches.complete_blanket(nodes, structure, target)
        return structure

    def _predict(self, table: Table) -> Floats:
        """For each class, multiply the probabilities of all nodes, with the class set to it."""
        labels = self._labels(self._filters.transform(table), np.zeros(len(table), np.int64))
        sizes, target = [len(node.labels) for node in self._nodes], self._class_node
        nodes = Nodes(labels, np.array(sizes), self.score_type)
        logs = np.zeros((len(table), sizes[target]))
        for node, (parents, counts) in enumerate(zip(self._parents, self._counts)):
            checkpoint()
            family = [*parents.tolist(), node]
            with np.errstate(divide="ignore"):
                cells = np.log(normalise(counts)).reshape([sizes[j] for j in family])
            if target in family:
                cells = np.ascontiguousarray(np.moveaxis(cells, family.index(target), -1))
                family.remove(target)
            else:
                cells = cells[..., None]
            logs += cells.reshape(-1, cells.shape[-1]).take(nodes.combinations(family)[0], axis=0)
        is_possible = logs.max(axis=1, keepdims=True) > -math.inf
        return softmax(np.where(is_possible, logs, 0.0)) * is_possible

    def _describe(self) -> str:
        nodes = self._nodes
        lines = [
            "Bayes Network Classifier",
            "not using ADTree",
            f"#attributes={len(nodes)} #classindex={self._class_node}",
            "Network structure (nodes followed by parents)",
        ]
        for node, parents in zip(nodes, self._parents):
            names = "".join(f"{nodes[j].name} " for j in parents)
            lines.append(f"{node.name}({len(node.labels)}): {names}")
        for score, title in (_SCORES | {"bayes": "Bayes"}).items():
            if math.isfinite(total := sum(self._log_score(score, own) for own in self._counts)):
                lines.append(f"LogScore {title}: {java_number(total)}")
        return "\n".join(lines)

    def _log_score(self, score: str, counts: Floats) -> float:
        heights = np.array([len(counts)])
        with np.errstate(invalid="ignore"):  # the Bayesian scores have no value if α is 0
            return float(table_scores(score, counts, heights, self._alpha, self._n_rows)[0])

    def _known_sizes(self) -> Sizes:
        return super()._known_sizes() | {"nodes": len(self._schema) + 1}

    def _is_sound(self) -> bool:
        if len(self._filters.filters) != 2 or not self._filters.reads(self._schema):
            return False
        sizes = np.array([len(node.labels) for node in self._nodes])
        for node, (parents, counts) in enumerate(zip(self._parents, self._counts)):
            others = np.delete(np.arange(len(sizes)), node)
            if np.isin(others, parents).sum() != len(parents):
                return False
            if counts.shape != (math.prod(sizes[parents].tolist()), sizes[node]):
                return False
        return super()._is_sound() and len(sizes) == len(self._parents) and bool(sizes.all())
