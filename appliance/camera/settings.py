"""What a camera is opened with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CameraSettings:
    source: str = "auto"  # or pi, or webcam
    device: str | None = None  # a webcam's number or path
    rotation: int = 0  # degrees clockwise
    fps: float = 15
    mains_hz: int = 50
