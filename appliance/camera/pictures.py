"""From a driver's or a decoder's picture to an array."""

from typing import TYPE_CHECKING

import numpy as np

from appliance.camera.frame import working_size

if TYPE_CHECKING:
    import av


def upright(picture: np.ndarray, rotation: int) -> np.ndarray:
    """A C-contiguous copy of a plane or an RGB picture, turned clockwise by `rotation` degrees."""
    return np.array(np.rot90(picture, -rotation // 90), order="C")


def to_rgb(picture: "av.VideoFrame", pixel_aspect: float = 1) -> np.ndarray:
    """H×W×3 uint8 with square pixels, from any pixel format and depth."""
    width, height = working_size(picture.width * pixel_aspect, picture.height)
    return picture.to_ndarray(width=width, height=height, format="rgb24", interpolation="AREA")
