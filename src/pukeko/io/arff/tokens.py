"""Cutting a line of ARFF into tokens, and reading a token as text or as a number."""

import re

from pukeko.core.errors import FileError
from pukeko.io.files import excerpt, require_decoded

MISSING = "?"
BRACES = ("{", "}")

_WORD = r"""[^\x00-\x20,{}%'"]+"""
_IN_SINGLE_QUOTES = r"[^'\\\r\n]*(?:\\[^\r\n][^'\\\r\n]*)*"
_IN_DOUBLE_QUOTES = r'[^"\\\r\n]*(?:\\[^\r\n][^"\\\r\n]*)*'
_TOKEN = re.compile(rf"""{_WORD}|[{{}}]|'{_IN_SINGLE_QUOTES}'?|"{_IN_DOUBLE_QUOTES}"?|%.*""")
_QUOTED = re.compile(rf"""'({_IN_SINGLE_QUOTES})|"({_IN_DOUBLE_QUOTES})""")
WHOLE_VALUE = re.compile(rf"""{_WORD}|'{_IN_SINGLE_QUOTES}'|"{_IN_DOUBLE_QUOTES}\"""")

_ESCAPE = re.compile(r"\\(?:([0-3][0-7]{2}|[0-7]{1,2})|(.))")
_CONTROLS = dict(zip("nrtabfv", "\n\r\t\a\b\f\v"))

_DECIMAL = re.compile(
    r"\s*([+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)[dDfF]?\s*"
    r"|\s*([+-]?(?:NaN|Infinity))\s*"
)
_HEXADECIMAL = re.compile(
    r"(?i)\s*([+-]?0x(?:[0-9a-f]+(?:\.[0-9a-f]*)?|\.[0-9a-f]+)p[+-]?[0-9]+)[df]?\s*"
)


def tokenize(line: str) -> list[str]:
    """The tokens before any comment. They keep their quotes, which tell `'?'` from `?`.

    >>> tokenize("1,,'a b' {2} % why")
    ['1', "'a b'", '{', '2', '}']
    """
    tokens = _TOKEN.findall(line)
    if tokens and tokens[-1][0] == "%":
        tokens.pop()
    if not line.isascii():
        require_decoded("".join(tokens))
    return tokens


def unquote(token: str) -> str:
    """The text that a token stands for."""
    if token[0] in "'\"" and (quoted := _QUOTED.match(token)):
        return _ESCAPE.sub(_unescape, quoted[1] or quoted[2] or "")
    return token


def _unescape(escape: re.Match[str]) -> str:
    octal, character = escape.groups()
    return chr(int(octal, 8)) if octal else _CONTROLS.get(character, character)


def to_number(text: str) -> float | None:
    """The number that Java reads from the text, if it reads one.

    >>> to_number("+.5"), to_number("1d"), to_number("0x1p3"), to_number("inf")
    (0.5, 1.0, 8.0, None)
    """
    if decimal := _DECIMAL.fullmatch(text):
        return float(decimal[1] or decimal[2])
    if hexadecimal := _HEXADECIMAL.fullmatch(text):
        try:
            return float.fromhex(hexadecimal[1])
        except OverflowError:
            return float("-inf" if hexadecimal[1].startswith("-") else "inf")
    return None


def take_weight(tokens: list[str]) -> tuple[float, list[str]]:
    """The weight in braces that the tokens start with, or else 1, and the tokens after it."""
    if tokens[:1] != ["{"]:
        return 1.0, tokens
    weight = to_number(unquote(tokens[1])) if tokens[2:3] == ["}"] else None
    if weight is None:
        raise FileError(
            f"{excerpt(' '.join(tokens))} is not a weight. Write one in braces, as in {{2.5}}."
        )
    return weight, tokens[3:]
