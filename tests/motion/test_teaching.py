"""Teaching, and what is kept of it."""

import math
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from appliance import storage
from appliance.actions.bindings import Bindings
from appliance.config.bindings import BindingsConfig
from appliance.errors import InputError
from appliance.gestures.gesture import Gesture
from appliance.gestures.taught.lesson import Lesson
from appliance.state.state import State
from appliance.vision.posture import Posture
from tests.motion.acting import User, hand

Z, L, V = np.array([1.2, -1.0j, 1.2 - 1.0j]), np.array([-1j, 1 - 1j]), np.array([0.5 - 1j, 1])


def teach_posture(*shapes, name="mine", known=()):
    user = User(lesson=Lesson(name, "posture", known))
    for shape in shapes:
        user.show(shape, 2).show(None, 0.7)
    assert user.names == []
    return user.lesson.finish()


def teach_stroke(corners, name="mine", known=()):
    user = User(lesson=Lesson(name, "stroke", known)).take()
    for size in (1, 0.9, 1.05):
        user.draw(*corners * size).go(0, 0.8).wait(1)
    assert user.names == []
    return user.lesson.finish()


@pytest.mark.parametrize("shape", ["odd", "rock"])
def test_a_posture_fires_once_whether_or_not_later_weights_know_it(shape):
    user = User(taught=[teach_posture(*["odd"] * 3)]).show(shape, 3)
    assert user.names == ["mine"]
    for other in ("five", "v", "call", "fist", "one"):
        user.show(None, 1).show(other, 1.5)
    assert user.names == ["mine", "five", "two_up"] and user.pointer


def test_a_posture_keeps_its_direction():
    user = User(taught=[teach_posture(*["thumb"] * 3)])
    user.angle = math.pi
    assert user.show("thumb", 2).names == []


def test_a_stroke_fires_at_another_size_and_leaves_the_others_alone():
    user = User(taught=[teach_stroke(Z)]).take().draw(*Z * 0.8).draw(0).wait(3)
    user.draw(*L).draw(0).wait(3).draw(*Z * 0.3).draw(0).draw(2)
    assert user.names == ["mine", "swipe_right"]


def test_an_l_with_a_short_foot_is_no_swipe():
    narrow = np.array([-1.4j, 0.7 - 1.4j])
    assert User(taught=[teach_stroke(narrow)]).take().draw(*narrow).draw(0).names == ["mine"]


@pytest.mark.parametrize(
    ("shape", "rival"), [("five", "five"), ("l", "two_up"), ("one", "pointer")]
)
def test_a_posture_like_a_built_in_one_is_refused_by_its_name(shape, rival):
    with pytest.raises(InputError, match=f"mine is too close to {rival}"):
        teach_posture(*[shape] * 3)


@pytest.mark.parametrize(("corners", "rival"), [(V, "v_stroke"), (np.array([2]), "swipe_right")])
def test_a_stroke_like_a_built_in_one_is_refused_by_its_name(corners, rival):
    with pytest.raises(InputError, match=f"mine is too close to {rival}"):
        teach_stroke(corners)


def test_a_gesture_like_a_taught_one_is_refused_by_its_name():
    known = [teach_posture(*["rock"] * 3, name="horns"), teach_stroke(Z, "zed")]
    with pytest.raises(InputError, match="too close to horns"):
        teach_posture(*["odd"] * 3, known=known)
    with pytest.raises(InputError, match="too close to zed"):
        teach_stroke(Z, known=known)
    assert teach_stroke(L, known=known) and teach_posture(*["call"] * 3, known=known)


def test_a_stray_example_is_dropped_and_too_few_are_refused():
    assert len(teach_posture("rock", "five", "rock", "rock").examples) == 3
    with pytest.raises(InputError, match="only 2 of 3"):
        teach_posture("rock", "five", "rock")
    with pytest.raises(InputError, match="needs 3 examples"):
        teach_posture("rock", "rock")


@pytest.mark.parametrize("name", ["", "a/b", "x" * 33, "Five", "swipe left", "pointer"])
def test_a_bad_name_is_refused(name):
    with pytest.raises(InputError):
        Lesson(name, "posture", [])


def test_what_the_first_release_stored_still_works(folders):
    shutil.copy(Path(__file__).with_name("taught-v1.json"), storage.state_dir() / "taught.json")
    user = User(taught=State().gestures.taught).show("rock", 1).show(None, 1).take().draw(*Z)
    assert user.names == ["rock", "letter_z"]


def test_taught_gestures_are_bound_by_name_and_unbound_ones_do_nothing():
    bindings = Bindings(BindingsConfig(taught={"Letter Z": "lamp.off"}))
    commands = bindings.commands([Gesture("letter_z", 0, 1), Gesture("rock", 0, 1)], [], 0)
    assert [command.action for command in commands] == ["lamp.off", None]


def test_a_drag_cannot_be_bound_to_what_must_not_come_often():
    with pytest.raises(ValueError, match="only channel and volume"):
        BindingsConfig(drag_up="lamp.toggle")


def test_doubt_that_leans_to_a_taught_posture_neither_repeats_nor_changes_a_command():
    user = User(taught=[teach_posture(*["odd"] * 3)]).show("five", 1)
    belief = 0.9 * hand("five").belief + 0.1 * hand("odd").belief
    user.beside = [replace(hand("odd"), posture=Posture.FIVE, belief=belief)]
    user.show(None, 1).beside = []
    assert user.show("five", 2).names == ["five"]
