"""One split of a table for all contenders, and the loss of what they predict."""

import numpy as np
import pandas as pd
from peer import TARGET, is_numeric

TEST_SHARE = 0.25
_LEAST_PROBABILITY = 1e-15


def split(X: pd.DataFrame, y: pd.Series) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every fourth row of each class, in a shuffled order, is a test row.

    The columns get plain names, which every library takes.
    """
    rows = X.set_axis([f"c{j}" for j in range(X.shape[1])], axis="columns")
    rows[TARGET] = y if is_numeric(y) else y.astype(object)
    rows = rows[y.notna()].sample(frac=1, random_state=0).reset_index(drop=True)
    places = rows.index if is_numeric(y) else rows.groupby(TARGET).cumcount()
    is_tested = np.asarray((places + 1) % round(1 / TEST_SHARE) == 0)
    return rows[~is_tested].reset_index(drop=True), rows[is_tested].reset_index(drop=True)


def loss(outputs: pd.DataFrame, y: pd.Series) -> float:
    """The RMSE, or the log loss of probabilities whose columns are named by the classes."""
    if is_numeric(y):
        return float(np.sqrt(np.mean((outputs.to_numpy()[:, 0] - y.to_numpy()) ** 2)))
    shares = outputs.reindex(columns=y.unique(), fill_value=0)
    given = shares.to_numpy(float)[np.arange(len(y)), shares.columns.get_indexer(y)]
    return float(-np.log(given.clip(_LEAST_PROBABILITY)).mean())
