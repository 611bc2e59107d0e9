"""Predictions as a frame, beside columns of the user's."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from pukeko.core.arrays import Floats


def probability_columns(labels: Iterable[str], shares: Floats) -> dict[str, Floats]:
    return {f"probability_{label}": own for label, own in zip(labels, shares.T)}


def beside(kept: pd.DataFrame | None, columns: Mapping[str, Any] | pd.DataFrame) -> pd.DataFrame:
    """The kept columns, with their index, and then the others, row by row."""
    frame = pd.DataFrame(columns)
    if kept is None or not len(kept.columns):
        return frame
    kept = kept.rename(columns={name: f"{name} (given)" for name in frame.columns})
    return pd.concat([kept, frame.set_axis(kept.index)], axis="columns")
