"""A tree or a set of rules as data, as indented text and as a Graphviz drawing."""

from typing import Any, NamedTuple

import pandas as pd

from pukeko.core.data.schema import Column
from pukeko.core.learner import Learner

_SHOWN = ["parent", "depth", "column", "operator", "value", "is_leaf", "prediction", "weight"]
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "", "&": "&amp;"})


class Line(NamedTuple):
    """A node, with the condition that leads to it. Nodes are listed depth first from the root."""

    prediction: Any
    weight: float
    answer: str
    """What a leaf prints."""
    operator: str | None = None
    value: Any = None
    condition: str = ""
    """The operator and the value, as they are printed."""
    column: str | None = None
    parent: int = -1
    depth: int = 0
    is_leaf: bool = True


class Outlined(Learner):
    def to_frame(self) -> pd.DataFrame:
        """A row for each node, depth first. `column`, `operator` and `value` lead to it."""
        self._require_fitted()
        frame = pd.DataFrame(self._outline(), columns=Line._fields)
        return frame[_SHOWN].rename_axis("node")

    def to_dot(self) -> str:
        """The model in Graphviz's DOT language."""
        self._require_fitted()
        lines, statements = self._outline(), []
        for node, line in enumerate(lines):
            label, shape = (
                (line.answer, "box") if line.is_leaf else (lines[node + 1].column, "oval")
            )
            statements.append(f"N{node} [label={dot_text(label)} shape={shape}]")
            if node:
                statements.append(f"N{line.parent} -> N{node} [label={dot_text(line.condition)}]")
        return "\n    ".join(["digraph model {", *statements]) + "\n}\n"

    def _outline(self) -> list[Line]:
        raise NotImplementedError

    def _indented(self, colon: str = " : ") -> str:
        root, *lines = self._outline()
        tests = ("|   " * (line.depth - 1) + f"{line.column} {line.condition}" for line in lines)
        texts = (test + (colon + line.answer) * line.is_leaf for test, line in zip(tests, lines))
        return "\n".join(texts) or colon + root.answer


def one_level(column: Column | None, leaves: list[Line]) -> list[Line]:
    """A root above some leaves. Without a column to test, the first leaf is all there is."""
    if column is None:
        return [Line(*leaves[0][:3])]
    root = Line(None, sum(leaf.weight for leaf in leaves), "", is_leaf=False)
    return [root, *(leaf._replace(parent=0, depth=1, column=column.name) for leaf in leaves)]


def dot_text(text: str | None) -> str:
    return f'"{str(text).translate(_DOT_ESCAPES)}"'
