"""Taking the pointer, the cursor, the click and the drag."""

import numpy as np
import pytest

from appliance.gestures.gesture import Hold
from appliance.gestures.motion.stepper import MOST_STEPS, STEPS_A_SECOND, Stepper
from tests.motion.acting import User, hand


def test_a_steady_finger_takes_the_pointer_and_dropping_it_fires_nothing():
    user = User().show("one", 0.5)
    assert user.pointer is None and 0 < user.arbiter.holds[0].progress < 1
    assert user.wait().arbiter.holds == [Hold("pointer", 1, 1.0)]
    user.go(-2j).show(None, 0.6)
    assert user.pointer is None and user.names == []


def test_a_finger_that_the_judge_doubts_now_and_then_takes_the_pointer():
    user = User()
    for _ in range(3):
        user.show("one", 0.45).show("odd", 0.07)
    assert user.pointer


def test_a_low_hand_keeps_the_pointer_while_it_draws_but_not_for_long():
    user = User().take().go(-1.5j).go(1 - 1.5j, 1).go(-1.5j, 1)
    assert user.pointer and not all(user.wait(2).pointers[-30:])


def test_motion_without_the_pointer_means_nothing():
    user = User().go(2).circle(1.5, 1).go(0).show(None, 1)
    assert user.names == [] and not any(user.pointers)


def test_no_posture_of_any_hand_fires_until_the_pointer_is_let_go_and_it_is_shown_anew():
    user = User().take().show("five", 2).show("one", 0.5)
    user.beside = [hand("three", 4, number=2)]
    user.wait(2).show(None, 3)
    assert user.names == [] and user.pointer is None
    assert user.show("five", 1).names == ["five"]


def test_a_command_may_follow_the_drop_at_once():
    assert User().take().show(None, 0.5).show("five", 1).names == ["five"]


def test_a_command_being_formed_comes_before_another_persons_finger():
    user = User().show("one", 0.45)
    user.beside = [hand("five", 4, number=2)]
    assert user.wait(1).names == ["five"]


def test_a_finger_left_on_the_chin_lets_go_and_does_not_take_it_again():
    user = User().take().wait(29)
    assert user.pointer and not any(user.wait(6).pointers[-60:])


def test_the_pointer_outlasts_a_broken_track_but_never_passes_to_a_bystander():
    user = User()
    user.beside = [hand("fist", 1.2, number=9)]
    user.take().show(None, 0.2).number = 2
    assert user.show("one", 0.3).pointer.hand == 2
    assert user.show(None, 1.2).pointer is None


@pytest.mark.parametrize("size", [25, 50, 150])
def test_the_same_small_movement_crosses_the_screen_at_any_distance(size):
    user = User(size=size).take().go(0.7 + 0.4j, 1).wait()
    assert (user.pointer.x, user.pointer.y) == pytest.approx((1, 0), abs=0.02)
    user.go(-0.6 - 0.35j, 2).wait()
    assert (user.pointer.x, user.pointer.y) == pytest.approx((0, 1), abs=0.02)


def test_the_cursor_is_far_steadier_than_the_track():
    user = User(noise=0.015).take().wait(5)
    assert np.std([pointer.x for pointer in user.pointers[-60:]]) < 0.003


@pytest.mark.parametrize("shape", ["l", "v"])
def test_a_click_comes_once_on_release_and_does_not_move_the_cursor(shape):
    user = User().take().go(0.3).wait()
    before = user.pointer
    user.shape = shape
    assert user.go(0.38 - 0.08j, 0.4).pointer.pressed and not user.clicks
    (click,) = user.show("one", 0.6).clicks
    assert (click.x, click.y) == pytest.approx((before.x, before.y), abs=0.005)
    assert user.names == []


@pytest.mark.parametrize("shapes", [[("v", 0.07)], [("fist", 0.5)], [("v", 0.3), ("five", 0.8)]])
def test_a_flicker_a_fist_and_an_opening_hand_are_no_click(shapes):
    user = User().take()
    for shape in shapes:
        user.show(*shape)
    assert not user.show("one", 0.6).clicks


@pytest.mark.parametrize(("height", "steps"), [(0.1, 0), (0.4, 3), (0.8, 8), (3, MOST_STEPS)])
def test_a_drag_steps_in_proportion_up_to_the_cap(height, steps):
    user = User().take().show("v", 0.4).go(height * 1j, 1.5).wait(3).show("one", 0.5)
    assert user.names == ["drag_up"] * steps and not user.clicks


def test_a_drag_goes_down_and_back():
    user = User().take().show("v", 0.4).go(-0.4j, 1).wait(1).go(0, 1).wait(1)
    assert user.names == ["drag_down"] * 3 + ["drag_up"] * 3


@pytest.mark.parametrize("seconds", [0.3, 0.6, 1.2])
def test_dropping_a_pressed_hand_leaves_the_volume_alone(seconds):
    assert User().take().show("v", 0.6).go(-2.2j, seconds).wait(3).names == []


def test_a_jump_of_the_track_is_no_drag():
    assert User().take().show("v", 0.6).go(1j, 0.07).wait(0.13).go(0, 0.07).wait().names == []


def test_whatever_a_stepper_is_told_it_is_slow_and_bounded():
    rng = np.random.default_rng(0)
    for _ in range(20):
        stepper, times = Stepper(), np.arange(300) / 30
        wanted = rng.normal(0, 50, 10).repeat(30)
        steps = np.array(list(map(stepper.update, wanted, times)))
        assert abs(steps.cumsum()).max() <= MOST_STEPS
        assert np.diff(times[steps != 0]).min() > 1 / STEPS_A_SECOND - 1e-3


def test_a_late_frame_in_a_drag_does_not_change_the_channel():
    user = User().take().show("l", 0.3).go(0.6j, 1)
    user.arbiter.interrupt(len(user.pointers) / 15, lost=True)
    user.number += 1
    assert set(user.wait(3).names) == {"drag_up"}
