"""`beckon run`."""

import logging
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import click

from appliance.board import pi_model
from appliance.cli.options import config_option, port_option
from appliance.config.page import Settings
from appliance.config.schema import Config
from appliance.config.web import WebConfig
from appliance.devices.devices import Devices
from appliance.dry_run import dry_devices
from appliance.errors import InputError
from appliance.watchdog import Watchdog

if TYPE_CHECKING:
    from appliance.loop import Sight

log = logging.getLogger(__name__)

# A try takes 1 to 8 s, so this ends within the watchdog's FIRST_FRAME_SECONDS.
SERVICE_RETRIES = 100


@click.command("run")
@config_option
@click.option(
    "--devices",
    "kind",
    type=click.Choice(["wired", "simulated"], case_sensitive=False),
    default=lambda: "wired" if pi_model() else "simulated",
    help="Simulated devices switch nothing.  [default: wired on a Pi, else simulated]",
)
@click.option("--web", is_flag=True, help="Serve the set-up page too.")
@port_option
def command(config: Config, kind: str, web: bool, port: int | None) -> None:
    """Watch the camera, and work the lamp and the TV, until Ctrl-C."""
    settings = Settings(config)
    # The devices come before anything slow, so that the lamp's button works meanwhile.
    with _open(kind, config) as devices, _without_scipy(), ExitStack() as stack:
        from appliance.camera.attached import AttachedCamera
        from appliance.cli.compiling import compile_recognizer
        from appliance.connections import connected
        from appliance.loop import Loop

        compile_recognizer()
        watchdog, camera = Watchdog(), AttachedCamera(settings.config.camera)
        settings.observers.append(lambda changed: setattr(camera, "config", changed.camera))
        loop = Loop(settings.config, camera, devices)
        loop.observers += [watchdog.feed, _report]
        listener = _listen(config.web, port, kind) if web or port is not None else None
        stack.enter_context(connected(settings, loop, devices, listener))
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            watchdog.ready()
            log.info("Beckon is ready, with %s devices", kind)
            loop.run(retries=SERVICE_RETRIES if watchdog.supervised or listener else 0)
        except KeyboardInterrupt:
            log.info("Beckon has stopped")


@contextmanager
def _without_scipy() -> Iterator[None]:
    """numba loads scipy wherever it is installed, as on a Pi. No kernel needs its 40 MB."""
    modules: dict[str, object] = sys.modules  # type: ignore[assignment]
    modules.setdefault("scipy", None)
    try:
        yield
    finally:
        if modules["scipy"] is None:
            del modules["scipy"]


def _listen(config: WebConfig, port: int | None, kind: str) -> socket.socket | None:
    """A port that cannot be had costs the page, and not the gestures."""
    if config.listen == "off":
        return None
    from appliance.web.server import address_of, listen

    if port is None:
        port = config.port or (80 if kind == "wired" else 0)
    try:
        listener = listen(port, network=config.listen == "network")
    except InputError as error:
        log.warning("%s", error)
        return None
    log.info("The page is at %s", address_of(listener))
    return listener


def _open(kind: str, config: Config) -> Devices:
    if kind == "simulated":
        return dry_devices()
    from appliance.devices.wired import open_devices

    return open_devices(config.lamp, config.tv, config.feedback)


def _report(sight: "Sight") -> None:
    for command in sight.commands:
        click.echo(f"{command.gesture} -> {command.action or 'none'}")
