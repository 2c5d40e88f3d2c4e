"""Draw what the recogniser sees on top of a picture."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from appliance.articulated.articulation import BONES, SURE, Articulation
from appliance.gestures.gesture import Hold
from appliance.tracking.hand import Hand
from appliance.vision.posture import Posture

FEATURE, TRACK, HOLDING, FIRED = (90, 220, 255), (255, 255, 255), (255, 196, 60), (90, 235, 130)
_IGNORED = (150, 150, 150)  # a hand that may be on a poster
_RING = 0.72  # its radius, in hand lengths
_FINE = 3  # Pillow does not smooth lines, so they are drawn larger and shrunk
_CIRCLE = np.array([(math.cos(a), math.sin(a)) for a in np.linspace(0, math.tau, 33)])

_font = cache(ImageFont.load_default)


def draw_overlay(
    rgb: np.ndarray,
    hands: Sequence[Hand],
    holds: Sequence[Hold],
    caption: str = "",
    skeleton: Articulation | None = None,
) -> np.ndarray:
    """A copy of `rgb`, which has the size of the Frame that the hands were found in.

    Each hand gets its features' ellipses, its posture, and a ring with a tick where it points.
    The ring fills during a hold, and turns green when the command has fired. A hand that may be
    on a poster gets only a grey ring. A sure `skeleton` takes the place of its hand's ellipses.
    """
    image = Image.fromarray(rgb)
    draw = ImageDraw.Draw(image, "RGBA")
    held = {hold.hand: hold for hold in holds}
    for hand in hands:
        hold = held.get(hand.id)
        sure = skeleton and skeleton.hand == hand.id and skeleton.confidence >= SURE
        _draw_track(image, hand, hold, skeleton if sure else None)
        if hold or (hand.live and hand.posture < Posture.OTHER):
            name = hold.name if hold else hand.posture.name.lower()
            _label(draw, image, name, hand.pose.x, hand.pose.y - _RING * hand.pose.size - 20, 14)
    if caption:
        _label(draw, image, caption, image.width / 2, image.height - 26, 20)
    return np.array(image)


def _draw_track(
    image: Image.Image, hand: Hand, hold: Hold | None, skeleton: Articulation | None
) -> None:
    centre, radius = np.array(hand.pose[:2]), _RING * hand.pose.size
    reach = 1.5 * radius + 10
    left, top = np.maximum(centre - reach, 0).astype(int).tolist()
    right, bottom = np.minimum(centre + reach, image.size).astype(int).tolist()
    if right <= left or bottom <= top:
        return
    layer = Image.new("RGBA", (_FINE * (right - left), _FINE * (bottom - top)))
    draw = ImageDraw.Draw(layer)

    def line(points: np.ndarray, colour: tuple[int, int, int], width: int) -> None:
        fine = (_FINE * (points - (left, top))).ravel().tolist()
        draw.line(fine, colour, _FINE * width, joint="curve")

    def rays(angles: np.ndarray) -> np.ndarray:
        return np.column_stack([np.sin(angles), -np.cos(angles)])

    if skeleton:
        for bone in BONES:
            line(skeleton.joints[list(bone)], FEATURE, 2)
        for joint in skeleton.joints:
            line(joint + 1.5 * _CIRCLE[::4], TRACK, 2)
    for x, y, xx, xy, yy in hand.ellipses if hand.live and not skeleton else ():
        variances, axes = np.linalg.eigh([[xx, xy], [xy, yy]])
        # A disc that gives a blob of variance t has the radius √(2t).
        line((_CIRCLE * np.sqrt(2 * variances.clip(0))) @ axes.T + (x, y), FEATURE, 1)
    colour = TRACK if hand.live else _IGNORED
    line(centre + radius * _CIRCLE, colour, 1)
    line(centre + rays(np.array([hand.pointing])) * [[radius], [radius + 8]], colour, 2)
    if hold and hold.progress > 0:
        arc = rays(np.linspace(0, math.tau * hold.progress, 48))
        line(centre + radius * arc, FIRED if hold.progress >= 1 else HOLDING, 4)
    layer = layer.reduce(_FINE)
    image.paste(layer, (left, top), layer)


def _label(
    draw: ImageDraw.ImageDraw, image: Image.Image, text: str, x: float, y: float, size: int
) -> None:
    """One line of text on a dark plate, centred on (x, y) as far as the picture allows."""
    text, font = " ".join(text.split()), _font(size)
    half_width, half_height = font.getlength(text) / 2 + 0.5 * size, 0.75 * size
    x = round(max(min(x, image.width - half_width), half_width))
    y = round(max(min(y, image.height - half_height), half_height))
    plate = x - half_width, y - half_height, x + half_width, y + half_height
    draw.rounded_rectangle(plate, half_height, (16, 18, 24, 200))
    draw.text((x, y), text, "white", font, anchor="mm")
