"""How often the password may be guessed: a sliding window."""

import time
from collections import deque
from collections.abc import Callable

WINDOW = 300  # seconds in which wrong guesses count
GUESSES_EACH, GUESSES_IN_ALL = 5, 20  # in all, since one computer can have many addresses


class Guesses:
    """A guess counts from the moment it is made, so that many at once gain nothing."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._made: deque[tuple[float, str]] = deque()

    def make(self, address: str) -> float:
        """Returns 0 if the guess is allowed, and else the seconds until one is."""
        now = self._clock()
        while self._made and self._made[0][0] <= now - WINDOW:
            self._made.popleft()
        own = [t for t, guesser in self._made if guesser == address]
        if len(own) >= GUESSES_EACH:
            return own[0] + WINDOW - now
        if len(self._made) >= GUESSES_IN_ALL:
            return self._made[0][0] + WINDOW - now
        self._made.append((now, address))
        return 0

    def forgive(self, address: str) -> None:
        self._made = deque(guess for guess in self._made if guess[1] != address)
