"""Joins a loop to the page, MQTT and webhooks. Each is loaded only if it is used."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from appliance.config.page import Settings
from appliance.devices.devices import Devices
from appliance.integrations.messenger import Messenger
from appliance.loop import Loop

if TYPE_CHECKING:
    from appliance.simulation.room import Room


@contextmanager
def connected(
    settings: Settings,
    loop: Loop,
    devices: Devices,
    listener: socket.socket | None,
    room: "Room | None" = None,
) -> Iterator[None]:
    """Run the loop inside this. The page is served on `listener`, if there is one."""
    if settings.problem:  # without its masks and bindings, a gesture could do the wrong thing
        devices.pause.set(True)
    settings.observers.append(lambda config: setattr(loop, "config", config))
    with ExitStack() as stack:
        messenger = stack.enter_context(closing(Messenger(settings.config, devices)))
        loop.observers.append(messenger.see)
        if listener:
            from appliance.web.parts import Parts
            from appliance.web.server import serving

            stack.enter_context(serving(Parts(settings, loop, devices, messenger, room), listener))
        yield
