"""The TV, worked by infrared."""

from collections.abc import Callable

from appliance.devices.interfaces import DeviceError
from appliance.devices.ir.brands import BRANDS, brand_codes
from appliance.devices.ir.code import Code
from appliance.devices.ir.lircd import Lircd
from appliance.errors import InputError

TRIAL_KEY = "volume_down"  # shows on the screen, and does no harm to any set that obeys it


class InfraredTv:
    """`codes` is asked at each press, so that a newly chosen or learned code applies at once."""

    def __init__(self, codes: Callable[[], dict[str, Code]], lircd: Lircd) -> None:
        self._codes, self._lircd = codes, lircd

    def press(self, key: str) -> None:
        try:
            codes = self._codes()
        except InputError as error:
            raise DeviceError(str(error)) from error
        if not codes:
            raise DeviceError(
                "no TV is chosen: find it on the page, set tv.brand, or run `beckon tv find`"
            )
        if key not in codes:
            raise DeviceError(f"this TV has no code for {key}: run `beckon tv learn {key}`")
        self._lircd.send(codes[key])

    def try_brand(self, brand: str) -> None:
        """Press `TRIAL_KEY` as that brand's remote would, without choosing the brand."""
        self._lircd.send(brand_codes(brand)[TRIAL_KEY])


def brands_to_try() -> list[list[str]]:
    """The brands, with those that share their codes grouped together."""
    groups: dict[object, list[str]] = {}
    for brand, codes in BRANDS.items():
        groups.setdefault(codes, []).append(brand)
    return list(groups.values())
