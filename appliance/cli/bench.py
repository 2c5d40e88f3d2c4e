"""`beckon bench`."""

import json
import platform
import resource
import sys
import time
from itertools import islice
from typing import TYPE_CHECKING

import click

from appliance.cli.options import config_option
from appliance.config.schema import Config
from appliance.system.board import pi_model

if TYPE_CHECKING:
    from appliance.simulation.room import Room

_MOST_FRAMES = 200


@click.command("bench")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
@config_option
def command(as_json: bool, config: Config) -> None:
    """Measure frame time and memory on this board, with the simulated room for a camera."""
    from appliance.cli.compiling import compile_recognizer, compiling
    from appliance.simulation.room import Room
    from appliance.simulation.scenario import load_scenario

    compile_recognizer()
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # before the room adds its own
    story = load_scenario()
    still = story.model_copy(update={"steps": ()})
    with compiling():
        scenes = {
            "still room": _time_frames(Room(still, endless=True), config),
            "gestures": _time_frames(Room(story), config),
        }
    board = pi_model() or f"{platform.system()} {platform.machine()}"
    megabytes = round(memory / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
    if as_json:
        click.echo(json.dumps({"board": board, "peak_memory_mb": megabytes, "scenes": scenes}))
        return
    budget = 1000 / config.camera.fps
    click.echo(f"{board}\n\n{'CPU ms a frame':<14}{'mean':>8}{'95%':>8}{'most':>8}")
    for scene, figures in scenes.items():
        click.echo(f"{scene:<14}" + "".join(f"{ms:8.2f}" for ms in figures.values()))
    keeps_up = scenes["gestures"]["p95_ms"] <= budget
    verdict = "this board keeps up" if keeps_up else "this board will skip some frames"
    click.echo(f"\nAt {config.camera.fps:g} fps a frame may take {budget:.0f} ms: {verdict}.")
    click.echo(f"Peak memory with the kernels loaded: {megabytes} MB")


def _time_frames(room: "Room", config: Config) -> dict[str, float]:
    """Recognition alone: the drawing of the room is not counted."""
    import numpy as np

    from appliance.recognizer import Recognizer

    recognizer, spent = Recognizer(config.recognition_settings()), []
    for frame in islice(iter(room.read, None), _MOST_FRAMES):
        start = time.thread_time()
        recognizer.feed_frame(frame)
        spent.append(1000 * (time.thread_time() - start))
    figures = np.round([np.mean(spent), *np.percentile(spent, [95, 100])], 2).tolist()
    return dict(zip(("mean_ms", "p95_ms", "max_ms"), figures, strict=True))
