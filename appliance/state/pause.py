"""The off switch for gestures."""

import logging
from pathlib import Path

from appliance.errors import InputError
from appliance.state.store import Document, Store

log = logging.getLogger(__name__)


class _Paused(Document):
    paused: bool


class Pause:
    """While it `is_on`, no gesture may act. It outlasts restarts and power cuts."""

    def __init__(self, folder: Path) -> None:
        self.store = Store(folder / "pause.json", _Paused(paused=False))
        # A file that cannot be read gets the choice that switches nothing.
        self.is_on = self.store.latest().paused or bool(self.store.problem)

    def switch(self, on: bool) -> None:
        """Only the dispatcher's thread calls this. It applies even if it cannot be saved."""
        news = "gestures are paused" if on else "gestures are resumed"
        if on != self.is_on:
            log.info("%s", news)
        self.is_on = on
        try:
            if self.store.problem or self.store.read().paused != on:
                self.store.write(_Paused(paused=on))
        except InputError as error:
            raise InputError(f"{news}, but a restart will forget it: {error}") from error
