"""The parts of the tracker that the ablation turns off. Free of numba, for the config."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cues:
    skin: bool = True  # the skin prior, eq 7
    shape: bool = True  # the blob-and-ridge likelihood, eqs 10-15
    layered: bool = True  # resampling between the palm and the fingers
    judge: bool = True  # the learned second likelihood
    confirmer: bool = True  # the larger network that must agree to a hold
