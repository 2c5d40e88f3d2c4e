"""Plays a movement to a recogniser, and keeps what came of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from appliance.gestures.motion.pointer import Pointer
from appliance.gestures.taught.lesson import Lesson
from appliance.gestures.taught.taught import Taught
from appliance.recognizer import Recognizer
from lab.bench.clips import HAND_AT_ONE_METRE, seed_of
from lab.bench.material import Material
from lab.motion.film import film


@dataclass
class Seen:
    """The lists have an entry for each frame, from the movement's start."""

    size: float  # of the hand, in pixels
    gestures: list[str] = field(default_factory=list)
    times: list[float] = field(default_factory=list)
    pointers: list[Pointer | None] = field(default_factory=list)
    knuckles: list[np.ndarray] = field(default_factory=list)  # the truth, in pixels
    errors: list[float] = field(default_factory=list)  # of the pointer's hand, in hand lengths

    @property
    def taken(self) -> bool:
        """Whether the pointer was held when the movement began."""
        return self.pointers[0] is not None


def watch(
    material: Material,
    name: str,
    path: np.ndarray,
    taught: Iterable[Taught] = (),
    lesson: Lesson | None = None,
    **filming: Any,
) -> Seen:
    """The name chooses the room, the hand and the distance, from 1 to 3 m."""
    seed, recognizer = seed_of(name), Recognizer()
    distance = 1 + seed % 201 / 100
    recognizer.set_taught(taught)
    recognizer.lesson = lesson
    seen = Seen(HAND_AT_ONE_METRE / distance)
    shots = film(
        path, material.room(seed), distance, seed, lambda: bool(recognizer.pointer), **filming
    )
    for shot in shots:
        seen.gestures += [gesture.name for gesture in recognizer.feed(shot.rgb, shot.t)]
        if shot.since >= 0:
            pointer = recognizer.pointer
            held = [h.pose[:2] for h in recognizer.hands if pointer and h.id == pointer.hand]
            error = np.linalg.norm(shot.knuckle - held[0]) / seen.size if held else np.inf
            seen.times.append(shot.since)
            seen.pointers.append(pointer)
            seen.knuckles.append(shot.knuckle)
            seen.errors.append(float(error))
    return seen
