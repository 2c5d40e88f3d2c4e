"""`beckon track`."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from appliance.cli.appliances import watching
from appliance.cli.options import config_option
from appliance.config.schema import Config

if TYPE_CHECKING:
    from appliance.app.loop import FrameResult


@click.command("track")
@click.argument("path", metavar="[VIDEO]", type=click.Path(path_type=Path), required=False)
@click.option(
    "--articulated", is_flag=True, help="Print a near hand's 3D pose and 20 angles instead."
)
@config_option
def command(path: Path | None, articulated: bool, config: Config) -> None:
    """Print the pointer as one JSON object a frame, from the camera or a VIDEO. Switches nothing.

    Hold one finger up and still to take the pointer.
    """
    from appliance.cli.compiling import compile_recognizer, compiling
    from appliance.media.files import open_media

    media = open_media(path) if path else None
    printer = _SkeletonPrinter() if articulated else _Printer()
    compile_recognizer()
    if articulated:
        with compiling():
            from appliance.articulated.tracker import warm_up

            warm_up()
    with suppress(KeyboardInterrupt), watching(config, media, skeletons=articulated) as beckon:
        for result in beckon.loop.results():
            printer.see(result)
    if not printer.printed:
        click.echo(
            "No hand came near enough." if articulated else "No hand took the pointer.", err=True
        )


class _SkeletonPrinter:
    """A line for each frame with a near hand."""

    printed = False

    def see(self, result: "FrameResult") -> None:
        if result.skeleton:
            print(
                json.dumps({"t": round(result.frame.t, 3)} | result.skeleton.as_json()), flush=True
            )
            self.printed = True


class _Printer:
    """A line for each frame in which the pointer is held, and one when it is let go."""

    def __init__(self) -> None:
        self.printed = self._held = False

    def see(self, result: "FrameResult") -> None:
        was_held, self._held = self._held, result.pointer is not None
        if self._held or was_held:
            line: dict[str, Any] = {"t": round(result.frame.t, 3), "held": self._held}
            line |= result.pointer.as_json() if result.pointer else {}
            line["gestures"] = [command.gesture for command in result.commands]
            print(json.dumps(line), flush=True)
            self.printed = True
