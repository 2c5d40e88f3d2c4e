"""Muon (Jordan et al. 2024): momentum, orthogonalised. It needs far fewer steps than Adam.

torch's own takes only matrices and works in bfloat16, which most CPUs emulate slowly.
"""

from collections.abc import Iterable

import torch

from lab.training.model import BFLOAT16


class Muon:
    def __init__(self, parameters: Iterable[torch.Tensor]) -> None:
        self._momenta = [(p, torch.zeros_like(p)) for p in parameters]

    @torch.no_grad()
    def step(self, rate: float, decay: float) -> None:
        for parameter, momentum in self._momenta:
            assert parameter.grad is not None
            momentum.lerp_(parameter.grad, 0.07)
            direction = _orthogonalise(parameter.grad.lerp(momentum, 0.93).flatten(1))
            parameter.mul_(1 - rate * decay).sub_(direction.view(parameter.shape), alpha=rate)


def _orthogonalise(matrix: torch.Tensor) -> torch.Tensor:
    x = matrix / (matrix.norm() + 1e-12)
    x = x.bfloat16() if BFLOAT16 else x
    for _ in range(4):  # Newton-Schulz
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x
