"""Teaching a gesture from the page."""

import asyncio
from typing import Any

from aiohttp import web

from appliance.app.loop import Loop
from appliance.errors import InputError
from appliance.gestures.taught.lesson import Lesson
from appliance.gestures.taught.names import Kind
from appliance.state.gestures import Gestures
from appliance.web.messages import Message, read

LONGEST_LESSON = 180  # seconds; no gesture works meanwhile, so a forgotten one must end


class _Name(Message):
    name: str


class _Begin(_Name):
    kind: Kind


class Teaching:
    def __init__(self, loop: Loop, gestures: Gestures) -> None:
        self._loop, self._gestures = loop, gestures
        self._expiry: asyncio.TimerHandle | None = None

    def install(self, app: web.Application) -> None:
        handlers = {
            "begin": self._begin,
            "finish": self._finish,
            "cancel": self._cancel,
            "forget": self._forget,
        }
        app.add_routes(web.post(f"/api/teach/{name}", call) for name, call in handlers.items())

    def state(self) -> dict[str, Any] | None:
        if (lesson := self._loop.lesson) is None:
            return None
        return {
            "name": lesson.name,
            "prompt": lesson.prompt,
            "count": lesson.count,
            "most": lesson.MOST,
            "enough": lesson.count >= lesson.FEWEST,
            "done": lesson.done,
        }

    async def _begin(self, request: web.Request) -> web.Response:
        begin = await read(request, _Begin)
        if self._loop.lesson:
            raise InputError("another gesture is being taught")
        self._loop.lesson = self._gestures.lesson(begin.name, begin.kind)
        self._expiry = asyncio.get_running_loop().call_later(LONGEST_LESSON, self._end)
        return web.json_response({})

    async def _finish(self, _: web.Request) -> web.Response:
        if (lesson := self._loop.lesson) is None or lesson.count < lesson.FEWEST:
            raise InputError(f"show the gesture at least {Lesson.FEWEST} times first")
        self._end()
        taught = await asyncio.to_thread(lesson.finish)
        self._gestures.save(taught)
        return web.json_response({"name": taught.name})

    async def _cancel(self, _: web.Request) -> web.Response:
        self._end()
        return web.json_response({})

    async def _forget(self, request: web.Request) -> web.Response:
        self._gestures.forget((await read(request, _Name)).name)
        return web.json_response({})

    def _end(self) -> None:
        self._loop.lesson = None
        if self._expiry:
            self._expiry.cancel()
