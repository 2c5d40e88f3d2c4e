import numpy as np

from appliance.camera.frame import Frame
from appliance.vision.attention import Attention
from appliance.vision.pyramid import Pyramid

HAND_TILE = (0, 320, 192)


def pyramid(picture):
    return Pyramid(Frame.from_rgb(picture.clip(0, 255).astype(np.uint8), 0))


def wall(hand=False):
    picture = np.full((480, 640, 3), 110.0)
    picture[210:234, 340:356] += 30 * hand
    return picture


def test_noise_alone_is_not_searched():
    rng = np.random.default_rng(0)
    noisy = [pyramid(wall() + rng.normal(0, 6, (480, 640, 3))) for _ in range(5)]
    attention = Attention(noisy[0], None, search_all=False)
    assert not any(attention.choose(frame, t, 8) for t, frame in enumerate(noisy))


def test_a_dark_rooms_colour_noise_is_not_searched():
    rng, sides = np.random.default_rng(0), {10: (480, 640), 127: (240, 320), 128: (240, 320)}
    planes = ([rng.normal(mean, 4.5, side) for mean, side in sides.items()] for _ in range(5))
    noisy = [Pyramid(Frame(*(p.clip(0).astype(np.uint8) for p in yuv), 0)) for yuv in planes]
    attention = Attention(noisy[0], None, search_all=False)
    assert not any(attention.choose(frame, t, 8) for t, frame in enumerate(noisy))


def test_a_hand_as_bright_as_the_wall_is_searched():
    picture = wall()
    picture[210:234, 340:356] += (20, -8, -11)
    attention = Attention(pyramid(wall()), None, False)
    assert HAND_TILE in attention.choose(pyramid(picture), 0, 4)


def test_flicker_is_not_searched_but_a_hand_in_it_is():
    room = wall() + np.kron(
        np.random.default_rng(0).normal(0, 25, (24, 32, 1)), np.ones((20, 20, 1))
    )
    attention = Attention(pyramid(room), None, False)
    assert not attention.choose(pyramid(0.85 * room), 0, 8)
    assert HAND_TILE in attention.choose(pyramid(1.15 * (room + wall(hand=True) - wall())), 1, 8)


def test_a_change_is_searched_and_then_left_alone():
    attention, changed = Attention(pyramid(wall()), None, False), pyramid(wall(hand=True))
    assert HAND_TILE in attention.choose(changed, 0, 4)
    assert [attention.choose(changed, t, 4) for t in range(1, 6)][-1] == {}


def test_a_flickering_screen_does_not_starve_a_faint_hand():
    rng, attention, chosen = (
        np.random.default_rng(0),
        Attention(pyramid(wall()), None, False),
        [],
    )
    for frame in range(30):
        picture = wall(hand=frame >= 15)
        picture[:300, :300] = rng.uniform(0, 255, (15, 15, 1)).repeat(20, 0).repeat(20, 1)
        tiles = attention.choose(pyramid(picture), frame / 15, 6)
        assert len(tiles) <= 6
        chosen.append(tiles)
    assert any(HAND_TILE in tiles for tiles in chosen[15:19])


def test_masked_tiles_are_not_searched():
    attention = Attention(pyramid(wall()), None, False)
    attention.set_masks([(0.45, 0.35, 0.65, 0.6)])
    assert HAND_TILE not in attention.choose(pyramid(wall(hand=True)), 0, 8)
