"""The benchmark's own protocol and arithmetic. It needs the lab's libraries, but no data."""

import numpy as np
import pytest

from appliance.gestures.gesture import Gesture
from lab.bench.clips import DIM, GREY, NORMAL, Subject, Trial, hand_position, make_clip
from lab.bench.contenders import watch
from lab.bench.joint_classifier import classify
from lab.bench.results import Outcome, Results
from lab.bench.rival import Whole
from lab.bench.tables import fill, tables, upper_bound
from lab.training.rendered import random_hand

ROOM = np.full((480, 640, 3), (100, 110, 120), np.uint8)


def clip(distance=2, light=NORMAL, seed=3):
    """The "hand" is a white square of 200 px in a photo that is larger than the frame at 1 m."""
    photo = np.full((1500, 1500, 3), (100, 110, 120), np.uint8)
    photo[600:800, 500:700] = 250
    return make_clip(Subject(photo, (500, 600, 200, 200), 200), ROOM, distance, light, seed)


@pytest.mark.parametrize("distance", [1, 2, 4])
def test_the_hand_appears_on_time_at_its_size_and_sways(distance):
    pictures, centres = list(clip(distance)), []
    assert [t for _, t in pictures] == pytest.approx(np.arange(30) / 15)
    assert max(rgb.max() for rgb, _ in pictures[:6]) < 140
    for rgb, _ in pictures[6:]:
        rows, columns = np.nonzero(rgb[..., 0] > 175)
        assert np.ptp(rows) + 1 == pytest.approx(98 / distance, abs=1)
        centres.append((columns.mean() + 0.5, rows.mean() + 0.5))
    assert 1 < abs(np.array(centres) - hand_position(3)).max() < 3.1


def test_the_lights():
    normal, dim, grey = (next(clip(light=light))[0] for light in (NORMAL, DIM, GREY))
    assert (normal[..., 0].mean(), normal[..., 0].std()) == pytest.approx((100, 2), abs=0.1)
    assert (dim[..., 0].mean(), dim[..., 0].std()) == pytest.approx((50, 8), abs=0.1)
    assert np.ptp(grey, axis=2).max() == 0


def test_a_seed_repeats_its_clip_and_noise_is_new_in_each_picture():
    (first, _), (second, _), *_ = clip()
    assert np.array_equal(first, next(clip())[0])
    assert (first.astype(int) - second).std() == pytest.approx(2 * 2**0.5, abs=0.1)


def test_a_late_second_gesture_makes_a_clip_wrong():
    class Twice:
        pointer = None

        def feed(self, rgb, t):
            return [Gesture("five", t, 0)] * (t in (1, 29 / 15))

    outcome = watch(Twice(), Trial("2 m", "photo", "five", clip()))
    assert outcome.wrong and not outcome.right


@pytest.mark.parametrize(
    ("shape", "fired"), [("five", ["five"]), ("l", ["two_up"]), ("v", ["two_up"]), ("fist", [])]
)
def test_steady_joints_from_mediapipe_give_their_command(shape, fired):
    joints = random_hand(np.random.default_rng(1), shape)[1]

    class Steady:
        def joints(self, rgb):
            return [joints]

        def forget(self):
            pass

    outcome = watch(Whole(Steady()), Trial("2 m", "photo", None, clip()))
    assert [name for name, _ in outcome.gestures] == fired
    assert classify(joints * (-2, 2) + 50) == pytest.approx(classify(joints), abs=1e-4)


def test_the_upper_bound_matches_the_poisson_table():
    assert [upper_bound(n) for n in (0, 1, 5)] == pytest.approx([2.996, 4.744, 10.513], abs=1e-3)


def test_kept_results_fill_their_own_table_and_no_other(tmp_path):
    results, fired = Results(tmp_path), ([("five", 1.0)], [("three", 1.0)], [], [("five", 0.9)])
    results.save("commands", "beckon", [Outcome("1 m", "photo", "five", g, 2.0) for g in fired])
    kept = "<!-- bench:others -->\nkept\n<!-- /bench -->"
    page = f"<!-- bench:right -->\nstale\n<!-- /bench -->\n{kept}"
    page = fill(page, tables(results, ["commands", "others"]))
    assert "| 1 m | 50.0% (2/4) |" in page and "stale" not in page and page.endswith(kept)
