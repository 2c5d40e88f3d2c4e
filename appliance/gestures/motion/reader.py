"""A small learned filter that names the built-in stroke in a path from one rest to the next."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from appliance.gestures.gesture import CIRCLES, STROKES
from appliance.gestures.motion.curves import corners, travelled

WEIGHTS = Path(__file__).with_name("reader.npz")
ANSWERS = (None, *STROKES)
SAMPLES, SIDE, STRIDE = 46, 4, 2  # the four filters leave 22, 10, 4 and then 1 of the samples
_GLANCE = 0.2  # seconds over which a speed is taken
_SURE = 0.5
_CIRCLE = 1.0  # hand lengths: taller than the screen, so that no cursor within it can draw one


def name_stroke(path: np.ndarray, times: np.ndarray) -> str | None:
    values = describe(path, times)
    *filters, head = _layers()
    for weights in filters:
        windows = sliding_window_view(values, SIDE, axis=0)[::STRIDE]
        values = np.maximum(_apply(weights, windows.reshape(len(windows), -1)), 0)
    logits = _apply(head, values[0])
    name = ANSWERS[logits.argmax()]
    sure = 1 / np.exp(logits - logits.max()).sum() > _SURE
    too_small = name in CIRCLES and np.ptp(path.imag) <= _CIRCLE
    return name if sure and not too_small else None


def describe(path: np.ndarray, times: np.ndarray) -> np.ndarray:
    """Rows evenly spaced along the path: its place (x, y), direction (x, y) and log speed."""
    ahead, behind = (np.interp(times + side * _GLANCE / 2, times, path) for side in (1, -1))
    kept = corners(path)
    along = travelled(path[kept])
    stops = np.linspace(0, along[-1], SAMPLES)
    places = np.interp(stops, along, path[kept])
    speeds = np.interp(stops, along, abs(ahead - behind)[kept] / _GLANCE)
    heading = np.exp(1j * np.angle(np.gradient(places)))
    places -= places.mean()
    return np.column_stack(
        [places.real, places.imag, heading.real, heading.imag, np.log(speeds + 0.5)]
    )


def _apply(weights: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The last row of the weights is their bias."""
    return values @ weights[:-1] + weights[-1]


@cache
def _layers() -> list[np.ndarray]:
    with np.load(WEIGHTS) as stored:
        return [weights.astype(float) for weights in stored.values()]
