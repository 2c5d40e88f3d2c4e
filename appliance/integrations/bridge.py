"""Shows the appliance on MQTT, and obeys the commands that come back."""

import json
import logging
import threading
from collections.abc import Iterable
from functools import partial

from appliance.config.integrations import MqttConfig
from appliance.devices.actions import ACTIONS
from appliance.devices.devices import Devices
from appliance.integrations.broker import Broker
from appliance.integrations.discovery import Identity, describe

log = logging.getLogger(__name__)


class Bridge:
    def __init__(
        self, config: MqttConfig, devices: Devices, gestures: Iterable[str], levels: Iterable[str]
    ) -> None:
        who = self._who = Identity(config.name)
        self._prefix, self._devices = config.discovery_prefix, devices
        self._gestures, self._levels = frozenset(gestures), tuple(levels)
        self._reporting = threading.Lock()  # so that an older state never overtakes a newer one
        self.broker = Broker(config, who.id, f"{who.root}/status")
        self.broker.connected = self._announce
        self.broker.listeners = {
            f"{who.root}/lamp/set": partial(self._act, "lamp"),
            f"{who.root}/tv/set": partial(self._act, "tv"),
            f"{who.root}/pause/set": self._pause,
        }
        if self._prefix:
            self.broker.listeners[f"{self._prefix}/status"] = self._greet
        devices.dispatcher.observers.append(self._report_state)
        devices.pause.observers.append(self._report_state)
        self.broker.open()

    def know(self, gestures: Iterable[str]) -> None:
        """Home Assistant drops an event whose type it was not told of."""
        if not (names := frozenset(gestures)) <= self._gestures:
            self._gestures |= names
            self._announce()

    def gesture(self, name: str, action: str | None) -> None:
        event = json.dumps({"event_type": name, "action": action})
        self.broker.publish(f"{self._who.root}/gesture", event)

    def level(self, name: str, percent: int) -> None:
        self.broker.publish(f"{self._who.root}/level/{name}", str(percent))

    def _announce(self) -> None:
        if self._prefix:
            payload = json.dumps(describe(self._who, self._gestures, self._levels))
            topic = f"{self._prefix}/device/{self._who.id}/config"
            self.broker.retain(topic, payload)
        self._report_state()

    def _report_state(self, _news: object = None) -> None:
        with self._reporting:
            states = {"lamp": self._devices.lamp.is_on, "pause": self._devices.pause.active}
            for part, on in states.items():
                self.broker.retain(f"{self._who.root}/{part}", "ON" if on else "OFF")

    def _greet(self, status: str) -> None:
        if status == "online":
            self._announce()

    def _act(self, device: str, verb: str) -> None:
        if f"{device}.{verb}" in ACTIONS:
            self._devices.dispatcher.submit(f"{device}.{verb}", "MQTT")
        elif verb:  # an empty message only clears a retained one
            log.warning("MQTT: the %s has no command %r", device, verb)

    def _pause(self, word: str) -> None:
        if word not in ("on", "off", ""):
            log.warning("MQTT: pause takes ON or OFF, not %r", word)
        elif word and (word == "on") != self._devices.pause.active:
            self._devices.pause.set(word == "on")
