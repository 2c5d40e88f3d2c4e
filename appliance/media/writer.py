"""Writes a video or a GIF, one picture at a time."""

import errno
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np
from PIL import GifImagePlugin, Image

from appliance.errors import InputError

SUFFIXES = (".mp4", ".mkv", ".mov", ".gif")
_GIF_NOISE = 12  # a GIF's pixel is redrawn only when it is off by more than this
_LOOP: dict[str, Any] = {"loop": 0}
_OVER_LAST: dict[str, Any] = {"disposal": 1, "include_color_table": True}

Append = Callable[[np.ndarray], None]
Write = Callable[[np.ndarray, float], None]


@contextmanager
def write_video(path: Path, fps: float = 15) -> Iterator[Write]:
    """Gives `write(rgb, t)`, which drops or repeats pictures to keep their timing at `fps`.

    Every picture takes the size of the first. The file appears only when it is complete.
    """
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: end the name in one of {', '.join(SUFFIXES)}")
    if path.is_dir():
        raise InputError(f"{path}: is a folder")
    partial = path.absolute().with_name(f".{path.stem}.partial{path.suffix}")
    encoder = _gif if path.suffix.lower() == ".gif" else _h264
    try:
        partial.touch()
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror})") from None
    try:
        with encoder(partial, fps) as append:
            yield _Pacer(append, fps).write
        partial.replace(path)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        raise InputError(f"{path}: cannot be written ({error.strerror})") from None
    finally:
        partial.unlink(missing_ok=True)


class _Pacer:
    def __init__(self, append: Append, fps: float) -> None:
        self._append, self._period = append, 1 / fps
        self._due: float | None = None
        self._size: tuple[int, int] | None = None

    def write(self, rgb: np.ndarray, t: float) -> None:
        if self._due is None or abs(t - self._due) > 5:  # the start, or a jump of the clock
            self._due = t
        self._size = self._size or (rgb.shape[1], rgb.shape[0])
        while self._due <= t + self._period / 4:
            self._append(np.asarray(Image.fromarray(rgb).resize(self._size)))
            self._due += self._period


@contextmanager
def _h264(path: Path, fps: float) -> Iterator[Append]:
    with av.open(str(path), "w") as container:
        rate = Fraction(fps).limit_denominator(1001)
        stream = container.add_stream("h264", rate, options={"preset": "veryfast"})

        def append(rgb: np.ndarray) -> None:
            if not (codec := stream.codec_context).is_open:
                codec.height, codec.width = (side + side % 2 for side in rgb.shape[:2])
            container.mux(stream.encode(av.VideoFrame.from_ndarray(rgb, format="rgb24")))

        yield append
        container.mux(stream.encode())


@contextmanager
def _gif(path: Path, fps: float) -> Iterator[Append]:
    """Pillow's own writer holds every frame in memory, and sensor noise makes its files huge."""
    with path.open("wb") as file:
        shown: np.ndarray | None = None
        count = 0

        def append(rgb: np.ndarray) -> None:
            nonlocal shown, count
            if shown is None:
                header, _ = GifImagePlugin.getheader(Image.new("P", rgb.shape[1::-1]), info=_LOOP)
                file.writelines(header)
                shown = np.full(rgb.shape, -255, np.int16)
            changed = np.abs(rgb - shown).max(axis=2) > _GIF_NOISE
            changed[0, 0] = True  # a frame cannot be empty
            shown[changed] = rgb[changed]
            colours = Image.fromarray(rgb[changed][None]).quantize(255)
            unchanged = int(np.asarray(colours).max()) + 1  # one more entry, which is transparent
            indexes = np.full(changed.shape, unchanged, np.uint8)
            indexes[changed] = np.asarray(colours)[0]
            frame = Image.fromarray(indexes)
            frame.putpalette(bytes(colours.getpalette() or ())[: 3 * unchanged] + bytes(3))
            count += 1
            hundredths = round(100 * count / fps) - round(100 * (count - 1) / fps)
            options = _OVER_LAST | {"duration": 10 * hundredths, "transparency": unchanged}
            file.writelines(GifImagePlugin.getdata(frame, (0, 0), **options))

        yield append
        file.write(b";")
