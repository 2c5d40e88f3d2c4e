"""What a taught gesture may be called. Free of numpy, for the config."""

import re
import reprlib
import unicodedata
from typing import Literal

from appliance.errors import InputError
from appliance.gestures.gesture import GESTURES, POINTER

Kind = Literal["posture", "stroke"]


def tidy_name(typed: str) -> str:
    """The name as it is stored: `Letter Z` and `letter-z` are both `letter_z`."""
    name = re.sub(r"[\s-]+", "_", typed.strip().lower())
    # Hindi, Thai and many more write vowels as combining marks, which \w does not match.
    letters = "".join(c for c in name if unicodedata.category(c)[0] != "M")
    if len(name) > 32 or not re.fullmatch(r"\w+", letters):
        raise InputError(f"{reprlib.repr(typed)} is no name: use 1 to 32 letters, digits or _")
    if name in (*GESTURES, POINTER):
        raise InputError(f"{name} is a built-in gesture: choose another name")
    return name
