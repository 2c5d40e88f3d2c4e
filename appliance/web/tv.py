"""Finding, learning and importing the TV's codes from the page."""

import asyncio
import threading
from typing import Any

from aiohttp import web

from appliance.devices.interfaces import DeviceError
from appliance.devices.ir import learn
from appliance.devices.ir.brands import brand_named
from appliance.devices.ir.importing import import_codes
from appliance.devices.tv import InfraredTv, brands_to_try
from appliance.devices.verbs import TV_KEYS
from appliance.errors import InputError
from appliance.state.tv_codes import TvCodes
from appliance.web.messages import route


class TvSetup:
    def __init__(self, tv: InfraredTv, codes: TvCodes) -> None:
        self._tv, self._codes = tv, codes
        self._learning: dict[str, Any] | None = None
        self._stop = threading.Event()
        self.routes = [
            route("tv/try", self._try),
            route("tv/choose", self._choose),
            route("tv/learn", self._learn),
            route("tv/stop", self.stop_learning),
            route("tv/forget", codes.forget),
            web.post("/api/tv/import", self._import),
        ]

    def state(self) -> dict[str, Any]:
        stored = self._codes
        try:
            brand, codes, own, problem = stored.brand(), stored.codes(), stored.own_codes(), None
        except InputError as error:
            brand, codes, own, problem = None, {}, {}, str(error)
        return {
            "brand": brand,
            "locked": stored.fixed_brand is not None,
            "brands": brands_to_try(),
            "keys": {k: "own" if k in own else "brand" if k in codes else None for k in TV_KEYS},
            "learning": self._learning,
            "problem": problem,
        }

    def stop_learning(self) -> None:
        self._stop.set()

    async def _try(self, brand: str) -> None:
        await asyncio.to_thread(self._tv.try_brand, brand_named(brand))

    def _choose(self, brand: str) -> None:
        self._codes.choose(brand or None)

    async def _learn(self, key: str) -> dict[str, list[str]]:
        """Answers when the key is learned, or when the wait for the remote is over."""
        if key not in TV_KEYS:
            raise InputError(f"choose a key from {', '.join(TV_KEYS)}")
        if self._learning:
            raise InputError("another key is being learned")

        def heard() -> None:
            self._learning = {"key": key, "heard": True}

        self._learning = {"key": key, "heard": False}
        self._stop.clear()
        try:
            code = await asyncio.to_thread(
                learn.learn, learn.RECEIVER, heard=heard, stopped=self._stop.is_set
            )
        except DeviceError:
            if self._stop.is_set():
                return {"keys": []}
            raise
        finally:
            self._learning = None
        self._codes.add({key: code})
        return {"keys": [key]}

    async def _import(self, request: web.Request) -> web.Response:
        codes = await asyncio.to_thread(import_codes, await request.read())
        self._codes.add(codes)
        return web.json_response({"keys": list(codes)})
