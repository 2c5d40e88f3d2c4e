"""The photos, rooms and videos that the benchmark is made of."""

import json
import math
import zipfile
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from appliance.articulated.render import Look, render, skin
from appliance.articulated.skeleton import Build, orientation
from appliance.media.files import find_media
from appliance.media.video import Video
from appliance.simulation.repertoire import ACTS
from appliance.vision.pose import pose_of
from lab import datasets
from lab.bench.clips import FPS, Clip, Subject, fill_frame, painted_over

# HaGRID's postures that are commands. Its stop* and two_up* have the fingers together, and may
# pass for a command or not. All the rest must not fire.
COMMANDS = {
    "palm": "five",
    "three": "three",
    "three2": "three",
    "peace": "two_up",
    "peace_inverted": "two_up",
}
OTHERS = ("call", "dislike", "fist", "four", "like", "mute", "ok", "one", "rock")
# The simulator's acts that are commands.
RENDERED = {
    "five": "five",
    "three": "three",
    "three_thumb": "three",
    "two_up": "two_up",
    "two_side": "two_side",
    "v_up": "two_up",
    "v_side": "two_side",
}
Item = TypeVar("Item", str, Path)
_ROOMS = 48
_LETTER_BOX, _LETTER_LENGTH = (24, 24, 64, 64), 63  # every crop frames its hand alike


class Material:
    """`photos` names the archive of people in rooms: "check" to measure, "train" to tune.

    `snapshots` is a folder of photos of everyday life, in place of Stanford 40.
    """

    def __init__(self, data: Path, photos: str = "check", snapshots: Path | None = None) -> None:
        self._data = data
        self._snapshots = find_media([snapshots]) if snapshots else []
        self._split: datasets.Split = "measure" if photos == "check" else "tune"
        self._archive = zipfile.ZipFile(data / f"hagrid-rooms-{photos}.zip")
        self._labels = json.loads(self._archive.read("labels.json"))
        self._room = lru_cache(_ROOMS + 1)(self._empty_room)

    def names(self, postures: Iterable[str]) -> list[str]:
        """Photos in a fixed random order, of which any first few have the postures evenly."""
        groups = [[n for n in self._order if self.posture(n) == p] for p in postures]
        return [name for row in zip_longest(*groups) for name in row if name]

    def posture(self, name: str) -> str:
        return self._labels[name]["posture"]

    def subject(self, name: str) -> Subject:
        hand = self._labels[name]["hands"][0]
        length = pose_of(np.array(hand["joints"])).size
        return Subject(_decode(self._archive.read(name)), tuple(hand["box"]), length)

    def room(self, seed: int, other_than: str = "") -> np.ndarray:
        """Someone else's photo at 640×480, with their hands painted over."""
        name = self._order[seed % _ROOMS]
        return self._room(self._order[_ROOMS] if name == other_than else name)

    def letters(self) -> list[tuple[str, Subject]]:
        """Real upright Ls and Vs from the source that training leaves out, with soft edges."""
        with zipfile.ZipFile(self._data / "sign-hands.zip") as archive:
            folders = ("bisindo_sutoyo/l_up/", "bisindo_sutoyo/v_up/")
            names = sorted(n for n in archive.namelist() if n.startswith(folders))
            pictures = [_feathered(_decode(archive.read(name))) for name in names]
        subjects = [Subject(picture, _LETTER_BOX, _LETTER_LENGTH) for picture in pictures]
        return list(zip(names, subjects, strict=True))

    def videos(self) -> list[Path]:
        """Of people at home and in a room, in a fixed random order."""
        paths = _shuffled((self._data / "everyday-video").glob("*.mp4"))
        return [path for path in paths if not path.name.startswith("signing")]

    def snapshots(self) -> list[Path]:
        paths = self._snapshots or datasets.STANFORD.files(self._split)
        return [path for path in _shuffled(paths) if path.stem not in datasets.RAISED]

    def everyday(self) -> dict[str, list[Path]]:
        """Videos of people who give no command, by kind. The door's are folders of frames."""
        kinds = {
            "home and room": self.videos() if self._split == "measure" else [],
            "a flat's door": {path.parent for path in datasets.DOOR.files(self._split)},
            "juggling and exercise": datasets.EXERCISE.files(self._split),
            "mopping and sport": self.programmes(),
            "waves, claps and throws": datasets.UTD.files(self._split),
        }
        return {kind: _shuffled(paths) for kind, paths in kinds.items()}

    def programmes(self) -> list[Path]:
        return datasets.SPORT.files(self._split)

    def signs(self) -> dict[str, list[Path]]:
        """The Indian W takes two hands, and so is no command."""
        indian = [p for p in datasets.INDIAN_SIGNS_LARGE.files("measure") if p.stem != "w"]
        return {
            "held throughout": datasets.MEXICAN_SIGNS.files("measure"),
            "signed briefly": indian,
        }

    @cached_property
    def _order(self) -> list[str]:
        return _shuffled(self._labels)

    def _empty_room(self, name: str) -> np.ndarray:
        photo = _decode(self._archive.read(name))
        for hand in self._labels[name]["hands"]:
            photo = painted_over(photo, hand["box"])
        return fill_frame(photo)


def play(path: Path) -> Clip:
    """A video, thinned to at most 15 pictures a second."""
    if path.is_dir():  # of frames, 30 a second
        for i, file in enumerate(sorted(path.glob("*.jpg"))[::2]):
            yield _decode(file.read_bytes()), i / FPS
        return
    shown = -1
    for rgb, t in Video(path).pictures():
        if (slot := math.floor(t * FPS + 0.01)) > shown:
            shown = slot
            yield rgb, t


def rendered_hand(act: str, tone: float, seed: int) -> Subject:
    """The simulator's hand. The seed fixes everything but the tone: 0 palest, 1 darkest."""
    rng = np.random.default_rng(seed)
    left = bool(rng.integers(2))
    yaw, pitch, roll = np.radians(ACTS[act].arm.turn + rng.normal(0, (12, 8, 7)))
    view = orientation(-yaw, pitch, -roll) if left else orientation(yaw, pitch, roll)
    build = Build(left, rng.uniform(0.95, 1.1), rng.uniform(0.9, 1.15))
    look = Look(*skin(tone), light=(rng.uniform(-0.8, 0.8), 0.5, 0.75))
    angles = np.radians(ACTS[act].digits + rng.normal(0, 2, (5, 4)))
    sprite = render(angles, view, 49.0, build, look)
    (x, y), (width, height) = sprite.joints.min(0), np.ptp(sprite.joints, axis=0)
    return Subject(sprite.rgba, (x, y, width, height), pose_of(sprite.joints).size)


def _shuffled(items: Iterable[Item]) -> list[Item]:
    ordered = sorted(items)
    return [ordered[i] for i in np.random.default_rng(0).permutation(len(ordered))]


def _feathered(rgb: np.ndarray) -> np.ndarray:
    rows, columns = (np.minimum(np.arange(n), np.arange(n)[::-1]) for n in rgb.shape[:2])
    alpha = np.minimum(np.minimum.outer(rows, columns) / 14, 1)
    return np.dstack([rgb, (255 * alpha).astype(np.uint8)])


def _decode(data: bytes) -> np.ndarray:
    return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB))
