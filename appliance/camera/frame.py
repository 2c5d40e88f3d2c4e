"""The one frame type that every source gives."""

from dataclasses import dataclass

import numpy as np

from appliance.errors import InputError
from appliance.jit import kernel

WIDTH, HEIGHT = 640, 480

# Full-range BT.601: (R, G, B) = YUV_TO_RGB @ (Y, Cb - 128, Cr - 128).
YUV_TO_RGB = np.array([[1, 0, 1.402], [1, -0.344136, -0.714136], [1, 1.772, 0]], np.float32)


@dataclass(frozen=True, slots=True)
class Frame:
    """A full-range YUV420 picture taken at `t` seconds.

    The planes are C-contiguous, writable uint8, so that each kernel is compiled only once.
    `y` has even sides; `cb` and `cr` are half its size.
    """

    y: np.ndarray
    cb: np.ndarray
    cr: np.ndarray
    t: float

    def __post_init__(self) -> None:
        # The kernels check no bounds.
        planes = self.y, self.cb, self.cr
        sound = all(isinstance(p, np.ndarray) and p.dtype == np.uint8 and p.size for p in planes)
        y, cb, cr = shapes = [np.shape(plane) for plane in planes]
        if not (sound and len(y) == 2 and cb == cr and y == tuple(2 * side for side in cb)):
            raise InputError(f"a frame's planes must be uint8, H×W and twice H/2×W/2, not {shapes}")

    @classmethod
    def from_rgb(cls, rgb: np.ndarray, t: float) -> "Frame":
        """Convert H×W×3 uint8. A large picture shrinks by a whole factor to about 640 px."""
        rgb = np.asarray(rgb)
        if rgb.ndim != 3 or rgb.shape[2] != 3 or rgb.dtype != np.uint8 or rgb.size == 0:
            raise InputError(f"a picture must be H×W×3 uint8, not {rgb.shape} {rgb.dtype}")
        factor = max(1, int(max(rgb.shape) / WIDTH + 0.25))
        if short := max(0, 2 * factor - min(rgb.shape[:2])):
            rgb = np.pad(rgb, ((0, short), (0, short), (0, 0)), mode="edge")
        height, width = (side - side % (2 * factor) for side in rgb.shape[:2])
        rows = np.ascontiguousarray(rgb[:height, :width]).reshape(height, -1)
        rows.flags.writeable = False  # on our own view: read-only input then needs no new kernel
        if factor > 1:
            rows = _shrink(rows, factor)
            rows.flags.writeable = False
        return cls(*_to_yuv420(rows), float(t))

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels."""
        return self.y.shape[1], self.y.shape[0]

    @property
    def light(self) -> float:
        """The mean brightness, from 0 to 255."""
        return float(self.y[::16, ::16].mean())

    def to_rgb(self) -> np.ndarray:
        """H×W×3 uint8, for showing to people."""
        cb, cr = (p.repeat(2, 0).repeat(2, 1) - np.float32(128) for p in (self.cb, self.cr))
        return (np.dstack([self.y, cb, cr]) @ YUV_TO_RGB.T + 0.5).clip(0, 255).astype(np.uint8)


def working_size(width: float, height: float) -> tuple[int, int]:
    """How large a picture is worth decoding: anything much larger is scaled to the camera's."""
    longest = max(width, height)
    scale = WIDTH / longest if longest > 1.5 * WIDTH else 1
    return max(1, round(width * scale)), max(1, round(height * scale))


@kernel
def _shrink(rows: np.ndarray, factor: int) -> np.ndarray:
    height, width = rows.shape[0] // factor, rows.shape[1] // 3 // factor
    out = np.empty((height, 3 * width), np.uint8)
    columns = np.empty(rows.shape[1], np.uint32)
    share = np.float32(1 / factor**2)
    for row in range(height):
        columns[:] = 0
        for source in rows[row * factor : (row + 1) * factor]:
            for i in range(len(columns)):
                columns[i] += source[i]
        for x in range(width):
            for channel in range(3):
                total = 0
                for k in range(factor):
                    total += columns[np.uint64(3 * (x * factor + k) + channel)]
                out[row, 3 * x + channel] = np.float32(total) * share + np.float32(0.5)
    return out


@kernel
def _to_yuv420(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    # Short, flat loops in 16 bits, each into a new array: the form that LLVM vectorises well.
    height, width = rows.shape[0] // 2, rows.shape[1] // 6
    both = np.empty((height, 6 * width), np.uint8)
    for row in range(height):
        upper, lower, mean = rows[2 * row], rows[2 * row + 1], both[row]
        for i in range(6 * width):
            mean[i] = np.uint16(upper[i] + lower[i] + 1) >> 1
    y = _weigh(rows.reshape(-1), 77, 150, 29, 128).reshape(2 * height, 2 * width)
    cb = _pair(_weigh(both.reshape(-1), -43, -84, 127, 128 * 256 + 64))
    cr = _pair(_weigh(both.reshape(-1), 127, -106, -21, 128 * 256 + 64))
    return y, cb.reshape(height, width), cr.reshape(height, width)


@kernel
def _weigh(rgb: np.ndarray, r: int, g: int, b: int, offset: int) -> np.ndarray:
    out = np.empty(len(rgb) // 3, np.uint8)
    for i in range(len(out)):
        out[i] = np.uint16(r * rgb[3 * i] + g * rgb[3 * i + 1] + b * rgb[3 * i + 2] + offset) >> 8
    return out


@kernel
def _pair(values: np.ndarray) -> np.ndarray:
    out = np.empty(len(values) // 2, np.uint8)
    for i in range(len(out)):
        out[i] = np.uint16(values[2 * i] + values[2 * i + 1] + 1) >> 1
    return out
