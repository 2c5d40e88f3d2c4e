"""Tells whether the broker is awake. A hung one keeps its connections, and MQTT has no clock."""

import logging
import math
import threading
import time
from collections.abc import Callable
from typing import Any

from paho.mqtt.client import Client

from appliance.actions.dispatcher import STALE_AFTER

log = logging.getLogger(__name__)

BEAT = 1.0  # seconds between questions
_BACKLOG = 1.0  # seconds in which a broker that has woken hands over what piled up

Report = Callable[[str | None], None]


class BrokerHeartbeat:
    """The question is to unsubscribe from `unheard`, a topic that was never subscribed to."""

    def __init__(self, client: Client, unheard: str) -> None:
        self._client, self._unheard = client, unheard
        self._open: dict[int | None, tuple[float, float, Report]] = {}  # by number: asked, deadline
        self._lock = threading.Lock()
        self._woke = self._answered = -math.inf
        client.on_unsubscribe = self._on_answer

    @property
    def steady(self) -> bool:
        """Whether what arrives now was sent just now."""
        now = time.monotonic()
        with self._lock:
            overdue = any(now - asked > STALE_AFTER for asked, *_ in self._open.values())
        stalled = now - self._answered > BEAT + STALE_AFTER  # ourselves, so we asked nothing
        return not overdue and not stalled and now - self._woke > _BACKLOG

    def connected(self) -> None:
        self._answered = time.monotonic()

    def keep(self, until: threading.Event) -> None:
        while not until.wait(BEAT):
            self.ask(lambda error: None, math.inf)

    def ask(self, report: Report, deadline: float) -> None:
        """`report` gets None if the broker answers in time, and else what is wrong with it."""
        if self._client.is_connected():
            with self._lock:
                failed, number = self._client.unsubscribe(self._unheard)
                if not failed:
                    self._open[number] = time.monotonic(), deadline, report
                    return
        report("the broker is away")

    def lost(self) -> None:
        """Call when the connection ends."""
        with self._lock:
            unanswered, self._open = self._open, {}
        for *_, report in unanswered.values():
            report("the broker is away")

    def _on_answer(self, _: Client, __: Any, number: int, *___: Any) -> None:
        with self._lock:
            if not (question := self._open.pop(number, None)):
                return
        (asked, deadline, report), now = question, time.monotonic()
        self._answered = asked
        if now - asked > STALE_AFTER:
            if now - self._woke > _BACKLOG:
                log.warning("MQTT: the broker did not answer for %.0f s", now - asked)
            self._woke = now
        report("the broker hung" if now > deadline else None)
