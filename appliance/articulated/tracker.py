"""Follows a near hand in 3D, starting and restarting from the pyramid tracker's."""

import math

import numpy as np

from appliance.articulated import confidence, model
from appliance.articulated.articulation import NEAR, STILL_NEAR, Articulation
from appliance.articulated.belief import Belief
from appliance.articulated.colours import Colours
from appliance.articulated.dynamics import shipped
from appliance.articulated.fit import Fit
from appliance.articulated.model import ANGLES, JOINTS, ROLL, YAW, joint_evidence
from appliance.articulated.space import to_position
from appliance.camera.frame import HEIGHT, WIDTH, Frame
from appliance.tracking.hand import Hand
from appliance.vision.pose import MIDDLE_BASE, WRIST, pose_of
from appliance.vision.pyramid import Pyramid

_LONGEST_GAP = 0.4  # seconds across which a fit is carried
_PATIENCE = 0.25  # seconds for which a fit may disagree with the picture
_CHALLENGE_EVERY = 1.0  # seconds
_RECOVERY = 0.15  # seconds; confidence falls at once, and returns slowly
_THUMB_SIDE, _FAR_SIDE = [1, 2, 5, 6], [13, 14, 17, 18]  # joints
_JUDGE_ERROR = 0.05  # hand lengths


class ArticulatedTracker:
    """Feed it frames in order of time. The same frames always give the same poses."""

    def __init__(self) -> None:
        self.starts = 0
        self._fit: Fit | None = None
        self._t = self._agreed = self._challenged = -math.inf
        self._confidence = 0.0

    def update(self, frame: Frame, hand: Hand | None) -> Articulation | None:
        """The pose of `hand`, which was found in `frame`, unless it is too far away."""
        seconds = frame.t - self._t
        if not 0 < seconds <= _LONGEST_GAP:
            self._fit = None
        nearest = STILL_NEAR if self._fit else NEAR
        if hand is None or hand.joints is None or hand.pose.size < nearest:
            return None
        pyramid, self._t = Pyramid(frame), frame.t
        if self._fit is None or frame.t - self._agreed > _PATIENCE:
            self._agreed, self._confidence, seconds = frame.t, 0.0, 0.0
            self._fit, self.starts = start(hand.joints, pyramid), self.starts + 1
        else:
            self._fit.belief.predict(seconds)
            self._fit.observe(pyramid, hand.joints)
            self._fit = self._challenge(self._fit, hand.joints, pyramid)
        return self._report(self._fit, frame, hand.id, hand.joints, seconds)

    def coast(self, frame: Frame, hand: int) -> Articulation | None:
        """Go on by the edges alone. The judge takes a half-closed hand for one that rests."""
        seconds, fit = frame.t - self._t, self._fit
        if fit is None or not 0 < seconds <= _LONGEST_GAP:
            return None
        self._t = frame.t
        fit.belief.predict(seconds)
        fit.observe(Pyramid(frame), None)
        return self._report(fit, frame, hand, fit.spheres[:JOINTS, :2], seconds)

    def _report(
        self, fit: Fit, frame: Frame, hand: int, joints: np.ndarray, seconds: float
    ) -> Articulation:
        found, spheres = fit.belief.parameters.copy(), fit.spheres
        agreement = confidence.agreement(fit, joints)
        if agreement > 0.4:
            self._agreed = frame.t
        now = min(agreement, confidence.weakest_digit(fit, joints))
        now *= confidence.legibility(found, spheres)
        self._confidence = min(now, now + (self._confidence - now) * math.exp(-seconds / _RECOVERY))
        return Articulation(
            hand,
            fit.left,
            to_position(found[:3], frame.size),
            (found[YAW : ROLL + 1] + math.pi) % math.tau - math.pi,
            found[ANGLES].reshape(5, 4),
            spheres[:JOINTS, :2],
            self._confidence,
        )

    def _challenge(self, fit: Fit, joints: np.ndarray, pyramid: Pyramid) -> Fit:
        """A fit with a finger on its neighbour never recovers, so a new one may take its place."""
        wait = _CHALLENGE_EVERY / (4 if fit.mismatch > 0.08 else 1)
        if fit.belief.misfit < 0.1 or 0 <= self._t - self._challenged < wait:
            return fit
        rival, self._challenged = start(joints, pyramid, fit.colours), self._t
        if rival.support - rival.mismatch < fit.support - fit.mismatch + 0.02:
            return fit
        self.starts += 1
        return rival


def start(joints: np.ndarray, pyramid: Pyramid, colours: Colours | None = None) -> Fit:
    """A fit from the judge's 21×2 joints. The palm is taken to face the camera."""
    pose = pose_of(joints)
    x, y = joints[MIDDLE_BASE] - joints[WRIST]
    across, down = joints[_THUMB_SIDE].sum(0) - joints[_FAR_SIDE].sum(0)
    left = bool(x * down < y * across)
    belief = Belief(shipped(), np.array([*pose[:2], math.log(pose.size), 0, 0, pose.angle]))
    at = belief.parameters.copy()
    for share in (0.5, 0.7, 0.7, 0.7, 0):
        evidence = joint_evidence(*model.linearised(at, left), joints, _JUDGE_ERROR * pose.size)
        at += share * (belief.solve(at, *evidence) - at)
    belief.absorb(at, *evidence)
    fit = Fit(belief, left, colours)
    fit.observe(pyramid, joints)
    return fit


def warm_up() -> None:
    """Compile or load every kernel, so that no frame has to wait for one."""
    frame = Frame.from_rgb(np.zeros((HEIGHT, WIDTH, 3), np.uint8), 0)
    belief = Belief(shipped(), np.array([WIDTH / 2, HEIGHT / 2, math.log(NEAR), 0, 0, 0]))
    fit = Fit(belief, left=False)
    fit.observe(Pyramid(frame), None)
    confidence.legibility(belief.parameters, fit.spheres)
