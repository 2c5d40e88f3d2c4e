"""The simulated room in real time, for people to watch."""

import time

from appliance.camera.frame import Frame
from appliance.camera.interface import Camera
from appliance.simulation.room import Room


class Paced(Camera):
    """A Camera that waits for each frame's time. On a slow computer the room slows down too."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._epoch = 0.0  # the monotonic time of the room's t = 0

    def read(self) -> Frame | None:
        if frame := self._room.read():
            now = time.monotonic()
            self._epoch = max(self._epoch, now - frame.t)
            time.sleep(max(0.0, self._epoch + frame.t - now))
        return frame
