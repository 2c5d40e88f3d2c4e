import numpy as np
import pytest

from appliance import Recognizer
from appliance.errors import InputError
from appliance.recognition_settings import RecognitionSettings
from tests.recognition.stage import film, room, scene, watch

EMPTY, FIVE = room(), room(("five", 300, 200, 60))


@pytest.mark.parametrize("size", [26, 70, 380])
@pytest.mark.parametrize(
    ("act", "gesture"),
    [
        ("five", "five"),
        ("three", "three"),
        ("three_thumb", "three"),
        ("two_up", "two_up"),
        ("v_up", "two_up"),
        ("two_side", "two_side"),
        ("v_side", "two_side"),
    ],
)
def test_each_command_is_read_near_and_far(act, gesture, size):
    assert watch((0.2, EMPTY), (1.2, room((act, 320, 235, size)))) == [gesture]


@pytest.mark.parametrize("act", ["fist", "one", "four", "ok", "rock", "call", "thumbs_up"])
def test_other_postures_fire_nothing(act):
    assert watch((0.2, EMPTY), (1.2, room((act, 320, 235, 60)))) == []


@pytest.mark.parametrize("fps", [10, 15, 30])
def test_the_delay_does_not_depend_on_the_frame_rate(fps):
    recognizer = Recognizer()
    (gesture,) = (g for f in film((0.4, EMPTY), (1, FIVE), fps=fps) for g in recognizer.feed(*f))
    assert 0.45 <= gesture.t - 0.4 <= 0.7


def test_the_same_gesture_in_the_same_place_fires_each_time():
    assert watch(*[(1.0, EMPTY), (1.5, FIVE)] * 3) == ["five"] * 3


def test_a_fist_that_was_always_there_may_open():
    assert watch((2, room(("fist", 300, 200, 60))), (1.2, FIVE)) == ["five"]


def test_a_hand_that_was_always_there_counts_once_it_moves():
    assert watch((1, FIVE), (1.2, room(("five", 306, 203, 60)))) == ["five"]


def test_the_one_who_holds_a_posture_is_obeyed():
    others = ("nothing", 100, 300, 70), ("fist", 520, 150, 70), ("ok", 150, 120, 60)
    both = room(*others, ("three", 330, 240, 40))
    assert watch((0.2, EMPTY), (0.5, room(*others)), (1.3, both)) == ["three"]


def test_a_masked_hand_is_ignored():
    masked = RecognitionSettings(masks=((0.4, 0.3, 0.55, 0.5),))
    assert watch((0.2, EMPTY), (1.2, FIVE), settings=masked) == []


def test_a_photo_is_exempt_from_the_poster_rule():
    assert watch((2, FIVE), settings=RecognitionSettings(ignore_posters=False)) == ["five"]


def passer_by(t):
    picture, left = FIVE.copy(), max(0, round(330 * (t - 2)))
    picture[60:, left : left + 130] = (60, 50, 80)
    return picture


@pytest.mark.parametrize(
    "spans",
    [
        [(1, FIVE * 0.3), (2, FIVE), (1.5, FIVE * 0.4)],
        [(1, FIVE * 0.01), (2, FIVE)],
        [(1, FIVE * 0 + 14), (2, FIVE)],
        [(1, FIVE * 3.0), (2, FIVE)],
        [(1, FIVE), (2, FIVE * np.linspace(0.2, 1.4, 640)[:, None] * (1.2, 1, 0.6))],
        [(3, lambda t: FIVE * (0.7 + 0.3 * np.sign(np.sin(9 * t))))],
        [
            (
                3,
                lambda t: np.roll(
                    FIVE, (round(2 * np.sin(4 * t)), round(2 * np.cos(3 * t))), (0, 1)
                ),
            )
        ],
        [(2, FIVE), (2, passer_by), (1, FIVE)],
    ],
    ids=["lamp", "dark", "black level", "glare", "sun", "flicker", "shaking", "passer-by"],
)
def test_a_poster_never_fires(spans):
    assert watch(*spans) == []


@pytest.mark.parametrize("jump", [-50, 5, 1e6])
def test_a_jump_in_time_neither_completes_nor_repeats_a_hold(jump):
    recognizer, fired = Recognizer(), []
    for rgb, t in film((0.2, EMPTY), (3, FIVE)):
        fired += [t for _ in recognizer.feed(rgb, t + jump * ((t > 0.5) + (t > 1.8)))]
    assert len(fired) == 1
    assert fired[0] > 0.95


def test_it_is_repeatable():
    def poses():
        recognizer = Recognizer()
        for frame in film((0.2, EMPTY), (0.5, FIVE)):
            recognizer.feed(*frame)
            yield from (hand.pose for hand in recognizer.hands)

    first = list(poses())
    assert first
    assert first == list(poses())


@pytest.mark.parametrize("method", ["beckon", "paper"])
def test_noise_of_any_size_is_harmless(method):
    rng = np.random.default_rng(0)
    recognizer = Recognizer(RecognitionSettings(method=method, ignore_posters=False))
    for i, size in enumerate([(1, 1), (2, 700), (700, 3), (17, 31), (130, 65), (721, 1281)]):
        for step in range(3):
            assert not recognizer.feed(rng.integers(0, 256, (*size, 3), np.uint8), i + step / 15)


def test_a_time_that_is_no_number_is_refused():
    with pytest.raises(InputError, match="seconds"):
        Recognizer().feed(EMPTY, float("nan"))


def test_a_hold_of_no_time_is_refused():
    with pytest.raises(InputError, match="hold must be"):
        RecognitionSettings(hold=0)


@pytest.mark.parametrize(
    "change", [{"hold": 0.3}, {"masks": ((0, 0, 0.1, 0.1),)}, {"ignore_posters": False}]
)
def test_a_held_posture_stays_spent_through_a_change_of_settings(change):
    recognizer, fired = Recognizer(), []
    for frame, (rgb, t) in enumerate(film((0.2, EMPTY), (3, FIVE))):
        if frame == 20:
            recognizer.configure(RecognitionSettings(**change))
            recognizer.set_taught([])
        fired += [gesture.name for gesture in recognizer.feed(rgb, t)]
    assert fired == ["five"]
    assert recognizer.hands


def on_tv(picture, shot=None):
    """With a TV round the middle of the room, which shows the picture itself or else a shot."""
    picture = picture.copy()
    if shot is not None:
        picture[120:300, 160:440] = scene(shot, (280, 180))
    return picture


PROGRAMME = [(1.2, on_tv(EMPTY, shot)) for shot in range(5)]


def test_a_hand_on_a_tv_is_ignored_and_one_beside_it_is_not():
    beside = on_tv(room(("three", 520, 220, 60)), shot=7)
    assert watch(*PROGRAMME, (1.5, FIVE), (1.5, beside)) == ["three"]


def test_the_owner_can_overrule_a_screen():
    recognizer = Recognizer()
    for rgb, t in film(*PROGRAMME):
        recognizer.feed(rgb, t)
    overruled = RecognitionSettings(not_screens=tuple(recognizer.screens))
    assert len(overruled.not_screens) == 1
    recognizer.configure(overruled)
    assert recognizer.screens == []
    assert watch(*PROGRAMME, (1.5, FIVE), settings=overruled) == ["five"]
