"""Telling free text, such as names and remarks, from labels."""

from collections.abc import Collection

_FEWEST_ROWS = 50
_DISTINCT_SHARE = 0.9
_FEWEST_SENTENCES = 10
_DISTINCT_SHARE_OF_SENTENCES = 0.5
_FEWEST_WORDS = 3


def is_free_text(distinct: Collection[str], n_known: int) -> bool:
    """Whether undeclared labels differ in so many rows that they cannot be categories.

    `n_known` counts the cells that are not missing. Too few of them prove nothing, but it takes
    less proof if most labels are sentences.
    """
    if n_known >= _FEWEST_ROWS and len(distinct) >= _DISTINCT_SHARE * n_known:
        return True
    if len(distinct) < max(_FEWEST_SENTENCES, _DISTINCT_SHARE_OF_SENTENCES * n_known):
        return False
    return 2 * sum(len(text.split()) >= _FEWEST_WORDS for text in distinct) > len(distinct)
