"""The rules for firing, on made-up tracks."""

import math

import numpy as np
import pytest

from appliance.gestures.commands import Commands
from appliance.tracking.hand import Hand
from appliance.vision.pose import Pose
from appliance.vision.posture import Posture

FIVE, THREE, TWO, FIST = Posture.FIVE, Posture.THREE, Posture.TWO, Posture.FIST


def hand(posture, degrees=0, *, x=300, sure=0.99, live=True, number=1, fresh=True):
    belief = np.zeros(len(Posture))
    belief[Posture.OTHER], belief[posture] = 1 - sure, sure
    pose = Pose(x, 200, 50, math.radians(degrees))
    return Hand(number, pose, posture, belief, pose.angle, None, np.empty((0, 5)), live, fresh)


def play(*spans, fps=15):
    """Each span is (seconds, hands or a function of time that gives them[, light])."""
    commands, fired, frame = Commands(hold=0.45), [], 0
    for seconds, hands, *light in spans:
        for _ in range(round(seconds * fps)):
            t, frame = frame / fps, frame + 1
            fired += commands.update(hands(t) if callable(hands) else hands, t, *light or [100])
    return fired


def names(*spans):
    return [gesture.name for gesture in play(*spans)]


@pytest.mark.parametrize("fps", [5, 10, 15, 30, 60])
def test_a_hold_fires_once_after_the_same_time_at_any_frame_rate(fps):
    (gesture,) = play((5, [hand(FIVE)]), fps=fps)
    assert 0.45 <= gesture.t + 1e-9 <= 0.45 + 1 / fps


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(
    ("degrees", "expected"),
    [
        (0, ["two_up"]),
        (44, ["two_up"]),
        (50, []),
        (56, ["two_side"]),
        (119, ["two_side"]),
        (125, []),
    ],
)
def test_two_fingers_mean_what_their_direction_says(side, degrees, expected):
    assert names((1, [hand(TWO, side * degrees)])) == expected


@pytest.mark.parametrize(
    "shown",
    [
        hand(Posture.FOUR),
        hand(Posture.OTHER),
        hand(FIVE, 170),
        hand(FIVE, sure=0.55),
        hand(FIVE, live=False),
        hand(FIVE, fresh=False),
    ],
    ids=["four", "other", "hanging", "doubtful", "poster", "not judged"],
)
def test_nothing_else_fires(shown):
    assert names((3, [shown])) == []


@pytest.mark.parametrize("hertz", [0.7, 1, 2, 3])
def test_a_wave_does_not_fire(hertz):
    assert names((4, lambda t: [hand(FIVE, x=300 + 25 * math.sin(math.tau * hertz * t))])) == []
    assert names((4, lambda t: [hand(FIVE, 30 * math.sin(math.tau * hertz * t))])) == []


def test_shapes_passed_through_do_not_fire():
    opening = [(0.3, [hand(posture)]) for posture in (FIST, TWO, THREE)]
    assert names(*opening, (1, [hand(FIVE)]), *reversed(opening)) == ["five"]


@pytest.mark.parametrize("release", [(0.3, [hand(FIST)]), (0.6, [])])
def test_a_released_posture_fires_again(release):
    assert names((1, [hand(FIVE)]), release, (1, [hand(FIVE)])) == ["five", "five"]


def test_a_track_that_is_lost_and_found_does_not_fire_again():
    assert names((1, [hand(FIVE)]), (0.3, []), (2, [hand(FIVE, number=2)])) == ["five"]


def test_a_hand_hidden_by_the_dark_does_not_switch_the_lamp_back():
    spans = (1, [hand(FIVE)], 120), (1.5, [], 15), (2, [hand(FIVE, number=2)], 60)
    assert names(*spans) == ["five"]


def test_two_hands_are_one_command():
    assert names((2, [hand(FIVE), hand(FIVE, x=100, number=2)])) == ["five"]


def test_a_drift_from_up_to_side_is_no_new_command_but_a_turn_is():
    assert names((1, [hand(TWO, 40)]), (2, [hand(TWO, 60)])) == ["two_up"]
    assert names((1, [hand(TWO, 0)]), (2, [hand(TWO, 90)])) == ["two_up", "two_side"]


def test_an_interruption_restarts_a_hold_and_keeps_a_fired_one_spent():
    commands = Commands(hold=0.45)

    def hold(start, frames):
        return [g for i in range(frames) for g in commands.update([hand(FIVE)], start + i / 10, 99)]

    assert not hold(0, 4)
    commands.interrupt(0.4)
    assert not hold(0.4, 4)
    assert hold(0.8, 3)
    commands.interrupt(60)
    assert not hold(60, 20)


def test_doubt_lengthens_the_hold():
    (gesture,) = play((3, [hand(FIVE, sure=0.82)]))
    assert 0.85 <= gesture.t < 1


def test_a_lucky_half_second_does_not_decide():
    doubted, lucky = (0.6, [hand(THREE, sure=0.52)]), (0.55, [hand(THREE, sure=0.85)])
    assert names(doubted, lucky, doubted, lucky, doubted) == []
