import json
from types import SimpleNamespace

import numpy as np
import pytest

from appliance.articulated import model
from appliance.articulated.articulation import SURE
from appliance.articulated.confidence import legibility, weakest_digit
from appliance.articulated.flesh import END, START, flesh
from appliance.articulated.outline import BEHIND, U, V, clearance, outline
from appliance.articulated.skeleton import HIGHEST, LOWEST, Build, articulate, orientation
from appliance.articulated.tracker import ArticulatedTracker
from appliance.media.overlay import draw_overlay
from tests.articulated.scenes import blend, judged, shape, shot

TIMES = np.arange(20) / 15


def follow(shots):
    tracker, rng = ArticulatedTracker(), np.random.default_rng(0)
    return [tracker.update(frame, judged(joints, rng)) for frame, joints in shots]


def miss(found, joints):
    return np.linalg.norm(found.joints - joints, axis=1).mean()


@pytest.mark.parametrize("seed", range(5))
def test_the_model_is_the_renderers_hand(seed):
    rng = np.random.default_rng(seed)
    angles, turn, sizes = rng.uniform(LOWEST, HIGHEST), rng.normal(size=3), rng.uniform(0.9, 1.1, 7)
    build = Build(bool(seed % 2), sizes[0], sizes[1], tuple(sizes[2:]))
    joints, pads = articulate(angles, build)
    ends = flesh(joints, pads, build, np.array([0, -0.3, 0]), None, None)[:, START : END + 4]
    expected = 90 * np.vstack([np.c_[joints, np.zeros(21)], ends.reshape(-1, 4)])
    expected[:, :3] = expected[:, :3] @ orientation(*turn).T * (1, -1, 1) + (5, 7, 0)
    parameters = np.r_[5, 7, np.log(90), turn, angles.ravel(), sizes]
    assert model.spheres(parameters[None], build.left)[0] == pytest.approx(expected)


def test_the_outline_is_the_silhouette_and_the_fingers_before_the_palm():
    parameters = np.r_[0, 0, np.log(200), 0.3, 0, 0, shape("two_up").ravel(), np.ones(7)]
    spheres = model.spheres(parameters[None], False)[0]
    points = outline(spheres, 200.0)
    gaps = clearance(spheres[model.JOINTS :], points[:, U : V + 1].copy())
    assert abs(gaps[points[:, BEHIND] == 0]).max() < 1
    assert np.median(gaps[points[:, BEHIND] == 1]) < -5


@pytest.mark.parametrize("left", [False, True])
def test_it_starts_by_itself_and_follows_a_strangers_finger(left):
    build = Build(left, 1.08, 0.93, (0.95, 1.06, 1.06, 1.05, 1.07))
    angles = np.repeat(blend("five", "nothing", 0.4)[None], len(TIMES), 0)
    angles[:, 3, 1:] += np.clip(TIMES - 0.5, 0, 0.7)[:, None] * (0.7, 1.0, 0.4)
    shots = [
        shot(t, a, (25, 0, 20 * t), 190, build=build) for t, a in zip(TIMES, angles, strict=True)
    ]
    last = follow(shots)[-1]
    assert last.left == left and last.confidence > 0.8
    assert miss(last, shots[-1][1]) < 2  # the judge's miss is 7
    assert np.degrees(last.angles[3]) == pytest.approx(np.degrees(angles[-1, 3]), abs=10)
    assert np.degrees(last.rotation) == pytest.approx((25, 0, 20 * TIMES[-1]), abs=6)
    assert last.position[2] == pytest.approx(98 / 190, rel=0.05)


@pytest.mark.parametrize("size", [90, 330])
def test_a_lost_hand_is_doubted_and_found_again(size):
    shots = [shot(t, shape("five"), size=size, at=(170 if t < 0.4 else 460, 220)) for t in TIMES]
    found = follow(shots)
    assert found[5].confidence > SURE and found[-1].confidence > SURE
    for each, (_, joints) in zip(found, shots, strict=True):
        assert each.confidence < SURE or miss(each, joints) < 0.05 * size


def test_a_hand_seen_edge_on_gives_no_pose():
    found = follow(shot(t, shape("five"), (min(80 * t, 85), 0, 0)) for t in TIMES)
    assert "angles" in json.loads(json.dumps(found[5].as_json()))
    assert found[-1].as_json().keys() == {"hand", "confidence"}


@pytest.mark.parametrize(
    ("name", "yaw", "legible"), [("fist", 0, True), ("five", np.pi, True), ("fist", np.pi, False)]
)
def test_fingers_behind_the_palm_are_not_trusted(name, yaw, legible):
    parameters = np.r_[0, 0, np.log(200), yaw, 0, 0, shape(name).ravel(), np.ones(7)]
    assert (legibility(parameters, model.spheres(parameters[None], False)[0]) >= SURE) == legible


@pytest.mark.parametrize(
    ("stray", "off", "sure"), [(0.4, 60, False), (0.4, 0, True), (0, 60, True)]
)
def test_one_digit_off_its_edges_and_far_from_the_judges_is_doubted(stray, off, sure):
    parameters = np.r_[0, 0, np.log(200), 0, 0, 0, shape("five").ravel(), np.ones(7)]
    spheres, belief = (
        model.spheres(parameters[None], False)[0],
        SimpleNamespace(parameters=parameters),
    )
    fit = SimpleNamespace(belief=belief, spheres=spheres, strays=np.array([0, 0, stray, 0, 0]))
    joints = spheres[: model.JOINTS, :2].copy()
    joints[12, 1] += off
    assert (weakest_digit(fit, joints) >= SURE) == sure


def test_a_far_hand_and_a_hand_that_is_not_there_are_not_followed():
    assert follow([shot(0, shape("five"), size=60)]) == [None]
    _, joints = shot(0, shape("five"), at=(630, 10))
    assert all(found.confidence < SURE for found in follow((shot(t)[0], joints) for t in TIMES))


def test_only_a_sure_skeleton_is_drawn():
    shots = [shot(t, shape("five")) for t in TIMES[:6]]
    first, *_, last = follow(shots)
    rgb, hands = shots[-1][0].to_rgb(), [judged(shots[-1][1], np.random.default_rng(0))]
    plain = draw_overlay(rgb, hands, [])
    assert (draw_overlay(rgb, hands, [], skeleton=first) == plain).all()
    changed = (draw_overlay(rgb, hands, [], skeleton=last) != plain).any(2)
    assert all(changed[int(y), int(x)] for x, y in last.joints)
