"""The `bindings` section."""

from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from appliance.config.integrations import Messages
from appliance.config.mistakes import suggest
from appliance.config.section import NOTHING, Section
from appliance.devices.verbs import ACTIONS
from appliance.gestures.gesture import DRAGS, GESTURES, STROKES
from appliance.gestures.taught.names import tidy_name

REPEATABLE = ("tv.channel_up", "tv.channel_down", "tv.volume_up", "tv.volume_down")


class Binding(Messages):
    action: str | None = Field(
        description=f"One of {', '.join(ACTIONS)}, or none. Optional beside publish or webhook."
    )
    repeat: bool = Field(
        default=False,
        description="Repeat while the posture is held. For channel, volume and messages only.",
    )
    repeat_every: float = Field(default=0.5, ge=0.2, le=5, description="Seconds between repeats.")

    @model_validator(mode="before")
    @classmethod
    def _short_forms(cls, value: Any) -> Any:
        if isinstance(value, str):
            return {"action": cls._known(None if value.lower() in NOTHING else value)}
        if isinstance(value, dict) and value.keys() & {"publish", "webhook"}:
            return {"action": None} | value
        return value

    @field_validator("action")
    @classmethod
    def _known(cls, action: str | None) -> str | None:
        name = action and action.strip().lower().replace("-", "_")
        if name is None or name in ACTIONS:
            return name
        if name in ("on", "off", "yes", "no", "true", "false", ""):
            raise ValueError("name an action, such as lamp.on or lamp.off, or write none")
        if "://" in name:
            raise ValueError("to post to a URL, write {webhook: 'the URL'}")
        raise ValueError(suggest(name, (*ACTIONS, "none")))

    @model_validator(mode="after")
    def _repeats_safely(self) -> Self:
        if self.repeat and self.action not in (None, *REPEATABLE):
            raise ValueError(f"{self.action} cannot repeat; only channel and volume keys can")
        if "repeat_every" in self.model_fields_set and "repeat" not in self.model_fields_set:
            raise ValueError("repeat_every needs `repeat: true` beside it")
        return self


UNBOUND = Binding(action=None)
# Neither moving the cursor nor lowering the arm can draw a circle as large as one must be.
_CIRCLE = Binding(action="tv.mute")


class BindingsConfig(Section):
    five: Binding = Field(default=Binding(action="lamp.toggle"), description="Five spread fingers.")
    three: Binding = Field(default=Binding(action="tv.power"), description="Three fingers.")
    two_side: Binding = Field(
        default=Binding(action="tv.channel_up"),
        description="Two fingers, the index pointing sideways.",
    )
    two_up: Binding = Field(
        default=Binding(action="tv.channel_down"), description="Two fingers, the index pointing up."
    )
    swipe_left: Binding = Field(default=UNBOUND, description="A swipe to your left.")
    swipe_right: Binding = Field(default=UNBOUND, description="A swipe to your right.")
    swipe_up: Binding = Field(default=UNBOUND, description="A swipe up.")
    swipe_down: Binding = Field(default=UNBOUND, description="A swipe down, and up again.")
    circle_clockwise: Binding = Field(default=_CIRCLE, description="A circle, clockwise to you.")
    circle_anticlockwise: Binding = Field(default=_CIRCLE, description="A circle the other way.")
    v_stroke: Binding = Field(default=UNBOUND, description="A V, drawn either way.")
    drag_up: Binding = Field(
        default=Binding(action="tv.volume_up"), description="Each step of a drag up."
    )
    drag_down: Binding = Field(
        default=Binding(action="tv.volume_down"), description="Each step of a drag down."
    )
    taught: dict[str, Binding] = Field(
        default={}, description="A `name: binding` line for each gesture that you have taught."
    )

    def by_gesture(self) -> dict[str, Binding]:
        """Of every built-in gesture, and of the taught ones that are bound."""
        return {name: getattr(self, name) for name in GESTURES} | self.taught

    @field_validator(*STROKES, *DRAGS)
    @classmethod
    def _is_not_held(cls, binding: Binding) -> Binding:
        if binding.repeat:
            raise ValueError("only a held posture can repeat")
        return binding

    @field_validator(*DRAGS)
    @classmethod
    def _may_come_often(cls, binding: Binding) -> Binding:
        if binding.action not in (None, *REPEATABLE):
            raise ValueError("a drag fires many times, so it takes only channel and volume keys")
        return binding

    @field_validator("taught", mode="before")
    @classmethod
    def _by_tidy_name(cls, value: Any) -> Any:
        if isinstance(value, dict):
            return {tidy_name(str(name)): binding for name, binding in value.items()}
        if value:
            raise ValueError("write `name: action` lines under it")
        return {}
