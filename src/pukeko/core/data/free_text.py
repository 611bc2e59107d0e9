"""Telling free text, such as names and remarks, from labels."""

_FEWEST_ROWS = 50
_DISTINCT_SHARE = 0.9


def is_free_text(n_distinct: int, n_known: int) -> bool:
    """Whether undeclared labels differ in nearly all rows, so that they cannot be categories.

    `n_known` counts the cells that are not missing. Too few of them prove nothing.
    """
    return n_known >= _FEWEST_ROWS and n_distinct >= _DISTINCT_SHARE * n_known
