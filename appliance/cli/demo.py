"""`beckon demo`."""

import os
import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from appliance.cli.options import port_option
from appliance.config.page import Settings
from appliance.config.schema import Config, load_config
from appliance.errors import InputError
from appliance.simulation.scenario import STORY, Scenario, load_scenario

if TYPE_CHECKING:
    import numpy as np

    from appliance.loop import Sight
    from appliance.simulation.room import Room

CAPTION_SECONDS = 1.6
_PATH = click.Path(path_type=Path, readable=False)


@click.command("demo")
@click.argument("path", metavar="[SCENARIO]", type=_PATH, required=False)
@click.option("--save", type=_PATH, metavar="FILE", help="Save an annotated .mp4 or .gif.")
@click.option("--config", type=_PATH, metavar="FILE", help="Try this file's bindings and settings.")
@click.option("--web", is_flag=True, help="Show the room on the set-up page, until Ctrl-C.")
@port_option
def command(
    path: Path | None, save: Path | None, config: Path | None, web: bool, port: int | None
) -> None:
    """Play a scenario in a simulated living room. Needs no hardware, and switches none.

    Without a SCENARIO file: lamp on, TV on, next channel, previous channel. With --web
    the person waits for the page's buttons instead.
    """
    web = web or port is not None
    if web and save:
        raise InputError("--save needs a scenario that ends, so it cannot go with --web")
    scenario = Scenario.model_validate({}) if web and not path else load_scenario(path or STORY)
    # The installed config's masks and bindings belong to a real room, so it is not the default.
    settings = load_config(config) if config else Config()
    if web:
        return _serve(scenario, settings, port or 0)

    from appliance.cli.compiling import compiling
    from appliance.devices.devices import Devices
    from appliance.loop import Loop
    from appliance.recognizer import warm_up
    from appliance.simulation.room import Room

    with ExitStack() as stack:
        write = None
        if save:
            from appliance.media.writer import write_video

            write = stack.enter_context(write_video(save, scenario.fps))
        with compiling():
            room = Room(scenario)
            warm_up()
        narrator = _Narrator(room, write)
        loop = Loop(settings, room, stack.enter_context(Devices(room, room)), in_step=True)
        loop.observers.append(narrator.see)
        loop.run()
    if not narrator.caption:
        click.echo("No command was seen.", err=True)
    if save:
        click.echo(f"Saved {click.format_filename(save)}", err=True)


def _serve(scenario: Scenario, config: Config, port: int) -> None:
    from appliance.cli.compiling import compiling
    from appliance.connections import connected
    from appliance.devices.devices import Devices
    from appliance.loop import Loop
    from appliance.recognizer import warm_up
    from appliance.simulation.paced import Paced
    from appliance.simulation.room import Room
    from appliance.web.server import address_of, listen

    with ExitStack() as stack, suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        listener = stack.enter_context(listen(port, network=False))
        # What is changed or taught in the demo must not reach a real appliance.
        scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="beckon-demo-"))
        os.environ.update(BECKON_STATE_DIR=scratch, BECKON_RUNTIME_DIR=scratch)
        with compiling():
            room = Room(scenario, endless=True)
            warm_up()
        settings, devices = Settings(config), stack.enter_context(Devices(room, room))
        loop = Loop(config, Paced(room), devices, in_step=True, skeletons=True)
        loop.observers.append(_Narrator(room, None).see)
        stack.enter_context(connected(settings, loop, devices, listener, room))
        click.echo(f"The page is at {address_of(listener)} until you press Ctrl-C.")
        if sys.stdout.isatty() and (sys.platform == "darwin" or "DISPLAY" in os.environ):
            click.launch(address_of(listener))
        loop.run()


class _Narrator:
    """Prints each command with what the room did about it, and draws the frames to be saved."""

    def __init__(self, room: "Room", write: Callable[["np.ndarray", float], None] | None) -> None:
        self.caption, self._shown_until = "", 0.0
        self._room, self._write = room, write

    def see(self, sight: "Sight") -> None:
        room, t = self._room, sight.frame.t
        for command in sight.commands:
            action = command.action or "none"
            lamp = f"Lamp {'on' if room.is_on else 'off'}"
            states = {"lamp": lamp, "tv": str(room.tv)}
            self.caption = states.get(action.partition(".")[0], "Nothing is bound to it")
            self._shown_until = t + CAPTION_SECONDS
            click.echo(f"{t:6.2f} s  {command.gesture:8} -> {action:15}  {self.caption}")
        if self._write:
            from appliance.overlay import draw_overlay

            caption = self.caption if t < self._shown_until else ""
            self._write(draw_overlay(room.picture, sight.hands, sight.holds, caption), t)
