"""MediaPipe Hands as a recogniser: its joints, a classifier, and Beckon's own rules for firing."""

import json
import math
import subprocess
from itertools import count, product
from pathlib import Path

import numpy as np

from appliance.errors import InputError
from appliance.gestures.arbiter import Arbiter
from appliance.gestures.gesture import Gesture
from appliance.gestures.motion.pointer import Pointer
from appliance.recognition_settings import RecognitionSettings
from appliance.tracking.hand import Hand
from appliance.vision.pose import INDEX_BASE, INDEX_TIP, Pose, bearing, pose_of, turn
from appliance.vision.posture import COMMANDING, Posture
from lab.bench.joint_classifier import classify

LITE, FULL = 0, 1
_TILE, _COLUMNS, _ROWS = 224, 4, 3
_SWEEP_EVERY = 0.39  # seconds
_FORGET = 0.21  # seconds for which a lost hand keeps its hold

Box = tuple[int, int, int, int]  # left, top, right, bottom


class MediaPipe:
    """A MediaPipe process. `seconds` is the CPU time that its last picture took."""

    def __init__(self, python: Path, model: int, mode: str) -> None:
        self.seconds = 0.0
        self._command = [str(python), str(Path(__file__).with_name("mediapipe_worker.py"))]
        self._command += [str(model), mode]
        pipe, silence = subprocess.PIPE, subprocess.DEVNULL
        self._process = subprocess.Popen(self._command, stdin=pipe, stdout=pipe, stderr=silence)

    def joints(self, rgb: np.ndarray) -> list[np.ndarray]:
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(b"%d %d\n" % rgb.shape[:2] + rgb.tobytes())
            self._process.stdin.flush()
            answer = json.loads(self._process.stdout.readline())
        except (BrokenPipeError, json.JSONDecodeError):
            command = " ".join(self._command)
            raise InputError(f"MediaPipe stopped; to see why, run {command}") from None
        self.seconds = answer["seconds"]
        return [np.array(hand) for hand in answer["joints"]]

    def forget(self) -> None:
        """Drop the tracked hands. A blank picture does that for less than a restart costs."""
        self.joints(np.zeros((64, 64, 3), np.uint8))

    def close(self) -> None:
        self._process.communicate()


class Whole:
    """MediaPipe in video mode on the whole picture."""

    def __init__(self, mediapipe: MediaPipe) -> None:
        mediapipe.forget()
        self._mediapipe = mediapipe
        self._arbiter = Arbiter(RecognitionSettings().hold)
        self._seen: dict[int, tuple[Hand, float]] = {}
        self._ids = count()

    def feed(self, rgb: np.ndarray, t: float) -> list[Gesture]:
        self._seen = {i: seen for i, seen in self._seen.items() if t - seen[1] < _FORGET}
        for joints in self._find(rgb, t):
            self._note(joints, t)
        hands = [hand for hand, _ in self._seen.values()]
        return self._arbiter.update(hands, t, float(rgb[::16, ::16].mean()))

    @property
    def holding(self) -> bool:
        return bool(self._arbiter.holds)

    @property
    def pointer(self) -> Pointer | None:
        return self._arbiter.motion.pointer

    def _find(self, rgb: np.ndarray, t: float) -> list[np.ndarray]:
        return self._mediapipe.joints(rgb)

    def _note(self, joints: np.ndarray, t: float) -> None:
        pose, belief = pose_of(joints), classify(joints)
        for known, when in self._seen.values():
            if math.dist(known.pose[:2], pose[:2]) < 0.5 * pose.size:
                if when == t:
                    return  # two tiles saw the same hand
                number, pose = known.id, _halfway(known.pose, pose)
                break
        else:
            number = next(self._ids)
        posture, pointing = Posture(int(belief.argmax())), joints[INDEX_TIP] - joints[INDEX_BASE]
        no_ellipses = np.empty((0, 5))
        hand = Hand(number, pose, posture, belief, bearing(*pointing), joints, no_ellipses, True)
        self._seen[number] = hand, t


class Tiled(Whole):
    """MediaPipe in photo mode on twelve overlapping tiles and on the whole picture.

    To save time, between sweeps only the tiles that showed a command are read again.
    """

    def __init__(self, mediapipe: MediaPipe) -> None:
        super().__init__(mediapipe)
        self._swept = -math.inf
        self._promising: list[Box] = []

    def _find(self, rgb: np.ndarray, t: float) -> list[np.ndarray]:
        sweep = t - self._swept >= _SWEEP_EVERY
        boxes = _tiles(*rgb.shape[:2]) if sweep else self._promising
        found = [
            (box, joints + box[:2])
            for box in boxes
            for joints in self._mediapipe.joints(rgb[box[1] : box[3], box[0] : box[2]])
        ]
        # A hand that two tiles saw is taken from the one that has it further from its edge.
        found.sort(key=lambda f: -min((f[1] - f[0][:2]).min(), (f[0][2:] - f[1]).min()))
        if sweep:
            commanding = (b for b, joints in found if classify(joints).argmax() in COMMANDING)
            self._swept, self._promising = t, list(dict.fromkeys(commanding))[:2]
        return [joints for _, joints in found]


def _tiles(height: int, width: int) -> list[Box]:
    lefts = np.linspace(0, width - _TILE, _COLUMNS).astype(int).tolist()
    tops = np.linspace(0, height - _TILE, _ROWS).astype(int).tolist()
    return [*((x, y, x + _TILE, y + _TILE) for x, y in product(lefts, tops)), (0, 0, width, height)]


def _halfway(old: Pose, new: Pose) -> Pose:
    """Smoothing, since the hold rule asks for a pose as steady as a filter's."""
    x, y, size = (np.add(old[:3], new[:3]) / 2).tolist()
    return Pose(x, y, size, old.angle + turn(old.angle, new.angle) / 2)
