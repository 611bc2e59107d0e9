"""A Hoeffding tree as data and as text."""

from pukeko.core.compat.text import fixed
from pukeko.core.data.schema import Column, Schema
from pukeko.core.model.outline import Line
from pukeko.trees._hoeffding.node import HoeffdingNode

Outline = list[tuple[HoeffdingNode, Line]]


def outline(nodes: list[HoeffdingNode], schema: Schema, target: Column, leaves: str) -> Outline:
    lines: Outline = []
    waiting, n_leaves = [(nodes[0], Line(None, 0, ""))], 0
    while waiting:
        node, line = waiting.pop()
        for branch, child in reversed(list(zip(node.branches, node.children))):
            way_in = _way_in(schema[node.column], node.point, branch)
            waiting.append((nodes[child], way_in._replace(parent=len(lines), depth=line.depth + 1)))
        k = node.counters.largest()
        line = line._replace(prediction=target.labels[k], weight=node.weight, is_leaf=False)
        if not node.children:
            n_leaves += 1
            answer = f"{target.texts[k]} ({fixed(node.counters.weights[k], 3)})"
            if node.bayes is not None:
                answer += f" NB{n_leaves}"
                answer += f" NB adaptive{n_leaves}" if leaves == "adaptive" else ""
            line = line._replace(answer=answer, is_leaf=True)
        lines.append((node, line))
    return lines


def tree_text(lines: Outline, with_models: bool) -> str:
    root, *others = (line for _, line in lines)
    text = root.answer + "".join(
        f"\n{'|   ' * (line.depth - 1)}{line.column} {line.condition}: {line.answer}"
        for line in others
    )
    for node, line in lines:
        if with_models and node.bayes is not None:
            last_tag = line.answer[line.answer.rindex("NB") :]
            text += f"\n\n{last_tag}\n{node.bayes._describe()}"
    return text


def _way_in(column: Column, point: float, branch: int) -> Line:
    if column.is_nominal:
        condition = f"= {column.texts[branch]}"
        return Line(None, 0, "", "=", column.labels[branch], condition, column.name)
    operator = ">" if branch else "<="
    return Line(None, 0, "", operator, point, f"{operator} {fixed(point, 3)}", column.name)
