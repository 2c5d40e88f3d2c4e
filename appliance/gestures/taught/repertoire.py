"""Looks out for everything that has been taught."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from appliance.gestures.gesture import Gesture, Hold
from appliance.gestures.shape_hold import ShapeHold
from appliance.gestures.taught.fingers import Showing, blend
from appliance.gestures.taught.outlines import nearest_stroke
from appliance.gestures.taught.postures import Matcher
from appliance.gestures.taught.taught import Taught
from appliance.tracking.hand import Hand
from appliance.vision.posture import Posture

_BLEND = 0.3  # seconds of judgements that count as one: on a new shape, each alone is fickle
_OTHER = np.eye(len(Posture))[Posture.OTHER]


class Repertoire:
    def __init__(self, taught: Iterable[Taught], hold: float) -> None:
        self.holds: list[Hold] = []
        self._recent: list[tuple[float, Hand]] = []
        self._strokes: list[Taught] = []
        self._postures: list[tuple[Matcher, ShapeHold]] = []
        for gesture in taught:
            if gesture.kind == "stroke":
                self._strokes.append(gesture)
            else:
                self._postures.append((Matcher(gesture), ShapeHold(gesture.name, hold)))

    def update(self, hands: list[Hand], t: float, light: float) -> tuple[list[Gesture], list[Hand]]:
        """The taught postures that fire, and the hands as the built-in gestures must see them.

        A judge that never saw a shape may take it for a command, and both must not fire.
        """
        if not self._postures:
            return [], hands
        self._recent = [(when, hand) for when, hand in self._recent if 0 <= t - when < _BLEND]
        self._recent += [(t, hand) for hand in hands if hand.digits is not None]
        shown = [self._showing(hand) for hand in hands]
        chances = np.array([[m.chance(s) if s else 0.0 for s in shown] for m, _ in self._postures])
        best = chances.max(0)
        chances[chances < best] = 0
        gestures, self.holds = [], []
        for (_, shape), row in zip(self._postures, chances.tolist(), strict=True):
            gestures += shape.update(list(zip(hands, row, strict=True)), t, light)
            self.holds += shape.holds
        return gestures, [
            replace(hand, posture=Posture.OTHER, belief=_OTHER) if chance > 0.3 else hand
            for hand, chance in zip(hands, best, strict=True)
        ]

    def stroke(self, path: np.ndarray) -> str | None:
        return nearest_stroke(path, self._strokes)

    def interrupt(self, t: float) -> None:
        for _, shape in self._postures:
            shape.interrupt(t)

    def _showing(self, hand: Hand) -> Showing | None:
        if hand.digits is None or hand.belief[Posture.NO_HAND] > 0.7:
            return None
        return blend([earlier for _, earlier in self._recent if earlier.id == hand.id])
