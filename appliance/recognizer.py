"""From pictures to gestures."""

import math
from collections.abc import Iterable

import numpy as np

from appliance.camera.frame import HEIGHT, WIDTH, Frame
from appliance.errors import InputError
from appliance.gestures.gesture import Gesture, Hold
from appliance.gestures.interpreter import Interpreter
from appliance.gestures.motion.motion import Motion
from appliance.gestures.motion.pointer import Pointer
from appliance.gestures.taught.lesson import Lesson
from appliance.gestures.taught.taught import Taught
from appliance.recognition_settings import RecognitionSettings
from appliance.tracking.hand import Hand
from appliance.tracking.tracker import Tracker

_LONGEST_GAP = 0.6  # seconds between frames across which a hand is followed
_BLANK = 8  # grey levels from the darkest to the brightest


class Recognizer:
    """Feed it frames in order of time. The same frames always give the same gestures.

    While `lesson` is set, hands give it examples and nothing fires.
    """

    def __init__(self, settings: RecognitionSettings | None = None) -> None:
        self.settings = settings or RecognitionSettings()
        self.hands: list[Hand] = []
        self.lesson: Lesson | None = None
        self._interpreter = Interpreter(self.settings.hold)
        self._tracker: Tracker | None = None
        self._t = -math.inf
        self._interrupted = False

    @property
    def holds(self) -> list[Hold]:
        """The postures being held in the last frame."""
        return self._interpreter.holds

    @property
    def motion(self) -> Motion:
        return self._interpreter.motion

    @property
    def pointer(self) -> Pointer | None:
        """The pointer in the last frame, if a hand held it."""
        return self.motion.pointer

    def know(self, taught: Iterable[Taught]) -> None:
        """Look out for these taught gestures, in place of any before."""
        self._interpreter.know(taught)

    def feed(self, rgb: np.ndarray, t: float) -> list[Gesture]:
        """Take an H×W×3 uint8 picture from `t` seconds, and return the gestures it completes."""
        return self.feed_frame(Frame.from_rgb(rgb, t))

    def feed_frame(self, frame: Frame) -> list[Gesture]:
        if not math.isfinite(frame.t):
            raise InputError(f"a frame's time must be a number of seconds, not {frame.t}")
        if frame.t == self._t:
            return []
        broken = not 0 < frame.t - self._t <= _LONGEST_GAP
        if self._tracker is None or self._tracker.size != frame.size:
            self._tracker, broken = Tracker(frame, self.settings), True
        elif broken:
            self._tracker.resume(frame.t)
        if broken:
            self.motion.let_go()
        # A blank picture does not show that a hand was lowered.
        if broken or self._interrupted or np.ptp(frame.y[::8, ::8]) < _BLANK:
            self._interpreter.interrupt(frame.t)
        self._t, self._interrupted = frame.t, False
        self.hands = self._tracker.update(frame, chased=self.pointer.hand if self.pointer else None)
        return self._interpreter.update(self.hands, frame.t, frame.light, self.lesson)

    def study(self, lesson: Lesson, pictures: Iterable[tuple[np.ndarray, float]]) -> None:
        """Give a lesson the examples in one recording."""
        self.lesson = lesson
        lesson.change_scene()
        for rgb, t in pictures:
            if lesson.done:
                break
            self.feed(rgb, t)
        self.lesson = None

    def interrupt(self) -> None:
        """After a stall, a pause or a switch of the lamp: unfinished holds start again."""
        self._interrupted = True


def warm_up() -> None:
    """Compile or load every kernel, so that no frame has to wait for one."""
    picture = np.random.default_rng(0).integers(0, 256, (2 * HEIGHT, 2 * WIDTH, 3), np.uint8)
    Tracker.warm_up(Frame.from_rgb(picture, 0))
