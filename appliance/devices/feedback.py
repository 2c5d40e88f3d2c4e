"""The status LED and the buzzer."""

import math
import threading
import time
from dataclasses import dataclass, replace
from typing import Any

from gpiozero import OutputDevice

from appliance.devices.interfaces import Feedback

SEEN = 0.1  # brightness for a hand in view; a hold rises from here to 1
FIRED_SECONDS = 0.4
BEEP_SECONDS = 0.1
FAILED_SECONDS = 3.0
TICK = 0.05


@dataclass(frozen=True, slots=True)
class Status:
    seen: bool = False
    progress: float = 0.0
    paused: bool = False
    fault: bool = False
    fired_at: float = -math.inf
    failed_at: float = -math.inf

    def brightness(self, now: float) -> float:
        if self.fault or now - self.failed_at < FAILED_SECONDS:
            return float(now % 0.5 < 0.25)
        if self.paused:
            return float(now % 3 < 0.15)
        if now - self.fired_at < FIRED_SECONDS:
            return float((now - self.fired_at) % 0.2 >= 0.1)
        # Squared, because the eye sees little difference between bright and brighter.
        return SEEN + (1 - SEEN) * self.progress**2 if self.seen else 0.0

    def beeping(self, now: float) -> bool:
        return now - self.fired_at < BEEP_SECONDS

    def blinking(self, now: float) -> bool:
        ends = max(self.fired_at + FIRED_SECONDS, self.failed_at + FAILED_SECONDS)
        return self.fault or self.paused or now < ends


class Indicator(Feedback):
    """Shows a `Status` from its own thread, which sleeps while nothing changes."""

    def __init__(self, led: OutputDevice | None, buzzer: OutputDevice | None) -> None:
        self._led, self._buzzer = led, buzzer
        self._status = Status()
        self._lock = threading.Lock()
        self._changed = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="feedback", daemon=True)
        self._thread.start()

    def show(self, seen: bool, progress: float) -> None:
        self._update(seen=seen, progress=min(max(progress, 0.0), 1.0))

    def fired(self) -> None:
        self._update(fired_at=time.monotonic())

    def failed(self) -> None:
        self._update(failed_at=time.monotonic())

    def fault(self, active: bool) -> None:
        self._update(fault=active)

    def paused(self, active: bool) -> None:
        self._update(paused=active)

    def close(self) -> None:
        self._closed = True
        self._changed.set()
        self._thread.join()

    def _update(self, **changes: Any) -> None:
        with self._lock:
            before, self._status = self._status, replace(self._status, **changes)
            if self._status != before:
                self._changed.set()

    def _run(self) -> None:
        while True:
            self._changed.clear()
            if self._closed:
                return self._drive(0.0, False)
            status, now = self._status, time.monotonic()
            self._drive(status.brightness(now), status.beeping(now))
            self._changed.wait(TICK if status.blinking(now) else None)

    def _drive(self, brightness: float, beeping: bool) -> None:
        for device, value in ((self._led, brightness), (self._buzzer, beeping)):
            if device is not None and device.value != value:
                device.value = value
