"""What a search may spend: seconds, a number of candidates, or both."""

import math
from typing import NamedTuple

from pukeko.core.runtime.clock import now
from pukeko.core.runtime.threads import thread_count

_USUAL_SECONDS, _USUAL_THREADS = 30.0, 2


class Budget(NamedTuple):
    start: float
    seconds: float
    n_threads: int
    n_fits: float
    is_timed: bool
    """If not, the seconds and threads only size the work, and do not depend on the machine."""

    @classmethod
    def of(cls, start: float, seconds: float | None, n_fits: int | None) -> "Budget":
        if seconds is None and n_fits is not None:
            return cls(start, _USUAL_SECONDS, _USUAL_THREADS, n_fits, is_timed=False)
        return cls(start, seconds or _USUAL_SECONDS, thread_count(), n_fits or math.inf, True)

    def moment(self, share: float) -> float:
        """When that share of the time will have passed."""
        return self.start + share * self.seconds if self.is_timed else math.inf

    def share_spent(self, n_tried: int) -> float:
        of_time = (now() - self.start) / self.seconds if self.is_timed else 0.0
        return max(of_time, n_tried / self.n_fits)
