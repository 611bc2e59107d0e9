"""A user's marks of a missing value, in a column that already has its type."""

import pandas as pd

from pukeko.core.compat.text import label_text
from pukeko.core.data.conventions import Conventions


def unmarked(cells: pd.Series, conventions: Conventions) -> pd.Series:
    if cells.dtype.kind in "iuf":
        return cells.mask(cells.isin(conventions.missing_numbers))
    labels = pd.Series(cells.dropna().unique()).astype(object)
    texts = labels.map(label_text)
    as_numbers = pd.to_numeric(texts, errors="coerce")
    marks = labels[texts.isin(conventions.missing) | as_numbers.isin(conventions.missing_numbers)]
    if cells.dtype == "category":
        return cells.cat.remove_categories(marks.tolist())
    return cells.mask(cells.isin(marks.tolist())) if len(marks) else cells
