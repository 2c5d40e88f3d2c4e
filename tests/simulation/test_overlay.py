from dataclasses import replace

import numpy as np
import pytest

from appliance.gestures.gesture import Hold
from appliance.media.overlay import FIRED, HOLDING, draw_overlay
from appliance.tracking.hand import Hand
from appliance.vision.pose import Pose
from appliance.vision.posture import Posture

BLACK = np.zeros((240, 320, 3), np.uint8)


def hand(x=160, y=120, size=100, ellipses=()):
    ellipses = np.array(ellipses, float).reshape(-1, 5)
    return Hand(7, Pose(x, y, size, 0), Posture.FIVE, np.ones(8) / 8, 0.0, None, ellipses, True)


def test_the_ring_fills_clockwise_and_turns_green():
    right, left = (120, 160 + 72), (120, 160 - 72)
    half, full = (draw_overlay(BLACK, [hand()], [Hold("five", 7, p)]) for p in (0.5, 1))
    assert tuple(half[right]) == HOLDING != tuple(half[left])
    assert tuple(full[right]) == FIRED == tuple(full[left])
    assert not BLACK.any()


def test_an_ellipse_follows_its_covariance():
    plain = draw_overlay(BLACK, [hand()], [])
    drawn = draw_overlay(BLACK, [hand(ellipses=[160, 120, 450, 0, 50])], [])
    rows, columns = np.nonzero((plain != drawn).any(2))
    assert (np.ptp(columns), np.ptp(rows)) == pytest.approx((60, 20), abs=2)


@pytest.mark.parametrize("where", [(0, 0, 22), (319, 239, 900), (-500, 120, 50), (160, 900, 50)])
def test_a_hand_at_or_past_the_edge_keeps_its_label_in_the_picture(where):
    drawn = draw_overlay(BLACK, [hand(*where)], [])
    assert drawn.shape == BLACK.shape and drawn.any()


def test_a_caption_is_one_line_at_the_bottom():
    drawn = draw_overlay(BLACK, [], [], "lamp\non " * 30)
    assert drawn[195:].any() and not drawn[:195].any()


def test_a_hand_that_is_not_live_gets_only_a_grey_ring():
    drawn = draw_overlay(BLACK, [replace(hand(ellipses=[160, 120, 450, 0, 50]), live=False)], [])
    assert 0 < drawn.max() <= 150
