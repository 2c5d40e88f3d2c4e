"""The one type for all that Beckon does."""

from dataclasses import dataclass, field
from typing import Self
from urllib.parse import urlsplit

PUBLISH, WEBHOOK, EVENT = "publish", "webhook", "event"  # the devices that are other programs


@dataclass(frozen=True, slots=True)
class Action:
    """`verb` is one of the device's VERBS, or else a topic, a URL or a gesture to tell MQTT of."""

    device: str
    verb: str = field(repr=False)  # all of a webhook's URL but its host is a secret
    payload: str = field(default="", repr=False)

    @classmethod
    def named(cls, name: str) -> Self:
        """From `device.verb`."""
        device, _, verb = name.partition(".")
        return cls(device, verb)

    @property
    def queue(self) -> tuple[object, ...]:
        """Actions with the same queue wait for each other, and for no others."""
        if self.device == WEBHOOK:
            url = urlsplit(self.verb)
            return url.scheme, url.hostname, url.port
        return (self.device,)

    def __str__(self) -> str:
        if self.device == WEBHOOK:
            return f"webhook to {urlsplit(self.verb).hostname}"
        names = {PUBLISH: f"publish to {self.verb}", EVENT: "event on MQTT"}
        return names.get(self.device, f"{self.device}.{self.verb}")


@dataclass(frozen=True, slots=True)
class Command:
    """What a hand asks for, at `t` seconds of frame time."""

    gesture: str
    action: str | None  # as it is written in a binding; None if that only sends, or does nothing
    t: float
    actions: tuple[Action, ...] = ()  # all that it comes to, messages included


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of an action. `error` is None if it was carried out."""

    action: Action
    cause: str  # a gesture's name, or who else asked
    error: str | None = None
