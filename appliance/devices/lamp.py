"""The lamp, switched by a relay."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path

from gpiozero import Pin

from appliance.devices.interfaces import DeviceError

log = logging.getLogger(__name__)


class RelayLamp:
    """The file `memory` exists while the lamp is on.

    It belongs in the runtime folder: a restart then finds it and a power cut erases it. The bare
    pin is used, and never closed, because gpiozero's output devices let theirs float at exit.
    """

    def __init__(
        self,
        pin: Pin,
        memory: Path,
        *,
        active_low: bool,
        min_interval: float,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._pin, self._memory, self._clock, self._sleep = pin, memory, clock, sleep
        self._active_low, self._min_interval = active_low, min_interval
        self._lock = threading.Lock()
        self._rested_at = clock()
        self.is_on = memory.exists()
        self._pin.output_with_state(self.is_on != active_low)

    def switch(self, on: bool) -> None:
        with self._lock:
            if on == self.is_on:
                return
            self._sleep(max(0.0, self._rested_at - self._clock()))
            self._pin.state = on != self._active_low
            self.is_on = on
            self._rested_at = self._clock() + self._min_interval
            self._remember()

    def _remember(self) -> None:
        try:
            if self.is_on:
                self._memory.parent.mkdir(parents=True, exist_ok=True)
                self._memory.touch()
            else:
                self._memory.unlink(missing_ok=True)
        except OSError as error:
            log.warning("a restart will forget the lamp's state: %s", error)


class MissingLamp:
    """Stands in for a relay that could not be opened, and says why at each use."""

    is_on = False

    def __init__(self, reason: str) -> None:
        self._reason = reason

    def switch(self, on: bool) -> None:
        raise DeviceError(self._reason)
