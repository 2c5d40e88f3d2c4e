"""The whole config, and where it comes from."""

import os
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from appliance.config.bindings import BindingsConfig
from appliance.config.camera import CameraConfig
from appliance.config.controls import ControlsConfig
from appliance.config.devices import FeedbackConfig, LampConfig, TvConfig, check_pins
from appliance.config.integrations import MqttConfig
from appliance.config.mistakes import validate
from appliance.config.recognition import RecognitionConfig
from appliance.config.section import Section
from appliance.config.web import WebConfig
from appliance.config.yaml_file import read_yaml
from appliance.recognition_settings import RecognitionSettings

SYSTEM_CONFIG = Path("/etc/beckon/beckon.yaml")


class Config(Section):
    bindings: BindingsConfig = Field(default_factory=BindingsConfig)
    controls: ControlsConfig = Field(default_factory=ControlsConfig)
    recognition: RecognitionConfig = Field(default_factory=RecognitionConfig)
    camera: CameraConfig = Field(default_factory=CameraConfig)
    lamp: LampConfig = Field(default_factory=LampConfig)
    tv: TvConfig = Field(default_factory=TvConfig)
    feedback: FeedbackConfig = Field(default_factory=FeedbackConfig)
    web: WebConfig = Field(default_factory=WebConfig)
    mqtt: MqttConfig = Field(default_factory=MqttConfig)

    def recognition_settings(self) -> RecognitionSettings:
        """The recogniser always gets the true picture, so that left is the user's left."""
        return self.recognition.settings(self.camera.mirror)

    def with_recognition(self, **changes: object) -> Self:
        return self.model_copy(update={"recognition": self.recognition.model_copy(update=changes)})

    @model_validator(mode="after")
    def _pins_are_distinct(self) -> Self:
        check_pins(self.lamp, self.feedback)
        return self

    @model_validator(mode="after")
    def _topics_have_a_broker(self) -> Self:
        for name, binding in self.bindings.by_gesture().items():
            if binding.publish and "host" not in self.mqtt.model_fields_set:
                raise ValueError(f"{name} publishes to a topic, so set mqtt.host")
        if "level" in self.controls.bound().values() and "host" not in self.mqtt.model_fields_set:
            raise ValueError("a control's level goes to MQTT, so set mqtt.host")
        return self


def load_config(path: Path | None = None) -> Config:
    """The file given, or else the system's, or else the defaults."""
    if path is None and not os.path.lexists(SYSTEM_CONFIG):
        return Config()
    return validate(Config, read_yaml(path or SYSTEM_CONFIG))
