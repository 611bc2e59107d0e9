"""Telling a column of numbers from a column of labels."""

import re
from typing import Any

import numpy as np
import pandas as pd

from pukeko.io.delimited.formulas import PLAIN_NUMBER, unguard

_MISSING = {"", "?"}
_MISSING_AMONG_NUMBERS = _MISSING | {"na", "nan", "n/a", "#n/a", "null"}
_NUMBER = re.compile(rf"{PLAIN_NUMBER}|[+-]?(?ai:inf|infinity)")
_DRESSED_NUMBER = re.compile(r"[-+−($€£¥ ]*[0-9][0-9.,'’\s]*[%$€£¥)]?")
_NUMBERS_PER_STRAY_WORD = 4


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def typed(cells: pd.Series) -> Any:
    """Floats if every known cell is a number, or else labels in order of first appearance."""
    codes, distinct = pd.factorize(cells)
    texts = [text.strip() for text in distinct.tolist()]
    numbers = ["nan" if text.lower() in _MISSING_AMONG_NUMBERS else text for text in texts]
    if all(text == "nan" or is_number(text) for text in numbers):
        return np.array(numbers, dtype=float)[codes]
    labels = [None if text in _MISSING else unguard(text) for text in texts]
    label_codes, categories = pd.factorize(np.array(labels, dtype=object))
    return pd.Categorical.from_codes(label_codes[codes], pd.Index(categories, dtype=str))


def spoiler(labels: list[str]) -> str | None:
    """If the labels seem meant as numbers, the first that kept them from being read so."""
    known = [label for label in labels if label.lower() not in _MISSING_AMONG_NUMBERS]
    others = [label for label in known if not is_number(label)]
    words = sum(not _DRESSED_NUMBER.fullmatch(label) for label in others)
    return others[0] if others and words * _NUMBERS_PER_STRAY_WORD <= len(known) - words else None
