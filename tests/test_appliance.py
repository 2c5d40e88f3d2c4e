"""The whole appliance: pixels of a simulated room in, pin levels and infrared pulses out."""

import json

from click.testing import CliRunner
from PIL import Image

from appliance.app.assembly import assemble
from appliance.app.wiring import wired
from appliance.cli import main
from appliance.config.schema import load_config
from appliance.devices.pins import RELAY
from appliance.media.writer import write_video
from appliance.simulation.room import Room
from appliance.simulation.scenario import Scenario, load_scenario
from appliance.state.state import State

POWER, NEXT, PREVIOUS = (("samsung32", 0x07, key) for key in (0x02, 0x12, 0x10))


def test_an_evening_gives_the_right_pin_history_and_infrared(tmp_path, lircd, pins):
    (tmp_path / "beckon.yaml").write_text("tv: {brand: Samsung}")
    config = load_config(tmp_path / "beckon.yaml")
    steps = ["five", "three", "fist", "two_side", "wave", "two_up", "three", "five"]
    room = Room(Scenario(steps=steps))
    state = State(config)
    with (
        wired(state, pins) as devices,
        assemble(state, devices, camera=room, in_step=True) as beckon,
    ):
        # The room's lamp hangs on the relay's pin, so the recogniser meets its own light.
        for _ in beckon.loop.results():
            room.switch(bool(pins.history(RELAY)[-1]))
    assert pins.history(RELAY) == [False, True, False]
    assert lircd.presses() == [POWER, NEXT, PREVIOUS, POWER]


def replayed(path):
    result = CliRunner().invoke(main, ["replay", "--json", str(path)], catch_exceptions=False)
    assert result.exit_code == 0
    return [json.loads(line)["action"] for line in result.output.splitlines() if line[0] == "{"]


def test_replay_finds_the_commands_in_a_video(tmp_path):
    with write_video(tmp_path / "story.mp4") as write:
        for frame in iter(Room(load_scenario()).read, None):
            write(frame.to_rgb(), frame.t)
    actions = replayed(tmp_path / "story.mp4")
    assert actions == ["lamp.toggle", "tv.power", "tv.channel_up", "tv.channel_down"]


def test_replay_finds_the_command_in_a_photo(tmp_path):
    room = Room(Scenario(steps=[{"show": "five", "hold": 3}], daylight=0.8))
    held = next(frame for frame in iter(room.read, None) if frame.t > 2.5)
    Image.fromarray(held.to_rgb()).save(tmp_path / "five.jpg")
    assert replayed(tmp_path / "five.jpg") == ["lamp.toggle"]


def test_bench_reports_both_scenes():
    result = CliRunner().invoke(main, ["bench", "--json"], catch_exceptions=False)
    report = json.loads(result.output.splitlines()[-1])
    assert list(report["scenes"]) == ["still room", "gestures"] and report["peak_memory_mb"] > 50
    assert all(0 < scene["mean_ms"] <= scene["max_ms"] for scene in report["scenes"].values())
