"""What SGD and SGDText share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import aligned
from pukeko.core.distributions import two_classes
from pukeko.core.errors import DataError
from pukeko.core.incremental import Incremental
from pukeko.core.model.caveats import caveat
from pukeko.core.model.figures import places
from pukeko.core.options import Choice, choice, declare, integer, real, seed
from pukeko.core.runtime.progress import tracking
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import stored
from pukeko.functions._solvers.descent import LOSS_TITLES

_WORK_PER_SPELL = 10**8  # cells visited between two chances to interrupt


@dataclass(frozen=True, kw_only=True)
class _AlwaysWritten(Choice):
    def is_default(self, value: Any) -> bool:
        return False


def loss_for_numbers() -> Any:
    """Weka's own default is the hinge loss, with which it refuses numbers."""
    words = {"squared": "2", "epsilon_insensitive": "3", "huber": "4"}
    return declare(_AlwaysWritten(default="squared", flag="-F", help="The loss.", words=words))


class Descending(Incremental):
    _reseedable = _updateable_in_weka = True
    _weights_unlike_copies = "rows are shuffled"

    loss: str = choice(
        "-F",
        "A support vector machine, or logistic regression, which gives probabilities.",
        default="hinge",
        words={"hinge": "0", "log": "1"},
    )
    learning_rate: float = real("-L", "The size of a step.", default=0.01, above=0)
    penalty: float = real("-R", "The penalty on the squared slopes.", default=1e-4, at_least=0)
    n_epochs: int = integer("-E", "Passes over the rows.", default=500, at_least=1)
    random_state: int = seed()

    _offset: float = stored()
    _batch_size: int = stored()
    """The rows that the penalty is shared among. If 0, those seen so far."""
    _n_seen: int = stored()

    @property
    def _loss_code(self) -> int:
        return int(self._options["loss"].write(self.loss))

    def _start_descent(self, batch_size: int) -> None:
        self._offset, self._batch_size, self._n_seen = 0.0, batch_size, 0

    def _shrinkage(self, n_rows: int) -> Floats:
        """The factor by which each of the next rows shrinks the slopes."""
        sizes = self._batch_size or self._n_seen + np.arange(1, n_rows + 1)
        return np.ones(n_rows) - self.learning_rate * self.penalty / sizes

    def _spells(self, n_epochs: int, n_cells: int | None) -> Iterator[int]:
        """The epochs: as many at a time as is quick on so many cells, or else one by one."""
        per_spell = 1 if n_cells is None else 1 + _WORK_PER_SPELL // (1 + n_cells)
        firsts = range(0, n_epochs, per_spell)
        with tracking("Epochs" if len(firsts) > 1 else None, len(firsts)) as advance:
            for first in firsts:
                checkpoint()
                yield min(per_spell, n_epochs - first)
                advance()

    def _require_finite(self, slopes: Floats) -> None:
        if not (np.isfinite(slopes).all() and np.isfinite(self._offset)):
            raise DataError(
                f"{self._name} diverged at a learning rate of {self.learning_rate:g}. "
                "Lower the rate (-L), and let it scale the data."
            )

    def _shares(self, scores: Floats) -> Floats:
        second = expit(scores) if self.loss == "log" else np.maximum(np.sign(scores), 0)
        return two_classes(second, len(self._target.labels))

    def _probability_caveat(self, n_classes: int) -> str:
        return "" if self.loss == "log" else caveat(self._name, "0 or 1", "give it -F 1")

    def _formula(self, names: Sequence[str], slopes: Floats, heading: str = "") -> str:
        terms = [
            f"{aligned(slope, 12, places(4))} {name}" for slope, name in zip(slopes.tolist(), names)
        ]
        sign = "+" if self._offset > 0 else "-"
        return (
            f"Loss function: {LOSS_TITLES[self._loss_code]}\n\n{heading}{self._target.name} = \n\n"
            + "   " + "\n + ".join(terms)
            + f"\n {sign} {aligned(abs(self._offset), 12, places(4))}"
        )  # fmt: skip
