"""Everything that the appliance acts on, as one object."""

from dataclasses import dataclass, field

from appliance.devices.interfaces import Button, Feedback, Switch, Tv


class DryDevice:
    """A switch or a TV that is wired to nothing, for a laptop and for recordings."""

    is_on = False

    def switch(self, on: bool) -> None:
        self.is_on = on

    def press(self, key: str) -> None:
        pass


@dataclass(frozen=True)
class Devices:
    lamp: Switch = field(default_factory=DryDevice)
    tv: Tv = field(default_factory=DryDevice)
    feedback: Feedback = field(default_factory=Feedback)
    buttons: dict[str, Button] = field(default_factory=dict)  # by the action that each asks for
    problems: list[str] = field(default_factory=list)  # a line for each part that did not open
