"""Names for the kinds of array that pukeko passes around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Singles: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[np.int64]
Indices: TypeAlias = NDArray[np.int32]
"""Half the size of Ints, for the large index arrays that kernels walk."""
Bools: TypeAlias = NDArray[np.bool_]
Labels: TypeAlias = NDArray[Any]
Matrix: TypeAlias = Any
"""Rows by columns: a float array or a SciPy CSR array."""
Records: TypeAlias = Any
"""A structured array, whose items have named fields inside kernels."""
