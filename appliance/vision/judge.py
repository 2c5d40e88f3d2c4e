"""The judge: a small learned classifier that gives a hand's shape, open digits and joints."""

from typing import NamedTuple

import numpy as np

from appliance.vision.network import Network
from appliance.vision.pose import Pose, pose_of
from appliance.vision.posture import Posture
from appliance.vision.pyramid import Pyramid
from appliance.vision.shapes import SHAPES

SIDE = 50  # of the patch, in samples
SPAN = 1.4  # of the patch, in hand lengths

SHAPE_OUTPUTS = slice(0, len(SHAPES))
JOINT_OUTPUTS = slice(len(SHAPES), len(SHAPES) + 42)
DIGIT_OUTPUTS = slice(JOINT_OUTPUTS.stop, JOINT_OUTPUTS.stop + 5)
JOINT_UNIT = 0.25  # hand lengths
_POSTURE_OF_SHAPE = np.array(list(SHAPES.values()))
# Training shows far more odd shapes than life does, and hardly a real L.
_PRIOR = np.array([{"odd": 0.2, "l": 2.0}.get(shape, 1.0) for shape in SHAPES])
_NARROWER = [tuple(map(list(SHAPES).index, p)) for p in (("five", "flat"), ("v", "two_together"))]


class Verdict(NamedTuple):
    shapes: np.ndarray  # the probability of each of SHAPES
    joints: np.ndarray  # 21×2, in frame pixels
    pose: Pose  # of those joints
    digits: np.ndarray  # the probability that each is open, thumb first

    @property
    def belief(self) -> np.ndarray:
        """The probability of each Posture."""
        return belief_of(self.shapes)

    @property
    def raised(self) -> float:
        """The probability of a hand that is not just resting."""
        return float(1 - self.shapes[0] - self.shapes[1])


def belief_of(shapes: np.ndarray) -> np.ndarray:
    """The probability of each Posture, from that of each of SHAPES."""
    belief = np.bincount(_POSTURE_OF_SHAPE, shapes)
    # Doubt about whether fingers are spread or together is no doubt about their number.
    for spread, together in _NARROWER:
        passed = min(3 * shapes[spread], shapes[together])
        belief[_POSTURE_OF_SHAPE[spread]] += passed
        belief[Posture.OTHER] -= passed
    return belief


def judge(network: Network, pyramid: Pyramid, pose: Pose, mirror: bool = False) -> Verdict:
    """Judge the patch at `pose`. Its mirror image gives a second opinion."""
    patch = pyramid.patch(pose, SIDE, SPAN)
    outputs = network(patch[:, ::-1].copy() if mirror else patch)[0, 0]
    odds = _PRIOR * np.exp(outputs[SHAPE_OUTPUTS] - outputs[SHAPE_OUTPUTS].max())
    unit = (-JOINT_UNIT if mirror else JOINT_UNIT, JOINT_UNIT)
    joints = pose.place(outputs[JOINT_OUTPUTS].reshape(21, 2) * unit)
    digits = 0.5 + 0.5 * np.tanh(outputs[DIGIT_OUTPUTS] / 2)
    return Verdict(odds / odds.sum(), joints, pose_of(joints), digits)
