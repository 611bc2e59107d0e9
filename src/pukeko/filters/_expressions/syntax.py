"""From the text of an expression to its tree."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from pukeko.core.errors import OptionError
from pukeko.core.options import Text, declare

MOST_TOKENS, MOST_NESTING = 600, 50

_TOKEN = re.compile(r"""\s*(\d+(?:\.\d*)?|\w+|'[^']*'|"[^"]*"|`[^`]*`|<=|>=|\S)""")
_SYNONYMS = {"!": "not", "&": "and", "|": "or"}
_BINDING = {
    **{"or": 1, "and": 2, "is": 3, "=": 4},
    **dict.fromkeys(["<", "<=", ">", ">=", "regexp"], 5),
    **{"+": 6, "-": 6, "*": 7, "/": 7, "^": 9},
}
_PREFIX_BINDING = 8


class Node(NamedTuple):
    kind: str
    """"constant", "variable", or the name of an operator or a function."""
    parts: tuple["Node", ...] = ()
    value: Any = None


@dataclass(frozen=True, kw_only=True)
class Expression(Text):
    def allows(self, value: Any) -> bool:
        return super().allows(value) and parse(value) is not None

    def expectation(self) -> str:
        return "an expression"


def expression(help: str, *, default: str) -> Any:
    return declare(Expression(default=default, flag="-E", help=help), positional=True)


@lru_cache(maxsize=64)
def parse(text: str) -> Node:
    """
    >>> parse("-a1^2").kind, parse("1 + 2 * 3").parts[1].kind
    ('negate', '*')
    """
    parser = _Parser(text)
    tree = parser.expression(0, 0)
    parser.expect("")
    return tree


def variables(tree: Node) -> list[str]:
    found, waiting = [], [tree]
    while waiting:
        node = waiting.pop()
        found += [node.value] if node.kind == "variable" else []
        waiting += node.parts
    return list(dict.fromkeys(found))


class _Parser:
    """Pratt's method: an operand takes up the operators that bind more tightly than the last."""

    def __init__(self, text: str) -> None:
        self._text = text
        tokens = [_SYNONYMS.get(token, token) for token in _TOKEN.findall(text.rstrip())]
        if len(tokens) > MOST_TOKENS:
            raise OptionError(f"An expression may have {MOST_TOKENS} parts. Split it into several.")
        self._tokens = ["", *reversed(tokens)]

    def expression(self, binding: int, depth: int) -> Node:
        if depth > MOST_NESTING:
            raise OptionError(f"An expression may be nested {MOST_NESTING} deep. Simplify it.")
        left = self._operand(depth)
        while _BINDING.get(operator := self._tokens[-1], 0) > binding:
            self._tokens.pop()
            # Only powers group from the right.
            own = _BINDING[operator] - 1 if operator == "^" else _BINDING[operator]
            left = Node(operator, (left, self.expression(own, depth + 1)))
        return left

    def expect(self, token: str) -> None:
        if self._tokens[-1] != token:
            raise self._error(repr(token) if token else "an operator")
        self._tokens.pop()

    def _operand(self, depth: int) -> Node:
        token = self._tokens[-1]
        is_quoted = len(token) > 1 and token[0] in "'\"`"
        is_word = bool(re.fullmatch(r"[\w.]{2,}|\w", token)) and token not in _BINDING
        if not (is_word or is_quoted or token in ("(", "-", "+")):
            raise self._error("a value")
        self._tokens.pop()
        if token in ("-", "+", "not"):
            kind = {"-": "negate", "+": "positive"}.get(token, token)
            return Node(kind, (self.expression(_PREFIX_BINDING, depth + 1),))
        if token == "(":
            inside = self.expression(0, depth + 1)
            self.expect(")")
            return inside
        if is_quoted:
            return Node("variable" if token[0] == "`" else "constant", value=token[1:-1])
        if token[0].isdecimal():
            return Node("constant", value=float(token))
        if token in ("true", "false"):
            return Node("constant", value=token == "true")
        if self._tokens[-1] == "(":
            return Node(f"{token}()", self._arguments(depth))
        return Node("variable", value=token)

    def _arguments(self, depth: int) -> tuple[Node, ...]:
        arguments: list[Node] = []
        while not arguments or self._tokens[-1] == ",":
            self._tokens.pop()
            arguments.append(self.expression(0, depth + 1))
        self.expect(")")
        return tuple(arguments)

    def _error(self, wanted: str) -> OptionError:
        found = repr(self._tokens[-1]) if self._tokens[-1] else "its end"
        return OptionError(f"The expression {self._text!r} needs {wanted} at {found}. Correct it.")
