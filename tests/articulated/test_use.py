"""From pixels to the volume, through the whole loop."""

import json
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from appliance.app.assembly import assemble
from appliance.cli import track
from appliance.config.schema import Config
from appliance.state.state import State
from tests.app.fakes import ScriptedCamera
from tests.articulated.scenes import blend, shape, shot

BOTH = {"controls": {"dial": "volume", "squeeze": "volume"}}


def play(config, roll=0, close=0, point=True, gone=6.4):
    """The pointer hold, the open hand, two seconds of the movement, and the hand is gone."""

    def frame(t):
        share = np.clip((t - 3.6) / 2, 0, 1)
        opening = blend("one", "five", (t - 2.2) / 0.3 if point else 1)
        angles = blend("five", "fist", close * share) if share else opening
        return shot(t, angles if 0.4 < t < gone else None, (5, 5, roll * share), 130)[0]

    camera = ScriptedCamera(*map(frame, np.arange(0, 7, 1 / 15)))
    state = State(Config.model_validate(config))
    with assemble(state, camera=camera, live=False, in_step=True) as beckon:
        sights = list(beckon.loop.results())
    return [(c.gesture, c.action) for sight in sights for c in sight.commands], sights


def test_the_dial_steps_the_volume_and_fires_no_posture():
    commands, _ = play(BOTH, roll=-55)
    assert commands in ([("dial", "tv.volume_up")] * steps for steps in (3, 4))


def test_the_squeeze_lowers_the_volume_and_fires_no_posture():
    commands, _ = play(BOTH, close=0.8)
    assert set(commands) == {("squeeze", "tv.volume_down")} and 4 <= len(commands) <= 10


def test_a_hand_that_vanishes_half_closed_gives_no_more_steps():
    _, sights = play(BOTH, close=0.8, gone=4.9)
    assert not any(sight.commands for sight in sights if sight.frame.t > 5.3)
    assert not sights[-1].pointer


def test_a_level_is_reported_and_leaves_the_tv_alone():
    commands, sights = play({"controls": {"dial": "level"}, "mqtt": {"host": "broker"}}, roll=55)
    assert commands == []
    assert [s.level.value for s in sights if s.level][-1] == pytest.approx(0.1, abs=0.05)


def test_without_the_pointer_an_open_hand_is_a_posture():
    commands, sights = play(BOTH, roll=-55, point=False)
    assert commands == [("five", "lamp.toggle")] and not any(s.skeleton for s in sights)


def test_a_level_needs_a_broker():
    with pytest.raises(ValueError, match=r"set mqtt\.host"):
        Config.model_validate({"controls": {"squeeze": "level"}})


def test_track_prints_the_pose_and_the_angles(tmp_path):
    Image.fromarray(shot(0, shape("five"), (0, 0, 20))[0].to_rgb()).save(tmp_path / "hand.png")
    result = CliRunner().invoke(track.command, ["--articulated", str(tmp_path / "hand.png")])
    last = json.loads(result.stdout.splitlines()[-1])
    assert np.shape(last["angles"]) == (5, 4) and last["rotation"][2] == pytest.approx(20, abs=3)


def test_unused_it_is_not_even_imported():
    script = """
import sys
from appliance.app.assembly import assemble
from appliance.state.state import State
with assemble(State()):
    pass
print(*sorted(name.split(".")[2] for name in sys.modules if "appliance.articulated." in name))
"""
    assert subprocess.check_output([sys.executable, "-c", script]) == b"articulation\n"
