"""Plays a photo, a video or the camera through the loop, and switches nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from appliance.camera.attached import AttachedCamera
from appliance.camera.frame import Frame
from appliance.config.page import Settings
from appliance.config.schema import Config
from appliance.dry_run import dry_devices
from appliance.loop import Loop, Sight
from appliance.media.photo import Photo

if TYPE_CHECKING:
    from appliance.media.video import Video


class Recording:
    """A photo or a video as a Camera."""

    def __init__(self, media: "Photo | Video") -> None:
        self._pictures = media.pictures()

    def open(self) -> None:
        pass

    def read(self) -> Frame | None:
        picture = next(self._pictures, None)
        return Frame.from_rgb(*picture) if picture else None

    def close(self) -> None:
        self._pictures.close()


def replay(
    media: "Photo | Video",
    config: Config,
    *observers: Callable[[Sight], None],
    skeletons: bool = False,
) -> None:
    if isinstance(media, Photo):  # its hand can neither appear nor move
        config = with_recognition(config, ignore_posters=False)
    with dry_devices() as devices:
        loop = Loop(config, Recording(media), devices, in_step=True, skeletons=skeletons)
        loop.observers += observers
        loop.run()


@contextmanager
def watching(config: Config, skeletons: bool = False) -> Iterator[Loop]:
    """A loop on the real camera, turned and masked as it is for the service."""
    config = Settings(config).config
    with dry_devices() as devices:
        yield Loop(config, AttachedCamera(config.camera), devices, skeletons=skeletons)


def with_recognition(config: Config, **changes: object) -> Config:
    return config.model_copy(update={"recognition": config.recognition.model_copy(update=changes)})
