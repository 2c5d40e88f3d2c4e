"""Where to look for the pointer's hand, which may move by its own length between two frames."""

import math
from collections.abc import Iterator

from appliance.vision.network import shipped
from appliance.vision.pose import Pose, turn
from appliance.vision.pyramid import Pyramid
from appliance.vision.seeker import HAND, TILE, seek

_COAST = 0.15  # seconds for which an unseen hand is taken to keep its speed
_PROPOSALS = 2


class FastMotionSearch:
    """The particle filter expects a hand that is nearly still. This expects one that is not."""

    def __init__(self, number: int, pose: Pose, t: float) -> None:
        self.number = number
        self._pose, self._t = pose, t
        self._velocity = 0.0, 0.0, 0.0  # of x, y and the angle

    def found(self, pose: Pose, t: float) -> None:
        last, dt = self._pose, max(t - self._t, 1 / 30)
        spin = turn(last.angle, pose.angle) / 2  # halved, since much of it is the judge's noise
        self._velocity = (pose.x - last.x) / dt, (pose.y - last.y) / dt, spin / dt
        self._pose, self._t = pose._replace(size=last.size + (pose.size - last.size) / 4), t

    def fits(self, pose: Pose) -> bool:
        """Whether this is a hand of the same size."""
        return abs(math.log(pose.size / self._pose.size)) < 0.45

    def guesses(self, pyramid: Pyramid, t: float) -> Iterator[Pose]:
        """The likeliest first. Nearly always that one is right, and the rest cost nothing."""
        last = self._pose
        dx, dy, spin = (rate * min(t - self._t, _COAST) for rate in self._velocity)
        ahead = Pose(last.x + dx, last.y + dy, last.size, last.angle + spin)
        yield ahead
        level = max(0, round(math.log2(last.size / HAND)))
        left, top = (round(centre / 2**level) - TILE // 2 for centre in ahead[:2])
        proposals = sorted(seek(shipped("seeker"), pyramid, level, left, top), reverse=True)
        for _, pose in proposals[:_PROPOSALS]:
            yield pose._replace(size=last.size)
        for share in (0.4, 1.6) if math.hypot(dx, dy) > 0.15 * last.size else ():
            yield ahead._replace(x=last.x + share * dx, y=last.y + share * dy)
