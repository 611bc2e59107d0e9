"""Keeping spreadsheets from running text as a formula."""

import re

PLAIN_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"

_NUMBER = re.compile(PLAIN_NUMBER)
# Text that already looks guarded gets one more apostrophe, so that `unguard` can always take one.
_FORMULA = re.compile(r"'*(?:[=@\t\r]|[+-](?![+-]*\Z))")


def guard(text: str) -> str:
    """Put an apostrophe before text that starts as a formula does.

    >>> guard("=1+1"), guard("-3.5"), guard("+"), guard("it's")
    ("'=1+1", '-3.5', '+', "it's")
    """
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
