"""From the simulated room's pixels to the TV, the JSON stream and the store."""

import json

import pytest
from click.testing import CliRunner
from PIL import Image

from appliance.app.assembly import assemble
from appliance.cli import main
from appliance.devices.devices import Devices
from appliance.media.writer import write_video
from appliance.simulation.room import Room
from appliance.simulation.scenario import Scenario
from appliance.state.state import State
from appliance.web.remote import key_under
from tests.recognition import stage

pytestmark = pytest.mark.usefixtures("folders")


def beckon(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_a_drag_and_a_circle_work_the_tv():
    room, actions = Room(Scenario(steps=["drag_up", "circle_clockwise"], distance=1.5)), []
    with assemble(State(), Devices(room, room), camera=room, in_step=True) as beckon:
        loop = beckon.loop
        loop.observers.append(lambda sight: actions.extend(c.action for c in sight.commands))
        loop.run()
    *steps, last = actions
    assert last == "tv.mute" and set(steps) == {"tv.volume_up"} and 3 <= len(steps) <= 6


def test_the_demos_click_presses_a_key_of_the_remote():
    room, pointers = Room(Scenario(steps=["click"])), []
    with assemble(State(), Devices(room, room), camera=room, in_step=True) as beckon:
        loop = beckon.loop
        loop.observers.append(lambda sight: pointers.append(sight.pointer))
        loop.run()
    (click,) = (pointer for pointer in pointers if pointer and pointer.clicked)
    assert key_under(click) == "lamp.toggle"


def test_track_streams_a_swipe_to_the_users_left(tmp_path):
    room = Room(Scenario(steps=[{"show": "swipe_left", "rest": 1}], hand="left"))
    with write_video(tmp_path / "swipe.mp4", 15) as write:
        while frame := room.read():
            write(room.picture, frame.t)
    output = beckon("track", tmp_path / "swipe.mp4").stdout
    *held, last = (json.loads(line) for line in output.splitlines() if line.startswith("{"))
    (swiped,) = (line for line in held if line["gestures"])
    assert swiped["gestures"] == ["swipe_left"] and swiped["x"] < 0.05 and not last["held"]
    assert swiped["posture"] == "one" and swiped["size"] == pytest.approx(54, rel=0.25)


def test_a_posture_is_taught_from_photos_replayed_and_forgotten(tmp_path):
    photos = [tmp_path / f"{size}.png" for size in (70, 90, 110, 55)]
    for path in photos:
        Image.fromarray(stage.room(("rock", 300, 220, int(path.stem)))).save(path)
    assert "Learned horns from 3" in beckon("teach", "Horns", *photos[:3]).output
    assert beckon("teach").output == "horns  posture\n"
    assert "horns -> none" in beckon("replay", photos[3]).output
    again = beckon("teach", "other", *photos[:3])
    assert again.exit_code == 2 and "too close to horns" in again.output
    assert beckon("teach", "--forget", "horns").exit_code == 0
    assert "Nothing is taught" in beckon("teach").output
