"""A cap on work a second."""

import math


class TokenBucket:
    """A quiet room saves up to a second's worth, for the burst when a hand appears."""

    def __init__(self, a_second: float, extra: float = 0) -> None:
        self._rate, self._saved, self._t = a_second, a_second + extra, -math.inf

    def left(self, t: float) -> int:
        if self._saved < self._rate:
            earned = (t - self._t) * self._rate if t >= self._t else math.inf
            self._saved = min(self._saved + earned, self._rate)
        self._t = t
        return int(self._saved)

    def spend(self, amount: int) -> None:
        self._saved -= amount
