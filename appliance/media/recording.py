"""A photo or a video as a Camera."""

from collections.abc import Generator

import numpy as np

from appliance.camera.frame import Frame


class Recording:
    def __init__(self, pictures: Generator[tuple[np.ndarray, float], None, None]) -> None:
        self._pictures = pictures

    def open(self) -> None:
        pass

    def read(self) -> Frame | None:
        picture = next(self._pictures, None)
        return Frame.from_rgb(*picture) if picture else None

    def close(self) -> None:
        self._pictures.close()
