"""The leaves' models, applied and printed. Each has a line of slopes and an intercept by class."""

from collections.abc import Sequence

import numpy as np

from pukeko.core.arrays import Floats, Ints, Labels
from pukeko.core.compat.text import aligned
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.model.figures import places
from pukeko.core.runtime.jit import kernel


@kernel
def scores_at(models: Floats, nodes: Ints, columns: Floats) -> Floats:
    """For each row and class, the score by the model of that row's node."""
    scores = np.empty((len(nodes), models.shape[1]))
    for i in range(len(nodes)):
        for k in range(models.shape[1]):
            score = models[nodes[i], k, -1]
            for j in range(len(columns)):
                score += models[nodes[i], k, j] * columns[j, i]
            scores[i, k] = score
    return scores


def model_text(model: Floats, names: Labels, classes: Sequence[str]) -> str:
    """As Weka prints it.

    >>> model_text(np.array([[-1.375, 0, 3.39]]), np.array(["size", "age"]), ["yes"]).splitlines()
    ['Class yes :', '3.39 + ', '[size] * -1.38']
    """
    formulas = []
    for label, (*slopes, intercept) in zip(classes, model.tolist()):
        terms = (
            f"[{name}] * {aligned(slope, 4, places(2))}"
            for name, slope in zip(names, slopes)
            if abs(slope) >= TOLERANCE
        )
        formulas.append(
            f"Class {label} :\n{aligned(intercept, 4, places(2))} + \n" + " +\n".join(terms)
        )
    return "\n\n".join(formulas)
