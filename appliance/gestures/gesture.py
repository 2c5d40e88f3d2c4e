"""What the recogniser reports."""

from dataclasses import dataclass

POSTURES = ("five", "three", "two_up", "two_side")
SWIPES = ("swipe_right", "swipe_up", "swipe_left", "swipe_down")  # a quarter turn apart
CIRCLES = ("circle_clockwise", "circle_anticlockwise")
STROKES = (*SWIPES, *CIRCLES, "v_stroke")
DRAGS = ("drag_up", "drag_down")  # one for each step
GESTURES = (*POSTURES, *STROKES, *DRAGS)
POINTER = "pointer"  # a Hold, but never a Gesture


@dataclass(frozen=True, slots=True)
class Gesture:
    """A command, given by the hand with id `hand` at `t` seconds of frame time."""

    name: str
    t: float
    hand: int


@dataclass(frozen=True, slots=True)
class Hold:
    """A posture that is being held. `progress` fills to 1, where it fires and then stays."""

    name: str
    hand: int
    progress: float
