"""The way from the root of a tree to one of its leaves, as the conditions of a rule."""

import numpy as np

from pukeko.core.arrays import Records
from pukeko.core.runtime.jit import kernel
from pukeko.rules._covering.rule_list import ABOVE, AT_MOST, CONDITION, IS, IS_NOT
from pukeko.trees._growing.growth import ROOT
from pukeko.trees._growing.tree import BY_LABEL, EQUAL


@kernel
def conditions_to(nodes: Records, leaf: int) -> Records:
    conditions, child = np.empty(nodes[leaf].depth, CONDITION), leaf
    while child != ROOT:
        parent = nodes[nodes[child].parent]
        own, branch = conditions[parent.depth], child - parent.first_child
        own.column, own.point, own.share = parent.column, parent.point, nodes[child].share
        if parent.test == BY_LABEL:
            own.operator, own.point = IS, branch
        elif parent.test == EQUAL:
            own.operator = IS_NOT if branch else IS
        else:
            own.operator = ABOVE if branch else AT_MOST
        child = nodes[child].parent
    return conditions
