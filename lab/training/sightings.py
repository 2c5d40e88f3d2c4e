"""Runs the seeker and the judge over a whole picture, and keeps what they take for a hand."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from appliance.camera.frame import Frame
from appliance.vision.judge import Verdict, judge
from appliance.vision.network import Network
from appliance.vision.pose import Pose, alike
from appliance.vision.posture import COMMANDING, Posture
from appliance.vision.pyramid import Pyramid
from appliance.vision.seeker import TILE, seek

_SPAN = 4.0  # hand lengths that a sighting keeps: the confirmer's patch, and room to move it
_LARGEST = 56  # px of hand
_SMALLEST = 14


@dataclass(frozen=True)
class Sighting:
    """A hand, or something like one, with its surroundings."""

    source: str  # the picture's name
    group: str  # sightings of one kind from one data set
    shapes: tuple[str, ...]  # it has one of these
    claim: float  # the judge's probability of a command or a pointing finger
    jpeg: np.ndarray
    pose: Pose

    @classmethod
    def cut(
        cls,
        rgb: np.ndarray,
        pose: Pose,
        source: str,
        group: str,
        shapes: tuple[str, ...],
        claim: float = 1.0,
    ) -> "Sighting":
        reach = _SPAN / 2 * pose.size
        left, top = (max(0, int(centre - reach)) for centre in pose[:2])
        part = rgb[top : math.ceil(pose.y + reach), left : math.ceil(pose.x + reach)]
        scale = min(1.0, _LARGEST / pose.size)
        part = cv2.resize(part, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        pose = Pose((pose.x - left) * scale, (pose.y - top) * scale, pose.size * scale, pose.angle)
        jpeg = cv2.imencode(".jpg", part[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 95])[1]
        return cls(source, group, shapes, claim, jpeg, pose)

    @property
    def rgb(self) -> np.ndarray:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR_RGB))


def sweep(seeker: Network, pyramid: Pyramid) -> list[tuple[float, Pose]]:
    """The seeker's proposals from every tile, the best first."""
    width, height = pyramid.size
    proposals = [
        proposal
        for level in range(4)
        for top in range(0, height >> level, TILE)
        for left in range(0, width >> level, TILE)
        for proposal in seek(seeker, pyramid, level, left, top)
    ]
    return sorted(proposals, reverse=True)


def search(rgb: np.ndarray, seeker: Network, network: Network, most: int) -> Iterator[Verdict]:
    """Where each of the `most` best proposals leads, if to a hand, as a track would reach it."""
    pyramid = Pyramid(Frame.from_rgb(rgb, 0))
    width, height = pyramid.size
    found: list[Pose] = []
    for _, pose in sweep(seeker, pyramid)[:most]:
        for look in range(3):
            if pose.size < _SMALLEST or any(alike(pose, other) for other in found):
                break
            verdict = judge(network, pyramid, pose, mirror=look == 1)
            if verdict.raised < 0.1:
                break
            if look == 2 or alike(pose, verdict.pose, 0.5):
                if 0 < verdict.pose.x < width and 0 < verdict.pose.y < height:
                    found.append(verdict.pose)
                    yield verdict
                break
            pose = verdict.pose


def claim_of(verdict: Verdict) -> float:
    return float(verdict.belief[[Posture.ONE, *COMMANDING]].sum())
