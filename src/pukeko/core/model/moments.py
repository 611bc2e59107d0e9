"""A learner part of the way through its training, for those who want to watch it learn."""

from collections.abc import Callable
from typing import NamedTuple

from pukeko.core.arrays import Floats


class Moment(NamedTuple):
    caption: str
    outputs: Callable[[], Floats]
    """For the rows that are watched. It holds until the next moment is taken."""
    weights: Floats | None = None
    """What each training row counted for in this step."""
    row: int | None = None
    """The training row that caused it."""
    held_out_error: float | None = None
    layers: list[Floats] | None = None
    """A network's weights, inputs by units."""
