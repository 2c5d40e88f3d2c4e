"""The seeker and the judge in torch, and their export to the product's weight files."""

from pathlib import Path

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


class Model(nn.Module):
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
        """N×H×W×3 normalised Iuv in; N × rows × columns × outputs out."""
        values = pictures.permute(0, 3, 1, 2)
        for convolution, norm in zip(self.convolutions, self.norms, strict=True):
            values = norm(convolution(values)).relu_()
        return self.head(values).permute(0, 2, 3, 1)


def export(model: Model, path: Path) -> None:
    """Write what appliance.vision.network.Network reads, with each batch norm folded in."""
    model.eval()
    # What torch makes of a fixed picture is stored too, for a test to hold the product to.
    probe = np.random.default_rng(0).uniform(0, 255, (50, 50, 3)).astype(np.uint8)
    answer = model(torch.from_numpy(normalise(probe.astype(np.float32)))[None])[0]
    pairs = zip(model.convolutions, model.norms, strict=True)
    layers = [*(nn.utils.fuse_conv_bn_eval(*pair) for pair in pairs), model.head]
    model.train()
    arrays = {
        "probe": probe,
        "probe_answer": answer.detach().numpy(),
        "strides": np.array([layer.stride[0] for layer in layers]),
        "paddings": np.array([layer.padding[0] for layer in layers]),
    }
    for i, layer in enumerate(layers):
        arrays[f"w{i}"] = layer.weight.detach().permute(0, 2, 3, 1).half().numpy()
        arrays[f"b{i}"] = layer.bias.detach().numpy()
    unfinished = path.with_suffix(".part.npz")
    np.savez(unfinished, **arrays)
    unfinished.replace(path)
