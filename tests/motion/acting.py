"""Made-up tracks. A place is in hand lengths: real to the user's right, imaginary up."""

import cmath
import math

import numpy as np

from appliance.articulated.skeleton import Build, articulate
from appliance.gestures.arbiter import Arbiter
from appliance.gestures.taught.matcher import TaughtMatcher
from appliance.simulation.repertoire import ACTS
from appliance.tracking.hand import Hand
from appliance.vision.pose import Pose
from appliance.vision.shapes import PATTERNS_OF, SHAPES

_ACTS = {"one": "one", "v": "v_up", "l": "two_up", "odd": "rock", "thumb": "thumbs_up"}
_JOINTS = {
    shape: articulate(np.radians(ACTS[_ACTS.get(shape, shape)].digits), Build())[0][:, :2] * (1, -1)
    for shape in (*_ACTS, "five", "three", "fist", "rock", "call")
}


def hand(shape, place=0j, number=1, size=50, angle=0.0):
    """`odd` is a rock as a judge that never learned one sees it."""
    pose = Pose(320 - size * place.real, 200 - size * place.imag, size, angle)
    posture, pattern = SHAPES[shape], PATTERNS_OF["rock" if shape == "odd" else shape][0]
    digits = 0.5 + np.array([-1 if d == "." else 1 for d in pattern]) / (4 if shape == "odd" else 2)
    joints, ellipses = pose.place(_JOINTS[shape]), np.empty((0, 5))
    belief = np.eye(8)[posture]
    return Hand(number, pose, posture, belief, angle, joints, ellipses, True, digits=digits)


class User:
    """Each call goes on from the last, and returns the user."""

    def __init__(self, fps=15, size=50, taught=(), lesson=None, noise=0.01):
        self.arbiter, self.lesson = Arbiter(0.45), lesson
        self.arbiter.set_taught(TaughtMatcher(taught))
        self.gestures, self.pointers, self.beside = [], [], []
        self.shape, self.place, self.number, self.angle = "one", 0j, 1, 0.0
        self._fps, self._size, self._noise = fps, size, noise
        self._rng = np.random.default_rng(0)

    @property
    def names(self):
        return [gesture.name for gesture in self.gestures]

    @property
    def pointer(self):
        return self.pointers[-1]

    @property
    def clicks(self):
        return [pointer for pointer in self.pointers if pointer and pointer.clicked]

    def show(self, shape, seconds):
        """A shape of None is out of sight."""
        self.shape = shape
        return self.go(self.place, seconds)

    def take(self):
        return self.show("one", 1.2)

    def wait(self, seconds=0.7):
        return self.go(self.place, seconds)

    def go(self, to, seconds=0.45):
        start = self.place
        return self._along(lambda share: start + (to - start) * share, seconds)

    def draw(self, *corners):
        for corner in corners:
            self.go(corner)
        return self.wait()

    def circle(self, diameter, turns, seconds=1.6):
        """Positive turns are anticlockwise."""
        centre, radius = self.place + diameter / 2, diameter / 2
        return self._along(lambda s: centre - cmath.rect(radius, math.tau * turns * s), seconds)

    def _along(self, path, seconds):
        count = max(1, round(seconds * self._fps))
        for share in np.arange(1, count + 1) / count:
            self.place = complex(path(share * share * (3 - 2 * share)))
            seen = self.place + complex(*self._rng.normal(0, self._noise, 2))
            own = (
                [hand(self.shape, seen, self.number, self._size, self.angle)] if self.shape else []
            )
            t = len(self.pointers) / self._fps
            self.gestures += self.arbiter.update(own + self.beside, t, 100, self.lesson)
            self.pointers.append(self.arbiter.motion.pointer)
        return self
