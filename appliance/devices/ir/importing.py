"""Takes the TV's keys out of a lircd.conf, Pronto hex or Flipper file."""

import re
from collections.abc import Iterable, Mapping

from appliance.devices.ir.code import Code
from appliance.devices.ir.formats import Buttons, flipper, lircd_conf, pronto
from appliance.devices.verbs import TV_KEYS
from appliance.errors import InputError

MAX_BYTES = 2 << 20

_UP, _DOWN = r"(\+|up|plus|next|inc)", "(-|down|dn|dwn|minus|prev|dec)"
_CHANNEL, _VOLUME = "(ch|chan|channel|p|pr|prog|program)", "(v|vol|volume)"
# For each key, what files call it, the surest first. "Power on" and "power off" are not toggles.
_NAMES = {
    "power": ("(power|pwr)(toggle|onoff)", "power|pwr", "onoff|standby"),
    "channel_up": (_CHANNEL + _UP,),
    "channel_down": (_CHANNEL + _DOWN,),
    "volume_up": (_VOLUME + _UP,),
    "volume_down": (_VOLUME + _DOWN,),
    "mute": ("(volume)?mut(e|ing)(toggle|onoff)?",),
}


def import_codes(
    data: bytes, wanted: Mapping[str, str | None] | None = None, remote: str | None = None
) -> dict[str, Code]:
    """The codes by key. Raises `InputError` rather than give some of them.

    `wanted` limits the import to its keys, each with the file's name for it, or None to have it
    found. `remote` picks one remote from a lircd.conf that has several.
    """
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_BYTES >> 20} MB")
    buttons = _buttons(data.decode("utf-8-sig", errors="replace"), remote)
    names = _usual_names(buttons)
    if wanted:
        only = next(iter(buttons)) if list(buttons) == [""] and len(wanted) == 1 else None
        names = {
            key: _pick("button", buttons, name or names.get(key, key if only is None else only))
            for key, name in wanted.items()
        }
    elif list(buttons) == [""]:
        raise InputError("the code has no name: say which key it is, as in --key power")
    elif not names:
        raise InputError(
            f"no button has a usual name: pick with --key power=NAME from {_some(buttons)}"
        )
    return {key: _decode(buttons, name) for key, name in names.items()}


def _buttons(text: str, remote: str | None) -> Buttons:
    if remotes := lircd_conf.read(text):
        if remote is not None:
            return remotes[_pick("remote", remotes, remote)]
        useful = [name for name, buttons in remotes.items() if _usual_names(buttons)] or [*remotes]
        if len(useful) > 1:
            raise InputError(
                f"the file has several remotes: pick with --remote from {_some(useful)}"
            )
        return remotes[useful[0]]
    is_flipper = re.search(r"type:[ \t]*+(parsed|raw)", text, re.IGNORECASE)
    if buttons := (flipper if is_flipper else pronto).read(text):
        return buttons
    raise InputError(
        "found no lircd.conf remote, Pronto hex or Flipper signal in it, as UTF-8 text"
    )


def _usual_names(buttons: Buttons) -> dict[str, str]:
    plain = {}
    for name in reversed(buttons):  # so that the first of two like names wins
        # A hyphen between words is punctuation; one at the end means "down".
        letters = re.sub(r"[\s_/.()]|-(?=[a-z])", "", name.lower())
        plain[re.sub("^(key|btn)?(tv)?", "", letters)] = name
    found: dict[str, str] = {}
    for key in TV_KEYS:
        for pattern in map(re.compile, _NAMES[key]):
            if match := next(filter(pattern.fullmatch, reversed(plain)), None):
                found.setdefault(key, plain[match])
    return found


def _pick(kind: str, names: Mapping[str, object], name: str) -> str:
    for candidate in [name, *names]:
        if candidate in names and candidate.lower() == name.lower():
            return candidate
    raise InputError(f"no {kind} is called {name!r}; the file has {_some(names)}")


def _some(names: Iterable[str]) -> str:
    shown = [repr(name[:30]) for name in names]
    return ", ".join(shown[:20]) + (" and more" if len(shown) > 20 else "") or "none"


def _decode(buttons: Buttons, name: str) -> Code:
    try:
        return buttons[name]()
    except InputError as error:
        cause = str(error)
    except KeyError as error:
        cause = f"its {error} line is missing"
    except ValueError as error:
        cause = f"a number is malformed ({error})"
    raise InputError(f"button {name[:30]!r}: {cause[:200]}")
