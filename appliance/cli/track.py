"""`beckon track`."""

import json
from collections.abc import Iterable, Iterator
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
    compile_recognizer()
    if articulated:
        with compiling():
            from appliance.articulated.tracker import warm_up

            warm_up()
    line = None
    with suppress(KeyboardInterrupt), watching(config, media, skeletons=articulated) as beckon:
        for line in (_skeletons if articulated else _pointers)(beckon.loop.results()):
            print(json.dumps(line), flush=True)
    if line is None:
        nothing = "No hand came near enough." if articulated else "No hand took the pointer."
        click.echo(nothing, err=True)


def _skeletons(results: Iterable["FrameResult"]) -> Iterator[dict[str, Any]]:
    """A line for each frame with a near hand."""
    return ({"t": round(r.frame.t, 3)} | r.skeleton.as_json() for r in results if r.skeleton)


def _pointers(results: Iterable["FrameResult"]) -> Iterator[dict[str, Any]]:
    """A line for each frame in which the pointer is held, and one when it is let go."""
    held = False
    for result in results:
        was_held, held = held, result.pointer is not None
        if held or was_held:
            line: dict[str, Any] = {"t": round(result.frame.t, 3), "held": held}
            line |= result.pointer.as_json() if result.pointer else {}
            yield line | {"gestures": [command.gesture for command in result.commands]}
