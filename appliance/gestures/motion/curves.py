"""The geometry of a drawn path, which is an array of places."""

from itertools import pairwise, product

import numpy as np

POINTS = 24
_TREMOR = 0.12  # hand lengths
# A stroke may be led in and out by up to two fifths of the path at each end.
_TRIMS = np.array(list(product(np.linspace(0, 0.4, 11), repeat=2)))
_SHARES = np.linspace(_TRIMS[:, 0], 1 - _TRIMS[:, 1], POINTS, axis=1)


def corners(path: np.ndarray) -> list[int]:
    """The indices left without the tremor of a lingering hand, which would add to its length."""
    places, kept = path.tolist(), [0]
    for i in range(1, len(places) - 1):
        if abs(places[i] - places[kept[-1]]) > _TREMOR:
            kept.append(i)
    return [*kept, len(places) - 1]


def travelled(path: np.ndarray) -> np.ndarray:
    """The distance along the path to each of its places."""
    return np.append(0, abs(np.diff(path)).cumsum())


def length(path: np.ndarray) -> float:
    return float(abs(np.diff(path[corners(path)])).sum())


def straightness(path: np.ndarray) -> float:
    """1 for a line, and 0 for a path that ends where it began."""
    return abs(path[-1] - path[0]) / max(length(path), 1e-9)


def pieces(path: np.ndarray, least: float) -> np.ndarray:
    """Rows of POINTS evenly spaced places: the whole path first, then each stretch of it that
    keeps at least the share `least` of its length."""
    path = path[corners(path)]
    along = travelled(path)
    return np.interp(along[-1] * _SHARES[_TRIMS.sum(1) <= 1 - least + 1e-9], along, path)


def radius(curves: np.ndarray) -> np.ndarray:
    """Each curve's root mean square distance from its middle."""
    return np.maximum(curves.std(-1), 1e-9)


def normalised(curves: np.ndarray) -> np.ndarray:
    """Each curve about its middle, with a radius of 1."""
    return (curves - curves.mean(-1, keepdims=True)) / radius(curves)[..., None]


def legs(values: np.ndarray, least: float) -> list[tuple[int, int]]:
    """The first and last index of each rise or fall by at least `least`."""
    turns: list[int] = []
    low = high = rising = 0
    for i, value in enumerate(values):
        low, high = (i if value < values[low] else low), (i if value > values[high] else high)
        if rising <= 0 and value - values[low] >= least:
            turns.append(low)
            rising, high = 1, i
        elif rising >= 0 and values[high] - value >= least:
            turns.append(high)
            rising, low = -1, i
    return list(pairwise([*turns, high if rising > 0 else low]))
