"""`beckon replay`."""

import json
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from appliance.cli import complain
from appliance.cli.appliances import watching
from appliance.cli.options import PATH, config_option
from appliance.config.schema import Config
from appliance.errors import InputError
from appliance.recognition_settings import Method

if TYPE_CHECKING:
    from appliance.actions.action import Command
    from appliance.app.loop import FrameResult


@click.command("replay")
@click.argument("paths", nargs=-1, required=True, type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a command.")
@click.option(
    "--method",
    type=click.Choice(get_args(Method), case_sensitive=False),
    help="`paper` is Bretzner's tracker as published.",
)
@click.option("--save", type=PATH, metavar="FILE", help="Save an annotated .mp4 or .gif.")
@config_option
def command(
    paths: tuple[Path, ...], as_json: bool, method: Method | None, save: Path | None, config: Config
) -> None:
    """Find the commands in videos, photos and folders of them. Switches nothing."""
    from appliance.cli.compiling import compile_recognizer
    from appliance.media.files import find_media, open_media

    files = find_media(paths)
    if save and len(files) > 1:
        raise InputError(f"--save takes one photo or video, not {len(files)}")
    if save and save.exists() and save.samefile(files[0]):
        raise InputError(f"{save}: --save would overwrite the recording; choose another name")
    if len(files) == 1:
        open_media(files[0])  # refuse a bad file now, not after the wait for the kernels
    if method:
        config = config.with_recognition(method=method)

    with ExitStack() as stack:
        keep = _saver(stack, save) if save else None
        compile_recognizer()
        report = stack.enter_context(_Report(len(files), as_json))
        for file in files:
            try:
                media = open_media(file)
                with watching(config, media, skeletons=bool(save)) as beckon:
                    for result in beckon.loop.results():
                        report.see(file, media.seconds, result)
                        if keep:
                            keep(result)
            except InputError as error:
                if len(files) == 1:
                    raise
                report.skip(error)  # one bad file must not cost the rest of a folder
            report.played += 1
    if not report.commands and not report.skipped:
        click.echo("No command was seen.", err=True)
    sys.exit(2 if report.skipped else 0)


def _saver(stack: ExitStack, path: Path) -> Callable[["FrameResult"], None]:
    from appliance.media.overlay import draw_overlay
    from appliance.media.writer import write_video

    write = stack.enter_context(write_video(path))
    return lambda result: write(
        draw_overlay(result.frame.to_rgb(), result.hands, result.holds, skeleton=result.skeleton),
        result.frame.t,
    )


class _Report(Progress):
    """Commands on standard output and, at a terminal, a progress bar on standard error."""

    def __init__(self, files: int, as_json: bool) -> None:
        super().__init__(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TimeRemainingColumn(),
            console=Console(stderr=True, quiet=not sys.stderr.isatty()),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
            disable=not sys.stderr.isatty(),
        )
        self.played = self.commands = self.skipped = 0
        self._as_json, self._bar = as_json, self.add_task("", total=files)

    def see(self, file: Path, seconds: float | None, result: "FrameResult") -> None:
        share = min(1, result.frame.t / seconds) if seconds else 0
        name = click.format_filename(file.name)
        self.update(self._bar, description=name, completed=self.played + share)
        for command in result.commands:
            self.commands += 1
            print(self._line(file, command), flush=True)

    def skip(self, error: InputError) -> None:
        self.skipped += 1
        complain(error)

    def _line(self, file: Path, command: "Command") -> str:
        gesture, action, t = command.gesture, command.action, round(command.t, 3)
        if self._as_json:
            return json.dumps({"source": str(file), "t": t, "gesture": gesture, "action": action})
        return f"{click.format_filename(file)}  {t:6.2f} s  {gesture} -> {action or 'none'}"
