"""Taking the user's marks of a missing value out of a file that has been read."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pukeko.core.data.conventions import Conventions
from pukeko.core.data.marks import unmarked
from pukeko.core.errors import OptionError
from pukeko.io.contents import Contents


def without_marks(contents: Contents, conventions: Conventions) -> Contents:
    if not conventions.missing:
        return contents
    frame = pd.DataFrame(
        {name: unmarked(cells, conventions) for name, cells in contents.frame.items()},
        contents.frame.index,
    )
    matrix = contents.matrix
    if matrix is not None:
        if 0 in conventions.missing_numbers:
            raise OptionError("In sparse data, 0 cannot mark a missing value. Write it as dense.")
        matrix = matrix.copy()
        matrix.data[np.isin(matrix.data, conventions.missing_numbers)] = np.nan
    return replace(contents, frame=frame, matrix=matrix)
