"""Chooses which examples to show: by their weight, and more often while their loss is high."""

import math
from collections import Counter, defaultdict
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from lab.training.corpus import Sprite
from lab.training.sightings import Sighting

Item = TypeVar("Item")
MADE_UP = 0.45  # the weight of rendered and altered hands against as many real ones


class _Emphasis(NamedTuple):
    floor: float  # the odds of an example that is always right
    cap: float  # on what its loss adds, or the few wrong labels would take over
    mislabelled: float  # a loss from which it adds nothing
    smoothing: float  # the share of its newest loss


class Sampler(Generic[Item]):
    def __init__(
        self, items: list[Item], weights: np.ndarray, losses: np.ndarray, emphasis: _Emphasis
    ) -> None:
        self.items, self._weights, self._losses, self._emphasis = items, weights, losses, emphasis
        self._drawn: list[int] = []

    def draw(self, rng: np.random.Generator) -> int:
        if not self._drawn:
            floor, cap, mislabelled, _ = self._emphasis
            hardness = np.minimum(self._losses, cap) * (self._losses < mislabelled)
            odds = self._weights * (floor + hardness)
            self._drawn = rng.choice(len(odds), 4096, p=odds / odds.sum()).tolist()
        return self._drawn.pop()

    def note(self, index: int, loss: float) -> None:
        self._losses[index] += self._emphasis.smoothing * (min(loss, 3) - self._losses[index])


def of_sprites(sprites: list[Sprite], shares: dict[str, float]) -> Sampler[Sprite]:
    """Each shape by its share."""
    # Within a shape, a small source counts for more than its size: it is what is different.
    sizes = Counter(sprite.group for sprite in sprites)
    weights = np.array([max(sizes[sprite.group], 60) ** -0.5 for sprite in sprites])
    weights[[s.group.startswith(("rendered", "altered")) for s in sprites]] *= MADE_UP
    by_shape = defaultdict(list)
    for i, sprite in enumerate(sprites):
        by_shape[sprite.shapes[0]].append(i)
    for shape, members in by_shape.items():
        weights[members] *= shares.get(shape, 0) / weights[members].sum()
    return Sampler(
        sprites, weights, np.full(len(sprites), 0.3), _Emphasis(0.25, 0.6, math.inf, 0.3)
    )


def of_sightings(sightings: list[Sighting], weights: np.ndarray | None = None) -> Sampler[Sighting]:
    """Most are easy, so the hard ones get more emphasis, beginning with the judge's claims."""
    losses = np.array([0.5 * sighting.claim for sighting in sightings])
    weights = np.ones(len(sightings)) if weights is None else weights
    return Sampler(sightings, weights, losses, _Emphasis(0.04, 0.5, 2.7, 0.5))
