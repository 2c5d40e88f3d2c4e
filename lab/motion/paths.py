"""How the hand moves after it has taken the pointer: real tracks, and made ones for the rest."""

import math
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from appliance.gestures.gesture import SWIPES
from appliance.gestures.motion.pointer_hand import FINGER
from appliance.simulation.person import HAND_LENGTH

RATE = 20  # samples a second
STROKE_LABELS = {10: "swipe_left", 11: "swipe_right", 12: "v_stroke", 13: "circle"}
_PALM, _KNUCKLE = 0, 8
_TAIL, CLEARANCE, _STRETCH = 10, 15, 40  # samples


class Movement(NamedTuple):
    name: str
    expected: str | None  # the one gesture that is right; None if nothing may fire
    path: np.ndarray  # rows of metres to the user's right, metres up, and radians leant right


class Track(NamedTuple):
    name: str
    path: np.ndarray  # as a Movement's
    labels: list[list[int]]  # rows of a label, its first sample and its last


def tracks(data: Path, half: str) -> Iterator[Track]:
    """SFINGE 3D's: the even sequences to `tune`, the odd ones to `report`."""
    with np.load(data / "sfinge-motion.npz") as stored:
        for number in range(2 if half == "tune" else 1, 73, 2):
            joints, labels = stored[f"q{number}_joints"], stored[f"q{number}_gestures"].tolist()
            across, _, ahead = (joints[:, _KNUCKLE] - joints[:, _PALM]).T
            # These hands lay level and swung sideways at the wrist. A raised one leans instead.
            path = np.column_stack([joints[:, _KNUCKLE, :2], np.arctan2(across, abs(ahead)) / 2])
            yield Track(f"q{number}", path, labels)


def recorded(data: Path, half: str) -> Iterator[Movement]:
    """Each goes on for half a second past its label, and then returns to where it began."""
    for name, track, labels in tracks(data, half):
        for label, first, last in labels + _unlabelled(labels, len(track)):
            path = and_back(track[first : last + _TAIL])
            yield from variants(f"{name} {first}", STROKE_LABELS.get(label), path)


def and_back(path: np.ndarray) -> np.ndarray:
    way = path[0] - path[-1]
    return join(path, reach(way, 0.4 + 1.5 * math.hypot(*way[:2])))


def fingertip(path: np.ndarray) -> np.ndarray:
    """The places that a perfect tracker would give."""
    return path[:, :2] @ (1, 1j) / HAND_LENGTH + FINGER * 1j * np.exp(-1j * path[:, 2])


def _unlabelled(labels: list[list[int]], length: int) -> list[list[int]]:
    """Two-second stretches between the labels, as label 0."""
    edges = [(0, 0), *sorted((first, last) for _, first, last in labels), (length, length)]
    return [
        [0, start, start + _STRETCH - _TAIL]
        for (_, after), (before, _) in pairwise(edges)
        for start in range(after + CLEARANCE, before - CLEARANCE - _STRETCH, _STRETCH)
    ]


def variants(name: str, label: str | None, path: np.ndarray) -> Iterator[Movement]:
    """Mirrored and turned, for the directions that the data lacks."""
    mirrored = path * (-1, 1, -1)
    if label is None:
        yield Movement(name, None, path)
    elif label in SWIPES:
        for quarters in range(4):
            expected = SWIPES[(SWIPES.index(label) + quarters) % 4]
            turned = mirrored if quarters == 2 else _turned(path, quarters)
            yield Movement(f"{name} {expected}", expected, turned)
    elif label == "v_stroke":
        yield Movement(name, label, path)
        yield Movement(f"{name} mirrored", label, mirrored)
    else:
        for suffix, circle in (("", path), (" mirrored", mirrored)):
            x, y = circle[:, :2].T
            sense = "anticlockwise" if x[:-1] @ y[1:] > x[1:] @ y[:-1] else "clockwise"
            yield Movement(name + suffix, f"circle_{sense}", circle)


def _turned(path: np.ndarray, quarters: int) -> np.ndarray:
    points = (path[:, 0] + 1j * path[:, 1]) * 1j**quarters
    lean = path[:, 2] * (quarters == 0)  # a flick up or down tips the hand, and does not lean it
    return np.column_stack([points.real, points.imag, lean])


def reach(step: np.ndarray | tuple[float, ...], seconds: float) -> np.ndarray:
    """The minimum-jerk path that a reaching arm follows."""
    share = np.linspace(0, 1, round(seconds * RATE) + 1)
    return np.outer(share**3 * (10 - 15 * share + 6 * share**2), step)


def rest(seconds: float) -> np.ndarray:
    return reach((0, 0, 0), seconds)


def join(*parts: np.ndarray) -> np.ndarray:
    """Each part goes on from where the last one ended."""
    steps = np.vstack([np.zeros((1, 3)), *(np.diff(part, axis=0) for part in parts)])
    return steps.cumsum(0)


def wave(rng: np.random.Generator) -> np.ndarray:
    """Two to four times to and fro, 15 to 40 cm wide."""
    width, seconds = rng.uniform(0.15, 0.4) * rng.choice((-1, 1)), rng.uniform(0.25, 0.5)
    ends = [0, *(width / 2 * (-1) ** i for i in range(2 * rng.integers(2, 5))), 0]
    ends = np.array(ends) * rng.uniform(0.85, 1.15, len(ends))
    return join(*(reach((step, 0, 2 * step), seconds) for step in np.diff(ends)))


def lowering(rng: np.random.Generator) -> np.ndarray:
    """Down by 25 to 50 cm, quickly or slowly. The finger stays up, which is the hardest case."""
    step = (rng.uniform(-0.15, 0.15), -rng.uniform(0.25, 0.5), rng.uniform(-0.5, 0.5))
    return join(reach(step, rng.uniform(0.4, 1.5)), rest(1.5))


def pointing(rng: np.random.Generator, screen: np.ndarray) -> np.ndarray:
    """From button to button on a screen of this size in metres, with hardly a pause."""
    places = np.vstack([(0, 0, 0), rng.uniform(-0.55, 0.55, (8, 3)) * (*screen, 0)])
    legs = [reach(step, rng.uniform(0.3, 0.7)) for step in np.diff(places, axis=0)]
    return join(*(join(leg, rest(rng.uniform(0.05, 0.4))) for leg in legs))


def shuttle(speed: float, bearing: float) -> np.ndarray:
    """To and fro over 60 cm, at `speed` metres a second but for the tenth of a second of a turn."""
    legs = [0.3, -0.6, 0.6, -0.3]
    signs = np.concatenate([np.full(round(abs(d) / speed * RATE), np.sign(d)) for d in legs])
    along = np.convolve(np.append(0, signs), (0.5, 0.5)).cumsum() * speed / RATE
    return np.outer(along, (math.cos(bearing), math.sin(bearing), 0))


def letter(rng: np.random.Generator, corners: tuple[tuple[float, float], ...]) -> np.ndarray:
    """18 to 30 cm tall, slanted, with each corner a little off and rounded. Then back again."""
    height = rng.uniform(0.18, 0.3)
    shape = np.diag((rng.uniform(0.75, 1.1), 1.0)) + rng.normal(0, 0.08, (2, 2))
    points = height * rng.normal(corners, 0.04) @ shape
    speed = rng.uniform(0.35, 0.7)
    legs = (reach((*step, 0), 0.1 + math.hypot(*step) / speed) for step in np.diff(points, axis=0))
    path = join(rest(0.2), *legs, rest(0.7))
    path = (path[:-2] + path[1:-1] + path[2:]) / 3
    return join(path, reach(-path[-1], 0.8))
