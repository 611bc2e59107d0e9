"""Cutting a command line into words, as Weka does."""

import re

from pukeko.core.errors import OptionError

_WORD = re.compile(r'"(?P<quoted>(?:[^"\\]|\\.)*)(?P<end>"?)|\S+', re.DOTALL)
_ESCAPE = re.compile(r"""\\([\\"'tnr%])""")
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r"}


def split_words(text: str) -> list[str]:
    r"""Split at spaces. A word in double quotes stays whole, and loses one level of escapes.

    >>> split_words(r'-B "SMO -K \"Puk -O 2\"" -S 3')
    ['-B', 'SMO -K "Puk -O 2"', '-S', '3']
    """
    words = []
    for word in _WORD.finditer(text):
        if word["quoted"] is None:
            words.append(word[0])
        elif word["end"]:
            words.append(unescape(word[1]))
        else:
            raise OptionError(
                f"The quote that opens {word[0][:40]!r} is never closed. "
                'Close it, and write a quote inside quotes as \\".'
            )
    return words


def unescape(text: str) -> str:
    """With one level of escapes less. Any other backslash stays."""
    return _ESCAPE.sub(lambda found: _CONTROLS.get(found[1], found[1]), text)
