"""The option that lists a network's hidden layers, in numbers or in Weka's letters."""

import re
from dataclasses import dataclass
from typing import Any

from pukeko.core.options import Option


@dataclass(frozen=True, kw_only=True)
class Layers(Option):
    def allows(self, value: Any) -> bool:
        size = r"\s*([aiot]|[1-9][0-9]{0,8})\s*"
        return re.fullmatch(rf"0|{size}(,{size})*", self.write(value)) is not None

    def expectation(self) -> str:
        return (
            "sizes, as (6, 4) or '6,4', or 0 for none; 'i' stands for the inputs, 'o' for the "
            "outputs, 't' for their total and 'a' for half of that"
        )

    def write(self, value: Any) -> str:
        return _as_text(value)


def layer_sizes(hidden_layers: Any, n_inputs: int, n_outputs: int) -> list[int]:
    """The inputs, each hidden layer that has any units, and the outputs.

    >>> layer_sizes("a,2", n_inputs=7, n_outputs=3)
    [7, 5, 2, 3]
    """
    both = n_inputs + n_outputs
    named = {"a": both // 2, "i": n_inputs, "o": n_outputs, "t": both}
    hidden = [int(named.get(word.strip(), word)) for word in _as_text(hidden_layers).split(",")]
    return [n_inputs, *(size for size in hidden if size > 0), n_outputs]


def _as_text(hidden_layers: Any) -> str:
    if isinstance(hidden_layers, list | tuple):
        return ",".join(map(str, hidden_layers)) or "0"
    return str(hidden_layers)
