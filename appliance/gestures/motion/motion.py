"""The pointer, from when a finger takes it until the hand drops."""

import math

from appliance.gestures.gesture import POINTER, Gesture, Hold
from appliance.gestures.motion.button import Button
from appliance.gestures.motion.cursor import Cursor
from appliance.gestures.motion.grip import Grip
from appliance.gestures.motion.pointer import Pointer
from appliance.gestures.motion.strokes import Reader, Strokes
from appliance.gestures.motion.taking import Taking
from appliance.tracking.hand import Hand

_LONGER = 0.25  # seconds more than a command's hold, so that a command being formed comes first
_AFTERMATH = 0.4  # seconds after letting go in which the falling hand's shapes mean nothing


class Motion:
    """Set `muted` while the pointer's hand works something else: it then neither clicks, drags
    nor draws."""

    def __init__(self, hold: float, read: Reader) -> None:
        self.pointer: Pointer | None = None
        self.holds: list[Hold] = []
        self.muted = False
        self._hold, self._read = hold + _LONGER, read
        self._taking = Taking(self._hold)
        self._use: _Use | None = None
        self._held_at = -math.inf

    def busy(self, t: float) -> bool:
        """Whether postures must not fire."""
        return 0 <= t - self._held_at < _AFTERMATH

    def update(self, hands: list[Hand], t: float, light: float, free: bool) -> list[Gesture]:
        """The pointer can be taken only while `free`."""
        if self._use is None:
            self._take(hands if free else [], t, light)
        if (use := self._use) is None:
            return []
        name, hand = use.update(hands, t, self.muted), use.grip.hand
        self.pointer, self.holds, self._held_at = use.report(), [Hold(POINTER, hand.id, 1.0)], t
        if use.grip.dropped(t):
            name = use.strokes.let_go()
            self.let_go()
        elif use.grip.idle(t):  # the finger stays spent, so it must go down to take it again
            self._taking.interrupt(t)
            self.pointer, self.holds, self._use = None, [], None
        return [Gesture(name, t, hand.id)] if name else []

    def interrupt(self, t: float) -> None:
        """Forget what is half done. The pointer stays held."""
        self._taking.interrupt(t)
        if self._use:
            self._use.interrupt()

    def let_go(self) -> None:
        if self._use:
            self._taking = Taking(self._hold)
        self.pointer, self.holds, self._use = None, [], None

    def _take(self, hands: list[Hand], t: float, light: float) -> None:
        if hand := self._taking.update(hands, t, light):
            self._use = _Use(hand, t, self._read)
        self.holds = self._taking.holds


class _Use:
    """One holding of the pointer."""

    def __init__(self, hand: Hand, t: float, read: Reader) -> None:
        self.grip, self.strokes = Grip(hand, t), Strokes(read)
        self._cursor, self._button = Cursor(t), Button(t)

    def update(self, hands: list[Hand], t: float, muted: bool) -> str | None:
        grip, button = self.grip, self._button
        button.clicked = False
        found = grip.follow(hands, t)
        if muted:
            grip.stir(t)
            self.interrupt()
        if not found:
            self.strokes.miss(t)
            return None
        step = 0 if muted else button.update(grip.hand, grip.place, t)
        if muted or button.changing(t):
            self._cursor.stay(grip.place, t)
        else:
            self._cursor.move(grip.place, t)
        if button.pressed:
            grip.stir(t)
            self.strokes.forget()
            return {1: "drag_up", -1: "drag_down"}.get(step)
        return self.strokes.add(grip.fingertip, t)

    def interrupt(self) -> None:
        self._button.cancel()
        self.strokes.forget()

    def report(self) -> Pointer:
        hand, cursor, button = self.grip.hand, self._cursor, self._button
        return Pointer(
            hand.id,
            cursor.x,
            cursor.y,
            float(hand.pose.size),
            -math.degrees(hand.pose.angle),
            hand.posture.name.lower(),
            button.pressed,
            button.dragging,
            button.clicked,
        )
