"""Warnings of what is probably a mistake in a table, though it can be read."""

import re
import shlex
import unicodedata
import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd

from pukeko.core.errors import DataWarning, listing
from pukeko.io.dataset import Dataset
from pukeko.io.options import Reading

_LEAST_ROWS = 8  # among fewer, any column may happen to count upwards
_ID_NAME = re.compile(r"(?i:(?:^|[\W_])(?:id|no|nr|key|index|row))\.?$|[a-z]I[Dd]$")
_TOTAL = re.compile(r"(?i)(?:grand |sub)?(?:totals?|sum|summe|gesamt):?")


def report_suspects(data: Dataset, source: str, options: Reading) -> None:
    for name, cells in (*data.X.items(), (data.y.name, data.y)):
        if name in options.labels or name in options.numbers:
            continue
        is_labels = cells.dtype == "category" or pd.api.types.is_string_dtype(cells)
        problems = list(_among_labels(cells.dropna().astype(str), cells)) if is_labels else []
        if cells is not data.y and _is_id(name, cells, is_labels):
            remedy = f"Leave it out with --drop {shlex.quote(name)}."
            problems.append(f"looks like a row id, from which nothing general follows. {remedy}")
        for problem in problems:
            warnings.warn(f"{source}: {name!r} {problem}", DataWarning, stacklevel=3)


def _among_labels(known: pd.Series, cells: pd.Series) -> Iterator[str]:
    spellings: dict[str, list[str]] = {}
    for label in known.unique().tolist():
        folded = "".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")
        spellings.setdefault(folded, []).append(label)
    if alike := next((labels for labels in spellings.values() if len(labels) > 1), None):
        yield (
            f"has the labels {listing(alike)}, which differ only in case, spacing or a full stop. "
            f"Spell them alike, or give --labels {shlex.quote(str(cells.name))} if they differ."
        )
    if len(cells) and _TOTAL.fullmatch(last := str(cells.iloc[-1])) and (known == last).sum() == 1:
        yield f"ends in {last!r}. If that row sums up the others, delete it."


def _is_id(name: str, cells: pd.Series, is_labels: bool) -> bool:
    if (
        len(cells) < _LEAST_ROWS
        or not (is_labels or cells.dtype.kind in "iu")
        or not cells.is_unique
    ):
        return False
    if is_labels:  # sentences are distinct too, and are there to be read
        return bool(cells.astype(str).str.count(" ").median() < 2)
    return bool(_ID_NAME.search(name)) or np.ptp(cells.dropna()) == len(cells) - 1
