"""Which proposals the judge gets to see."""

from appliance.tracking.proposals import Proposals
from appliance.vision.pose import Pose


def place(number):
    return Pose(100.0 * number, 100.0, 40.0, 0.0)


def taken(proposals, t):
    return list(iter(lambda: proposals.take(t), None))


def test_a_faint_hand_that_appeared_comes_before_clutter_that_stirs_but_after_a_clear_one():
    proposals = Proposals()
    for number, (score, heat) in enumerate([(0.4, 2), (0.15, 20), (0.6, 1)]):
        proposals.add(score, place(number), heat, 0)
    assert taken(proposals, 0) == [place(2), place(1), place(0)]


def test_weak_proposals_are_rationed_and_strong_ones_are_not():
    proposals, counts = Proposals(), []
    for frame in range(45):
        for number in range(10):
            proposals.add(0.2, place(10 * frame + number), 5, frame / 15)
        proposals.add(0.9, place(-1 - frame), 5, frame / 15)
        strong, *weak = taken(proposals, frame / 15)
        assert strong == place(-1 - frame)
        counts.append(len(weak))
    assert counts[0] == 7 and sum(counts[15:]) in (13, 14, 15)


def test_a_place_is_tried_again_only_later_or_with_a_better_score():
    proposals, results = Proposals(), []
    for score, t in (0.3, 0), (0.3, 0.3), (0.6, 0.4), (0.3, 1.5):
        proposals.add(score, place(0), 5, t)
        results.append(len(taken(proposals, t)))
    assert results == [1, 0, 1, 1]
