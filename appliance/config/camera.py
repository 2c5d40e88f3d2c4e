"""The `camera` section."""

from typing import Literal

from pydantic import Field

from appliance.camera.settings import CameraSettings
from appliance.config.section import Section


class CameraConfig(Section):
    source: Literal["auto", "pi", "webcam"] = Field(
        default="auto",
        description="`auto` takes a webcam if one is plugged in or named, and else the Pi camera.",
    )
    device: str | None = Field(
        default=None,
        min_length=1,
        description="Which webcam: its number, or on Linux its path.",
    )
    rotation: Literal[0, 90, 180, 270] = Field(
        default=0,
        description="Degrees to turn the picture clockwise, so that people stand upright.",
    )
    mirror: bool = Field(
        default=False,
        description="Show the picture as a mirror would. It changes no gesture.",
    )
    fps: float = Field(
        default=15,
        ge=5,
        le=30,
        description="Frames a second. More cost more CPU and leave a dim room darker.",
    )
    mains_hz: Literal[50, 60] = Field(
        default=50,
        description="The mains frequency, so that the Pi camera does not see lamps flicker.",
    )

    def settings(self) -> CameraSettings:
        return CameraSettings(self.source, self.device, self.rotation, self.fps, self.mains_hz)
