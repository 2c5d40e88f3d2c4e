"""Hands that are only pictures of one: on a TV in view, and in a mirror."""

from collections.abc import Iterator
from itertools import count as counting
from itertools import islice

import cv2
import numpy as np

from appliance.camera.frame import HEIGHT, WIDTH
from lab.bench.clips import FPS, NORMAL, Clip, Light, Trial, Trials, add_noise, make_clip, seed_of
from lab.bench.material import COMMANDS, Material, play

_EACH = 10  # commands on each screen, and as many beside it
_HALF = WIDTH // 2


def screens(material: Material, count: int | None) -> Trials:
    """A minute of video with cuts; command photos between scenes; then people beside it."""
    names = iter(material.names(COMMANDS))
    for seed in range(count or 12):
        tv = _Television(material, seed)
        yield Trial("a minute of programme", f"screen {seed}", None, tv.film(60), still=False)
        for name in islice(names, _EACH):
            clip = tv.film(3.5, shown=_command(material, name, 2.5, (_HALF, HEIGHT // 2)))
            yield Trial("commands on the screen", name, None, clip, still=False, goes_on=True)
        for name in islice(names, _EACH):
            at = int(tv.beside.start + 110 + seed_of(name) % 100), 150 + seed_of(name) % 151
            clip = tv.film(3.5, person=_command(material, name, 2, at, seed))
            expected = COMMANDS[material.posture(name)]
            yield Trial("a person beside it", name, expected, clip, still=False, goes_on=True)


def mirrors(material: Material, count: int | None) -> Trials:
    """A person at 1.5 m, and their image at 3 m: reversed, dimmer, and seen at a slant."""
    for name in material.names(COMMANDS)[:count]:
        subject, seed = material.subject(name), seed_of(name)
        near = make_clip(subject, material.room(seed, name), 1.5, NORMAL, seed, at=(160, 220))
        far = make_clip(subject, material.room(seed + 1, name), 3, Light(0.8), seed, at=(220, 220))
        clip = (
            (np.hstack([real[:, :_HALF], cv2.resize(image[:, 440::-1], (_HALF, HEIGHT))]), t)
            for (real, t), (image, _) in zip(near, far, strict=True)
        )
        yield Trial("with a mirror image", name, COMMANDS[material.posture(name)], clip)


def _command(
    material: Material, name: str, distance: float, at: tuple[int, int], room: int = 0
) -> Iterator[np.ndarray]:
    clip = make_clip(
        material.subject(name), material.room(room), distance, Light(noise=0), seed_of(name), at=at
    )
    return (rgb for rgb, _ in clip)


class _Television:
    """A rectangle in one half of a still room. Its clock runs on from one film to the next."""

    def __init__(self, material: Material, seed: int) -> None:
        rng = self._rng = np.random.default_rng(seed)
        self._room, self._frames = material.room(seed), counting()
        width = int(rng.integers(150, 300))
        self._size = width, round(width / rng.choice((16 / 9, 4 / 3)))
        left = seed % 2 * _HALF + rng.integers(5, _HALF - width - 5)
        top = rng.integers(10, HEIGHT - self._size[1] - 10)
        self._place = np.s_[top : top + self._size[1], left : left + width]
        self.beside = slice(0, _HALF) if seed % 2 else slice(_HALF, WIDTH)
        paths = material.programmes()
        self._programme = (
            cv2.resize(rgb, self._size, interpolation=cv2.INTER_AREA)
            for _ in counting()
            for rgb, _ in islice(
                play(paths[rng.integers(len(paths))]), int(rng.integers(2, 8)) * FPS
            )
        )

    def film(
        self,
        seconds: float,
        shown: Iterator[np.ndarray] | None = None,
        person: Iterator[np.ndarray] | None = None,
    ) -> Clip:
        """`shown` comes on the screen, and `person` beside it, for as long as they last."""
        (width, height), nothing = self._size, iter(())
        left, top = (WIDTH - width) // 2, (HEIGHT - height) // 2
        for frame in islice(self._frames, round(seconds * FPS)):
            picture, inset = self._room.copy(), next(shown or nothing, None)
            if inset is None:
                picture[self._place] = next(self._programme)
            else:
                picture[self._place] = inset[top : top + height, left : left + width]
            if (visitor := next(person or nothing, None)) is not None:
                picture[:, self.beside] = visitor[:, self.beside]
            yield add_noise(picture, NORMAL, self._rng), frame / FPS
