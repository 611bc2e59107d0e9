"""Output codes: a row for each class, and a column for each two-class problem."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Bools, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.text import label_text
from pukeko.core.data.schema import Column
from pukeko.core.errors import OptionError, listing
from pukeko.core.options import Option
from pukeko.evaluation.class_order import json_word, require_order
from pukeko.io.matrices import matrix_rows, matrix_text

MOST_CODE_WIDTH = 10_000
_MOST_ATTEMPTS = 101
_BLOCK = 512


@dataclass(frozen=True, kw_only=True)
class Code(Option):
    def allows(self, value: Any) -> bool:
        return value is None or _bits(value) is not None

    def write(self, value: Any) -> str:
        if (labels := _labels_in(value)) is not None:
            return _by_label(_bits(value), labels)
        return value if isinstance(value, str) else matrix_text(_bits(value).astype(float))


def require_width(width: float, n_classes: int, remedy: str) -> None:
    if width > MOST_CODE_WIDTH:
        raise OptionError(
            f"This code for {n_classes:,} classes needs more than {MOST_CODE_WIDTH:,} members, "
            f"which is the limit. {remedy}"
        )


def exhaustive_code(n_classes: int) -> Bools:
    """Every way to part the classes in two.

    >>> exhaustive_code(3).astype(int).tolist()
    [[1, 1, 1], [0, 0, 1], [0, 1, 0]]
    """
    require_width(2 ** (n_classes - 1) - 1, n_classes, "Use a random code (-M 1).")
    members, shifts = np.arange(2 ** (n_classes - 1) - 1), np.arange(n_classes - 2, -1, -1)
    return np.vstack([members >= 0, (members >> shifts[:, None]) % 2 == 1])


def random_code(n_classes: int, width_factor: float, random: JavaRandom) -> Bools:
    """Random bits, drawn again while any row or column is constant."""
    require_width(n_classes * width_factor, n_classes, "Lower the width factor (-R).")
    width = max(2, int(n_classes * width_factor))
    for _ in range(_MOST_ATTEMPTS):
        code = random.doubles(width * n_classes).reshape(width, n_classes).T >= 0.5
        if all((code.any(axis) & ~code.all(axis)).all() for axis in (0, 1)):
            break
    return code


def given_code(code: Any, target: Column) -> Bools:
    bits, labels = _bits(code), target.texts
    named = _labels_in(code) or labels
    if len(bits) != len(labels) or set(named) != set(labels):
        raise OptionError(f"The code must have one row for each of the classes {listing(labels)}.")
    require_width(bits.shape[1], len(labels), "Give fewer columns.")
    if _labels_in(code) is None:
        require_order(
            target,
            "the code",
            lambda order: _problems(bits, order) == _problems(bits, np.arange(len(bits))),
            lambda rows: f"-code {_by_label(bits, rows)}",
        )
    return bits[[named.index(label) for label in labels]]


def _problems(bits: Bools, order: Ints) -> list[list[bool]]:
    """The two-class problems that a code sets, with its rows in this order."""
    return sorted((bits[order] == bits[order[0]]).T.tolist())


def _by_label(bits: Bools, labels: Sequence[str]) -> str:
    return json_word({label: "".join(map(str, word * 1)) for label, word in zip(labels, bits)})


def _labels_in(code: Any) -> list[str] | None:
    """Those that its rows are keyed by, if they are."""
    keys = code.index if isinstance(code, pd.DataFrame) else _parsed(code)
    return [label_text(key) for key in keys] if isinstance(keys, Mapping | pd.Index) else None


def _parsed(code: Any) -> Any:
    """Text is a matrix, or JSON that is keyed by label."""
    if not isinstance(code, str):
        return code
    if not code.lstrip().startswith("{"):
        return matrix_rows(code, "code")
    try:
        return json.loads(code)
    except (ValueError, RecursionError):
        raise OptionError('The code is not valid JSON. Write {"a":"10","b":"01"}.') from None


def separation(words: Bools, or_complement: bool = False) -> int:
    """The least Hamming distance between two of the words."""
    signs, least = np.where(words, 1, -1).astype(np.float32), words.shape[1]
    for start in range(0, len(words), _BLOCK):
        agreement = signs[start : start + _BLOCK] @ signs.T
        agreement = np.abs(agreement) if or_complement else agreement
        agreement[np.arange(len(agreement)), start + np.arange(len(agreement))] = -words.shape[1]
        least = min(least, int(words.shape[1] - agreement.max()) // 2)
    return least


def _bits(code: Any) -> Bools:
    if isinstance(code := _parsed(code), Mapping):
        code = [list(word) if isinstance(word, str) else word for word in code.values()]
    try:
        cells = np.array(code, dtype=np.float64)
    except (TypeError, ValueError):
        cells = np.empty(0)
    if cells.ndim != 2 or not cells.size or not any(np.isin(cells, (x, 1)).all() for x in (0, -1)):
        raise OptionError(
            "A code must have a row for each class, all equally long, of 0 and 1 or of -1 and 1. "
            "Write one such as [1 0 1; 0 1 1; 1 1 0]."
        )
    return cells > 0
