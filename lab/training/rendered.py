"""Random rendered hands, for what photos seldom show: the L, backs of hands, dark skin."""

import math

import numpy as np

from appliance.articulated.render import Colour, Look, render, skin
from appliance.articulated.skeleton import Build, articulate, orientation
from appliance.vision.pose import INDEX_BASE, THUMB_TIP
from appliance.vision.shapes import PATTERNS_OF

# A shape with several patterns takes one at random. Only odd ones that a hand can make are drawn.
_OPEN = PATTERNS_OF | {
    "ok": ["..MRL"],
    "odd": ["....L", "..M..", "..MRL", ".IM.L", ".I.RL", "...RL", "T.M..", "..MR."],
}
SHAPES = (*_OPEN, "resting")
_THUMB_TELLS = ("l", "three2", "five", "call", "thumb")


def random_hand(
    rng: np.random.Generator, shape: str, length: float = 56.0
) -> tuple[np.ndarray, np.ndarray]:
    """A straight-alpha RGBA sprite of a hand that points roughly up, and its 21×2 joints."""
    back = rng.random() < (0.55 if shape == "l" else 0.35)
    yaw = rng.triangular(-50, 0, 50) + 180 * back
    pitch = rng.triangular(-32, 3, 35)
    if shape == "resting":
        degrees, edge_on = _resting(rng)
        yaw = rng.choice([-90, 90]) + rng.uniform(-12, 12) if edge_on else rng.uniform(0, 360)
        pitch = rng.uniform(-55, 55)
    else:
        degrees = _posed(rng, shape, back)
    view = orientation(*np.radians([yaw, pitch, rng.normal(0, 4)]))
    build = Build(
        left=rng.random() < 0.5,
        breadth=rng.uniform(0.92, 1.17),
        plumpness=rng.triangular(0.86, 1.04, 1.25),
        digits=tuple(rng.uniform(0.95, 1.12) * rng.normal(1, 0.025, 5)),
    )
    if shape in _THUMB_TELLS:
        joints = articulate(np.radians(degrees), build)[0] @ view.T
        if abs(joints[THUMB_TIP, 0] - joints[INDEX_BASE, 0]) < 0.2:
            return random_hand(rng, shape, length)  # seen end on, it would pass for another shape
    sideways, forwards = rng.normal(0, 0.24), rng.normal(-0.1, 0.3)
    x, y, z = 0.7 * np.array([sideways, -1, forwards]) / math.hypot(sideways, 1, forwards)
    sprite = render(np.radians(degrees), view, length, build, _look(rng), elbow=(x, y, z))
    return sprite.rgba, sprite.joints


def _posed(rng: np.random.Generator, shape: str, back: bool) -> np.ndarray:
    """The angles of a deliberate shape, in degrees."""
    is_open = np.array([mark != "." for mark in rng.choice(_OPEN[shape])])
    degrees = np.zeros((5, 4))
    slack, tight = rng.triangular(-4, 2, 16), rng.random()
    # Seen from behind, a finger gun's other fingers often fold only at their middle joints.
    knuckles = rng.triangular(28 if shape == "l" and back else 50, 82, 95)
    for finger in range(1, 5):
        if is_open[finger]:
            degrees[finger, 1:] = slack * np.array([1, 0.9, 0.6]) + rng.normal(0, 3.5, 3)
        else:
            fold = np.array([knuckles, 84 + 24 * tight, 15 + 50 * tight]) + rng.normal(0, 4, 3)
            fold[0] -= rng.uniform(0, 14) * is_open[max(finger - 1, 1) : finger + 2].any()
            degrees[finger] = (rng.normal((2, 0, -3, -8)[finger - 1], 2), *fold)
    degrees[1:, 0][is_open[1:]] = _spread(rng, shape)[is_open[1:]]
    if shape == "l":
        degrees[1, 1] += rng.triangular(0, 0, 0.3 * knuckles)
    if shape == "ok":
        degrees[0] = rng.normal((24, 40, 16, 34), 3)
        degrees[1] = rng.normal((6, 48, 58, 38), 4)
        degrees[2:, 1] += rng.uniform(0, 1) * np.array([25, 14, 0])
    elif shape == "flat":
        degrees[0] = rng.normal((24, 8, 22, 0), (4, 5, 4, 7))
    elif is_open[0]:
        out = rng.uniform(42 if shape == "l" else 34, 72)
        degrees[0] = out, rng.uniform(-3, 30), rng.uniform(-14, 12), rng.triangular(-35, -8, 12)
    elif is_open[1:].all():  # nothing to rest on, so it folds into the palm
        degrees[0] = rng.normal((8, 26, 52, 45), (6, 6, 8, 14))
    elif not is_open[1] and rng.random() < 0.3:  # beside the folded index
        degrees[0] = rng.normal((24, 30, 22, 35), (4, 5, 6, 12))
    else:  # over the first folded finger
        reach = float(is_open[1]) + is_open[2] + is_open[3]
        degrees[0] = rng.normal((14 - 8 * reach, 44, 36, 42 - 7 * reach), (5, 4, 7, 12))
    return degrees


def _spread(rng: np.random.Generator, shape: str) -> np.ndarray:
    """How far each open finger leans towards the thumb."""
    if shape in ("flat", "two_together"):
        return rng.normal((-2.5, 0, 2, 3), 1)
    if shape in ("v", "three2"):
        return rng.uniform(8, 21) * np.array([1, -0.8, 0, 0]) + rng.normal(0, 3)
    if shape in ("one", "l"):
        return rng.normal(3, 6, 4)
    if shape == "call":
        return rng.uniform(-45, -15, 4)
    if shape == "three":
        return rng.uniform(8, 19) * np.array([1, 0, -0.9, 0]) + rng.normal(0, 1.5, 4)
    return rng.uniform(6, 17) * np.array([1, 0.05, -0.8, -2]) + rng.normal(0, 1.7, 4)


def _resting(rng: np.random.Generator) -> tuple[np.ndarray, bool]:
    """The angles of a hand that means nothing, and whether only an edge-on view makes it so."""
    relaxed, grip, claw, beak = (32, 42, 22), (48, 62, 35), (8, 78, 55), (65, 15, 8)
    kind = rng.choice(5, p=(0.35, 0.25, 0.12, 0.1, 0.18))
    fold = np.array([relaxed, grip, claw, beak, (12, 12, 6)][kind]) * rng.uniform(0.9, 1.3)
    degrees = np.zeros((5, 4))
    degrees[0] = rng.normal((20, 28, 18, 20), (7, 10, 8, 12))
    degrees[1:, 0] = rng.uniform(-2, 4) * np.array([1, 0, -1, -2])
    cascade = 1 + rng.uniform(0, 0.12) * np.arange(4)  # the little finger curls most
    degrees[1:, 1:] = np.outer(cascade, fold) + rng.normal(0, 4, (4, 3))
    return degrees, kind == 4


def _colour(values: np.ndarray) -> Colour:
    red, green, blue = values.tolist()
    return red, green, blue


def _look(rng: np.random.Generator) -> Look:
    back, palm = np.array(skin(rng.random() ** 1.4)) * rng.normal(1, 0.02, 3)
    palm += rng.uniform(0, 0.5) * (back - palm)
    warmth = np.exp(rng.normal(-0.02, 0.13) * np.array([1, 0, -1.3]))
    exposure, key = rng.triangular(0.45, 1.1, 1.6), rng.triangular(0.15, 0.7, 0.92)
    cloth = rng.uniform(15, 235) * np.exp(rng.normal(0, rng.uniform(0, 0.5), 3))
    return Look(
        back=_colour(back),
        palm=_colour(palm),
        nails=_colour(rng.uniform(20, (240, 160, 180))) if rng.random() < 0.1 else None,
        gloss=rng.triangular(0, 0.03, 0.18),
        sleeve=_colour(cloth.clip(0, 255)),
        cuff=rng.triangular(0.02, 0.08, 0.5) if rng.random() < 0.45 else None,
        light=(rng.uniform(-1.2, 1.2), rng.normal(0.3, 0.55), rng.triangular(-0.15, 0.4, 1)),
        key=_colour(1.4 * exposure * key * warmth),
        fill=_colour(exposure * (1.05 - key) * warmth ** rng.uniform(-0.5, 1)),
    )
