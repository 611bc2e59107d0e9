"""Counting a column's rows by bin and by class."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.schema import Column
from pukeko.core.table import Table

OTHERS, NO_TARGET = "(others)", "(no target)"
_MOST_SHADES, _MOST_BARS, _MOST_BINS = 10, 12, 30


class Shades(NamedTuple):
    """What colours each row: its class, or the quarter of a numeric target in which it lies."""

    codes: Ints
    names: list[str]


class Histogram(NamedTuple):
    counts: pd.DataFrame
    """Rows by bin or label, and in the columns by class. Missing cells are not counted."""
    edges: Floats | None
    """Those of the bins, with dates in milliseconds since 1970. None for labels."""

    def association(self) -> float:
        """How far chi-squared lies above its degrees of freedom."""
        counts = self.counts.to_numpy(float)
        counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
        if min(counts.shape) < 2:
            return -np.inf
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
        freedom = (counts.shape[0] - 1) * (counts.shape[1] - 1)
        return float(((counts - expected) ** 2 / expected).sum() - freedom)


def shades_of(table: Table) -> Shades:
    is_known = ~np.isnan(table.y)
    known = table.y[is_known]
    if table.target.is_nominal:
        own, names = commonest(known.astype(np.int64), table.target.texts, _MOST_SHADES)
    elif len(known):
        tops = np.unique(np.quantile(known, [0.25, 0.5, 0.75, 1], method="lower"))
        own = np.searchsorted(tops, known)
        names = _distinct([_span(known[own == k]) for k in range(len(tops))])
    else:
        own, names = np.arange(0), []
    codes = np.full(len(table), len(names), np.int64)
    codes[is_known] = own
    return Shades(codes, names if is_known.all() else _distinct([*names, NO_TARGET]))


def histogram(column: Column, values: Floats, shades: Shades) -> Histogram:
    is_known = ~np.isnan(values)
    known, edges = values[is_known], None
    if column.is_nominal:
        bins, labels = commonest(known.astype(np.int64), column.texts, _MOST_BARS)
        index = pd.Index(labels, name=column.name)
    else:
        edges = _edges(known)
        bins = np.searchsorted(edges[1:-1], known, side="right")
        index = pd.Index(edges[:-1], name=column.name)
    shape = len(index), len(shades.names)
    counts = np.bincount(bins * shape[1] + shades.codes[is_known], minlength=shape[0] * shape[1])
    return Histogram(pd.DataFrame(counts.reshape(shape), index, shades.names), edges)


def commonest(codes: Ints, labels: Sequence[str], most: int) -> tuple[Ints, list[str]]:
    """Codes and names of the labels that occur, in their order, with the rarest as one."""
    sizes = np.bincount(codes, minlength=len(labels))
    kept = np.flatnonzero(sizes)
    rest = [OTHERS] if len(kept) > most else []
    if rest:
        kept = np.sort(np.argsort(-sizes, kind="stable")[: most - 1])
    new_codes = np.full(len(labels), len(kept), np.int64)
    new_codes[kept] = np.arange(len(kept))
    return new_codes[codes], _distinct([*(labels[k] for k in kept.tolist()), *rest])


def _edges(known: Floats) -> Floats:
    """Whole numbers get bins that each hold equally many of them, or there would be false peaks."""
    low, high = (known.min(), known.max()) if len(known) else (0.0, 0.0)
    n_bins = int(np.clip(np.sqrt(len(known)), 8, _MOST_BINS))
    if max(-low, high) < 2**50 and (low == high or (np.floor(known) == known).all()):
        width = 1 if high - low < _MOST_BINS else np.ceil((high - low + 1) / n_bins)
        return low - 0.5 + width * np.arange(np.ceil((high - low + 1) / width) + 1)
    shares = np.linspace(0, 1, n_bins + 1)
    return low * (1 - shares) + high * shares


def _span(values: Floats) -> str:
    ends = values.min(), values.max()
    low, high = (f"{end:.0f}" if 1000 <= abs(end) < 1e9 else f"{end:.4g}" for end in ends)
    return low if low == high else f"{low} to {high}"


def _distinct(names: list[str]) -> list[str]:
    return [name if names.index(name) == k else f"{name} ({k + 1})" for k, name in enumerate(names)]
