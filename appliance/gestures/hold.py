"""How long one hand has held one posture, steadily and beyond doubt."""

import math
from collections import deque
from statistics import fmean
from typing import NamedTuple

import numpy as np

from appliance.tracking.hand import Hand
from appliance.vision.pose import Pose, turn
from appliance.vision.posture import COMMANDING, Posture

# The mean belief over a hold, or else over one nearly twice as long: doubt costs time, so that
# no lucky half second decides.
_SURE, _LIKELY, _IN_DOUBT = 0.9, 0.75, 1.9
_FEWEST_JUDGEMENTS = 3
_UP, _SIDE = math.radians(45), (math.radians(55), math.radians(120))
_UPRIGHT = math.radians(75)  # beyond it, an open hand is reaching or lying on something
_WANDER, _WANDER_PIXELS = 0.22, 6.0  # how far a steady hand strays: hand lengths, or at least px
_SWING, _AFTER_A_WAVE = 0.35, 1.8  # hand lengths; holds
_WOBBLE = math.radians(22)


class _Sample(NamedTuple):
    t: float
    hand: Hand


class Steadiness:
    """The last moments of one hand."""

    def __init__(self, hold: float) -> None:
        self._hold = hold
        self._samples: deque[_Sample] = deque()

    def add(self, hand: Hand, t: float) -> tuple[str, float] | None:
        """The gesture that the hand is holding, and how much of the hold is done (0 to 1)."""
        samples = self._samples
        samples.append(_Sample(t, hand))
        while len(samples) > 2 * _FEWEST_JUDGEMENTS and t - samples[1].t >= 2 * self._hold:
            samples.popleft()
        if hand.posture not in COMMANDING:
            return None
        needed = self._hold * (_AFTER_A_WAVE if self._waved(hand) else 1)
        run = self._steady_run(hand, since=t - needed)
        if (name := _name(hand.posture, [sample.hand for sample in run])) is None:
            return None
        progress = (t - run[-1].t) / needed + 1e-6
        held = progress >= 1 and hand.fresh and self._convinces(hand, run, t)
        return name, 1.0 if held else min(progress, 0.95)

    def _convinces(self, hand: Hand, run: list[_Sample], t: float) -> bool:
        if _belief(hand.posture, run) >= _SURE:
            return True
        since = t - _IN_DOUBT * self._hold
        longer = [sample for sample in self._samples if sample.t >= since]
        return self._samples[0].t <= since and _belief(hand.posture, longer) >= _LIKELY

    def _waved(self, hand: Hand) -> bool:
        """Whether an open hand has just swung sideways: a slow wave lingers at each end."""
        if hand.posture != Posture.FIVE:
            return False
        shown = [
            sample.hand.pose for sample in self._samples if sample.hand.posture == Posture.FIVE
        ]
        across, _, _, angle = _ranges(hand.pose, shown)[-1]
        return across > max(_SWING * hand.pose.size, _WANDER_PIXELS + 1) or angle > 1.2 * _WOBBLE

    def _steady_run(self, hand: Hand, since: float) -> list[_Sample]:
        """The newest samples, newest first, in which the hand kept its place and its posture."""
        run: list[_Sample] = []
        for sample in reversed(self._samples):
            enough = len(run) >= 2 * _FEWEST_JUDGEMENTS and run[-1].t <= since + 1e-9
            if enough or (run and sample.hand.belief[hand.posture] < 0.2):
                break
            run.append(sample)
        wander = max(_WANDER * hand.pose.size, _WANDER_PIXELS)
        ranges = _ranges(hand.pose, [sample.hand.pose for sample in run])
        return run[: (ranges <= (wander, wander, 0.3 * hand.pose.size, _WOBBLE)).all(1).sum()]


def _belief(posture: Posture, samples: list[_Sample]) -> float:
    """The judge's mean, if it has looked often enough."""
    beliefs = [sample.hand.belief[posture] for sample in samples if sample.hand.fresh]
    return fmean(beliefs) if len(beliefs) >= _FEWEST_JUDGEMENTS else 0.0


def _ranges(origin: Pose, poses: list[Pose]) -> np.ndarray:
    """Row i: how far x, y, size and angle range over the first i + 1 poses."""
    values = np.array([(*pose[:3], turn(origin.angle, pose.angle)) for pose in poses])
    return np.maximum.accumulate(values) - np.minimum.accumulate(values)


def _name(posture: Posture, hands: list[Hand]) -> str | None:
    """The gesture that a posture makes at the hands' mean direction."""
    angles = [hand.pointing if posture == Posture.TWO else hand.pose.angle for hand in hands]
    tilt = abs(math.atan2(sum(map(math.sin, angles)), sum(map(math.cos, angles))))
    if posture != Posture.TWO:
        return posture.name.lower() if tilt <= _UPRIGHT else None
    if tilt <= _UP:
        return "two_up"
    return "two_side" if _SIDE[0] <= tilt <= _SIDE[1] else None
