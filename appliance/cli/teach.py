"""`beckon teach`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from appliance.cli.options import config_option
from appliance.config.schema import Config
from appliance.errors import InputError

if TYPE_CHECKING:
    from appliance.gestures.taught.lesson import Lesson
    from appliance.loop import Sight


@click.command("teach")
@click.argument("name", required=False)
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--stroke", is_flag=True, help="Teach a drawn stroke, not a held posture.")
@click.option("--forget", is_flag=True, help="Forget NAME.")
@config_option
def command(
    name: str | None, paths: tuple[Path, ...], stroke: bool, forget: bool, config: Config
) -> None:
    """Learn the gesture NAME from three to five examples, shown to the camera or in PATHS.

    PATHS are photos, videos or folders of them. Without a NAME, list what has been taught.
    """
    from appliance.gestures.taught.lesson import Lesson
    from appliance.taught_store import check_writable, forget_taught, load_taught, save_taught

    if name is None:
        if stroke or forget:
            raise InputError("give the gesture's NAME")
        lines = [f"{taught.name}  {taught.kind}" for taught in load_taught()]
        return click.echo("\n".join(lines) or "Nothing is taught.", err=not lines)
    if forget:
        forget_taught(name)
        return click.echo(f"Forgot {name}.")
    lesson = Lesson(name, "stroke" if stroke else "posture", load_taught())
    check_writable()
    if paths:
        _from_files(lesson, paths, config)
    else:
        _from_camera(lesson, config)
    taught = lesson.finish()
    save_taught(taught)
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
    from appliance.replay import watching

    compile_recognizer()
    said = ""

    def prompt(_: "Sight") -> None:
        nonlocal said
        if (line := f"{lesson.count} of {lesson.MOST}. {lesson.prompt}") != said:
            click.echo(said := line, err=True)
        if lesson.done:
            loop.stop()

    with watching(config) as loop:
        loop.lesson = lesson
        loop.observers.append(prompt)
        loop.run()
