"""The tracker's parts, each by itself."""

import pytest

from appliance.camera.frame import Frame
from appliance.tracking.background import BackgroundHistory
from appliance.tracking.cues import Cues
from appliance.tracking.fast_motion import FastMotionSearch
from appliance.tracking.tracker import Tracker
from appliance.vision.comparison import Comparison, Finding
from appliance.vision.pose import Pose
from appliance.vision.pyramid import Pyramid
from appliance.vision.token_bucket import TokenBucket
from tests.recognition.stage import film, room

EMPTY, FIVE = room(), room(("five", 300, 200, 60))
POSE = Pose(300, 200, 60, 0.0)


def frame(picture, t=0.0):
    return Frame.from_rgb(next(film((1, picture)))[0], t)


@pytest.mark.parametrize(
    ("earlier", "finding"),
    [
        (FIVE, Finding.SAME),
        (FIVE * 0.5, Finding.SAME),
        (EMPTY, Finding.CHANGED),
        (EMPTY * 0.02, Finding.UNKNOWN),
    ],
    ids=["there", "there in other light", "absent", "too dark to tell"],
)
def test_a_comparison_says_whether_the_hand_was_there(earlier, finding):
    assert Comparison(Pyramid(frame(FIVE)), POSE, None).against(Pyramid(frame(earlier))) is finding


@pytest.mark.parametrize(("first", "live"), [(EMPTY, True), (FIVE, False)], ids=["new", "hidden"])
def test_the_history_tells_a_new_hand_from_one_that_was_only_hidden(first, live):
    history = BackgroundHistory()
    for second in range(100):
        history.note(frame(first if second == 0 else EMPTY, second))
    assert history.is_live(Pyramid(frame(FIVE)), 100, POSE, None) is live


def test_a_fast_hand_is_first_sought_where_its_speed_takes_it():
    search = FastMotionSearch(1, POSE, 0.0)
    search.found(POSE._replace(x=340), 0.1)
    assert next(search.guesses(Pyramid(frame(EMPTY)), 0.2)).x == pytest.approx(380)


def test_a_token_bucket_saves_up_one_second_and_no_more():
    bucket = TokenBucket(10)
    bucket.spend(bucket.left(0))
    assert [bucket.left(t) for t in (0, 0.5, 60)] == [0, 5, 10]


def test_a_track_keeps_its_id_comes_alive_and_ends_under_a_new_mask():
    tracker, seen = Tracker(Pyramid(frame(EMPTY)), 0, Cues(), paper=False, posters=False), []
    for index, (rgb, t) in enumerate(film((0.2, EMPTY), (1, FIVE))):
        if index == 15:
            tracker.set_masks(((0.4, 0.3, 0.55, 0.5),))
        picture = Frame.from_rgb(rgb, t)
        seen.append([(hand.id, hand.live) for hand in tracker.update(picture, Pyramid(picture))])
    assert seen[7:15] == [[(1, True)]] * 8
    assert not any(seen[:3] + seen[15:])
