"""The shapes that the judge tells apart, in the order of its outputs."""

from itertools import product

from appliance.vision.posture import Posture

# The network learns finer shapes than the tracker needs, because near misses with a name of
# their own are told apart better than one class of everything else.
SHAPES = {
    "nothing": Posture.NO_HAND,
    "resting": Posture.NO_HAND,  # training cannot tell it from nothing: rooms have unmarked hands
    "fist": Posture.FIST,
    "one": Posture.ONE,
    "v": Posture.TWO,
    "l": Posture.TWO,
    "three": Posture.THREE,
    "three2": Posture.THREE,
    "four": Posture.FOUR,
    "five": Posture.FIVE,
    "two_together": Posture.OTHER,
    "flat": Posture.OTHER,
    "ok": Posture.OTHER,
    "rock": Posture.OTHER,
    "call": Posture.OTHER,
    "thumb": Posture.OTHER,
    "odd": Posture.OTHER,
}

NO_GESTURE = ("nothing", "resting")

# A pattern has a letter for each open digit, thumb first, and a dot for each folded one.
PATTERNS = ["".join(digits) for digits in product(*(f".{letter}" for letter in "TIMRL"))]
PATTERNS_OF = {
    "fist": ["....."],
    "one": [".I..."],
    "v": [".IM.."],
    "l": ["TI..."],
    "three": [".IMR."],
    "three2": ["TIM.."],
    "four": [".IMRL"],
    "five": ["TIMRL"],
    "two_together": [".IM.."],
    "flat": ["TIMRL"],
    "ok": ["T.MRL", "..MRL"],
    "rock": [".I..L", "TI..L"],
    "call": ["T...L"],
    "thumb": ["T...."],
    "odd": [p for p in PATTERNS if not "IMRL".startswith(p[1:].rstrip("."))],
}


def is_open(pattern: str) -> list[bool]:
    return [digit != "." for digit in pattern]
