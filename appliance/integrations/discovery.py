"""Beckon's topics, and the payload that describes them to Home Assistant."""

import re
import socket
import unicodedata
from collections.abc import Iterable
from importlib.metadata import distributions
from typing import Any

from appliance.devices.verbs import TV_KEYS

_ICONS = {
    "power": "mdi:power",
    "channel_up": "mdi:chevron-up",
    "channel_down": "mdi:chevron-down",
    "volume_up": "mdi:volume-plus",
    "volume_down": "mdi:volume-minus",
    "mute": "mdi:volume-mute",
}


class Identity:
    def __init__(self, name: str | None) -> None:
        self.name = name or socket.gethostname().partition(".")[0].capitalize()
        slug = unicodedata.normalize("NFC", self.name.lower())
        if not slug.isascii():  # Home Assistant's ids must be, and two rooms must not share one
            slug = slug.encode("punycode").decode()
        slug = re.sub(r"[^a-z0-9-]+", "_", slug)
        self.id, self.root = f"beckon_{slug}", f"beckon/{slug}"


def describe(who: Identity, gestures: Iterable[str], levels: Iterable[str]) -> dict[str, Any]:
    """One device discovery payload. ON, OFF, online and offline are Home Assistant's defaults."""

    def switched(part: str) -> dict[str, str]:
        return {"state_topic": f"{who.root}/{part}", "command_topic": f"{who.root}/{part}/set"}

    components: dict[str, dict[str, Any]] = {
        "lamp": {"platform": "light", "name": "Lamp", **switched("lamp")},
        "pause": {
            "platform": "switch",
            "name": "Pause gestures",
            "icon": "mdi:hand-back-right-off",
            **switched("pause"),
        },
        "gesture": {
            "platform": "event",
            "name": "Gesture",
            "icon": "mdi:hand-back-right",
            "state_topic": f"{who.root}/gesture",
            "event_types": sorted(gestures),
        },
    }
    for key in TV_KEYS:
        components[f"tv_{key}"] = {
            "platform": "button",
            "name": f"TV {key.replace('_', ' ')}",
            "icon": _ICONS[key],
            "command_topic": f"{who.root}/tv/set",
            "payload_press": key,
        }
    for level in levels:
        components[level] = {
            "platform": "sensor",
            "name": level.capitalize(),
            "state_topic": f"{who.root}/level/{level}",
            "unit_of_measurement": "%",
        }
    release = next((found.version for found in distributions(name="beckon-appliance")), "source")
    return {
        "device": {
            "identifiers": [who.id],
            "name": who.name,
            "model": "Beckon",
            "sw_version": release,
        },
        "origin": {"name": "Beckon", "sw_version": release},
        "availability_topic": f"{who.root}/status",
        "components": {
            name: component | {"unique_id": f"{who.id}_{name}"}
            for name, component in components.items()
        },
    }
