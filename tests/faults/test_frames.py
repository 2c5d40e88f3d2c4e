"""A camera that misbehaves at a random moment: nothing wrong fires, and the next command does."""

import os
import time
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from appliance.app.assembly import assemble
from appliance.app.loop import REOPENINGS
from appliance.camera.frame import Frame
from appliance.camera.interface import CameraError
from appliance.simulation.room import Room
from appliance.simulation.scenario import Scenario
from appliance.state.state import State
from tests.app.fakes import ScriptedCamera, attached, frame

FPS = 10
# A long hold, a posture that is too brief to count, and a last command that no fault touches.
STEPS = [{"show": "five", "hold": 5}, {"show": "two_up", "hold": 0, "rest": 3}, "three"]
HELD, CALM = 12, 100  # the frames at which the first is up, and at which all faults are over


@cache
def clip():
    return list(iter(Room(Scenario(steps=STEPS, fps=FPS, daylight=0.8)).read, None))


@pytest.fixture
def play():
    def play(script):
        play.camera, fired = ScriptedCamera(*script), []
        with assemble(State(), camera=attached(play.camera), in_step=True) as beckon:
            beckon.dispatcher.observers.append(lambda done: fired.append(done.error or done.cause))
            beckon.loop.run(retry_delay=0)
        return fired

    return play


def black(frames, rng):
    planes = (np.full_like(frames[0].y, 0), *[np.full_like(frames[0].cb, 128)] * 2)
    return [Frame(*planes, f.t) for f in frames]


def frozen(frames, rng):
    return [replace(frames[0], t=f.t) for f in frames]


def stalled(frames, rng):
    return [CameraError("stalled")]


def stuck_clock(frames, rng):
    return [replace(f, t=frames[0].t) for f in frames]


def jumping_clock(frames, rng):
    jump = rng.choice([-1, 1]) * 10 ** rng.uniform(-1, 8)
    return [replace(f, t=f.t + jump) for f in frames]


def three_a_second(frames, rng):
    return [f for i, f in enumerate(frames) if 3 * i % FPS < 3]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 4))))
@pytest.mark.parametrize(
    "fault", [black, frozen, stalled, stuck_clock, jumping_clock, three_a_second]
)
def test_no_fault_adds_a_command_or_outlasts_its_cause(play, fault, seed):
    rng, frames = np.random.default_rng([seed, *fault.__name__.encode()]), clip()
    start = rng.integers(1, 40) if seed else rng.integers(40, CALM - 2)
    end = min(start + rng.integers(2, 45), CALM)
    fired = play([*frames[:start], *fault(frames[start:end], rng), *frames[end:]])
    assert fired in (["five", "three"], ["three"]), (start, end)


def test_a_held_posture_does_not_fire_again_after_a_long_blackout(play):
    frames = clip()
    fired = play([*frames[:22], *black(frames[22:50], None), *frames[50:]])
    assert fired == ["five", "three"]


def test_a_stall_just_after_the_lamp_switches_does_not_switch_it_again(play):
    frames = clip()
    assert play([*frames[:22], *stalled(None, None), *frames[40:]]) == ["five", "three"]


def test_a_picture_that_freezes_does_not_complete_a_hold(play):
    frames = clip()
    fired = play([*frames[: HELD + 1], *frozen(frames[HELD + 1 : CALM], None), *frames[CALM:]])
    assert fired == ["three"]


def test_three_frames_a_second_still_give_a_long_hold(play):
    assert play(three_a_second(clip()[:CALM], None)) == ["five"]


def test_a_camera_that_stays_frozen_is_named_reopened_and_given_up(play, caplog):
    with pytest.raises(CameraError, match="frozen"):
        play(replace(clip()[0], t=i / FPS) for i in range(999))
    assert play.camera.calls == ["open", "close"] * (1 + REOPENINGS)
    assert caplog.text.count("frozen") == 1


def test_a_covered_lens_is_not_a_frozen_camera(play):
    assert play(frame(i / FPS, 0) for i in range(200)) == []
    assert play.camera.calls == ["open", "close"]


def test_the_wall_clock_counts_for_nothing(play, monkeypatch):
    rng = np.random.default_rng(0)
    monkeypatch.setattr(time, "time", lambda: rng.uniform(0, 2e9))
    assert play(clip()) == ["five", "three"]
