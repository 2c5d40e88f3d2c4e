"""The seeker and the judge in torch, and the way to and from the product's weight files."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from appliance.vision.network import normalise

# Channels, kernel side, stride and padding of each hidden layer.
Layers = tuple[tuple[int, int, int, int], ...]
SEEKER: Layers = ((16, 3, 2, 0), (32, 3, 2, 0), (32, 3, 2, 0), (48, 3, 1, 0), (48, 3, 1, 1))
JUDGE: Layers = (
    (32, 4, 2, 0),
    (48, 3, 2, 1),
    (48, 3, 1, 1),
    (48, 3, 1, 1),
    (96, 3, 2, 1),
    (96, 3, 1, 1),
    (96, 3, 1, 1),
    (96, 3, 2, 1),
    (160, 3, 1, 0),
)
BFLOAT16 = torch.cpu.get_capabilities().get("avx512_bf16", False)  # or it is emulated, slowly
_FILTER_NORM = 1.4  # about where Muon's steps and the weight decay balance


class Trainable(nn.Module):
    """N×H×W×3 normalised Iuv in; N × rows × columns × outputs out."""

    probe_side = 50

    def layers(self) -> list[tuple[nn.Conv2d, nn.BatchNorm2d | None]]:
        """In the order in which the product runs them."""
        raise NotImplementedError

    def orthogonalised(self) -> list[torch.Tensor]:
        """The parameters that Muon trains. Adam trains the rest."""
        return []


class Model(Trainable):
    def __init__(self, layers: Layers, outputs: int) -> None:
        super().__init__()
        depths = [3, *(layer[0] for layer in layers)]
        self.convolutions = nn.ModuleList(
            nn.Conv2d(depth, *layer, bias=False)
            for depth, layer in zip(depths, layers, strict=False)
        )
        self.norms = nn.ModuleList(nn.BatchNorm2d(depth) for depth in depths[1:])
        self.head = nn.Conv2d(depths[-1], outputs, 1)

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        values = pictures.permute(0, 3, 1, 2)
        with mixed_precision():
            for convolution, norm in zip(self.convolutions, self.norms, strict=True):
                values = norm(convolution(values)).relu_()
        return self.head(values.float()).permute(0, 2, 3, 1)

    def layers(self) -> list[tuple[nn.Conv2d, nn.BatchNorm2d | None]]:
        hidden: list[Any] = list(zip(self.convolutions, self.norms, strict=True))
        return [*hidden, (self.head, None)]

    def orthogonalised(self) -> list[torch.Tensor]:
        return list(self.convolutions.parameters())


def mixed_precision() -> torch.autocast:
    """For learning only: what is exported is checked in full precision."""
    return torch.autocast("cpu", torch.bfloat16, enabled=BFLOAT16 and torch.is_grad_enabled())


@torch.no_grad()
def export(model: Trainable, path: Path) -> None:
    """Write what appliance.vision.network.Layer reads, with each batch norm folded in."""
    model.eval()
    # What torch makes of a fixed picture is stored too, for a test to hold the product to.
    shape = model.probe_side, model.probe_side, 3
    probe = np.random.default_rng(0).uniform(0, 255, shape).astype(np.uint8)
    answer = model(torch.from_numpy(normalise(probe.astype(np.float32)))[None])[0]
    layers = [nn.utils.fuse_conv_bn_eval(c, norm) if norm else c for c, norm in model.layers()]
    model.train()
    arrays = {
        "probe": probe,
        "probe_answer": answer.numpy(),
        "strides": np.array([layer.stride[0] for layer in layers]),
        "paddings": np.array([layer.padding[0] for layer in layers]),
    }
    for i, layer in enumerate(layers):
        assert layer.bias is not None
        arrays[f"w{i}"] = layer.weight.detach().permute(0, 2, 3, 1).half().numpy()
        arrays[f"b{i}"] = layer.bias.detach().numpy()
    unfinished = path.with_suffix(".part.npz")
    np.savez(unfinished, **arrays)
    unfinished.replace(path)


@torch.no_grad()
def restore(model: Model, path: Path, pictures: torch.Tensor) -> None:
    """Undo `export`. Each batch norm is set to change nothing on pictures like these."""
    values = pictures.permute(0, 3, 1, 2)
    with np.load(path) as stored:
        for i, (convolution, norm) in enumerate(model.layers()):
            weights = torch.from_numpy(stored[f"w{i}"]).float().permute(0, 3, 1, 2)
            bias = torch.from_numpy(stored[f"b{i}"])
            if norm is None:
                convolution.load_state_dict({"weight": weights, "bias": bias})
                continue
            gains = weights.flatten(1).norm(dim=1) / _FILTER_NORM + 1e-8
            convolution.weight.copy_(weights / gains[:, None, None, None])
            values = convolution(values)
            variance, mean = torch.var_mean(values, (0, 2, 3))
            state = {"running_mean": mean, "running_var": variance, "bias": gains * mean + bias}
            state["weight"] = gains * (variance + norm.eps).sqrt()
            norm.load_state_dict(norm.state_dict() | state)
            values = norm.eval()(values).relu()
    model.train()
