"""How a Recognizer behaves. Apart from it, so that the config needs no numba."""

import math
from dataclasses import dataclass, field
from typing import Literal

from appliance.errors import InputError
from appliance.tracking.cues import Cues
from appliance.vision.region import Region

Method = Literal["beckon", "paper"]


@dataclass(frozen=True)
class RecognitionSettings:
    method: Method = "beckon"
    hold: float = 0.45  # seconds for which a posture must be steady
    masks: tuple[Region, ...] = ()  # hands here are ignored
    ignore_posters: bool = True  # off for a photo, whose hand can neither appear nor move
    cues: Cues = field(default_factory=Cues)  # for ablation
    not_screens: tuple[Region, ...] = ()  # what was noticed here is no screen, whatever it seems

    def __post_init__(self) -> None:
        if not 0 < self.hold < math.inf:
            raise InputError(f"hold must be a number of seconds above 0, not {self.hold}")
