"""The appliances that commands run."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

import click

from appliance.config.camera import CameraConfig
from appliance.config.schema import Config
from appliance.state.state import State

if TYPE_CHECKING:
    from appliance.app.assembly import Appliance
    from appliance.media.files import Media


def assembled(state: State, **parts: Any) -> "AbstractContextManager[Appliance]":
    """The appliance for a command. Whoever invokes it may pass in other parts, as click's `obj`."""
    from appliance.app.assembly import assemble

    return assemble(state, **parts | (click.get_current_context().obj or {}))


def watching(
    config: Config, media: "Media | None" = None, **parts: Any
) -> "AbstractContextManager[Appliance]":
    """One that only watches, with the service's settings: a recording, or else the camera."""
    from appliance.media.photo import Photo
    from appliance.media.recording import Recording

    if media:
        parts["camera"] = Recording(media.pictures())
        config = config.model_copy(update={"camera": CameraConfig()})
    if isinstance(media, Photo):  # its hand can neither appear nor move
        config = config.with_recognition(ignore_posters=False)
    return assembled(State(config), live=False, in_step=True, **parts)
