import numpy as np
import pytest

from appliance.articulated.articulation import Articulation
from appliance.gestures.controls import CONTROLS, Controls
from tests.articulated.scenes import blend


def levels(
    roll=None,
    close=None,
    into="fist",
    drop=None,
    confidence=1,
    names=CONTROLS,
    fps=15,
    number=lambda t: 1,
):
    """A second at rest, and then three in which each argument is a function of time."""
    controls, found = Controls(names), []
    for t in np.arange(-1, 3, 1 / fps):
        turned, closed, fallen = (f(max(t, 0)) if f else 0 for f in (roll, close, drop))
        position, rotation = np.array([0, -fallen, 0.7]), np.radians([0, 0, turned])
        angles = blend("five", into, closed)
        hand = Articulation(
            number(t), False, position, rotation, angles, np.zeros((21, 2)), confidence
        )
        found.append(controls.update(hand, t))
    return [level for level in found if level]


@pytest.mark.parametrize("fps", [6, 15, 30])
def test_the_users_clockwise_turns_the_dial_up_at_any_frame_rate(fps):
    found = levels(roll=lambda t: -30 * min(t, 2), fps=fps)
    assert {level.name for level in found} == {"dial"}
    assert [level.value for level in found] == sorted(level.value for level in found)
    assert found[-1].moved == pytest.approx(0.44, abs=0.03)


def test_closing_takes_the_squeeze_from_one_to_nothing():
    found = levels(close=lambda t: t / 2)
    assert {level.name for level in found} == {"squeeze"}
    assert found[0].value > 0.9 and found[-1].value < 0.02


@pytest.mark.parametrize(
    "movement",
    [
        {"roll": lambda t: 8 * np.sin(9 * t)},
        {"roll": lambda t: 90 * (t > 0.5)},
        {"roll": lambda t: 150 * t, "drop": lambda t: 0.8 * t},
        {"close": lambda t: t, "into": "one"},
        {"close": lambda t: 8 * t},
        {"roll": lambda t: 30 * t, "confidence": 0.3},
        {"roll": lambda t: 30 * t, "names": ["squeeze"]},
    ],
    ids=["tremor", "glitch", "dropped", "pointing again", "snatch", "unsure", "unbound"],
)
def test_what_is_no_control_sets_nothing(movement):
    assert levels(**movement) == []


@pytest.mark.parametrize(("apart", "goes_on"), [(0, True), (0.1, False)])
def test_a_hand_found_again_keeps_its_hold_and_another_does_not_get_it(apart, goes_on):
    found = levels(
        close=lambda t: t / 2, number=lambda t: int(t > 1), drop=lambda t: apart * (t > 1)
    )
    assert (found[-1].value < 0.1) == goes_on


def test_the_first_control_to_move_keeps_the_hand():
    found = levels(close=lambda t: min(t, 0.5), roll=lambda t: 40 * max(t - 1, 0))
    assert {level.name for level in found} == {"squeeze"}
