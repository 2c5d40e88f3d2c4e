"""What a trial came to, and the JSON files in which a section's results are kept."""

import json
from pathlib import Path
from typing import Any, NamedTuple


class Outcome(NamedTuple):
    group: str
    name: str
    expected: str | None
    gestures: list[tuple[str, float]]  # names and times
    seconds: float  # watched
    pointed: bool = False  # whether the pointer was taken

    @property
    def right(self) -> bool:
        """Exactly one gesture, the right one."""
        return [name for name, _ in self.gestures] == [self.expected]

    @property
    def wrong(self) -> bool:
        """Any gesture besides that one, a repeat of it included."""
        return bool(self.gestures) and not self.right


class Results:
    """A file for each section and contender, so that any of them can be run again alone."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def save(self, section: str, contender: str, value: object) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        self._path(section, contender).write_text(json.dumps(value), "utf-8")

    def load(self, section: str, contender: str) -> Any:
        """None if it has not been run."""
        path = self._path(section, contender)
        return json.loads(path.read_bytes()) if path.exists() else None

    def outcomes(self, section: str, contender: str) -> dict[str, list[Outcome]]:
        """By group."""
        groups: dict[str, list[Outcome]] = {}
        for row in self.load(section, contender) or []:
            groups.setdefault(row[0], []).append(Outcome(*row))
        return groups

    def _path(self, section: str, contender: str) -> Path:
        return self._folder / f"{section}.{contender}.json"
