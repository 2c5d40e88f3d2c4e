"""Reads a photo or an animation as a short clip."""

import math
import warnings
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from appliance.camera.frame import working_size
from appliance.errors import InputError

FPS = 15
MOST_PIXELS = 25_000_000  # decoded, at four bytes each: what a Pi Zero 2 W has room for


class Photo:
    """A picture that is held still for long enough to give a command."""

    seconds = 2.0

    def __init__(self, path: Path) -> None:
        with opened(path) as image:
            self._rgb = _to_rgb(image)

    def pictures(self) -> Generator[tuple[np.ndarray, float], None, None]:
        return ((self._rgb, index / FPS) for index in range(round(self.seconds * FPS)))


class Animation:
    """A moving WebP or PNG. A picture that stays is given again, as a camera would give it."""

    seconds = None

    def __init__(self, path: Path) -> None:
        self._path = path

    def pictures(self) -> Generator[tuple[np.ndarray, float], None, None]:
        t = 0.0
        with opened(self._path) as image:
            _check_size(image.size)
            for picture in ImageSequence.Iterator(image):
                rgb = _to_rgb(picture.copy())
                seconds = min((picture.info.get("duration") or 100) / 1000, 60)
                times = max(1, round(seconds * FPS))
                yield from ((rgb, t + seconds * n / times) for n in range(times))
                t += seconds


@contextmanager
def opened(path: Path) -> Iterator[Image.Image]:
    """An image that is not decoded yet. Damage that shows meanwhile is an InputError."""
    try:
        # Phones take photos past the size at which Pillow warns; its hard limit stays.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(path)
        with image:
            yield image
    except Image.DecompressionBombError:
        limit = "25 megapixels, or 178 for a baseline JPEG"
        raise InputError(f"{path}: is larger than the limit of {limit}") from None
    except (InputError, UnidentifiedImageError):
        raise
    except (OSError, SyntaxError, ValueError, EOFError) as error:  # Pillow's ways to say "damaged"
        cause = getattr(error, "strerror", None) or f"is damaged ({error})"
        raise InputError(f"{path}: {cause}") from None


def _check_size(size: tuple[int, int]) -> None:
    if math.prod(size) > MOST_PIXELS:
        raise Image.DecompressionBombError


def _to_rgb(image: Image.Image) -> np.ndarray:
    whole, size = image.size, working_size(*image.size)
    image.draft("RGB", size)  # a baseline JPEG can be decoded small
    _check_size(whole if image.info.get("progressive") else image.size)
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.mode not in ("RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((max(size), max(size)), Image.Resampling.BOX)
    wall = Image.new("RGBA", image.size, "grey")
    return np.asarray(Image.alpha_composite(wall, image.convert("RGBA")).convert("RGB"))
