"""Built-in codes. docs/tv.md names the two sources of each row."""

from appliance.devices.ir.code import Code
from appliance.devices.ir.encode import encode
from appliance.devices.verbs import TV_KEYS
from appliance.errors import InputError

# Protocol, address, and the commands in the order of TV_KEYS: power, channel up and down, volume
# up and down, mute. The commonest come first, for `beckon tv find`.
BRANDS: dict[str, tuple[str, int, tuple[int | None, ...]]] = {
    "samsung": ("samsung32", 0x07, (0x02, 0x12, 0x10, 0x07, 0x0B, 0x0F)),
    "lg": ("nec", 0x04, (0x08, 0x00, 0x01, 0x02, 0x03, 0x09)),
    "vizio": ("nec", 0x04, (0x08, 0x00, 0x01, 0x02, 0x03, 0x09)),
    "sony": ("sirc", 0x01, (0x15, 0x10, 0x11, 0x12, 0x13, 0x14)),
    "tcl": ("rca", 0x0F, (0x54, 0xB4, 0x34, 0xF4, 0x74, 0xFC)),
    "tcl-roku": ("necext", 0xC7EA, (0xE817, None, None, 0xF00F, 0xEF10, 0xDF20)),
    "hisense": ("necext", 0xBF00, (0xF20D, 0xB54A, 0xB44B, 0xBB44, 0xBC43, 0xF10E)),
    "philips": ("rc6", 0x00, (0x0C, 0x20, 0x21, 0x10, 0x11, 0x0D)),
    "panasonic": ("kaseikyo", 0x200280, (0x3D0, 0x340, 0x350, 0x200, 0x210, 0x320)),
    "toshiba": ("nec", 0x40, (0x12, 0x1B, 0x1F, 0x1A, 0x1E, 0x10)),
    "sharp": ("sharp", 0x01, (0x16, 0x11, 0x12, 0x14, 0x15, 0x17)),
    "philips-rc5": ("rc5", 0x00, (0x0C, 0x20, 0x21, 0x10, 0x11, 0x0D)),
}


def brand_named(name: str) -> str:
    """The key in `BRANDS` for a name as people type it."""
    brand = "-".join(name.lower().replace("_", " ").split())
    if brand not in BRANDS:
        raise InputError(
            f"no built-in codes for that brand: choose from {', '.join(sorted(BRANDS))}, "
            "or run `beckon tv find`"
        )
    return brand


def brand_codes(brand: str) -> dict[str, Code]:
    protocol, address, commands = BRANDS[brand]
    return {
        key: encode(protocol, address, command)
        for key, command in zip(TV_KEYS, commands, strict=True)
        if command is not None
    }
