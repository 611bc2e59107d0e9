"""Options that hold a regular expression."""

import re
from dataclasses import dataclass
from typing import Any

from pukeko.core.errors import OptionError
from pukeko.core.options import Text, declare


@dataclass(frozen=True, kw_only=True)
class Pattern(Text):
    def allows(self, value: Any) -> bool:
        return super().allows(value) and compiled(value) is not None

    def expectation(self) -> str:
        return "a regular expression"


def pattern(flag: str, help: str, *, default: str) -> Any:
    return declare(Pattern(default=default, flag=flag, help=help))


def compiled(text: str) -> re.Pattern[str]:
    """Java's expressions are Python's, but for rare forms. As in Java, \\w and \\d are ASCII."""
    try:
        return re.compile(text, re.ASCII)
    except (re.error, ValueError, RecursionError, OverflowError) as error:
        raise OptionError(f"{text!r} is no regular expression: {error}. Correct it.") from None
