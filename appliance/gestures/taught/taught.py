"""What is kept of a taught gesture: geometry alone.

It holds no pixel, so it shows no face or room, and nothing of a network's inner layers, so it
means the same to any weights.
"""

from dataclasses import dataclass

import numpy as np

from appliance.errors import InputError
from appliance.gestures.motion.curves import POINTS
from appliance.gestures.taught.names import Kind
from appliance.vision.shapes import PATTERNS

MOST_TAUGHT = 32


class TooClose(InputError):
    def __init__(self, name: str, rival: str) -> None:
        super().__init__(f"{name} is too close to {rival}: choose a gesture that is less like it")


@dataclass(frozen=True, eq=False)
class Taught:
    """`examples` is examples × points × 2, in hand lengths.

    A posture's points are its 21 joints about the middle knuckle, as the picture has them.
    A stroke's are evenly spaced along it, to the user's right and up.
    """

    name: str
    kind: Kind
    examples: np.ndarray
    fingers: str = ""  # a posture's open digits, such as .I..L

    def __post_init__(self) -> None:
        points = {"posture": 21, "stroke": POINTS}.get(self.kind)
        sound = self.examples.shape[1:] == (points, 2) and np.isfinite(self.examples).all()
        if not sound or (self.kind == "posture" and self.fingers not in PATTERNS):
            raise ValueError(f"these are no examples of a {self.kind}")
