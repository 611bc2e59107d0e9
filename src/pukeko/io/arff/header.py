"""The declarations at the top of an ARFF file."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pukeko.core.errors import DataWarning, FileError, listing, suggestion
from pukeko.io.arff.attributes import Attribute, Date, Nominal, Numeric, String
from pukeko.io.arff.dates import DEFAULT_PATTERN
from pukeko.io.arff.tokens import BRACES, take_weight, tokenize, unquote
from pukeko.io.contents import first_repeated
from pukeko.io.files import at_line, excerpt

_NUMERIC_TYPES = ("numeric", "real", "integer")


@dataclass(frozen=True)
class Header:
    relation: str
    attributes: list[Attribute]
    last_line: int
    """The number of the line that says @data."""
    remainder: str
    """What follows @data on its line, which may be a first row."""


def read_header(lines: Iterable[str], path: Path) -> Header:
    """Take lines up to and including @data."""
    relation = None
    attributes: dict[str, Attribute] = {}
    weighted = []
    for number, line in enumerate(lines, start=1):
        try:
            tokens = tokenize(line.removeprefix("\ufeff"))
            if not tokens:
                continue
            keyword = unquote(tokens[0]).lower()
            if relation is None:
                relation = _relation(keyword, tokens)
            elif keyword == "@attribute":
                attribute, weight = _attribute(tokens[1:])
                if attributes.setdefault(attribute.name, attribute) is not attribute:
                    raise FileError(f"{attribute.name!r} is declared twice. Rename one.")
                if weight != 1:
                    weighted.append(attribute.name)
            elif keyword == "@data" and attributes:
                _warn_of_weights(weighted, path)
                return Header(relation, list(attributes.values()), number, " ".join(tokens[1:]))
            else:
                raise FileError(
                    f"found {excerpt(tokens[0])} in the header. "
                    "Write one @attribute line for each column, then @data, then the rows."
                )
        except FileError as problem:
            raise FileError(at_line(path, number, problem)) from None
    raise FileError(f"{path} ends before its @data line. Check that the file is complete.")


def _relation(keyword: str, tokens: list[str]) -> str:
    if keyword != "@relation":
        raise FileError(
            f"found {excerpt(tokens[0])} where ARFF starts with @relation. "
            "Start a comment with %, or name the file .csv if that is what it is."
        )
    if len(tokens) != 2:
        raise FileError("@relation takes one name. Put it in quotes if it has spaces.")
    return unquote(tokens[1])


def _attribute(tokens: list[str]) -> tuple[Attribute, float]:
    """An attribute and its weight. Weka ignores whatever else is on the line, such as a range."""
    if len(tokens) < 2 or tokens[0] in BRACES:
        raise FileError("@attribute takes a name and a type, as in: @attribute age numeric")
    name, kind, rest = unquote(tokens[0]), unquote(tokens[1]).lower(), tokens[2:]
    attribute: Attribute
    if tokens[1] == "{":
        labels, rest = _take_labels(name, rest)
        attribute = Nominal(name, labels)
    elif kind in _NUMERIC_TYPES:
        attribute = Numeric(name)
    elif kind == "string":
        attribute = String(name)
    elif kind == "date":
        has_pattern = bool(rest) and rest[0] != "{"
        attribute = Date(name, unquote(rest.pop(0)) if has_pattern else DEFAULT_PATTERN)
    elif kind == "relational":
        raise FileError(
            f"{name!r} is a relational attribute, which pukeko does not read. "
            "Flatten it into ordinary columns first."
        )
    else:
        advice = suggestion(kind, [*_NUMERIC_TYPES, "string", "date", "{a,b,c}"])
        raise FileError(
            f"{name!r} has the unknown type {excerpt(kind)} (a name with spaces needs quotes). "
            + advice
        )
    return attribute, take_weight(rest)[0]


def _take_labels(name: str, tokens: list[str]) -> tuple[list[str], list[str]]:
    if "}" not in tokens:
        raise FileError(f"the labels of {name!r} have no closing }}. Keep them all on one line.")
    end = tokens.index("}")
    labels = [unquote(token) for token in tokens[:end]]
    if (label := first_repeated(labels)) is not None:
        raise FileError(
            f"{name!r} declares the label {excerpt(label)} twice. "
            "Remove one, or put labels with spaces in quotes."
        )
    return labels, tokens[end + 1 :]


def _warn_of_weights(names: list[str], path: Path) -> None:
    if names:
        message = f"{path}: the attribute weights of {listing(names)} are ignored."
        warnings.warn(message, DataWarning, stacklevel=2)
