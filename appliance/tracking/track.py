"""One hand's track: its particle filter, and when the judge is asked about it."""

import math

import numpy as np

from appliance.tracking.cues import Cues
from appliance.tracking.follower import Follower
from appliance.tracking.hand import Hand
from appliance.vision.judge import Verdict
from appliance.vision.pose import INDEX_BASE, INDEX_TIP, Pose, bearing
from appliance.vision.posture import COUNTS, Posture
from appliance.vision.pyramid import Pyramid
from appliance.vision.skin import Skin

_PATIENCE = 0.25  # seconds that a track outlives its hand
_SURE = 0.95
_TRUST = 0.1  # seconds for which a sure judgement of a still hand stands
_IDLE_LOOK_S = 0.15  # seconds between looks at a hand that is not about to give a command


class Track:
    def __init__(self, number: int, pose: Pose, t: float, cues: Cues) -> None:
        self.number, self.born = number, t
        self._rng, self._cues = np.random.default_rng(number), cues
        self.follower = Follower(pose, self._rng, cues)
        self.live = False
        self.judgements = 0
        self._t, self._judged, self._seen = t, -math.inf, t
        self._verdict: Verdict | None = None
        self._at_rest = False

    @property
    def pose(self) -> Pose:
        return self.follower.pose

    @property
    def posture(self) -> Posture:
        return Posture(int(self.follower.belief.argmax()))

    @property
    def joints(self) -> np.ndarray | None:
        """The judge's last, moved along with the track."""
        if (verdict := self._verdict) is None:
            return None
        return verdict.joints + np.subtract(self.pose[:2], verdict.pose[:2])

    @property
    def presence(self) -> float:
        """The probability that this is a raised hand."""
        return 1 - self.follower.belief[Posture.NO_HAND]

    @property
    def merit(self) -> float:
        """Its claim to be kept: most for a clear count of fingers."""
        counts = self.follower.belief[COUNTS]
        return (self.presence + counts.max()) / 2

    def can_skip(self, t: float) -> bool:
        """Whether this frame can pass it by."""
        counting = self.follower.belief[COUNTS].sum() > 0.3
        return self._at_rest and not (counting and self.live) and t - self._judged < _IDLE_LOOK_S

    def needs_judging(self, t: float) -> bool:
        sure = self.follower.belief.max() > _SURE and self.presence > _SURE
        return not (sure and self._at_rest and t - self._judged < _TRUST)

    def predict(self, t: float) -> Pose:
        dt, self._t = t - self._t, t
        return self.follower.predict(dt)

    def update(self, pyramid: Pyramid, skin: Skin, t: float, verdict: Verdict | None) -> None:
        if verdict is None:
            self.follower.update(pyramid, skin, None)
        else:
            last = self._verdict
            shift = math.inf if last is None else math.dist(last.pose[:2], verdict.pose[:2])
            self._at_rest = shift < 0.08 * verdict.pose.size
            self._verdict, self._judged = verdict, t
            self.judgements += 1
            if verdict.raised > 0.1:
                self.follower.update(pyramid, skin, (verdict.pose, verdict.belief))
            else:  # the joints of no hand would only lead the filter astray
                self.follower.belief = verdict.belief
        if self.presence > 0.5:
            self._seen = t

    def leap(self, pyramid: Pyramid, skin: Skin, t: float, verdict: Verdict | None) -> None:
        """Be exactly where the judge says, however far that is; with no verdict, be unseen."""
        self._t = t
        if verdict is None:
            self.follower.belief = np.eye(len(Posture))[Posture.NO_HAND]
            return
        self.follower = Follower(verdict.pose, self._rng, self._cues)
        self.update(pyramid, skin, t, verdict)
        self.follower.pose = verdict.pose

    def lost(self, t: float) -> bool:
        return t - self._seen > _PATIENCE and self.presence <= 0.5

    def report(self, t: float) -> Hand:
        follower, joints = self.follower, self.joints
        pointing = (
            follower.pointing
            if joints is None
            else bearing(*(joints[INDEX_TIP] - joints[INDEX_BASE]))
        )
        seen = self.number, self.pose, self.posture, follower.belief, pointing
        fresh, digits = (self._judged == t, self._verdict.digits) if self._verdict else (True, None)
        return Hand(*seen, joints, follower.ellipses, self.live, fresh, digits)
