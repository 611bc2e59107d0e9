"""The errors and warnings that pukeko raises."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

_MOST_NAMES_LISTED = 8
_LONGEST_NAME = 60


class PukekoError(ValueError):
    """Bad input. The message names the cause and the remedy."""


class DataError(PukekoError):
    """A table that cannot be used as it is, or not by this learner."""


class CellTypeError(DataError, TypeError):
    """A cell that is neither a number, a label nor a date. scikit-learn expects a TypeError."""


class FileError(PukekoError):
    """A file that is absent, unreadable or malformed."""


class OptionError(PukekoError):
    """An unknown learner or flag, or a value out of range."""


class PukekoWarning(UserWarning):
    """Work went on, but the result may not be what was wanted."""


class DataWarning(PukekoWarning):
    """Part of the data was ignored or taken as missing."""


class FindingWarning(PukekoWarning):
    """The data has something that only its owner can judge. Its `finding` says what."""

    finding: Any = None


class FitWarning(PukekoWarning):
    """Training ended early, or had too little to go on."""


def listing(names: Iterable[object]) -> str:
    """Quote the first few names for a message."""
    texts = (str(name) for name in names)
    quoted = [repr(text[:_LONGEST_NAME] + "..." * (len(text) > _LONGEST_NAME)) for text in texts]
    shown = ", ".join(quoted[:_MOST_NAMES_LISTED])
    hidden = len(quoted) - _MOST_NAMES_LISTED
    return f"{shown} and {hidden} more" if hidden > 0 else shown


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence that names the few known names that are most like it, however little."""
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    found = get_close_matches(name.lower(), by_lower_case, n=3, cutoff=0)
    return f"The nearest names are {listing(by_lower_case[own] for own in found)}."


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else lists them."""
    known = list(known)
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    if found := get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.7):
        return f"Did you mean {by_lower_case[found[0]]!r}?"
    return f"Choose from {listing(known)}."
