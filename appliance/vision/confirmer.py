"""The confirmer: is this a hand that is raised and shown on purpose?

The judge names a shape, but cannot tell a V from two fingers on a phone. This larger network sees
the forearm, the face and what the hand touches, upright as the camera does.
"""

import math
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from appliance.vision.judge import belief_of
from appliance.vision.network import WEIGHTS, Layer, normalise
from appliance.vision.pose import Pose
from appliance.vision.posture import Posture
from appliance.vision.pyramid import Pyramid
from appliance.vision.shapes import SHAPES

SIDE = 96  # of the patch, in samples
SPAN = 3.0  # of the patch, in hand lengths
SHAPE_OUTPUTS = slice(1, 1 + len(SHAPES))  # after the log odds that the hand is meant
BLOCKS = (1, 1, 2, 1, 2, 1)  # the stride of each


class ResNet:
    """The first three stages of ResNet-18 (He et al. 2016), and a head of two layers."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            layers = (Layer(stored, i) for i in range(len(stored["strides"])))
            self._stem = next(layers)
            self._blocks = [
                (next(layers), next(layers), next(layers) if stride > 1 else None)
                for stride in BLOCKS
            ]
            self._neck, self._head = layers

    def __call__(self, iuv: np.ndarray) -> np.ndarray:
        """SIDE×SIDE×3 Iuv in; 1×1×channels out. Between layers, values keep a border of zeros."""
        values = _max_pool(self._stem(np.pad(normalise(iuv), ((3, 3), (3, 3), (0, 0))), 1))
        for first, second, projection in self._blocks:
            residual = second(first(values, 1), 1, rectify=False)
            if projection:
                values = projection(values[1:-1, 1:-1].copy(), 1, rectify=False)
            values = np.maximum(values + residual, 0)
        return self._head(self._neck(values[1:-1, 1:-1].copy()), rectify=False)


@cache
def shipped_confirmer() -> ResNet:
    return ResNet(WEIGHTS / "confirmer.npz")


def confirm(
    network: ResNet, pyramid: Pyramid, pose: Pose, posture: Posture | None, mirror: bool
) -> float:
    """The log odds that the hand at `pose` is meant. Its mirror image gives a second opinion.

    Given a posture, the odds of that against no hand count for half: a false hand seldom looks
    the same to two networks.
    """
    patch = pyramid.patch(pose._replace(angle=0.0), SIDE, SPAN)
    outputs = network(patch[:, ::-1].copy() if mirror else patch)[0, 0].astype(float)
    if posture is None:
        return outputs[0]
    belief = belief_of(np.exp(outputs[SHAPE_OUTPUTS]))
    return (outputs[0] + math.log(belief[posture] / belief[Posture.NO_HAND])) / 2


def _max_pool(values: np.ndarray) -> np.ndarray:
    """3×3 with a stride of 2. The values are rectified, so their border never wins."""
    side = len(values) - 2
    out = np.zeros((side // 2 + 2, side // 2 + 2, values.shape[2]), np.float32)
    inside = out[1:-1, 1:-1]
    for y, x in product(range(3), repeat=2):
        np.maximum(inside, values[y : y + side : 2, x : x + side : 2], out=inside)
    return out
