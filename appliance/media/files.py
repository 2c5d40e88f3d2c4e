"""Finds photos and videos, and opens each as what it is."""

import io
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from appliance.errors import InputError
from appliance.media.photo import Animation, Photo, opened
from appliance.media.video import Video

Media = Photo | Animation | Video

_IPHONE = {".heic", ".heif"}
_PHOTOS = "apng avif bmp gif heic heif jfif jpe jpeg jpg png tif tiff webp"
_VIDEOS = "3gp avi flv h264 h265 hevc m2ts m4v mjpeg mjpg mkv mov mp4 mpeg mpg mts ogv ts webm wmv"
_SUFFIXES = {f".{ending}" for ending in f"{_PHOTOS} {_VIDEOS}".split()}
_NEXT_JPEG = re.compile(rb"\xff\xd9\0*(?=\xff\xd8\xff)")  # one's end, and another's start


def find_media(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the photos and videos anywhere under the folders named."""
    found = []
    for path in paths:
        try:
            path.stat()
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        inside = sorted(_media_under(path)) if path.is_dir() else [path]
        if not inside:
            raise InputError(f"{path}: holds no photo or video")
        found += inside
    return found


def _media_under(folder: Path) -> Iterable[Path]:
    for path in folder.rglob("*"):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in _SUFFIXES and not hidden and path.is_file():
            yield path


def open_media(path: Path) -> Media:
    """The content decides which it is, whatever the file is called."""
    if path.is_file() and path.stat().st_size == 0:
        raise InputError(f"{path}: is empty")
    try:
        with opened(path) as image:
            kind, moving = image.format, getattr(image, "is_animated", False)
            if kind == "JPEG" and _is_mjpeg(path, image.size):
                return Video(path, "mjpeg")
    except UnidentifiedImageError:
        if path.suffix.lower() in _IPHONE:  # FFmpeg would read one tile and call it the picture
            raise InputError(f"{path}: HEIC is not read; export the photo as JPEG") from None
        return Video(path)
    if kind == "MPEG" or (moving and kind == "GIF"):
        return Video(path)
    # The further pictures of a phone's JPEG or of a TIFF are depth maps and pages.
    return Animation(path) if moving and kind in ("WEBP", "PNG", "AVIF") else Photo(path)


def _is_mjpeg(path: Path, size: tuple[int, int]) -> bool:
    """Whether another JPEG of the same size follows the first."""
    with path.open("rb") as file:
        data = file.read(4 << 20)
    with suppress(OSError):
        if found := _NEXT_JPEG.search(data):
            return Image.open(io.BytesIO(data[found.end() :])).size == size
    return False
