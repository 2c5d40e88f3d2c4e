"""A scripted camera and recogniser, for testing what lies between them and the devices."""

import numpy as np

from appliance.camera.attached import AttachedCamera
from appliance.camera.frame import Frame
from appliance.camera.settings import CameraSettings
from appliance.gestures.gesture import Gesture, Hold


def frame(t, level=128):
    planes = (np.full(shape, level, np.uint8) for shape in [(4, 4), (2, 2), (2, 2)])
    return Frame(*planes, t)


def attached(camera):
    """The scripted camera behind the checks that a real one has."""
    return AttachedCamera(CameraSettings, lambda settings: camera)


class ScriptedCamera:
    """Each item is a frame to give, an error to raise, or a function to call in passing."""

    def __init__(self, *script, refusals=()):
        self.script, self.refusals, self.calls = list(script), list(refusals), []

    def open(self):
        self.calls.append("open")
        if self.refusals and (refusal := self.refusals.pop(0)):
            raise refusal

    def close(self):
        self.calls.append("close")

    def read(self):
        while self.script:
            item = self.script.pop(0)
            if isinstance(item, Exception):
                raise item
            if isinstance(item, Frame):
                return item
            item()
        return None


class BrightnessRecognizer:
    """A picture whose level is in POSTURES shows that posture, which fires on its third frame."""

    POSTURES = (None, "five", "three", "two_up")
    pointer, screens = None, ()

    def __init__(self, settings):
        self.settings, self.hands, self.holds = settings, [], []
        self._name, self._frames = None, 0

    def configure(self, settings):
        self.settings = settings

    def set_taught(self, taught):
        self.taught = taught

    def feed_frame(self, frame):
        level = frame.y[0, 0]
        name = self.POSTURES[level] if level < len(self.POSTURES) else None
        self._name, self._frames = name, self._frames + 1 if name == self._name else 1
        self.holds = [Hold(name, 1, min(1.0, self._frames / 3))] if name else []
        return [Gesture(name, frame.t, 1)] if name and self._frames == 3 else []

    def interrupt(self):
        if self._frames < 3:
            self._frames = 0


def showing(name, frames, start=0.0):
    level = BrightnessRecognizer.POSTURES.index(name)
    return [frame(start + index / 10, level) for index in range(frames)]
