"""A photo or a video as a Camera."""

from collections.abc import Generator

import numpy as np

from appliance.camera.frame import Frame
from appliance.camera.interface import Camera


class Recording(Camera):
    def __init__(self, pictures: Generator[tuple[np.ndarray, float], None, None]) -> None:
        self._pictures = pictures

    def read(self) -> Frame | None:
        picture = next(self._pictures, None)
        return Frame.from_rgb(*picture) if picture else None

    def close(self) -> None:
        self._pictures.close()
