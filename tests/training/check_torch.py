"""Needs torch. Run by `make test-training`."""

import numpy as np
import pytest
import torch

from appliance.vision.confirmer import ResNet
from appliance.vision.network import WEIGHTS, Network, normalise, shipped
from lab.training.fit import fit
from lab.training.model import JUDGE, SEEKER, Model, export, restore
from lab.training.resnet import Confirmer


@pytest.mark.parametrize(("layers", "side"), [(SEEKER, 87), (JUDGE, 50)])
def test_an_exported_network_answers_as_torch_does(layers, side, tmp_path):
    torch.manual_seed(0)
    model = Model(layers, 16)
    for _ in range(40):
        model(torch.randn(4, side, side, 3))  # fills the batch norms' statistics
    export(model, tmp_path / "net.npz")
    iuv = np.random.default_rng(0).uniform(0, 255, (side, side, 3)).astype(np.float32)
    with torch.no_grad():
        expected = model.eval()(torch.from_numpy(normalise(iuv))[None])[0].numpy()
    assert Network(tmp_path / "net.npz")(iuv) == pytest.approx(expected, abs=0.01)


def test_the_exported_confirmer_answers_as_torch_does(tmp_path):
    torch.manual_seed(0)
    model = Confirmer()
    for _ in range(30):
        model(torch.randn(2, 96, 96, 3))
    export(model, tmp_path / "net.npz")
    iuv = np.random.default_rng(1).uniform(0, 255, (96, 96, 3)).astype(np.float32)
    with torch.no_grad():
        expected = model.eval()(torch.from_numpy(normalise(iuv))[None])[0].numpy()
    assert expected.std() > 0.1
    assert ResNet(tmp_path / "net.npz")(iuv) == pytest.approx(expected, abs=0.01)


def test_the_shipped_judge_can_be_restored_to_train_further():
    iuv = np.random.default_rng(0).uniform(0, 255, (9, 50, 50, 3)).astype(np.float32)
    patches, model = torch.from_numpy(np.stack([normalise(p) for p in iuv])), Model(JUDGE, 64)
    restore(model, WEIGHTS / "judge.npz", patches[1:])
    with torch.no_grad():
        answer = model.eval()(patches[:1])[0].numpy()
    assert answer == pytest.approx(shipped("judge")(iuv[0]), abs=0.01)


def test_fitting_lowers_the_loss_and_leaves_a_checkpoint(tmp_path):
    class Brightness:
        def loss(self, model):
            levels = torch.randn(16, 1, 1, 1)
            losses.append((model(levels + torch.randn(16, 31, 31, 3)) - levels).square().mean())
            return losses[-1]

        def review(self, model, weights):
            return ""

    losses = []
    fit(Model(SEEKER, 16), Brightness(), 0.1, tmp_path / "net.pt", tmp_path / "net.npz")
    assert min(losses[-10:]) < losses[0] / 4
    assert {path.name for path in tmp_path.iterdir()} == {"net.pt", "net.npz"}
