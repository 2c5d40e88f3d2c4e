"""Passes what the loop sees on to MQTT and to the bindings' webhooks."""

import json
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from appliance.config.integrations import Messages
from appliance.config.schema import Config
from appliance.devices.devices import Devices
from appliance.devices.dispatch import Outcome
from appliance.integrations.webhooks import Webhooks
from appliance.taught_store import TaughtWatcher

if TYPE_CHECKING:
    from appliance.integrations.bridge import Bridge
    from appliance.loop import Sight

log = logging.getLogger(__name__)


class Messenger:
    """Opens nothing unless the config asks. `observers` get the Outcome of each binding's message.

    Only the owner's file can name a topic or a URL, so the page's changes do not concern it.
    """

    def __init__(self, config: Config, devices: Devices) -> None:
        self.observers: list[Callable[[Outcome], None]] = []
        self.bridge: Bridge | None = None
        self._bindings, self._taught = config.bindings.by_gesture(), TaughtWatcher()
        self._levels = [name for name, use in config.controls if use == "level"]
        self._webhooks = Webhooks(self._report)
        if config.mqtt.host:
            from appliance.integrations import bridge

            gestures = [
                *self._bindings,
                *(name for name, use in config.controls if use == "volume"),
            ]
            self.bridge = bridge.Bridge(config.mqtt, devices, gestures, self._levels)

    def see(self, sight: "Sight") -> None:
        if self.bridge and (taught := self._taught.poll()):
            self.bridge.know(gesture.name for gesture in taught)
        level = None if sight.practice else sight.level
        if self.bridge and level and level.name in self._levels:
            self.bridge.level(level.name, round(100 * level.value))
        for command in sight.commands:
            if self.bridge:
                self.bridge.gesture(command.gesture, command.action)
            if binding := self._bindings.get(command.gesture):
                self._send(binding, command.gesture, json.dumps({"gesture": command.gesture}))

    def close(self) -> None:
        self._webhooks.close()
        if self.bridge:
            self.bridge.broker.close()

    def _send(self, binding: Messages, cause: str, default: str) -> None:
        payload = default if binding.payload is None else binding.payload
        if binding.publish and self.bridge:
            action = f"publish to {binding.publish}"
            self.bridge.broker.publish(
                binding.publish, payload, lambda error: self._report(Outcome(action, error, cause))
            )
        if binding.webhook:
            self._webhooks.call(binding.webhook, payload, cause)

    def _report(self, outcome: Outcome) -> None:
        if outcome.error:
            log.warning("%s: %s", outcome.action, outcome.error)
        for observe in self.observers:
            observe(outcome)
