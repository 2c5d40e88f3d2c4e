"""Remembers how the room looked, to tell a live hand from one on a poster."""

from dataclasses import dataclass, field

import numpy as np

from appliance.camera.frame import Frame
from appliance.vision.comparison import Comparison, Finding
from appliance.vision.pose import Pose, overlap
from appliance.vision.pyramid import Pyramid

_EVERY = 0.35  # seconds between snapshots
_DEPTH = 12  # snapshots kept
_DAY = 86_400
_SETTLED = 1.5  # seconds after which what a snapshot shows is taken for part of the room


@dataclass
class _Snapshot:
    pyramid: Pyramid
    t: float
    live_hands: dict[int, Pose] = field(default_factory=dict)


class BackgroundHistory:
    """A few frames of ever greater age. They never leave this process's memory."""

    def __init__(self) -> None:
        self._snapshots: list[_Snapshot] = []  # newest first

    def note(self, frame: Frame) -> None:
        if self._snapshots and frame.t - self._snapshots[0].t < _EVERY:
            return
        copy = Frame(frame.y.copy(), frame.cb.copy(), frame.cr.copy(), frame.t)
        self._snapshots.insert(0, _Snapshot(Pyramid(copy), frame.t))
        if len(self._snapshots) > _DEPTH:
            # Forget the one whose neighbours are nearest in age, which spreads the ages evenly
            # on a logarithmic scale. The oldest stays for a day.
            ages = np.array([frame.t - snapshot.t for snapshot in self._snapshots]) + _EVERY
            crowded = 1 + int((ages[2:] / ages[:-2]).argmin())
            del self._snapshots[-1 if ages[-2] > _DAY else crowded]

    def is_live(self, pyramid: Pyramid, t: float, pose: Pose, joints: np.ndarray | None) -> bool:
        """Whether the hand has appeared or moved, and was not just hidden for a while."""
        comparison = Comparison(pyramid, pose, joints)
        changed = False
        for snapshot in self._snapshots:
            oldest = snapshot is self._snapshots[-1]
            excused = any(overlap(pose, live) for live in snapshot.live_hands.values())
            settled = (oldest or t - snapshot.t > _SETTLED) and not excused
            if settled or not changed:
                finding = comparison.against(snapshot.pyramid)
                if settled and finding is Finding.SAME:
                    return False
                changed |= finding is Finding.CHANGED
        return changed

    def saw_live_hand(self, number: int, pose: Pose, since: float) -> None:
        """Its owner may hold it up in the same place again, which must not make it a poster."""
        for snapshot in self._snapshots:
            if snapshot.t >= since:
                snapshot.live_hands.setdefault(number, pose)

    def shift_times(self, seconds: float) -> None:
        for snapshot in self._snapshots:
            snapshot.t += seconds
