"""A table with one column set apart as the target."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from pukeko.core.arrays import Floats
from pukeko.core.data.alignment import require_aligned
from pukeko.core.errors import DataError


class Dataset:
    """Predictors, a target and row weights, as `read` and `sample` give them.

    Parameters
    ----------
    X : pandas.DataFrame or scipy.sparse.csr_matrix
        The predictors. A sparse matrix carries its column names as `X.feature_names`.
    y : pandas.Series
        The target, under its column's name.
    weights : ndarray of shape (n_rows,), optional
        The weight of each row; ones by default.
    name : str, default="data"
        The name of the table, which ARFF calls the relation.
    credit : str, default=""
        Where a sample comes from.
    groups, time : pandas.Series, optional
        Each row's group and time, for `cross_validate` and `compare`.
    kept : pandas.DataFrame, optional
        The columns that `read` was asked to `keep`, just as they are written.

    Examples
    --------
    >>> Dataset(pd.DataFrame({"age": [31.0, 45.0]}), pd.Series(["no", "yes"], name="buys"))
    <Dataset 'data': 2 rows, 1 predictors, target 'buys'>
    """

    def __init__(
        self,
        X: Any,
        y: Any,
        weights: Any = None,
        *,
        name: str = "data",
        credit: str = "",
        groups: Any = None,
        time: Any = None,
        kept: pd.DataFrame | None = None,
    ) -> None:
        require_aligned(X=X, y=y, weights=weights)
        self.X = X if sparse.issparse(X) else pd.DataFrame(X)
        if isinstance(X, pd.DataFrame):
            self.X.attrs = X.attrs
        self.y = pd.Series(y)
        if self.y.name is None:
            self.y = self.y.rename("target")
        self.weights: Floats = np.ones(len(y)) if weights is None else np.asarray(weights, float)
        self.name = name
        self.credit = credit
        self.groups, self.time, self.kept = groups, time, kept
        if not self.X.shape[0] == len(self.y) == len(self.weights):
            raise DataError(
                f"X has {self.X.shape[0]} rows, y {len(self.y)} and weights {len(self.weights)}. "
                "Give each the same number."
            )

    @property
    def feature_names(self) -> list[str]:
        """The names of the columns of `X`."""
        names: Sequence[object]
        if sparse.issparse(self.X):
            names = getattr(self.X, "feature_names", [f"x{i}" for i in range(self.X.shape[1])])
        else:
            names = self.X.columns
        return [str(name) for name in names]

    def __repr__(self) -> str:
        rows, columns = self.X.shape
        return f"<Dataset {self.name!r}: {rows} rows, {columns} predictors, target {self.y.name!r}>"
