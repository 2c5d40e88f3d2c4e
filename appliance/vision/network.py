"""Runs a trained stack of convolutions on a piece of the pyramid."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from appliance.jit import kernel
from appliance.vision.convolution import convolve, pack

WEIGHTS = Path(__file__).parent / "weights"


class Layer:
    """One convolution of an .npz file, which holds `w0`, `b0`, `w1`, … and `strides`.

    The weights are out×k×k×in, with any batch norm folded in.
    """

    def __init__(self, stored: Mapping[str, np.ndarray], index: int) -> None:
        weights = stored[f"w{index}"]
        self._weights, self._bias = pack(weights), stored[f"b{index}"].astype(np.float32)
        self._side, self._stride = weights.shape[1], int(stored["strides"][index])

    def __call__(self, image: np.ndarray, border: int = 0, rectify: bool = True) -> np.ndarray:
        """The result is framed in `border` zeros, which are the next layer's padding."""
        return convolve(image, self._weights, self._bias, self._side, self._stride, border, rectify)


class Network:
    """Layers with a ReLU after all but the last. The file also holds their `paddings`."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._borders = stored["paddings"].tolist()[1:]
            *self._layers, self._head = (Layer(stored, i) for i in range(len(stored["strides"])))

    def __call__(self, iuv: np.ndarray) -> np.ndarray:
        """H×W×3 Iuv in; rows × columns × channels out."""
        values = normalise(iuv)
        for layer, border in zip(self._layers, self._borders, strict=True):
            values = layer(values, border)
        return self._head(values, rectify=False)


@cache
def shipped(name: str) -> Network:
    """The "seeker" or the "judge" that comes with the package."""
    return Network(WEIGHTS / f"{name}.npz")


@kernel
def normalise(iuv: np.ndarray) -> np.ndarray:
    """Take out brightness and contrast, so that a dim room looks like a bright one."""
    flat = iuv.reshape(-1)
    count = len(flat) // 3
    total_i = total_u = total_v = squares = np.float32(0)
    for p in range(count):
        i = flat[3 * p] - flat[0]  # near zero, so that float32 keeps the variance's digits
        total_i += i
        squares += i * i
        total_u += flat[3 * p + 1]
        total_v += flat[3 * p + 2]
    mean = flat[0] + total_i / count
    spread = np.sqrt(np.abs(squares / count - (total_i / count) ** 2)) + 3
    gain, colour_gain = np.float32(1 / spread), np.float32(1 / (0.7 * spread + 0.1 * abs(mean)))
    # Half of the mean colour stays: it is partly the lamp's and partly the skin's.
    mid_i, mid_u = np.float32(mean), np.float32(total_u / count / 2)
    mid_v = np.float32(total_v / count / 2)
    out = np.empty_like(flat)
    for p in range(count):
        out[3 * p] = (flat[3 * p] - mid_i) * gain
        out[3 * p + 1] = (flat[3 * p + 1] - mid_u) * colour_gain
        out[3 * p + 2] = (flat[3 * p + 2] - mid_v) * colour_gain
    return out.reshape(iuv.shape)
