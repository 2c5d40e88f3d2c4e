"""Cuts the hand's path at its rests, and says which stroke each part is."""

import math
from collections.abc import Callable

import numpy as np

from appliance.gestures.gesture import CIRCLES, SWIPES
from appliance.gestures.motion.curves import legs, straightness
from appliance.gestures.motion.reader import name_stroke
from appliance.gestures.motion.trail import Trail

_REST, _REST_REACH = 0.5, 0.2  # seconds, within so many hand lengths
_LONGEST = 6.0  # seconds
_UNSEEN = 0.3  # seconds out of sight, in which the other half of a wave could hide
_SMALLEST = 0.6  # hand lengths
_STRAIGHT = 0.8
_PAUSE = 1.2  # seconds that a stroke may rest half way, as at the corner of a V
_RETURN = 2.5  # seconds after a stroke in which the hand may set off back

Reader = Callable[[np.ndarray, str | None], str | None]


class Strokes:
    """`read` has the last word on each path, given the name of the built-in stroke that it is."""

    def __init__(self, read: Reader) -> None:
        self._read = read
        self._trail = Trail(_REST)
        self._drawn: list[tuple[float, complex]] = []
        self._moving = False
        self._t, self._lost_at, self._unseen = -math.inf, -math.inf, 0.0
        self._began, self._last_t = 0j, -math.inf  # where the last stroke began, and when it ended
        self._stray = 0.0  # how far it went off the line between its ends, in lengths of that line

    def add(self, place: complex, t: float) -> str | None:
        """The stroke that this place completes."""
        self._trail.add(place, t)
        self._t = t
        # A fast wave may be seen only where it turns, which must not pass for a rest.
        unsure = self._moving and t - self._lost_at < _REST
        if unsure or not self._trail.within(_REST_REACH):
            self._moving = True
            if not self._drawn:
                self._drawn = list(self._trail.samples)
            elif self._drawn[-1][0] - self._drawn[0][0] <= _LONGEST:
                self._drawn.append((t, place))
        elif self._moving:
            self._moving = False
            return self._finish(t)
        elif self._drawn and t - self._drawn[-1][0] > _PAUSE:
            self._drawn = []
        elif t - self._lost_at > _REST:
            self._unseen = 0.0
        return None

    def miss(self, t: float) -> None:
        """The hand was not seen in this frame."""
        self._unseen += min(t - self._t, _REST)
        self._t = self._lost_at = t

    def forget(self) -> None:
        """What has been drawn so far is no stroke."""
        self._trail, self._drawn, self._moving = Trail(_REST), [], False

    def let_go(self) -> str | None:
        """A circle counts even if the hand drops straight from it, for no drop looks like one."""
        if not self._drawn:
            return None
        times, path = map(np.array, zip(*self._drawn, strict=True))
        name = name_stroke(path, times)
        return self._read(path, name) if name in CIRCLES else None

    def _finish(self, t: float) -> str | None:
        drawn, self._drawn = self._drawn, []
        if drawn[-1][0] - drawn[0][0] > _LONGEST:
            return None
        times, path = map(np.array, zip(*drawn, strict=True))
        skipped = self._return_in(path) if times[0] - self._last_t < _RETURN else 0
        times, path = times[skipped:], path[skipped:]
        if max(np.ptp(path.real), np.ptp(path.imag)) < _SMALLEST:
            return None
        built_in = name_stroke(path, times)
        if built_in in SWIPES and self._unseen >= _UNSEEN:
            built_in = None
        if built_in is None and _may_go_on(path, times):
            self._drawn = drawn
            return None
        if name := self._read(path, built_in):
            self._began, self._last_t = _start_of(path, built_in), t
            chord = path[-1] - self._began
            self._stray = abs(((path - self._began) / chord).imag).max() if chord else 0.0
        return name

    def _return_in(self, path: np.ndarray) -> int:
        """How many of the first places only take the hand back to where the last stroke began."""
        if abs(back := self._began - path[0]) < _SMALLEST:
            return 0
        turned = (path - path[0]) / back  # 0 here, and 1 back there
        leeway = min(max(self._stray, 0.5), 1.0)  # the hand may retrace a V
        for _, last in legs(turned.real, 0.3)[:1]:
            if 0 < turned[last].real < 1.4 and abs(turned[: last + 1].imag).max() < leeway:
                return last
        return 0


def _may_go_on(path: np.ndarray, times: np.ndarray) -> bool:
    """Whether it is half of a V, or a line that will be a swipe if the hand comes back."""
    top = int(path.imag.argmax())
    fall = path[-1] - path[top]
    if -fall.imag > max(_SMALLEST, 0.7 * abs(fall.real)) and straightness(path[top:]) > _STRAIGHT:
        return bool(abs(path[: top + 1] - path[top]).max() < 0.6 * abs(fall))
    way_back = np.linspace(path[-1], path[0], 8), times[-1] + np.linspace(0.1, 0.8, 8)
    returned = name_stroke(np.append(path, way_back[0]), np.append(times, way_back[1]))
    return returned in SWIPES


def _start_of(path: np.ndarray, name: str | None) -> complex:
    """A swipe starts where its wind-up ends."""
    return path[(path / 1j ** SWIPES.index(name)).real.argmin() if name in SWIPES else 0]
