"""`beckon teach`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from appliance.camera.interface import CameraError
from appliance.cli.appliances import watching
from appliance.cli.options import PATH, config_option
from appliance.config.schema import Config
from appliance.errors import InputError
from appliance.state.state import State

if TYPE_CHECKING:
    from appliance.gestures.taught.lesson import Lesson


@click.command("teach")
@click.argument("name", required=False)
@click.argument("paths", nargs=-1, type=PATH)
@click.option("--stroke", is_flag=True, help="Teach a drawn stroke, not a held posture.")
@click.option("--forget", is_flag=True, help="Forget NAME.")
@config_option
def command(
    name: str | None, paths: tuple[Path, ...], stroke: bool, forget: bool, config: Config
) -> None:
    """Learn the gesture NAME from three to five examples, shown to the camera or in PATHS.

    PATHS are photos, videos or folders of them. Without a NAME, list what has been taught.
    """
    gestures = State(config).gestures
    if name is None:
        if stroke or forget:
            raise InputError("give the gesture's NAME")
        lines = [f"{taught.name}  {taught.kind}" for taught in gestures.store.read().taught]
        return click.echo("\n".join(lines) or "Nothing is taught.", err=not lines)
    if forget:
        gestures.forget(name)
        return click.echo(f"Forgot {name}.")
    lesson = gestures.lesson(name, "stroke" if stroke else "posture")
    try:
        if paths:
            _from_files(lesson, paths, config)
        else:
            _from_camera(lesson, config)
    except (KeyboardInterrupt, CameraError):  # enough examples are kept, however the lesson ends
        if lesson.count < lesson.FEWEST:
            raise
    taught = lesson.finish()
    gestures.save(taught)
    click.echo(f"Learned {taught.name} from {len(taught.examples)} examples.")
    click.echo(f"Bind it on the page, or in the config under bindings.taught.{taught.name}.")


def _from_files(lesson: "Lesson", paths: tuple[Path, ...], config: Config) -> None:
    from appliance.cli.compiling import compile_recognizer
    from appliance.media.files import find_media, open_media
    from appliance.media.photo import Photo
    from appliance.recognizer import Recognizer

    files = find_media(paths)
    compile_recognizer()
    # The files were not taken by the room's camera, and were made to show this hand.
    settings = replace(config.recognition.settings(), masks=(), ignore_posters=False)
    for file in files:
        media, before = open_media(file), lesson.count
        if isinstance(media, Photo) and lesson.kind == "stroke":
            raise InputError(f"{file}: is a photo, and a stroke needs a video")
        Recognizer(settings).study(lesson, media.pictures())
        click.echo(f"{click.format_filename(file)}: {lesson.count - before or 'no'} seen", err=True)
        if lesson.done:
            break


def _from_camera(lesson: "Lesson", config: Config) -> None:
    from appliance.cli.compiling import compile_recognizer

    compile_recognizer()
    said = ""
    with watching(config) as beckon:
        beckon.loop.lesson = lesson
        for _ in beckon.loop.results():
            if (line := f"{lesson.count} of {lesson.MOST}. {lesson.prompt}") != said:
                click.echo(said := line, err=True)
            if lesson.done:
                beckon.loop.stop()
