"""Small tables for the draws: some rows of a file, at times made untidy."""

from pathlib import Path
from random import Random

import numpy as np

import pukeko
from pukeko.io.dataset import Dataset

_SHARE_MISSING = 0.08
_SHARE_OF_TABLES = 0.25


def write_variant(name: str, source: Dataset, most_rows: int, random: Random, folder: Path) -> Path:
    """Write it as ARFF. The name says what was done, and the target keeps its own name."""
    numbers = np.random.default_rng(seed := random.randrange(10**6))
    rows = np.sort(numbers.permutation(len(source.y))[:most_rows])
    frame = source.X.iloc[rows].reset_index(drop=True)
    weights, place, changes = source.weights[rows], frame.shape[1], []
    if random.random() < _SHARE_OF_TABLES:
        weights = numbers.choice([0.5, 1, 1, 2, 3.25], len(rows))
        changes.append("weights")
    if random.random() < _SHARE_OF_TABLES:
        frame = frame.mask(numbers.random(frame.shape) < _SHARE_MISSING)
        changes.append("missing")
    if random.random() < _SHARE_OF_TABLES:
        place = random.randrange(place)
        changes.append("moved")
    frame.insert(place, source.y.name, source.y.iloc[rows].reset_index(drop=True))
    path = folder / f"{'-'.join([name, *changes, str(seed)])}.arff"
    pukeko.write(Dataset(frame.iloc[:, :-1], frame.iloc[:, -1], weights, name=name), path)
    return path
