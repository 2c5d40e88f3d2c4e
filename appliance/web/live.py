"""The WebSocket that feeds the live view.

A viewer asks for each message, and gets the newest frame. So nothing queues up behind a slow one,
and no picture is encoded or sent unless it was asked for.
"""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import BaseModel, ValidationError

from appliance.app.loop import FrameResult
from appliance.web.gate import Gate
from appliance.web.messages import refusal
from appliance.web.view import describe, jpeg

MOST_VIEWERS = 10
TICK = 1.0  # seconds between messages without frames, and between checks of the state and login


class ViewerRequest(BaseModel, extra="forbid", strict=True):
    picture: bool = False
    remote: bool = False  # the on-screen remote is showing


class Live:
    """`state` is sent whenever it differs. It is read each TICK, and when `revision` changes."""

    def __init__(
        self,
        gate: Gate,
        state: Callable[[web.Request], object],
        revision: Callable[[], object],
        mirror: bool,
    ) -> None:
        self.asked_at = self.remote_asked_at = -math.inf
        self._gate, self._state, self._revision = gate, state, revision
        self._mirror = mirror
        self._events = asyncio.get_running_loop()
        self._viewers: set[web.WebSocketResponse] = set()
        self._newest: tuple[float, FrameResult | None] = (-math.inf, None)
        self._waiting: set[asyncio.Event] = set()
        self._encoded: tuple[FrameResult | None, bytes] = (None, b"")

    @property
    def result(self) -> FrameResult | None:
        """None while the camera gives nothing."""
        seen_at, result = self._newest
        return result if time.monotonic() - seen_at < TICK else None

    def see(self, result: FrameResult) -> None:
        """On the loop's thread."""
        self._newest = time.monotonic(), result
        if self._waiting:
            self._events.call_soon_threadsafe(self._wake)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if len(self._viewers) >= MOST_VIEWERS:
            return refusal(503, f"{MOST_VIEWERS} pages are open already.")
        viewer = web.WebSocketResponse(timeout=1, heartbeat=20, compress=False, max_msg_size=1000)
        self._viewers.add(viewer)
        try:
            await viewer.prepare(request)
            with suppress(ConnectionError, ValidationError):
                await self._converse(request, viewer)
            await viewer.close(code=WSCloseCode.POLICY_VIOLATION)
        finally:
            self._viewers.discard(viewer)
        return viewer

    async def close(self) -> None:
        closing = (v.close(code=WSCloseCode.GOING_AWAY, drain=False) for v in self._viewers)
        await asyncio.gather(*closing, return_exceptions=True)

    async def _converse(self, request: web.Request, viewer: web.WebSocketResponse) -> None:
        result, state, revision, checked_at = None, None, None, -math.inf
        async for asked in viewer:
            if asked.type != WSMsgType.TEXT:
                return
            wanted = ViewerRequest.model_validate_json(asked.data)
            self.asked_at = time.monotonic()
            if wanted.remote:
                self.remote_asked_at = self.asked_at
            if state:  # a page that has just opened waits for no frame
                await self._wait_for_other_than(result)
            result, now = self.result, time.monotonic()
            picture = self._picture(result) if result and wanted.picture else None
            message: dict[str, Any] = {"now": now, "picture": bool(picture)}
            message["sight"] = result and describe(result, self._mirror)
            if revision != self._revision() or now - checked_at >= TICK:
                if self._gate.access(request) != "granted":
                    return
                revision, checked_at = self._revision(), now
                if state != (state := self._state(request)):
                    message["state"] = state
            await viewer.send_json(message)
            if picture:
                await viewer.send_bytes(picture)

    async def _wait_for_other_than(self, last: FrameResult | None) -> None:
        self._waiting.add(woken := asyncio.Event())
        try:
            if self.result is last or self.result is None:
                with suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), TICK)
        finally:
            self._waiting.discard(woken)

    def _wake(self) -> None:
        for woken in self._waiting:
            woken.set()

    def _picture(self, result: FrameResult) -> bytes:
        if self._encoded[0] is not result:
            self._encoded = result, jpeg(result.frame, self._mirror)
        return self._encoded[1]
