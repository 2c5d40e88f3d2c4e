"""`beckon track`."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from appliance.cli.options import config_option
from appliance.config.schema import Config

if TYPE_CHECKING:
    from appliance.loop import Sight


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
    from appliance.replay import replay, watching

    media = open_media(path) if path else None
    printer = _SkeletonPrinter() if articulated else _Printer()
    compile_recognizer()
    if articulated:
        with compiling():
            from appliance.articulated.tracker import warm_up

            warm_up()
    with suppress(KeyboardInterrupt):
        if media:
            replay(media, config, printer.see, skeletons=articulated)
        else:
            with watching(config, skeletons=articulated) as loop:
                loop.observers.append(printer.see)
                loop.run()
    if not printer.printed:
        click.echo(
            "No hand came near enough." if articulated else "No hand took the pointer.", err=True
        )


class _SkeletonPrinter:
    """A line for each frame with a near hand."""

    printed = False

    def see(self, sight: "Sight") -> None:
        if sight.skeleton:
            print(json.dumps({"t": round(sight.frame.t, 3)} | sight.skeleton.as_json()), flush=True)
            self.printed = True


class _Printer:
    """A line for each frame in which the pointer is held, and one when it is let go."""

    def __init__(self) -> None:
        self.printed = self._held = False

    def see(self, sight: "Sight") -> None:
        was_held, self._held = self._held, sight.pointer is not None
        if self._held or was_held:
            line: dict[str, Any] = {"t": round(sight.frame.t, 3), "held": self._held}
            line |= sight.pointer.as_json() if sight.pointer else {}
            line["gestures"] = [command.gesture for command in sight.commands]
            print(json.dumps(line), flush=True)
            self.printed = True
