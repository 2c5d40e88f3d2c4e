"""Finds the places in a room that the seeker and the judge together take for a hand."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from appliance.camera.frame import Frame
from appliance.vision.judge import judge
from appliance.vision.network import Network
from appliance.vision.pose import Pose
from appliance.vision.pyramid import Pyramid
from appliance.vision.shapes import SHAPES
from lab.training.corpus import Room
from lab.training.sightings import sweep

PROPOSALS = 6  # judged in each room


def mistakes(
    room: Room, seeker: Network, network: Network, rng: np.random.Generator
) -> Iterator[Pose]:
    """Poses away from the room's own hand, reached as a track would reach them."""
    scale = rng.uniform(0.5, 1.1)
    rgb = cv2.resize(room.photo.rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    pyramid = Pyramid(Frame.from_rgb(rgb if rng.random() < 0.7 else rgb[..., [1, 1, 1]], 0))
    own = list(SHAPES).index(room.photo.shapes[0])

    def unscaled(pose: Pose) -> Pose:
        return Pose(pose.x / scale, pose.y / scale, pose.size / scale, pose.angle)

    def elsewhere(pose: Pose) -> bool:
        """Off the hand, or so much too wide or too narrow that no verdict should be trusted."""
        x, y, size, _ = unscaled(pose)
        near = math.dist((x, y), room.pose[:2]) < 0.55 * max(size, room.pose.size)
        return not (near and 0.5 < size / room.pose.size < 1.85)

    places = [pose for _, pose in sweep(seeker, pyramid) if elsewhere(pose)]
    for pose in places[:PROPOSALS]:
        for _ in range(3):
            verdict = judge(network, pyramid, pose)
            mistaken = verdict.shapes[2:].sum()
            if verdict.shapes[own] > 0.98 or not elsewhere(pose):
                break  # probably the person's other hand, making the same gesture
            if rng.random() < 0.05 + 3 * mistaken:
                yield unscaled(pose)
            if mistaken < 0.1 or verdict.pose.size < 12:
                break
            pose = verdict.pose
