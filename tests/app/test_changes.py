"""Stored changes reach the real recogniser in the middle of things."""

import pytest

from appliance.app.assembly import assemble
from appliance.config.schema import Config
from appliance.gestures.taught.lesson import Lesson
from appliance.media.recording import Recording
from appliance.state.state import State
from appliance.web.view import describe
from tests.recognition.stage import film
from tests.recognition.test_recognizer import EMPTY, FIVE, PROGRAMME
from tests.web.rig import draw_z

CHANGES = {
    "mask": lambda: State().settings.change("recognition", "masks", to=[{"right": 0.1}]),
    "hold": lambda: State().settings.change("recognition", "hold", to=0.3),
    "binding": lambda: State().gestures.bind("five", "tv.power"),
    "taught": lambda: State().gestures.save(draw_z(Lesson("zed", "stroke", []), 3).finish()),
}


def results(*spans, config=None):
    with assemble(State(config), camera=Recording(film(*spans)), in_step=True) as beckon:
        yield from beckon.loop.results()


@pytest.mark.parametrize("change", CHANGES)
def test_a_held_posture_acts_once_whatever_is_stored_meanwhile(change):
    actions = []
    for result in results((0.2, EMPTY), (3, FIVE)):
        actions += [command.action for command in result.commands]
        if result.commands:
            CHANGES[change]()
    assert actions == ["lamp.toggle"]


@pytest.mark.parametrize("mirror", [False, True])
def test_a_screen_as_the_page_shows_it_can_be_overruled(mirror):
    shown, gestures = [], []
    for result in results(*PROGRAMME, (1.5, FIVE), config=Config(camera={"mirror": mirror})):
        gestures += [command.gesture for command in result.commands]
        if screens := describe(result, mirror)["screens"]:
            State().settings.change("recognition", "not_screens", to=screens)
            shown += screens
    [screen] = shown
    assert screen["left"] == pytest.approx((200 if mirror else 160) / 640, abs=0.03)
    assert gestures == ["five"]
