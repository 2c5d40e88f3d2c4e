"""What each hand shows in one frame: built-in postures, taught ones and the pointing finger."""

import math
from statistics import fmean
from typing import NamedTuple

from appliance.gestures.gesture import POINTER
from appliance.gestures.motion.button import points
from appliance.gestures.taught.matcher import TaughtMatcher
from appliance.tracking.hand import Hand
from appliance.vision.posture import COMMANDING, Posture

# A built-in label is a Posture, so that no name that is taught can be mistaken for one.
Label = Posture | str

_TAUGHT_WINDOW_S = 0.3  # of looks that count as one: on a new shape, each alone is fickle
_POINTER_WINDOW_S = 0.5  # likewise, since a lone finger is thin
_POINTER_TILT = math.radians(50)
_TAUGHT_VETO = 0.3  # a judge that never saw a shape may take it for a command, and both would fire


class Reading(NamedTuple):
    t: float
    hand: Hand
    chances: dict[Label, float]
    shown: list[Label]  # those that may be held


class Reader:
    def __init__(self) -> None:
        self.taught = TaughtMatcher()
        self._recent: list[tuple[float, Hand]] = []

    def read(self, hands: list[Hand], t: float) -> list[Reading]:
        self._recent = [seen for seen in self._recent if 0 <= t - seen[0] < _POINTER_WINDOW_S]
        self._recent += [(t, hand) for hand in hands]
        return [self._read(hand, t) for hand in hands]

    def _read(self, hand: Hand, t: float) -> Reading:
        def looks(seconds: float) -> list[Hand]:
            return [h for when, h in self._recent if h.id == hand.id and t - when < seconds]

        pointing = [points(h) * (abs(h.pointing) < _POINTER_TILT) for h in looks(_POINTER_WINDOW_S)]
        chances: dict[Label, float] = {posture: hand.belief[posture] for posture in COMMANDING}
        chances[POINTER] = max(pointing[-1], fmean(pointing))
        shown: list[Label] = [hand.posture] if hand.posture in COMMANDING else []
        if chances[POINTER] > 0.5:
            shown.append(POINTER)
        if taught := self.taught.posture(looks(_TAUGHT_WINDOW_S)):
            name, chances[taught[0]] = taught
            if chances[name] > _TAUGHT_VETO:
                shown = [name] if chances[name] > 0.5 else []
        return Reading(t, hand, chances, shown)
