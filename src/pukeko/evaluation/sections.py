"""Tables that a result has only when they were asked for, as text and as JSON."""

import math
import textwrap
from typing import Any, NamedTuple

import pandas as pd

from pukeko.core.compat.text import fixed, grid

_MOST_LINES = 30


class Section(NamedTuple):
    key: str
    """Its name in JSON."""
    title: str
    frame: pd.DataFrame
    note: str

    @property
    def head(self) -> pd.DataFrame:
        """As much of the frame as a person reads."""
        return self.frame.head(_MOST_LINES)

    @property
    def full_note(self) -> str:
        hidden = len(self.frame) - _MOST_LINES
        return self.note + (f" {hidden:,} more lines are in --json." if hidden > 0 else "")

    def text(self) -> str:
        lines = [[self.frame.index.name, *self.frame.columns]]
        lines += ([str(name), *map(_cell, cells)] for name, *cells in self.head.itertuples())
        return f"=== {self.title} ===\n\n{grid(lines)}\n\n{textwrap.fill(self.full_note, 100)}"

    def records(self) -> list[dict[str, Any]]:
        frame = self.frame.reset_index().replace([math.inf, -math.inf], math.nan)
        return frame.astype(object).where(frame.notna(), None).to_dict("records")


def _cell(value: float) -> str:
    if isinstance(value, int):
        return str(value)
    return fixed(round(value, 4) + 0.0, 4) if math.isfinite(value) else "?"
