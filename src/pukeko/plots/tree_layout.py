"""Where the nodes of a drawn tree stand, so that no text hides another."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from pukeko.core.model.outline import Line

_PADDING, _GAP = 0.5, 0.6  # in ems
_LONGEST_TEST, _LONGEST_ANSWER = 28, 40


class Node(NamedTuple):
    """Across, the unit is the em, and down it is the leaf."""

    text: str
    condition: str
    is_leaf: bool
    parent: int
    left: float
    """Where its text begins."""
    fork: float
    """Where the line to its children parts, to the right of its text."""
    height: float


def model_inside(model: Any) -> Any:
    """The one that filters, selectors and the like are wrapped around, or else the model itself."""
    return model_inside(model.estimator_) if hasattr(type(model), "estimator_") else model


def laid_out(lines: list[Line], width_of: Callable[[str], float]) -> list[Node]:
    """From the root on the left. A condition stands on the line between a fork and its node."""
    conditions = [_short(line.condition, _LONGEST_TEST) for line in lines]
    widest = np.zeros(len(lines))
    for line, condition in zip(lines[1:], conditions[1:]):
        widest[line.parent] = max(widest[line.parent], width_of(condition))
    nodes: list[Node] = []
    for place, (line, height) in enumerate(zip(lines, _heights(lines))):
        if line.is_leaf:
            text = _short(line.answer, _LONGEST_ANSWER)
        else:
            text = _short(str(lines[place + 1].column), _LONGEST_TEST)
        left = _PADDING
        if place:
            left += nodes[line.parent].fork + widest[line.parent] + 2 * _GAP
        fork = left + width_of(text) + _PADDING + _GAP
        nodes.append(Node(text, conditions[place], line.is_leaf, line.parent, left, fork, height))
    return nodes


def _short(text: str, longest: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _heights(lines: list[Line]) -> list[float]:
    """Leaves take one row each, and any other node the middle of its children."""
    heights = (np.cumsum([line.is_leaf for line in lines]) - 1.0).tolist()
    below: list[list[float]] = [[] for _ in lines]
    for node in reversed(range(len(lines))):
        if below[node]:
            heights[node] = (below[node][0] + below[node][-1]) / 2
        if node:
            below[lines[node].parent].append(heights[node])
    return heights
