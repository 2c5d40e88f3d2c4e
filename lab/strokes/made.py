"""Made-up drawings: strokes as loosely as people draw them, and what only resembles one.

A drawing is an array of places (complex hand lengths) at `RATE` samples a second.
"""

import math
from collections.abc import Callable

import numpy as np

from appliance.gestures.gesture import SWIPES
from appliance.gestures.motion.cursor import SCREEN
from appliance.simulation.person import HAND_LENGTH
from lab.motion import paths
from lab.motion.paths import RATE

Drawing = tuple[np.ndarray, str | None]
Random = np.random.Generator

ONE_WAY = 1.3  # hand lengths; a shorter line that does not come back is pointing
_FLICKS = 1.1, 1.0, 1.1, 1.25  # the least for each of SWIPES if it does; a tired arm sinks unasked
_SHAPES = (  # that an owner might teach, in any of their eight positions
    (1j, 1 + 1j, 0, 1),
    (0, 0.1 + 1j, 0.5 + 0.3j, 0.9 + 1j, 1),
    (0, 0.25 + 1j, 0.5, 0.75 + 1j, 1),
    (1j, 0, 0.8),
    (1j, 0, 0.55),
    (0.8 + 0.9j, 0.4 + 1j, 0.1 + 0.75j, 0.8 + 0.3j, 0.5, 0.1 + 0.1j),
    (0, 1, 1 + 1j, 1j, 0),
    (1j, 0, 1, 1j),
    (0, 1 + 1j, 1j, 1),
)


def swipe(rng: Random) -> Drawing:
    way, returns = int(rng.integers(4)), rng.random() < 0.65
    down = SWIPES[way] == "swipe_down"
    least = _FLICKS[way] if returns else ONE_WAY + 0.05
    length = least * 2.6 ** (rng.random() ** 1.3)
    seconds = rng.uniform(0.2, min(1.0, length / 1.7))
    drawing = _line(rng, length * 1j ** (way + rng.triangular(-0.4, 0, 0.4)), seconds, returns)
    # A hand that stays down was lowered.
    return drawing, None if down and not returns else SWIPES[way]


def near_swipe(rng: Random) -> Drawing:
    """Too slow, too short, or aslant."""
    kind, returns = rng.choice(3, p=(0.3, 0.12, 0.58)), rng.random() < 0.5
    way, length = 1j ** int(rng.integers(4)) * _turn(rng, 14), rng.uniform(0.8, 2.8)
    seconds = rng.uniform(0.25, 0.9)
    if kind == 0:
        seconds = length / rng.uniform(0.4, 0.85)
    elif kind == 1:
        way = 1j ** (int(rng.integers(4)) + 0.5) * _turn(rng, 3)
    else:
        longest = 1.1 if way.imag < -0.7 else 0.8
        length = rng.uniform(0.6, longest if returns else ONE_WAY - 0.05)
    return _line(rng, length * way, seconds, returns), None


def circle(rng: Random) -> Drawing:
    """Or an arc, which is none."""
    whole, sense = rng.random() < 0.72, rng.choice((-1, 1))
    turns = (
        rng.triangular(0.82, 1, rng.choice((1.35, 1.35, 2.4))) if whole else rng.uniform(0.3, 0.66)
    )
    height = 0.95 * 2.8 ** rng.random()
    share = np.linspace(0, 1, round(RATE * turns * rng.uniform(0.7, 2.4)) + 4)
    share += rng.random() * (share**2 * (3 - 2 * share) - share)
    angle = rng.uniform(0, math.tau) + sense * math.tau * turns * share
    radius = 1 + rng.normal(0, 0.15) * (share - 0.5) + rng.normal(0, 0.05) * np.sin(3 * angle + 1)
    ring = radius * (math.exp(rng.normal(0, 0.22)) * np.cos(angle) + 1j * np.sin(angle))
    ring = height / 2 * (ring * _turn(rng, 20) + _stray(rng, 0.22) * share)
    parts = [ring]
    if rng.random() < 0.35:
        parts.insert(0, _leg(rng, ring[0] + _stray(rng, 0.25), rng.uniform(0.3, 0.9)))
    if whole and (ending := rng.random()) < 0.7:
        end = -sum(part[-1] - part[0] for part in parts) + _stray(rng, 0.3)
        parts.append(_leg(rng, end if ending < 0.5 else _stray(rng, 0.4) - 1.3j, 0.6))
    name = "circle_anticlockwise" if sense > 0 else "circle_clockwise"
    return _join(rng, parts), name if whole else None


def vee(rng: Random) -> Drawing:
    """Or one that lies on its side or its head, which is none."""
    opening, tilt = rng.uniform(0.42, 1.8), rng.normal(0, 0.25)
    first = 0.9 * 2.6 ** rng.random()
    second = max(0.7, first * math.exp(rng.normal(0, 0.25)))
    down = -1j * first * np.exp(1j * (tilt + opening / 2))
    up = 1j * second * np.exp(1j * (tilt - opening / 2))
    steps = [down, up]
    if rng.random() < 0.4:
        steps.insert(0, _stray(rng, 0.25) - rng.uniform(0, 0.35) * down)
    if rng.random() < 0.3:
        steps.append(_stray(rng, 0.25))
    if (ending := rng.random()) < 0.6:
        steps.append(-sum(steps) * rng.uniform(0.5, 1.1) + _stray(rng, 0.15))
    elif ending < 0.7:
        steps += [-up, -down]
    drawing = _join(rng, [_leg(rng, step, rng.uniform(0.25, 0.9)) for step in steps])
    if rng.random() < 0.3:
        return drawing * 1j ** rng.integers(1, 4), None
    return drawing, "v_stroke"


def scribble(rng: Random) -> Drawing:
    """A letter, or corners at random."""
    if rng.random() < 0.7:
        points = np.array(_SHAPES[rng.integers(len(_SHAPES))]) * 1j ** rng.integers(4)
    else:
        points = rng.random((rng.integers(5, 9), 2)) @ (1, 1j)
    points = (points + rng.normal(0, 0.04, (len(points), 2)) @ (1, 1j)) * rng.uniform(0.8, 2)
    if rng.random() < 0.4:
        points = np.append(points, points[0])
    speed = rng.uniform(1.5, 4)
    return _join(rng, [_leg(rng, step, 0.15 + abs(step) / speed) for step in np.diff(points)]), None


def habit(rng: Random) -> Drawing:
    """Waving, lowering the arm, or some of the way from button to button."""
    if (kind := rng.random()) < 0.22:
        return paths.fingertip(paths.wave(rng)), None
    if kind < 0.3:
        return paths.fingertip(paths.lowering(rng)), None
    pointing = paths.fingertip(paths.pointing(rng, np.array(SCREEN) * HAND_LENGTH))
    # From one pause to a later one, as the path is cut.
    (still,) = np.nonzero(abs(np.diff(pointing)) < 0.01)
    start = rng.choice(still[still < len(pointing) - 2 * RATE])
    ends = still[(still >= start + RATE) & (still <= start + rng.integers(2, 5) * RATE)]
    return pointing[start : rng.choice(ends)], None


MAKERS: dict[Callable[[Random], Drawing], float] = {
    swipe: 18,
    near_swipe: 10,
    circle: 12,
    vee: 10,
    scribble: 14,
    habit: 16,
}


def _line(rng: Random, step: complex, seconds: float, returns: bool) -> np.ndarray:
    wind_up = rng.uniform(0, 0.45) * step * _turn(rng, 25) * (rng.random() < 0.35)
    main = step + wind_up * rng.random()
    parts = [_leg(rng, -wind_up, rng.uniform(0.25, 0.7)), _leg(rng, main, seconds)]
    if returns:
        back = (wind_up - main) * rng.uniform(0.55, 1.12) + _stray(rng, 0.12 * abs(step))
        bend = back * complex(rng.uniform(0.3, 0.8), rng.normal(0, 0.17))
        steps = (bend, back - bend) if rng.random() < 0.4 else (back,)
        parts += [_leg(rng, part, seconds * rng.uniform(0.9, 2.5) / len(steps)) for part in steps]
    return _join(rng, parts)


def _leg(rng: Random, step: complex, seconds: float) -> np.ndarray:
    """A reach, slightly bowed."""
    share = paths.reach((1,), max(seconds, 0.15))[:, 0]
    return step * (share + 1j * rng.normal(0, 0.07) * np.sin(math.pi * share))


def _join(rng: Random, parts: list[np.ndarray]) -> np.ndarray:
    """Each part sets off a little before the last has ended, or a little after."""
    steps, at = np.zeros(sum(map(len, parts)) + 3 * len(parts), complex), 0
    for part in parts:
        steps[at : at + len(part) - 1] += np.diff(part)
        at += len(part) - 1 + int(rng.integers(-2, 4))
    return steps.cumsum()


def _turn(rng: Random, degrees: float) -> complex:
    return np.exp(1j * math.radians(rng.normal(0, degrees)))


def _stray(rng: Random, spread: float) -> complex:
    return complex(*rng.normal(0, spread, 2))
