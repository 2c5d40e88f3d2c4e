"""A USB or built-in webcam, through FFmpeg."""

import sys
import threading
import time

import av

from appliance.camera.frame import HEIGHT, WIDTH, Frame
from appliance.camera.interface import STALL_SECONDS, START_SECONDS, Camera, CameraError
from appliance.camera.pictures import to_rgb, upright
from appliance.camera.settings import CameraSettings


class Webcam(Camera):
    def __init__(self, settings: CameraSettings, device: str) -> None:
        self._settings, self._device = settings, device
        self._grabber: _Grabber | None = None
        self._patience = START_SECONDS

    def open(self) -> None:
        self._grabber = _Grabber(_open_device(self._device), self._settings.fps)
        self._grabber.start()
        self._patience = START_SECONDS

    def read(self) -> Frame:
        assert self._grabber
        picture, t = self._grabber.take(self._patience)
        self._patience = STALL_SECONDS
        return Frame.from_rgb(upright(to_rgb(picture), self._settings.rotation), t)

    def close(self) -> None:
        grabber, self._grabber = self._grabber, None
        if grabber:
            grabber.wanted = False
            grabber.join(STALL_SECONDS)  # one that is stuck in the driver is left behind


def _open_device(device: str) -> av.container.InputContainer:
    options = {"video_size": f"{WIDTH}x{HEIGHT}"}
    if sys.platform == "darwin":
        driver, name, options = "avfoundation", device, options | {"framerate": "30"}
    else:
        driver, name = "v4l2", f"/dev/video{device}" if device.isdigit() else device
    try:
        return av.open(name, "r", format=driver, options=options)
    except av.FFmpegError as error:
        raise CameraError(
            f"the webcam {name} does not open ({error.strerror}); plug one in, close other "
            "programs that use it, or set camera.device"
        ) from None


class _Grabber(threading.Thread):
    """Keeps only the newest picture. FFmpeg would queue old ones, and cannot time out."""

    def __init__(self, device: av.container.InputContainer, fps: float) -> None:
        super().__init__(name="webcam", daemon=True)
        self.wanted = True
        self._device, self._period = device, 1 / fps
        self._changed = threading.Condition()
        self._newest: tuple[av.VideoFrame, float] | None = None
        self._trouble = "stalled"

    def run(self) -> None:
        due = 0.0
        while self.wanted:
            try:
                picture = next(self._device.decode(video=0))
            except (BlockingIOError, av.InvalidDataError):  # not ready (macOS), or one bad JPEG
                time.sleep(0.005)
                continue
            except (av.FFmpegError, StopIteration):
                self._trouble = "was lost"
                break
            if (now := time.monotonic()) >= due:
                due = max(due + self._period, now)
                with self._changed:
                    self._newest = picture, now
                    self._changed.notify()
        self._device.close()

    def take(self, patience: float) -> tuple[av.VideoFrame, float]:
        with self._changed:
            newest = self._changed.wait_for(lambda: self._newest, patience)
            self._newest = None
        if not newest:
            raise CameraError(f"the webcam {self._trouble}; check its cable and the power")
        return newest
