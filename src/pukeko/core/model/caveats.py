"""Saying that a classifier's outputs are not probabilities, and what makes them so."""

import warnings

from pukeko.core.errors import FitWarning

DECIDE_LATER = "predict by a threshold or by costs (--threshold, --cost) in its place"


def caveat(name: str, outputs: str, remedy: str | None = None) -> str:
    """Without a flag of its own, any scheme can be calibrated by stacking."""
    remedy = remedy or f"calibrate it, as in 'Stacking -M Logistic -B {name}'"
    return (
        f"The outputs of {name} are not probabilities, but {outputs}. For probabilities, {remedy}."
    )


def warn_of_caveat(caveat: str) -> None:
    """For a place that shows outputs as probabilities, or computes with them."""
    if caveat:
        warnings.warn(caveat, FitWarning, stacklevel=3)
