"""The real picamera2 and libcamera, on the virtual pipeline. Run by `make test-camera`."""

import importlib
import mmap
import os
import sys
import threading
import time
from pathlib import Path
from unittest.mock import MagicMock

import libcamera
import numpy as np
import pytest
from PIL import Image

from appliance.app.assembly import assemble
from appliance.camera.interface import CameraError
from appliance.camera.pi import PiCamera, controls
from appliance.camera.settings import CameraSettings
from appliance.simulation.room import Room
from appliance.simulation.scenario import Scenario
from appliance.state.state import State
from tests.camera.sensors import V2

# A screen and the DNG and EXR writers, which Beckon never uses.
for unused in ("kms", "pykms", "pidng", "pidng.camdefs", "pidng.core", "OpenEXR", "Imath"):
    sys.modules[unused] = MagicMock()
picamera2 = importlib.import_module("picamera2.picamera2")
Allocator = importlib.import_module("picamera2.allocators").Allocator

PIPELINE = Path("/usr/share/libcamera/pipeline/virtual/virtual.yaml")
RED, BLUE = (200, 30, 30), (30, 30, 200)


class MemoryAllocator(Allocator):
    """YUV420 buffers in plain memory, since a chroot has no DMA heap."""

    needs_sync = True

    def __init__(self):
        self.files, self.frame_buffers = [], {}

    def allocate(self, libcamera_config, use_case):
        for config in libcamera_config:
            buffers = [self._buffer(config.frame_size) for _ in range(config.buffer_count)]
            self.frame_buffers[config.stream] = buffers

    def _buffer(self, size):
        self.files.append(file := os.memfd_create("frame"))
        os.ftruncate(file, size)
        planes = [libcamera.FrameBuffer.Plane() for _ in range(3)]
        for plane, (start, sixths) in zip(planes, [(0, 4), (4, 1), (5, 1)], strict=True):
            plane.fd, plane.offset, plane.length = file, size // 6 * start, size // 6 * sixths
        return libcamera.FrameBuffer(planes)

    def buffers(self, stream):
        return self.frame_buffers[stream]

    def __del__(self):
        for file in self.files:
            os.close(file)

    class sync:
        def __init__(self, allocator, buffer, write):
            self.file = buffer.planes[0].fd

        def __enter__(self):
            return mmap.mmap(self.file, 0)

        def __exit__(self, *_):
            pass


@pytest.fixture
def show(monkeypatch, tmp_path):
    """Puts pictures in front of the virtual camera, which shows each four times, for ever."""
    modes = [{"format": "NV12", "size": (640, 480)}]
    monkeypatch.setattr(picamera2, "DmaAllocator", MemoryAllocator)
    monkeypatch.setattr(picamera2.Picamera2, "_get_raw_modes", lambda _: modes)
    monkeypatch.setattr(picamera2.Picamera2, "sensor_modes", V2)  # the virtual one has none

    def show(pictures):
        for index, picture in enumerate(pictures):
            Image.fromarray(picture).save(tmp_path / f"{index}.jpg", quality=95)
        PIPELINE.write_text(
            "Virtual0:\n"
            "  supported_formats: [{width: 640, height: 480, frame_rates: [30]}]\n"
            f"  frames: {{path: {tmp_path}/}}\n"
        )

    return show


@pytest.fixture
def camera(show):
    card = np.zeros((480, 640, 3), np.uint8)
    card[:240, :320], card[:240, 320:], card[240:, 320:] = RED, BLUE, 255
    show([card])
    camera = PiCamera(CameraSettings())
    camera.open()
    yield camera
    camera.close()


def test_numpy_comes_from_apt_and_picamera2_imports_beside_numba():
    assert np.__file__.startswith("/usr/lib/python3/dist-packages/")
    assert {"numba", "picamera2"} <= sys.modules.keys()


def test_frames_have_true_colours_and_the_full_range(camera):
    rgb = camera.read().to_rgb().astype(int)
    corners = rgb[[120, 120, 360, 360], [160, 480, 160, 480]]
    assert np.abs(corners - [RED, BLUE, (0, 0, 0), (255, 255, 255)]).max() <= 6


def test_frames_carry_the_sensors_time(camera):
    times = [camera.read().t for _ in range(10)]
    assert all(np.diff(times) > 0)
    assert times[-1] == pytest.approx(time.clock_gettime(time.CLOCK_BOOTTIME), abs=5)


def test_controls_are_libcameras_own():
    wanted, known = controls(CameraSettings()), libcamera.controls
    assert all(hasattr(known, name) for name in wanted)
    assert wanted["AeExposureMode"] == known.AeExposureModeEnum.Short.value
    assert wanted["AeFlickerMode"] == known.AeFlickerModeEnum.Manual.value
    assert wanted["AfMode"] == known.AfModeEnum.Manual.value


def test_the_real_picamera2_takes_our_settings_for_a_pi_sensor(camera, monkeypatch):
    real, asked = camera._camera, []
    real.stop()
    monkeypatch.setattr(real, "_is_rpi_camera", lambda: True)
    monkeypatch.setattr(real, "configure", asked.append)
    camera._start(real, libcamera.ColorSpace.Sycc())
    real.check_camera_config(asked[0])
    assert asked[0]["sensor"] == {"output_size": (1640, 1232), "bit_depth": 10}
    assert asked[0]["colour_space"].range == libcamera.ColorSpace.Range.Full


def test_a_starved_camera_is_noticed_and_reopens(camera):
    camera.read()
    hoard = [camera._camera.capture_request(wait=5.0) for _ in range(4)]
    with pytest.raises(CameraError, match="stalled"):
        camera.read()
    camera.close()
    del hoard
    camera.open()
    assert camera.read().size == (640, 480)


def test_a_camera_in_use_is_explained(camera):
    with pytest.raises(CameraError, match="another program"):
        PiCamera(CameraSettings()).open()
    assert camera.read()


def test_reopening_a_hundred_times_leaks_nothing(camera):
    def reopen(times):
        for _ in range(times):
            camera.close()
            camera.open()
            camera.read()
        resident = int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE
        return *(len(list(Path("/proc/self", kind).iterdir())) for kind in ("fd", "task")), resident

    descriptors, threads, memory = reopen(5)
    after = reopen(100)
    assert after[0] <= descriptors and after[1] <= threads
    assert after[2] < memory + 20e6


def test_a_hand_in_front_of_picamera2_switches_the_lamp(show):
    from appliance.recognizer import warm_up

    warm_up()
    room = Room(Scenario(steps=[{"show": "five", "hold": 2}], fps=7.5, daylight=0.8))
    show([frame.to_rgb() for frame in iter(room.read, None)])
    with assemble(State()) as beckon:
        loop, commands = beckon.loop, []
        loop.observers.append(lambda sight: commands.extend(sight.commands))
        beckon.dispatcher.observers.append(lambda outcome: loop.stop())
        patience = threading.Timer(60, loop.stop)
        patience.start()
        loop.run()
        patience.cancel()
    assert [command.action for command in commands] == ["lamp.toggle"]
    assert beckon.devices.lamp.is_on
