"""Java's hash of a string, and the order in which its hash maps list their keys."""

import numpy as np

from pukeko.core.runtime.jit import glue


def string_hash(text: str) -> int:
    """Without a sign.

    >>> string_hash("ab")
    3105
    """
    code = 0
    for unit in np.frombuffer(text.encode("utf-16-le", "surrogatepass"), "<u2").tolist():
        code = (31 * code + unit) % 2**32
    return code


@glue
def hash_slot(code: int, n_keys: int) -> int:
    """A map lists its keys by slot, and within a slot by arrival.

    >>> hash_slot(17, n_keys=12), hash_slot(17, n_keys=13)
    (1, 17)
    """
    n_slots = 16
    while 4 * n_keys > 3 * n_slots:
        n_slots *= 2
    return (code ^ (code >> 16)) % n_slots
