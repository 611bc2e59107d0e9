"""Rows are paired by position. Pandas indexes can show that this would pair the wrong ones."""

from typing import Any

import pandas as pd

from pukeko.core.errors import DataError


def require_aligned(**given: Any) -> None:
    """Refuse frames and series, given by name, that have the same index in different orders."""
    indexes = [
        (name, own.index)
        for name, own in given.items()
        if isinstance(own, pd.DataFrame | pd.Series)
    ]
    for name, index in indexes[1:]:
        first, first_index = indexes[0]
        if _is_rearranged(first_index, index):
            raise DataError(
                f"{first} and {name} have the same index in different orders, as after sorting or "
                f"shuffling one of them alone. Pair their rows by index with "
                f"{name}.loc[{first}.index], or by position with {name}.to_numpy()."
            )


def _is_rearranged(one: pd.Index, other: pd.Index) -> bool:
    if len(one) != len(other) or one.equals(other):
        return False
    both = one.to_flat_index().append(other.to_flat_index())
    codes = pd.factorize(both)[0].reshape(2, -1)
    return bool((codes[0] != codes[1]).any()) and sorted(codes[0]) == sorted(codes[1])
