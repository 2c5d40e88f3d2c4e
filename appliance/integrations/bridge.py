"""Shows the appliance on MQTT, and obeys the commands that come back."""

import json
import logging
import threading
import time
from collections.abc import Iterable
from functools import partial

from appliance.actions.action import EVENT, PUBLISH, Action, Outcome
from appliance.actions.dispatcher import STALE_AFTER, Dispatcher
from appliance.config.schema import Config
from appliance.devices.verbs import VERBS
from appliance.integrations.broker import Broker
from appliance.integrations.discovery import Identity, describe

log = logging.getLogger(__name__)


class Bridge:
    def __init__(self, config: Config, dispatcher: Dispatcher) -> None:
        who = self._who = Identity(config.mqtt.name)
        self._prefix, self._dispatcher = config.mqtt.discovery_prefix, dispatcher
        self._levels = [name for name, use in config.controls if use == "level"]
        steppers = [name for name, use in config.controls if use == "volume"]
        self._gestures = frozenset([*config.bindings.by_gesture(), *steppers])
        self._reporting = threading.Lock()  # so that an older state never overtakes a newer one
        self.broker = Broker(config.mqtt, who.id, f"{who.root}/status")
        self.broker.connected = self._announce
        self.broker.listeners = {f"{who.root}/{d}/set": partial(self._act, d) for d in VERBS}
        if self._prefix:
            self.broker.listeners[f"{self._prefix}/status"] = self._greet
        dispatcher.drivers |= {PUBLISH: self._publish, EVENT: self._publish}
        dispatcher.observers.append(self._report_state)
        self.broker.open()

    def add_gestures(self, gestures: Iterable[str]) -> None:
        """Home Assistant drops an event whose type it was not told of."""
        if not (names := frozenset(gestures)) <= self._gestures:
            self._gestures |= names
            self._announce()

    def level(self, name: str, percent: int) -> None:
        if name in self._levels:
            topic = f"{self._who.root}/level/{name}"
            self.broker.offer(topic, str(percent), time.monotonic() + STALE_AFTER)

    def close(self) -> None:
        self.broker.close()

    def _publish(self, action: Action, deadline: float) -> None:
        topic = f"{self._who.root}/gesture" if action.device == EVENT else action.verb
        self.broker.publish(topic, action.payload, deadline)

    def _announce(self) -> None:
        if self._prefix:
            payload = json.dumps(describe(self._who, self._gestures, self._levels))
            topic = f"{self._prefix}/device/{self._who.id}/config"
            self.broker.retain(topic, payload)
        self._report_state()

    def _report_state(self, outcome: Outcome | None = None) -> None:
        if outcome and outcome.action.device not in self._dispatcher.switches:
            return
        with self._reporting:
            for name, switch in self._dispatcher.switches.items():
                self.broker.retain(f"{self._who.root}/{name}", "ON" if switch.is_on else "OFF")

    def _greet(self, status: str) -> None:
        if status == "online":
            self._announce()

    def _act(self, device: str, verb: str) -> None:
        if verb in VERBS[device]:
            self._dispatcher.submit(Action(device, verb), "MQTT")
        elif verb:  # an empty message only clears a retained one
            log.warning("MQTT: %s/set takes %s, not %r", device, ", ".join(VERBS[device]), verb)
