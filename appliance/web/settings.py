"""The settings that the page shows and changes."""

from typing import Any

from appliance.config.bindings import REPEATABLE, UNBOUND
from appliance.devices.verbs import ACTIONS
from appliance.errors import InputError
from appliance.gestures.gesture import DRAGS, POSTURES
from appliance.gestures.taught.names import Kind
from appliance.state.gestures import binding_key
from appliance.state.state import State
from appliance.web.messages import route

MOST_REGIONS = 50
_SECTIONS = dict.fromkeys(("masks", "not_screens", "hold"), "recognition") | {"rotation": "camera"}


class SettingsEditor:
    def __init__(self, state: State) -> None:
        self._settings, self._gestures = state.settings, state.gestures
        self.routes = [route("settings", self._change), route("bind", state.gestures.bind)]

    def state(self) -> dict[str, Any]:
        config = self._settings.config
        state: dict[str, Any] = {
            key: {
                "value": getattr(config, section).model_dump()[key],
                "locked": self._settings.is_locked(section, key),
            }
            for key, section in _SECTIONS.items()
        }
        return state | {
            "gestures": [self._describe(*known) for known in self._gestures.kinds().items()]
        }

    def _describe(self, name: str, taught: Kind | None) -> dict[str, Any]:
        config = self._settings.config
        binding = config.bindings.by_gesture().get(name, UNBOUND)
        sends = [way for way in ("publish", "webhook") if getattr(binding, way)]
        only_tells = binding.action is None and bool(sends or config.mqtt.host)
        held = name in POSTURES or taught == "posture"
        return {
            "name": name,
            "taught": taught,
            "action": binding.action,
            "choices": REPEATABLE if name in DRAGS else ACTIONS,
            "repeat": binding.repeat,
            "repeatable": held and (binding.action in REPEATABLE or only_tells),
            "locked": self._settings.is_locked(*binding_key(name)),
            "sends": sends,
        }

    def _change(self, **changes: int | float | list[dict[str, float]] | None) -> None:
        for key, value in changes.items():
            if key not in _SECTIONS:
                raise InputError(f"the page does not set {key[:40]}")
            if isinstance(value, list) and len(value) > MOST_REGIONS:
                raise InputError(f"there can be at most {MOST_REGIONS} {key}")
            self._settings.change(_SECTIONS[key], key, to=value)
