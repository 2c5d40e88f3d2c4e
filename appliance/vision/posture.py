"""The postures that the tracker tells apart."""

from enum import IntEnum


class Posture(IntEnum):
    """ONE to FIVE are Bretzner's states l, the number of open fingers."""

    FIST = 0
    ONE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    OTHER = 6  # a hand in any other shape
    NO_HAND = 7  # or one that only rests


COUNTS = slice(Posture.ONE, Posture.FIVE + 1)  # of a belief
COMMANDING = (Posture.TWO, Posture.THREE, Posture.FIVE)
