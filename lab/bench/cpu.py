"""CPU time a frame in three scenes, and what starting up costs."""

import json
import platform
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from appliance.camera.frame import Frame
from appliance.recognizer import Recognizer
from lab.bench.clips import FPS, NORMAL, Clip, add_noise
from lab.bench.contenders import SETTINGS
from lab.bench.material import Material, play
from lab.bench.rival import LITE, MediaPipe
from lab.bench.trials import photo_trials

CONTENDERS = ("beckon", "paper", "mediapipe")


def measure(material: Material, contenders: list[str], count: int | None, python: Path) -> Any:
    """Milliseconds by scene and contender. They take turns clip by clip, so that all meet the
    same load on the machine; "beckon-yuv" is `feed_frame`, as the Pi's camera calls it."""
    times: dict[str, dict[str, list[float]]] = {}
    with ExitStack() as stack:
        if "mediapipe" in contenders:
            mediapipe = stack.enter_context(closing(MediaPipe(python, LITE, "video")))
        for scene, clip in _scenes(material, count):
            pictures, spent = list(clip), times.setdefault(scene, {})
            for contender in contenders:
                if contender == "mediapipe":
                    spent.setdefault(contender, []).extend(_time_mediapipe(mediapipe, pictures))
                    continue
                spent.setdefault(contender, []).extend(_time(contender, pictures, yuv=False))
                if contender == "beckon":
                    spent.setdefault("beckon-yuv", []).extend(_time(contender, pictures, yuv=True))
    scenes = {s: {c: _summary(ms) for c, ms in spent.items()} for s, spent in times.items()}
    return {"processor": _processor(), "scenes": scenes, "start": _start_up()}


def _scenes(material: Material, count: int | None) -> Iterator[tuple[str, Clip]]:
    def still(seed: int) -> Clip:
        rng = np.random.default_rng(seed)
        for i in range(10 * FPS):
            yield add_noise(material.room(seed).copy(), NORMAL, rng), i / FPS

    for seed in range(4)[:count]:
        yield "still room", still(seed)
    for path in material.videos()[:count]:
        yield "people moving", islice(play(path), 8 * FPS)
    for trial in photo_trials(material, material.names(["palm"])[:30][:count], "1 m"):
        yield "hand held up", trial.clip


def _time(contender: str, pictures: list[tuple[np.ndarray, float]], yuv: bool) -> np.ndarray:
    """The lesser of two runs for each frame: the work repeats exactly, and interruptions do not."""
    seconds = np.empty((2, len(pictures)))
    for run in seconds:
        recognizer = Recognizer(SETTINGS[contender])
        for i, (stored, t) in enumerate(pictures):
            # Like a camera's, and like MediaPipe's, the picture has just been written.
            rgb = stored.copy()
            frame = Frame.from_rgb(rgb, t) if yuv else None
            start = time.thread_time()
            _ = recognizer.feed_frame(frame) if frame else recognizer.feed(rgb, t)
            run[i] = time.thread_time() - start
    return 1000 * seconds.min(0)


def _time_mediapipe(mediapipe: MediaPipe, pictures: list[tuple[np.ndarray, float]]) -> np.ndarray:
    """Likewise the lesser of two runs."""
    seconds = np.empty((2, len(pictures)))
    for run in seconds:
        mediapipe.forget()
        for i, (rgb, _) in enumerate(pictures):
            mediapipe.joints(rgb)
            run[i] = mediapipe.seconds
    return 1000 * seconds.min(0)


def _summary(ms: list[float]) -> dict[str, float]:
    return {"mean": float(np.mean(ms)), "worst": float(max(ms)), "frames": len(ms)}


def _processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    named = cpuinfo.exists() and re.search(r"model name\s*: (.*)", cpuinfo.read_text())
    return named[1] if named else platform.machine()


def _start_up() -> Any:
    """A new process that loads the service's modules and every kernel, from a warm cache."""
    script = (
        "import appliance.cli.run, appliance.app.loop, appliance.recognizer as r, pathlib, time\n"
        "r.warm_up()\n"
        "status = pathlib.Path('/proc/self/status')\n"
        "kb = status.read_text().split('VmHWM:')[1].split()[0] if status.exists() else 'null'\n"
        "print(f'[{time.process_time()}, {kb}]')"
    )
    command = [sys.executable, "-c", script]
    seconds, kilobytes = min(json.loads(subprocess.check_output(command)) for _ in range(2))
    return {"seconds": seconds, "megabytes": kilobytes and kilobytes / 1024}
