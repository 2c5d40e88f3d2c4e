"""Reads a video, one picture at a time."""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import av
import numpy as np

from appliance.errors import InputError
from appliance.media.size import working_size

# A playlist would otherwise send FFmpeg out to the network.
_LOCAL_ONLY = {"protocol_whitelist": "file"}
# Before version 19, PyAV refuses a file whose title is not UTF-8 unless it is told otherwise.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "replace"} if av.__version__ < "19" else {}


class Video:
    """`seconds` is None where the file does not state its length."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._open() as container:
            if not container.streams.video or container.format.name == "tty":  # tty: a text file
                raise InputError(f"{path}: holds no video")
            if container.streams.video[0].codec_context is None:  # PyAV 14 would crash on it
                raise InputError(f"{path}: is damaged, or its codec is unknown")
            self.seconds = container.duration / av.time_base if container.duration else None

    def _open(self) -> av.container.InputContainer:
        try:
            name = f"file:{self.path}"
            return av.open(name, "r", options=_LOCAL_ONLY, **_ANY_TAGS)
        except av.FFmpegError:
            raise self._damaged() from None

    def pictures(self) -> Generator[tuple[np.ndarray, float], None, None]:
        """Upright RGB pictures, each with its time in seconds from the first."""
        count, t, start = 0, 0.0, None
        with self._open() as container:
            stream = container.streams.video[0]
            period = 1 / float(stream.guessed_rate or 25)
            pixel_aspect = float(stream.sample_aspect_ratio or 1)
            try:
                for picture in container.decode(stream):
                    stamp = count * period if picture.time is None else picture.time
                    start = stamp if start is None else start
                    count, t = count + 1, stamp - start
                    # A phone stores its pictures sideways, with the turn that rights them.
                    yield np.rot90(to_rgb(picture, pixel_aspect), round(picture.rotation / 90)), t
            except av.FFmpegError:
                raise self._damaged(t) from None
            # A file that was cut short just ends. A trimmed one lacks frames too, but no time.
            stated = float((stream.duration or 0) * (stream.time_base or 0))
            if count == 0 or (count < stream.frames and t + 3 * period < stated):
                raise self._damaged(t)

    def _damaged(self, t: float = 0) -> InputError:
        how = f" after {t:.1f} s" if t else ", or is no photo or video"
        return InputError(f"{self.path}: is damaged{how}")


def to_rgb(picture: av.VideoFrame, pixel_aspect: float = 1) -> np.ndarray:
    """H×W×3 uint8 with square pixels, from any pixel format and depth."""
    width, height = working_size(picture.width * pixel_aspect, picture.height)
    return picture.to_ndarray(width=width, height=height, format="rgb24", interpolation="AREA")
