"""The families of Auto's candidates: what a fit of each costs, and what is worth varying."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pukeko.auto.plan import Shape

BASELINE, BOOSTING, READABLE = "baseline", "boosting", "readable"

_CURVES = ("straight", "log", "ranks")
_SOLVED_WIDTH = 140  # at which solving takes as long as all else does on a small table


class Family(NamedTuple):
    row_power: float = 1.0
    width_power: float = 1.0
    class_power: float = 0.0
    keeps_sparse: bool = False
    solves: bool = False
    """Whether, for a numeric target, it solves an equation for each term."""
    choices: Mapping[str, tuple[Any, ...]] = {}
    """Options that a variation may set to one of these values."""
    scaled: tuple[str, ...] = ()
    """Options that it may multiply or divide."""

    def growth(self, shape: Shape) -> float:
        """The time of a fit, over that for 1,000 rows of 20 columns in two classes."""
        width = shape.n_filled if self.keeps_sparse else shape.n_terms
        solving = (width / _SOLVED_WIDTH) ** 3 if self.solves and not shape.n_classes else 0
        return solving + (
            (shape.n_rows / 1000) ** self.row_power
            * ((width + 10) / 30) ** self.width_power
            * max(shape.n_classes - 1, 1) ** self.class_power
        )


FAMILIES = {
    BASELINE: Family(keeps_sparse=True),
    BOOSTING: Family(
        keeps_sparse=True,
        choices={
            "learning_rate": (0.03, 0.05, 0.1),
            "max_leaves": (2, 4, 8, 16, 32, 64, 128),
            "min_leaf": (2, 5, 10, 20, 50),
            "ridge": (0.0, 1.0, 5.0),
            "row_share": (0.5, 0.8, 1.0),
            "column_share": (0.15, 0.3, 0.6, 1.0),
            "random_cuts": (False, True),
        },
    ),
    "network": Family(
        choices={
            "width": (32, 64, 128, 256),
            "depth": (1, 2, 3),
            "learning_rate": (0.005, 0.01, 0.02),
            "decay": (0.0, 0.05, 0.2),
            "dropout": (0.0, 0.1, 0.25),
            "curve": _CURVES,
            "n_ramps": (0, 4, 12),
        }
    ),
    # Its centres are fewer where rows are many, so its time grows but slowly.
    "process": Family(
        0.35, 0.4, choices={"smoothness": (0, 1, 2), "curve": _CURVES}, scaled=("tie",)
    ),
    "svm": Family(1.7, 0.6, scaled=("C", "kernel__gamma")),
    "forest": Family(1.1, 0.5, 0.2, choices={"min_weight": (1.0, 3.0, 10.0)}),
    "model tree": Family(1.1, class_power=1.0, solves=True),
    "linear": Family(class_power=1.0, solves=True, scaled=("ridge",)),
    "neighbours": Family(1.7),
    "bayes": Family(keeps_sparse=True),
    READABLE: Family(1.1, class_power=0.8, solves=True),
}
