"""Short clips of rendered hands before a patterned wall."""

from functools import cache

import numpy as np
from PIL import Image

from appliance import Recognizer
from appliance.articulated.render import Look, render, skin
from appliance.articulated.skeleton import Build, orientation
from appliance.simulation.repertoire import ACTS


@cache
def wall():
    blotches = np.random.default_rng(0).uniform(90, 170, (24, 32, 1)) * (0.9, 1.0, 1.1)
    return Image.fromarray(blotches.astype(np.uint8)).resize((640, 480), Image.Resampling.NEAREST)


def room(*hands):
    """Each hand is (act, x, y, size)."""
    picture = wall().copy()
    for name, x, y, size in hands:
        act = ACTS[name]
        view, look = orientation(*np.radians(act.arm.turn)), Look(*skin(0.3))
        sprite = render(np.radians(act.digits), view, size, Build(), look, at=(x, y))
        hand = Image.fromarray(sprite.rgba)
        picture.paste(hand, (sprite.left, sprite.top), hand)
    return np.array(picture)


@cache
def _noise():
    return np.random.default_rng(0).standard_normal((560, 640, 3), np.float32)


def film(*spans, fps=15, noise=2):
    """Frames and times. Each span is (seconds, a picture or a function of time that gives one)."""
    rng, frame = np.random.default_rng(0), 0
    for seconds, picture in spans:
        for _ in range(round(seconds * fps)):
            t, top, frame = frame / fps, rng.integers(80), frame + 1
            clean = picture(t) if callable(picture) else picture
            yield (clean + noise * _noise()[top : top + 480]).clip(0, 255).astype(np.uint8), t


def watch(*spans, settings=None, **camera):
    """The names of the gestures that a new recogniser sees."""
    recognizer = Recognizer(settings)
    return [g.name for rgb, t in film(*spans, **camera) for g in recognizer.feed(rgb, t)]


def scene(shot, size):
    """A picture for a TV to show: blotches that are unlike any other shot's."""
    blotches = np.random.default_rng([1, shot]).integers(0, 256, (size[1] // 24, size[0] // 24, 3))
    return Image.fromarray(blotches.astype(np.uint8)).resize(size, Image.Resampling.NEAREST)
