"""Files that put cells in single quotes, as Weka does."""

import re
from collections.abc import Iterable

from pukeko.io.delimited.text import consists_of

_QUOTED = r"'(?:[^'\\\r\n]|\\.)*'"
_ESCAPED = re.compile(r"\\([\\'\"%nrt])")
_MEANINGS = {"n": "\n", "r": "\r", "t": "\t"}


def has_single_quotes(pieces: Iterable[str], separators: str) -> bool:
    """Whether there are apostrophes, and all of them can be read as quotes around cells."""
    found = False
    for piece in pieces:
        if "'" in piece or '"' in piece:
            if not consists_of(piece, rf"""[ ]*{_QUOTED}[ ]*|[^'"BETWEEN]*""", separators):
                return False
            found = True
    return found


def with_double_quotes(piece: str, separators: str) -> str:
    r"""
    >>> print(with_double_quotes(r"'it\'s, here',5", ","))
    "it's, here",5
    """

    def requoted(found: re.Match[str]) -> str:
        text = _ESCAPED.sub(lambda code: _MEANINGS.get(code[1], code[1]), found[1][1:-1])
        return '"' + text.replace('"', '""') + '"'

    between = f"{re.escape(separators)}\r\n"
    return re.sub(rf"(?<![^{between}]) *({_QUOTED}) *(?![^{between}])", requoted, piece)
