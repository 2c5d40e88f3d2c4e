"""Takes one example of a posture each time that a hand is held up.

On a shape that it never learned, the judge's pose wanders and its track may break. So this asks
less than a command's hold does: only that some hand stays about one place.
"""

import numpy as np

from appliance.gestures.taught.fingers import Showing, blend
from appliance.tracking.hand import Hand
from appliance.vision.pose import overlap
from appliance.vision.posture import Posture

_HOLD, _GONE = 0.9, 0.5  # seconds
_FEWEST_JUDGEMENTS = 5
_WHOLE = 0.85  # of the usual largest size; a smaller pose frames only a part of the hand


class ExampleCapture:
    def __init__(self) -> None:
        self.progress = 0.0  # it stays at 1 until the hand is lowered
        self.seen: list[Hand] = []
        self._first = self._last = 0.0

    def watch(self, hands: list[Hand], t: float) -> Showing | None:
        """The example, in the frame that completes it."""
        if not 0 <= t - self._last < _GONE:
            self.progress, self.seen = 0.0, []
        raised = [
            hand
            for hand in hands
            if hand.digits is not None and hand.live and hand.belief[Posture.NO_HAND] < 0.5
        ]
        if self.seen:  # until the example is taken the hand must stay, and then it must go
            place = self.seen[-1 if self.progress == 1 else 0].pose
            raised = [hand for hand in raised if overlap(hand.pose, place)]
        if not raised:
            return None
        hand = min(raised, key=lambda hand: hand.pose.y)
        self._first, self._last = self._first if self.seen else t, t
        if self.progress == 1:
            self.seen = [hand]
            return None
        if hand.fresh:
            self.seen.append(hand)
        self.progress = min((t - self._first) / _HOLD, len(self.seen) / _FEWEST_JUDGEMENTS, 1)
        return self._showing() if self.progress == 1 else None

    def _showing(self) -> Showing:
        least = _WHOLE * np.percentile([hand.pose.size for hand in self.seen], 85)
        return blend([hand for hand in self.seen if hand.pose.size >= least])
