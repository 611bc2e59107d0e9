"""Matrices with a row for each class, where the classes may declare no order."""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.data.schema import Column
from pukeko.core.errors import OptionError, listing


def require_order(
    target: Column,
    what: str,
    is_same_in: Callable[[Ints], bool],
    by_label: Callable[[Sequence[str]], str],
) -> None:
    """Refuse a matrix whose meaning depends on an order that the classes do not declare.

    `is_same_in` tells whether another order of its rows leaves it as it is, and `by_label` gives
    the words to write instead, if its rows are those of the given labels.
    """
    n_classes = len(target.labels)
    if target.has_order or n_classes < 2:
        return
    # Every order is reached by repeating these two changes.
    swapped, rotated = np.r_[1, 0, 2:n_classes], np.roll(np.arange(n_classes), 1)
    if is_same_in(swapped) and is_same_in(rotated):
        return
    labels = sorted(target.texts)
    orders = [labels, labels[::-1]] if n_classes == 2 else [labels]
    forms = "".join(f"\nIf its rows are {listing(own)}: {by_label(own)}" for own in orders)
    raise OptionError(
        f"The classes of {target.name!r} declare no order, so it is unknown which row of {what} "
        f"is whose. Give it by label, which in Python is the same mapping.{forms}"
    )


def json_word(value: Any) -> str:
    """JSON with no space or apostrophe, which is one word of a scheme inside a shell's quotes.

    >>> print(json_word({"not bad": 5}))
    {"not\\u0020bad":5}
    """
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return re.sub(r"[\s']", lambda found: f"\\u{ord(found[0]):04x}", text)
