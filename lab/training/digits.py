"""Which of a hand's digits are open, as far as its shape and its joints tell."""

import math
from functools import cache

import numpy as np

from appliance.vision.pose import FINGERS, INDEX_BASE, LITTLE_BASE, THUMB_TIP, WRIST, pose_of
from appliance.vision.shapes import PATTERNS, PATTERNS_OF, is_open

THUMB_OUT, THUMB_IN = 0.24, 0.03  # of `thumb_reach`


def open_digits(shapes: tuple[str, ...], joints: np.ndarray | None) -> np.ndarray:
    """Thumb first: 1 for open, 0 for folded, NaN where it cannot be told."""
    named = _named(shapes)
    if joints is None or shapes not in (("odd",), ("rock",)):
        return named
    reach = thumb_reach(joints)
    thumb = 1 if reach > THUMB_OUT else 0 if reach < THUMB_IN else np.nan
    return np.where(np.isnan(named), [thumb, *open_fingers(joints)], named)


@cache
def _named(shapes: tuple[str, ...]) -> np.ndarray:
    patterns = [pattern for shape in shapes for pattern in PATTERNS_OF.get(shape, PATTERNS)]
    share = np.mean([is_open(pattern) for pattern in patterns], 0)
    return np.where(share % 1 == 0, share, np.nan)


def open_fingers(joints: np.ndarray) -> list[bool]:
    """From the index to the little finger."""
    reach = np.linalg.norm(joints - joints[WRIST], axis=1)
    return [bool(reach[tip] > reach[bend]) for _, bend, _, tip in FINGERS[1:]]


def thumb_reach(joints: np.ndarray) -> float:
    """How far the thumb's tip stands out beside the index knuckle, in hand lengths."""
    pose = pose_of(joints)
    across = np.array([math.cos(pose.angle), math.sin(pose.angle)])
    outwards = np.sign((joints[INDEX_BASE] - joints[LITTLE_BASE]) @ across)
    return float((joints[THUMB_TIP] - joints[INDEX_BASE]) @ across * outwards / pose.size)
