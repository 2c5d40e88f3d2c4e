"""Keeps what was slow to make, so that training can go on after it was stopped."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Made = TypeVar("Made")


def kept(path: Path, make: Callable[[], Made]) -> Made:
    if path.exists():
        with path.open("rb") as file:
            return pickle.load(file)
    print(f"Making {path.stem}", flush=True)
    made, unfinished = make(), path.with_suffix(".part")
    with unfinished.open("wb") as file:
        pickle.dump(made, file)
    unfinished.replace(path)
    return made
