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
from appliance.web.messages import Message, read


class _Brand(Message):
    brand: str


class _Key(Message):
    key: str


class TvSetup:
    def __init__(self, tv: InfraredTv, codes: TvCodes) -> None:
        self._tv, self._codes = tv, codes
        self._learning: dict[str, Any] | None = None
        self._stop = threading.Event()

    def install(self, app: web.Application) -> None:
        handlers = {
            "try": self._try,
            "choose": self._choose,
            "learn": self._learn,
            "stop": self._stop_learning,
            "forget": self._forget,
            "import": self._import,
        }
        app.add_routes(web.post(f"/api/tv/{name}", handler) for name, handler in handlers.items())
        app.on_shutdown.append(self._stop_learning)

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

    async def _try(self, request: web.Request) -> web.Response:
        brand = brand_named((await read(request, _Brand)).brand)
        await asyncio.to_thread(self._tv.try_brand, brand)
        return web.json_response({})

    async def _choose(self, request: web.Request) -> web.Response:
        self._codes.choose((await read(request, _Brand)).brand or None)
        return web.json_response({})

    async def _learn(self, request: web.Request) -> web.Response:
        """Answers when the key is learned, or when the wait for the remote is over."""
        key = await _read_key(request)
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
                return web.json_response({"keys": []})
            raise
        finally:
            self._learning = None
        self._codes.add({key: code})
        return web.json_response({"keys": [key]})

    async def _stop_learning(self, _: object) -> web.Response:
        self._stop.set()
        return web.json_response({})

    async def _forget(self, request: web.Request) -> web.Response:
        self._codes.forget(await _read_key(request))
        return web.json_response({})

    async def _import(self, request: web.Request) -> web.Response:
        codes = await asyncio.to_thread(import_codes, await request.read())
        self._codes.add(codes)
        return web.json_response({"keys": list(codes)})


async def _read_key(request: web.Request) -> str:
    if (key := (await read(request, _Key)).key) not in TV_KEYS:
        raise InputError(f"choose a key from {', '.join(TV_KEYS)}")
    return key
