"""The doctor's findings, as far as the running service can make them about itself."""

from collections.abc import Iterator
from pathlib import Path

from appliance import doctor
from appliance.board import pi_model
from appliance.devices.ir.lircd import TRANSMITTER
from appliance.devices.tv import InfraredTv
from appliance.doctor import Finding
from appliance.errors import InputError
from appliance.loop import Sight
from appliance.taught_store import load_taught
from appliance.web.parts import Parts

SENSORS = Path("/sys/class/hwmon")


def examine(parts: Parts, sight: Sight | None) -> Iterator[Finding]:
    """Opens no camera and no pin, which the service holds already."""
    if sight:
        yield Finding("camera", "ok", "it gives pictures of {}×{}".format(*sight.frame.size))
        yield doctor.check_light(sight.frame.light)
    else:
        yield Finding("camera", "fault", parts.loop.fault or "it has given no picture yet")
    if problem := parts.settings.problem:
        yield Finding("settings", "fault", problem)
    try:
        load_taught()
    except InputError as error:
        yield Finding("gestures", "fault", str(error))
    if isinstance(parts.devices.tv, InfraredTv):
        yield from _hardware(parts)
    else:
        yield Finding("devices", "note", "the lamp and the TV are simulated")
    if bridge := parts.messenger.bridge:
        broker = bridge.broker
        found = f"{broker.host}:{broker.port}: {broker.problem or 'connected'}"
        yield Finding("mqtt", "fault" if broker.problem else "ok", found)


def _hardware(parts: Parts) -> Iterator[Finding]:
    config = parts.settings.config
    if model := pi_model():
        yield Finding("board", "ok", model)
    yield from (Finding("gpio", "fault", problem) for problem in parts.devices.problems)
    if not parts.devices.problems:
        yield Finding("gpio", "ok", f"the relay is on GPIO{config.lamp.relay_pin}")
    yield from doctor.check_overlays(doctor.BOOT_CONFIG, TRANSMITTER)
    yield doctor.check_lircd()
    yield doctor.check_tv(config)
    # The service may not ask the firmware, as `vcgencmd` does, but the kernel passes this on.
    for name in SENSORS.glob("*/name"):
        if name.read_text().strip() == "rpi_volt":
            if name.with_name("in0_lcrit_alarm").read_text().strip() == "0":
                yield Finding("power", "ok", "no under-voltage now")
            else:
                yield Finding("power", "fault", "under-voltage now; use the official supply")
