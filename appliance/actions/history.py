"""What happened lately. It is kept in memory only."""

import threading
import time
from collections import deque
from typing import Any

KEPT = 30
RUN_SECONDS = 1.5  # repeats that follow this closely share a line


class History:
    """Safe from any thread. `revision` grows with each change."""

    def __init__(self) -> None:
        self.revision = 0
        self._lines: deque[dict[str, Any]] = deque(maxlen=KEPT)
        self._lock = threading.Lock()

    def lines(self) -> list[dict[str, Any]]:
        """The newest first. `t` is on the monotonic clock, since a Pi may not know the time."""
        with self._lock:
            return list(self._lines)

    def add(
        self, cause: str, action: str | None, *, error: str | None = None, practice: bool = False
    ) -> None:
        line = {"cause": cause, "action": action, "error": error, "practice": practice}
        with self._lock:
            now, times, lines = time.monotonic(), 1, self._lines
            if lines and line.items() <= lines[0].items() and now - lines[0]["t"] < RUN_SECONDS:
                times += lines.popleft()["times"]
            lines.appendleft(line | {"t": now, "times": times})
            self.revision += 1
