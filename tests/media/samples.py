"""Small photos and videos, made on the spot."""

import av
import numpy as np


def card(width=64, height=48):
    """Dark grey, with a red top left quarter."""
    rgb = np.full((height, width, 3), 60, np.uint8)
    rgb[: height // 2, : width // 2] = 220, 30, 30
    return rgb


def red_corner(rgb):
    corners = {"top left": (2, 2), "top right": (2, -3), "bottom left": (-3, 2)}
    return [name for name, at in corners.items() if rgb[at][0] > 150]


def save_video(path, pictures, codec="mpeg4", pixels="yuv420p", options=None, **attributes):
    with av.open(str(path), "w", options=options) as container:
        stream = container.add_stream(codec, 15, pix_fmt=pixels, bit_rate=4_000_000)
        stream.codec_context.height, stream.codec_context.width = pictures[0].shape[:2]
        for name, value in attributes.items():
            setattr(stream.codec_context, name, value)
        for rgb in pictures:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(rgb, format="rgb24")))
        container.mux(stream.encode())
    return path
