"""Two continuous controls: turning the open hand like a dial, and closing it gradually."""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from appliance.articulated.articulation import SURE, Articulation
from appliance.vision.pose import turn

CONTROLS = ("dial", "squeeze")

_FULL_TURN = math.radians(120)  # takes the dial from 0 to 1
_STRAIGHT, _FIST = np.radians([35, 150])  # a finger's knuckle and middle joint together
_OPEN = 0.25  # the closure below which a finger is open
_REST = 0.3  # seconds for which the open hand rests before it takes hold
_PLAY = {"dial": 0.1, "squeeze": 0.2}  # of the range, before a control follows
_SLACK = 0.015  # of the range, against tremor
_FASTEST = 2.0  # ranges a second; anything faster is a hand being dropped, or a glitch
_SMOOTHING = 0.12  # seconds
_PATIENCE = 0.4  # seconds without a sure pose
_SAME_PLACE = 0.02  # metres; two hands cannot be so near
_DELAY = 0.25  # seconds that a movement waits, in case it was the start of dropping the hand


class Level(NamedTuple):
    name: str
    value: float  # 0 to 1
    moved: float  # -1 to 1, since the hand took hold


class _Reading(NamedTuple):
    t: float
    roll: float
    closure: np.ndarray  # of each finger, 0 to 1
    place: np.ndarray


class Controls:
    """Give it the hand that holds the pointer, and None whenever there is none.

    The hand opens and rests. Whichever of `names` it then moves first stays chosen until it
    lets go. The dial goes on from its last value, and the squeeze starts at 1.
    """

    def __init__(self, names: Collection[str] = CONTROLS) -> None:
        self._names = names
        self._dial = 0.5
        self.let_go()

    def let_go(self) -> None:
        self._hand: int | None = None
        self._recent: list[_Reading] = []
        self._grip: _Reading | None = None
        self._chosen: str | None = None
        self._moved = 0.0

    @property
    def engaged(self) -> bool:
        """Whether the hand has taken hold, so that its movements mean nothing else."""
        return self._grip is not None

    def update(self, hand: Articulation | None, t: float) -> Level | None:
        """The chosen control's level, in each frame in which it has changed."""
        if self._recent and not 0 < t - self._recent[-1].t <= _PATIENCE:
            self.let_go()
        if hand is None or hand.confidence < SURE:
            return None
        if self._recent and hand.hand != self._hand and not self._refound(hand):
            self.let_go()
        self._hand = hand.hand
        now = self._read(hand, t)
        span = _DELAY if self._grip else _REST
        self._recent.append(now)
        while len(self._recent) > 1 and t - self._recent[1].t >= span:
            del self._recent[0]
        then = self._recent[0]
        if t - then.t < span:
            return None
        change = max(map(abs, _movements(then, now).values()))
        travel = math.dist(then.place, now.place)
        if self._grip is None:
            if max(then.closure.max(), now.closure.max()) < _OPEN and max(change, travel) < 0.05:
                self._grip = now
        elif change > _FASTEST * (t - then.t) or math.dist(self._grip.place, now.place) > 0.15:
            self.let_go()
        elif then.t > self._grip.t:
            return self._follow(_movements(self._grip, then), float(then.closure.max()))
        return None

    def _refound(self, hand: Articulation) -> bool:
        """A half-closed hand is sometimes lost for a frame, and comes back under a new id."""
        return math.dist(self._recent[-1].place, hand.position[:2]) < _SAME_PLACE

    def _read(self, hand: Articulation, t: float) -> _Reading:
        closure = (hand.angles[1:, 1:3].sum(1) - _STRAIGHT) / (_FIST - _STRAIGHT)
        roll, closure = float(hand.rotation[2]), closure.clip(0, 1)
        if self._recent:
            last = self._recent[-1]
            share = 1 - math.exp((last.t - t) / _SMOOTHING)
            roll = last.roll + share * turn(last.roll, roll)
            closure = last.closure + share * (closure - last.closure)
        return _Reading(t, roll, closure, hand.position[:2])

    def _follow(self, movements: dict[str, float], most_closed: float) -> Level | None:
        if self._chosen is None:
            if most_closed > 2 * _OPEN:
                movements["dial"] = 0.0
            self._chosen = next((n for n in self._names if abs(movements[n]) > _PLAY[n]), None)
            if self._chosen is None:
                return None
        name, play = self._chosen, _PLAY[self._chosen]
        if name == "dial" and most_closed > 2 * _OPEN:  # closing the hand lets go of the dial
            self.let_go()
            return None
        beyond = max(abs(movements[name]) - play, 0.0) / (1 - play)
        moved = math.copysign(min(beyond, 1.0), movements[name])
        if name == "squeeze":
            moved = min(moved, 0.0)
        if abs(moved - self._moved) < _SLACK and (moved == self._moved or moved not in (-1, 0, 1)):
            return None
        if name == "dial":
            self._dial = min(max(self._dial + moved - self._moved, 0.0), 1.0)
        self._moved = moved
        return Level(name, self._dial if name == "dial" else 1 + moved, moved)


def _movements(start: _Reading, end: _Reading) -> dict[str, float]:
    """The user faces the camera, so their clockwise is the picture's anticlockwise."""
    # The straightest finger counts, so going back to one pointing finger is no squeeze.
    opened = float(start.closure.min() - end.closure.min())
    return {"dial": (start.roll - end.roll) / _FULL_TURN, "squeeze": opened}
