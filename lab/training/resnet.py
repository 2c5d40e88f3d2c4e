"""The confirmer in torch, starting from a ResNet-18 that was trained on ImageNet."""

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import nn
from torch.nn import functional

from appliance.vision.confirmer import BLOCKS, SIDE
from appliance.vision.pyramid import RGB_TO_IUV
from lab.training.model import Trainable, mixed_precision

PRETRAINED = "timm/resnet18.a1_in1k"  # Wightman et al. 2021
OUTPUTS = 32


class _Block(nn.Module):
    """Its parts have the names that the pretrained weights use."""

    def __init__(self, depth: int, stride: int) -> None:
        super().__init__()
        wide = depth * stride
        self.conv1, self.bn1 = _pair(depth, wide, 3, stride)
        self.conv2, self.bn2 = _pair(wide, wide, 3, 1)
        self.pairs = [(self.conv1, self.bn1), (self.conv2, self.bn2)]
        self.downsample: nn.Module = nn.Identity()
        if stride > 1:
            self.pairs.append(_pair(depth, wide, 1, stride))
            self.downsample = nn.Sequential(*self.pairs[-1])

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        residual = self.bn2(self.conv2(self.bn1(self.conv1(values)).relu_()))
        return (residual + self.downsample(values)).relu_()


class Confirmer(Trainable):
    probe_side = SIDE

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1 = _pair(3, 64, 7, 2)
        depths = np.cumprod([64, *BLOCKS]).tolist()
        self._blocks = [_Block(*block) for block in zip(depths, BLOCKS, strict=False)]
        self.layer1, self.layer2, self.layer3 = (
            nn.Sequential(*self._blocks[first : first + 2]) for first in (0, 2, 4)
        )
        self.neck, self.neck_norm = _pair(depths[-1], 64, 1, 1)
        # No pooling: which of the hands in the patch is asked about matters.
        self.head = nn.Conv2d(64, OUTPUTS, SIDE // 16)
        # The first stage finds edges as well as it ever will, and would take a third of the time.
        for part in (self.conv1, self.bn1, self.layer1):
            part.requires_grad_(False)

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        with mixed_precision():
            values = self.bn1(self.conv1(pictures.permute(0, 3, 1, 2)))
            values = self.layer1(functional.max_pool2d(values, 3, 2, 1).relu_())
            values = self.neck_norm(self.neck(self.layer3(self.layer2(values)))).relu_()
        return self.head(values.float()).permute(0, 2, 3, 1)

    def layers(self) -> list[tuple[nn.Conv2d, nn.BatchNorm2d | None]]:
        middle = [pair for block in self._blocks for pair in block.pairs]
        return [(self.conv1, self.bn1), *middle, (self.neck, self.neck_norm), (self.head, None)]

    def pretrained(self) -> "Confirmer":
        state = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
        to_rgb = torch.from_numpy(np.linalg.inv(RGB_TO_IUV))
        state["conv1.weight"] = torch.einsum("ocyx,ci->oiyx", state["conv1.weight"], to_rgb)
        self.load_state_dict(
            {name: state.get(name, own) for name, own in self.state_dict().items()}
        )
        return self


def _pair(depth: int, outputs: int, side: int, stride: int) -> tuple[nn.Conv2d, nn.BatchNorm2d]:
    return nn.Conv2d(depth, outputs, side, stride, side // 2, bias=False), nn.BatchNorm2d(outputs)
