"""Sightings in HaGRID's rooms, where true and false hands share their cameras and their light."""

import math
from collections.abc import Iterator

from appliance.vision.network import Network
from appliance.vision.shapes import NO_GESTURE
from lab.training.corpus import Room
from lab.training.sightings import Sighting, claim_of, search

_MUTE = ("one",)  # a finger on the lips, which must not take the pointer


def shown(rooms: list[Room]) -> Iterator[Sighting]:
    for room in rooms:
        if (photo := room.photo).shapes != _MUTE:
            claim = 1.0 if photo.shapes == ("v",) else 0.7
            yield Sighting.cut(photo.rgb, room.pose, photo.name, photo.group, photo.shapes, claim)


def not_shown(rooms: list[Room], seeker: Network, judge: Network) -> Iterator[Sighting]:
    for room in rooms:
        photo = room.photo
        if photo.shapes == _MUTE:
            yield Sighting.cut(photo.rgb, room.pose, photo.name, photo.group, NO_GESTURE, 0.7)
        for verdict in search(photo.rgb, seeker, judge, 8):
            pose = verdict.pose
            on_hand = math.dist(pose[:2], room.pose[:2]) < 0.7 * max(pose.size, room.pose.size)
            if not on_hand and verdict.shapes[2:].max() < 0.95:  # or the other hand gestures too
                claim = claim_of(verdict)
                yield Sighting.cut(photo.rgb, pose, photo.name, "rooms", NO_GESTURE, claim)
