"""The four types of attribute. Each turns text into numbers, and those into a pandas column."""

import math
from abc import ABC, abstractmethod
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats, Ints
from pukeko.core.errors import FileError, suggestion
from pukeko.io.arff.dates import DatePattern
from pukeko.io.arff.tokens import MISSING, to_number, unquote
from pukeko.io.files import excerpt


class Attribute(ABC):
    def __init__(self, name: str) -> None:
        self.name = name

    def value(self, token: str) -> float:
        return math.nan if token == MISSING else self._encode(unquote(token))

    @abstractmethod
    def _encode(self, text: str) -> float: ...

    @abstractmethod
    def column(self, values: Floats) -> Any: ...


class Numeric(Attribute):
    def _encode(self, text: str) -> float:
        number = to_number(text)
        if number is None:
            raise FileError(
                f"{self.name!r} is numeric, but holds {excerpt(text)}. "
                "Write a number, or ? for a missing value."
            )
        return number

    def column(self, values: Floats) -> Floats:
        return values


class Nominal(Attribute):
    def __init__(self, name: str, labels: list[str]) -> None:
        super().__init__(name)
        self._codes = {label: code for code, label in enumerate(labels)}

    def _encode(self, text: str) -> float:
        if text not in self._codes:
            advice = suggestion(text, self._codes) if self._codes else "Declare it in the header."
            raise FileError(f"{excerpt(text)} is not a declared label of {self.name!r}. {advice}")
        return self._codes[text]

    def column(self, values: Floats) -> pd.Categorical:
        labels = pd.Index(list(self._codes), dtype=str)
        return pd.Categorical.from_codes(_codes(values, len(labels)), labels)


class String(Attribute):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._codes: dict[str, int] = {}

    def _encode(self, text: str) -> float:
        return self._codes.setdefault(text, len(self._codes))

    def forget(self) -> None:
        """Keep only the first string, which sparse rows imply."""
        self._codes = dict(islice(self._codes.items(), 1))

    def column(self, values: Floats) -> pd.Series:
        strings = pd.Series(list(self._codes), dtype=str)
        return strings.reindex(_codes(values, len(strings))).reset_index(drop=True)


class Date(Attribute):
    def __init__(self, name: str, pattern: str) -> None:
        super().__init__(name)
        self.pattern = DatePattern(pattern)

    def _encode(self, text: str) -> float:
        milliseconds = self.pattern.milliseconds(text)
        if milliseconds is None:
            raise FileError(
                f"{self.name!r} holds {excerpt(text)}, which is no date of the form "
                f"{self.pattern.text}. Correct it, and quote it if it has spaces."
            )
        return milliseconds

    def column(self, values: Floats) -> np.ndarray:
        return values.astype("datetime64[ms]")


def _codes(values: Floats, count: int) -> Ints:
    """-1 for a missing value, and where a sparse row implies a first label but there is none."""
    return np.where(values < count, values, -1).astype(np.int64)
