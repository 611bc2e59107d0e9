"""Taking the user's marks of a missing value out of columns that already have their types."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pukeko.core.compat.text import label_text
from pukeko.core.data.conventions import Conventions
from pukeko.core.errors import OptionError
from pukeko.io.contents import Contents


def without_marks(contents: Contents, conventions: Conventions) -> Contents:
    if not conventions.missing:
        return contents
    frame = pd.DataFrame(
        {name: _unmarked(cells, conventions) for name, cells in contents.frame.items()},
        contents.frame.index,
    )
    matrix = contents.matrix
    if matrix is not None:
        if 0 in conventions.missing_numbers:
            raise OptionError("In sparse data, 0 cannot mark a missing value. Write it as dense.")
        matrix = matrix.copy()
        matrix.data[np.isin(matrix.data, conventions.missing_numbers)] = np.nan
    return replace(contents, frame=frame, matrix=matrix)


def _unmarked(cells: pd.Series, conventions: Conventions) -> pd.Series:
    if cells.dtype.kind in "iuf":
        return cells.mask(cells.isin(conventions.missing_numbers))
    labels = pd.Series(cells.dropna().unique()).astype(object)
    texts = labels.map(label_text)
    as_numbers = pd.to_numeric(texts, errors="coerce")
    marks = labels[texts.isin(conventions.missing) | as_numbers.isin(conventions.missing_numbers)]
    if cells.dtype == "category":
        return cells.cat.remove_categories(marks.tolist())
    return cells.mask(cells.isin(marks.tolist())) if len(marks) else cells
