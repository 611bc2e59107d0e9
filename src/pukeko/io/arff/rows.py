"""One row of ARFF data, in any of its forms."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pukeko.core.errors import FileError
from pukeko.io.arff.attributes import Attribute
from pukeko.io.arff.tokens import take_weight, unquote
from pukeko.io.files import excerpt


class Row(NamedTuple):
    places: Sequence[int]
    values: list[float]
    weight: float
    is_sparse: bool
    surplus: str | None
    """One value too many, which Weka drops."""


def parse_row(tokens: list[str], attributes: list[Attribute]) -> Row:
    is_sparse = tokens[0] == "{"
    places, cells, rest = (_cut_sparse if is_sparse else _cut_dense)(tokens, len(attributes))
    weight, rest = take_weight(rest)
    if len(rest) > 1:
        raise FileError(
            f"the row goes on for {len(rest)} values too many, from {excerpt(rest[0])}. "
            "Remove them, or quote any value with spaces or commas in it."
        )
    values = [attributes[place].value(cell) for place, cell in zip(places, cells)]
    return Row(places, values, weight, is_sparse, rest[0] if rest else None)


def _cut_dense(tokens: list[str], width: int) -> tuple[Sequence[int], list[str], list[str]]:
    cells = tokens[:width]
    count = cells.index("{") if "{" in cells else len(cells)
    if count < width:
        raise FileError(
            f"the row has only {count} of its {width} values. Write ? for each missing one."
        )
    if "}" in cells:
        raise FileError("the row has a } with no { before it. Remove it, or put it in quotes.")
    return range(width), cells, tokens[width:]


def _cut_sparse(tokens: list[str], width: int) -> tuple[Sequence[int], list[str], list[str]]:
    end = tokens.index("}") if "}" in tokens else 0
    indices, cells = tokens[1:end:2], tokens[2:end:2]
    if end == 0 or len(indices) != len(cells) or "{" in cells:
        raise FileError("the sparse row is malformed. Write it as {index value, index value}.")
    try:
        places = [int(unquote(index)) for index in indices]
        in_order = all(left < right for left, right in pairwise([-1, *places, width]))
    except ValueError:
        in_order = False
    if not in_order:
        raise FileError(
            f"the sparse row has a bad index. Use whole numbers from 0 to {width - 1}, "
            "each larger than the one before."
        )
    return places, cells, tokens[end + 1 :]
