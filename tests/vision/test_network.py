import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from appliance.vision.confirmer import shipped_confirmer
from appliance.vision.convolution import convolve, pack
from appliance.vision.network import WEIGHTS, normalise, shipped


@pytest.mark.parametrize("seed", range(25))
def test_convolution_equals_its_definition(seed):
    rng = np.random.default_rng(seed)
    side, stride, border = (int(n) for n in rng.integers((1, 1, 0), (5, 3, 2)))
    image = rng.standard_normal((*rng.integers(side, 14, 2), rng.integers(1, 20)), np.float32)
    weights = rng.standard_normal((16 * rng.integers(1, 4), side, side, image.shape[2]), np.float32)
    bias, rectify = rng.standard_normal(len(weights), np.float32), seed % 2 == 0

    windows = sliding_window_view(image, (side, side), (0, 1))[::stride, ::stride]
    expected = np.einsum("yxcij,oijc->yxo", windows, weights) + bias
    expected = np.pad(expected.clip(0 if rectify else -np.inf), [(border, border)] * 2 + [(0, 0)])
    found = convolve(image, pack(weights), bias, side, stride, border, rectify)
    assert found == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("name", ["seeker", "judge", "confirmer"])
def test_inference_equals_the_training_network(name):
    with np.load(WEIGHTS / f"{name}.npz") as stored:
        probe, from_torch = stored["probe"], stored["probe_answer"]
    assert from_torch.std() > 0.3
    # The weights are stored in half precision.
    network = shipped_confirmer() if name == "confirmer" else shipped(name)
    assert network(probe.astype(np.float32)) == pytest.approx(from_torch, abs=0.02)


def test_the_weights_stay_small():
    assert sum(file.stat().st_size for file in WEIGHTS.glob("*.npz")) < 8_000_000


def test_normalising_takes_out_the_light():
    patch = np.random.default_rng(0).uniform((0, -30, -30), (255, 60, 60), (30, 30, 3))
    bright, dim = (normalise((gain * patch).astype(np.float32)) for gain in (1, 0.5))
    assert dim == pytest.approx(bright, abs=0.08)
    assert not normalise(np.zeros((5, 5, 3), np.float32)).any()
