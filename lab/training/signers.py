"""Real hands that are shown on purpose, with the arm and the face, model-labelled by the judge.

The rooms show only a V and a call, so without these every real open hand would be a negative.
"""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from appliance.vision.judge import Verdict
from appliance.vision.network import Network
from appliance.vision.pose import FINGERS, WRIST
from appliance.vision.shapes import NO_GESTURE, SHAPES
from lab import datasets
from lab.training.everyday import frames, photo
from lab.training.sightings import Sighting, search

_SURE = 0.8
_FRAMES_APART, _LAST_FRAME = 5, 130
_MOST_ALIKE = 3  # of one shape from one clip
_SIDEWAYS = ("l", "v", "thumb", "call")
# A grid round the hand, in hand lengths, that leaves out the forearm.
_AROUND = np.mgrid[-0.75:0.76:0.075, -0.75:0.31:0.075].reshape(2, -1).T


def gather(
    split: datasets.Split, seeker: Network, judge: Network, rng: np.random.Generator
) -> Iterator[Sighting]:
    grounds = datasets.STANFORD.files(split)
    for group, path in _clips(split):
        taken: Counter[str] = Counter()
        for rgb in _frames(path):
            for hand in search(rgb, seeker, judge, 3):
                if (shape := _shown(hand, rgb)) and taken[shape] < _MOST_ALIKE:
                    taken[shape] += 1
                    scene = rgb
                    if rng.random() < 0.85 and (figure := _figure(rgb)) is not None:
                        ground = photo(grounds[rng.integers(len(grounds))])
                        ground = cv2.resize(ground, rgb.shape[1::-1], interpolation=cv2.INTER_AREA)
                        scene = cv2.blendLinear(rgb, ground, figure, 1 - figure)
                    yield Sighting.cut(scene, hand.pose, path.stem, group, (shape,))


def _clips(split: datasets.Split) -> Iterator[tuple[str, Path]]:
    for group, dataset in {
        "indian": datasets.INDIAN_SIGNS,
        "indian-large": datasets.INDIAN_SIGNS_LARGE,
        "mexican": datasets.MEXICAN_SIGNS,
        "11k": datasets.HANDS_11K,
    }.items():
        yield from ((group, path) for path in dataset.files(split))
    yield from (("waves", path) for path in datasets.UTD.files(split) if path.name[:2] == "a3")


def _frames(path: Path) -> Iterator[np.ndarray]:
    if path.suffix == ".jpg":
        yield np.pad(photo(path), ((90, 0), (90, 90), (0, 0)), constant_values=255)[::2, ::2].copy()
        return
    for rgb in islice(frames(path), 3, _LAST_FRAME, _FRAMES_APART):
        scale = min(1.0, 240 / len(rgb)) if path.suffix != ".avi" else 1.0  # UTD's are far away
        spare = max(0, rgb.shape[1] - len(rgb) * 5 // 4) // 2  # the signer stands in the middle
        rgb = rgb[:, spare : rgb.shape[1] - spare]
        yield cv2.resize(rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _figure(rgb: np.ndarray) -> np.ndarray | None:
    """The matte of what stands before a flat backdrop (chroma keying), if there is one.

    A studio is no living room, so the backdrop is replaced.
    """
    gap = cv2.absdiff(rgb, np.full_like(rgb, rgb[4, 4])).max(2)
    if (gap < 4).mean() < 0.35:
        return None
    matte = np.clip((gap.astype(np.float32) - 6) / 14, 0, 1)
    matte = cv2.morphologyEx(matte, cv2.MORPH_CLOSE, np.ones((2, 2), np.uint8), anchor=(0, 0))
    return cv2.GaussianBlur(matte, (3, 3), 0.5) ** 3


def _shown(hand: Verdict, rgb: np.ndarray) -> str | None:
    """Its shape, if it is held up and clear: many signs touch the face or the other hand."""
    shape = list(SHAPES)[hand.shapes.argmax()]
    if shape in (*NO_GESTURE, "odd") or hand.shapes.max() < _SURE:
        return None
    x, y = hand.pose.place(_AROUND).astype(int).clip(0, np.subtract(rgb.shape[1::-1], 1)).T
    skin = rgb[y, x, 0].astype(int) - rgb[y, x, 2] > 15
    bones = hand.joints[np.array([(WRIST, *finger) for finger in FINGERS])].reshape(-1, 2)
    along = np.linspace(bones[:-1], bones[1:], 4).reshape(-1, 2)
    gaps = np.hypot(x[:, None] - along[:, 0], y[:, None] - along[:, 1]).min(1) / hand.pose.size
    upright = abs(hand.pose.angle) < math.radians(115 if shape in _SIDEWAYS else 45)
    return shape if upright and skin.any() and (skin & (gaps > 0.14)).mean() < 0.035 else None
