"""The settings that the page shows and changes."""

from typing import Any

from aiohttp import web

from appliance.config.bindings import REPEATABLE, UNBOUND
from appliance.devices.verbs import ACTIONS
from appliance.errors import InputError
from appliance.gestures.gesture import DRAGS, POSTURES
from appliance.gestures.taught.names import Kind
from appliance.state.gestures import binding_key
from appliance.state.state import State
from appliance.web.messages import Message, read

MOST_MASKS = 50
_SECTIONS = {"masks": "recognition", "hold": "recognition", "rotation": "camera"}


class _Changes(Message):
    masks: list[dict[str, float]] | None = None
    hold: float | None = None
    rotation: int | None = None


class _Bind(Message):
    gesture: str
    action: str | None
    repeat: bool = False


class SettingsEditor:
    def __init__(self, state: State) -> None:
        self._settings, self._gestures = state.settings, state.gestures

    def install(self, app: web.Application) -> None:
        app.add_routes([web.post("/api/settings", self._change), web.post("/api/bind", self._bind)])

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

    async def _change(self, request: web.Request) -> web.Response:
        changes = await read(request, _Changes)
        if len(changes.masks or ()) > MOST_MASKS:
            raise InputError(f"there can be at most {MOST_MASKS} masks")
        for key, value in changes.model_dump(exclude_unset=True).items():
            self._settings.change(_SECTIONS[key], key, to=value)
        return web.json_response({})

    async def _bind(self, request: web.Request) -> web.Response:
        bind = await read(request, _Bind)
        self._gestures.bind(bind.gesture, bind.action, bind.repeat)
        return web.json_response({})
