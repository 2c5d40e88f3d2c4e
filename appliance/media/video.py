"""Reads a video, one picture at a time."""

import struct
from collections.abc import Generator
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.sidedata.sidedata import Type as SideData

from appliance.camera.pictures import to_rgb
from appliance.errors import InputError

# A playlist would otherwise send FFmpeg out to the network.
_LOCAL_ONLY = {"protocol_whitelist": "file"}
# Before version 19, PyAV refuses a file whose title is not UTF-8 unless it is told otherwise.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "replace"} if av.__version__ < "19" else {}
_AS_STORED = 1, 0, 0, 1


class Video:
    """`seconds` is None where the file does not state its length."""

    def __init__(self, path: Path, demuxer: str | None = None) -> None:
        self.path, self._demuxer = path, demuxer
        with self._open() as container:
            if not container.streams.video or container.format.name == "tty":  # tty: a text file
                raise InputError(f"{path}: holds no video")
            if container.streams.video[0].codec_context is None:  # PyAV 14 would crash on it
                raise InputError(f"{path}: is damaged, or its codec is unknown")
            self.seconds = container.duration / av.time_base if container.duration else None

    def _open(self) -> av.container.InputContainer:
        try:
            name = f"file:{self.path}"
            return av.open(name, "r", self._demuxer, options=_LOCAL_ONLY, **_ANY_TAGS)
        except av.FFmpegError:
            raise self._damaged() from None

    def pictures(self) -> Generator[tuple[np.ndarray, float], None, None]:
        """Upright RGB pictures, each with its time in seconds from the first."""
        count, t, start, end, matrix = 0, 0.0, None, 0.0, _AS_STORED
        with self._open() as container:
            stream = container.streams.video[0]
            period = 1 / float(stream.guessed_rate or 25)
            pixel_aspect = float(stream.sample_aspect_ratio or 1)
            try:
                for packet in container.demux():
                    if packet.pts is not None and packet.time_base:
                        end = max(
                            end, float((packet.pts + (packet.duration or 0)) * packet.time_base)
                        )
                    for picture in stream.decode(packet) if packet.stream is stream else ():
                        stamp = count * period if picture.time is None else picture.time
                        if start is None:
                            start, matrix = stamp, _display_matrix(picture)
                        count, t = count + 1, stamp - start
                        yield _displayed(to_rgb(picture, pixel_aspect), matrix), t
            except av.FFmpegError:
                raise self._damaged(t) from None
            # A file that was cut short just ends. A trimmed one lacks frames too, but no time.
            stated = float((stream.duration or 0) * (stream.time_base or 0))
            if container.format.name == "avi":  # FFmpeg scales its length to the size of the file
                stated = float(stream.frames * (stream.time_base or 0))
            short = count < stream.frames and t + 3 * period < stated
            if "matroska" in container.format.name:  # it states only the longest stream's length
                short = end + 3 * period < (self.seconds or 0)
            if count == 0 or short:
                raise self._damaged(t)

    def _damaged(self, t: float = 0) -> InputError:
        how = f" after {t:.1f} s" if t else ", or is no photo or video"
        return InputError(f"{self.path}: is damaged{how}")


def _display_matrix(picture: av.VideoFrame) -> tuple[int, int, int, int]:
    """A phone stores its pictures sideways, and perhaps mirrored, with the map that rights them."""
    if (data := picture.side_data.get(SideData.DISPLAYMATRIX)) is None:
        return _AS_STORED
    a, b, _, c, d = struct.unpack_from("5i", bytes(data))
    return a, b, c, d


def _displayed(rgb: np.ndarray, matrix: tuple[int, int, int, int]) -> np.ndarray:
    """(x, y) goes to (ax + cy, bx + dy), to the nearest quarter turn."""
    a, b, c, d = matrix
    if abs(b) > abs(a):
        rgb, a, d = rgb.swapaxes(0, 1), c, b
    return rgb[:: -1 if d < 0 else 1, :: -1 if a < 0 else 1]
