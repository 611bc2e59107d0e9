"""What J48, REPTree, RandomTree and M5P share as estimators."""

from typing import Any, ClassVar

import numpy as np

from pukeko.core.arrays import Bools, Floats, Indices
from pukeko.core.compat.impurity import WEIGHT, tally_width
from pukeko.core.compat.text import format_number
from pukeko.core.data.schema import Column, Schema
from pukeko.core.model.figures import figure
from pukeko.core.model.importance import WithImportances
from pukeko.core.model.outline import Line, Outlined
from pukeko.core.stored import Sizes, stored
from pukeko.core.table import Table
from pukeko.trees._growing.importance import falls_by_column
from pukeko.trees._growing.mixtures import predict
from pukeko.trees._growing.tree import AT_MOST, BELOW, EQUAL, NONE, Tree

_OPERATORS = {AT_MOST: ("<=", ">"), BELOW: ("<", ">="), EQUAL: ("=", "!=")}


class TreeLearner(Outlined, WithImportances):
    """A subclass keeps a `_tree`, and in `_answers` what each node predicts."""

    _decimals: ClassVar[int] = 2

    _tree: Tree = stored()
    _answers: Floats = stored("nodes, outputs")

    @property
    def n_nodes_(self) -> int:
        self._require_fitted()
        return 1 + int(self._n_branches().sum())

    @property
    def n_leaves_(self) -> int:
        return self.n_nodes_ - int(np.count_nonzero(self._tree.n_children))

    def _n_branches(self) -> Indices:
        return self._tree.n_branches(self._tested_schema().n_labels)

    def _known_sizes(self) -> Sizes:
        outputs = len(self._target.labels) if self._target.is_nominal else 1
        nodes = len(self._tree.n_children)
        own = {"nodes": nodes, "outputs": outputs, "tally": tally_width(self._target)}
        return {**super()._known_sizes(), **own}

    def _is_sound(self) -> bool:
        return (
            super()._is_sound()
            and self._tree.tally.shape[1] == tally_width(self._target)
            and self._tree.fits(self._tested_schema().n_labels)
        )

    def _keep(self, tree: Tree, answers: Floats, is_empty: Bools) -> None:
        """A leaf that no row reached answers as its parent does, and has no part in mixtures."""
        if is_empty.any():
            answers[is_empty], tree.share[is_empty] = answers[tree.parents()[is_empty]], 0
        self._tree, self._answers = tree, answers

    def _predict(self, table: Table) -> Floats:
        answers = predict(self._tree, self._answers, table.columns)
        return answers if self._target.is_nominal else answers[:, 0]

    def _impurity_falls(self) -> Floats:
        weights = node_weights(self._tree.tally, self._target)
        return falls_by_column(self._tree, weights, self._target, len(self._tested_schema()))

    def _leaf_text(self, node: int) -> str:
        raise NotImplementedError

    def _empty_leaf_text(self, parent: int) -> str:
        """For a tree with tests BY_SOME_LABELS."""
        raise NotImplementedError

    def _tested_schema(self) -> Schema:
        return self._schema

    def _prediction(self, node: int) -> tuple[Any, str]:
        """What a node predicts, as a value and as text."""
        answer = self._answers[node]
        if not self._target.is_nominal:
            return float(answer[0]), figure(answer[0], 2)
        return self._target.labels[answer.argmax()], self._target.texts[answer.argmax()]

    def _outline(self) -> list[Line]:
        tree, schema = self._tree, self._tested_schema()
        weights = node_weights(tree.tally, self._target).tolist()
        n_branches = self._n_branches().tolist()
        lines: list[Line] = []
        waiting = [(0, 0, Line(None, 0, ""))]
        while waiting:
            node, parent, line = waiting.pop()
            said, _ = self._prediction(parent if node == NONE else node)
            line = line._replace(prediction=said, weight=0.0 if node == NONE else weights[node])
            if node == NONE or not n_branches[node]:
                answer = self._empty_leaf_text(parent) if node == NONE else self._leaf_text(node)
                lines.append(line._replace(answer=answer, is_leaf=True))
                continue
            for branch, child in reversed(list(enumerate(tree.children(node, n_branches[node])))):
                way = self._way_in(schema[tree.column[node]], node, branch)
                waiting.append((child, node, way._replace(parent=len(lines), depth=line.depth + 1)))
            lines.append(line._replace(answer="", is_leaf=False))
        return lines

    def _way_in(self, column: Column, node: int, branch: int) -> Line:
        test, point = self._tree.test[node], float(self._tree.point[node])
        operator = _OPERATORS[test][branch] if test in _OPERATORS else "="
        value: Any = point
        if column.is_nominal:
            label = int(point) if test in _OPERATORS else branch
            value, text = column.labels[label], column.texts[label]
        else:
            text = format_number(point, self._decimals)
        return Line(None, 0, "", operator, value, f"{operator} {text}", column.name)


def node_weights(tally: Floats, target: Column) -> Floats:
    return tally.sum(axis=1) if target.is_nominal else tally[:, WEIGHT]
