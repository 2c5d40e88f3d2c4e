"""Which TV is chosen, and the codes that its owner has learned or imported."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator

from appliance.devices.ir.brands import brand_codes, brand_named
from appliance.devices.ir.code import Code
from appliance.errors import InputError
from appliance.state.store import Document, Store

NO_BRAND = "none"


class _Codes(Document):
    brand: Annotated[str, AfterValidator(brand_named)] | None
    # Own codes are filed under the brand that was in force, so choosing another TV neither
    # loses them nor sends them to the wrong set.
    own: dict[str, dict[str, Code]]


class TvCodes:
    """`fixed_brand`, from the owner's config file, wins over the stored one."""

    def __init__(self, folder: Path, fixed_brand: str | None = None) -> None:
        self.store = Store(folder / "tv.json", _Codes(brand=None, own={}))
        self.fixed_brand = fixed_brand

    def brand(self) -> str | None:
        return self.fixed_brand or self.store.read().brand

    def own_codes(self) -> dict[str, Code]:
        return self.store.read().own.get(self.brand() or NO_BRAND, {})

    def codes(self) -> dict[str, Code]:
        """By key: the brand's codes with the owner's on top. Empty until a TV is chosen."""
        return (brand_codes(brand) if (brand := self.brand()) else {}) | self.own_codes()

    def choose(self, brand: str | None) -> None:
        brand = None if brand is None else brand_named(brand)
        if self.fixed_brand not in (None, brand):
            raise InputError(
                f"the config file sets tv.brand to {self.fixed_brand}, and it wins: "
                + (f"change it to {brand} there" if brand else "remove it there")
            )
        with self.store.edit() as stored:
            stored.brand = brand

    def add(self, codes: dict[str, Code]) -> None:
        with self.store.edit() as stored:
            stored.own.setdefault(self.brand() or NO_BRAND, {}).update(codes)

    def forget(self, key: str) -> None:
        with self.store.edit() as stored:
            if not stored.own.get(self.brand() or NO_BRAND, {}).pop(key, None):
                raise InputError(f"{key} has no learned or imported code")
