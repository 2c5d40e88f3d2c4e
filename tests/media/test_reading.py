import random
import struct
import tracemalloc
import wave
import zlib
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import ExifTags, Image

from appliance.errors import InputError
from appliance.media.files import find_media, open_media
from tests.media.samples import card, red_corner, save_video


def pictures(path):
    return list(open_media(path).pictures())


def first(path):
    return next(open_media(path).pictures())[0]


def test_a_photo_is_held_for_two_seconds(tmp_path):
    Image.fromarray(card()).save(path := tmp_path / "a.png")
    clip = pictures(path)
    assert [t for _, t in clip] == pytest.approx(np.arange(30) / 15)
    assert np.array_equal(clip[-1][0], card())


@pytest.mark.parametrize(("tag", "corner"), [(1, "top left"), (6, "top right"), (8, "bottom left")])
def test_exif_orientation_is_honoured(tmp_path, tag, corner):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = tag
    Image.fromarray(card()).save(path := tmp_path / "a.jpg", exif=exif)
    assert red_corner(first(path)) == [corner]


@pytest.mark.parametrize(
    "name", ["L.png", "LA.png", "RGBA.png", "P.gif", "CMYK.jpg", "L.jpg", "RGB.webp", "RGB.bmp"]
)
def test_a_photo_in_any_mode_keeps_its_brightness(tmp_path, name):
    Image.new("L", (33, 17), 90).convert(name.split(".")[0]).save(tmp_path / name)
    rgb = first(tmp_path / name)
    assert rgb.shape == (17, 33, 3) and np.abs(rgb - 90.0).max() <= 2


@pytest.mark.parametrize("name", ["a.png", "a.tiff"])
def test_sixteen_bits_are_scaled_not_clipped(tmp_path, name):
    Image.fromarray(np.full((9, 9), 90 * 257, np.uint16)).save(tmp_path / name)
    assert (first(tmp_path / name) == 90).all()


def test_what_is_transparent_is_not_seen(tmp_path):
    Image.new("RGBA", (8, 8), (255, 0, 0, 0)).save(path := tmp_path / "a.png")
    assert (first(path) == 128).all()


def test_4k_is_scaled_to_the_cameras_size(tmp_path):
    Image.fromarray(card(3840, 2160)).save(photo := tmp_path / "a.jpg")
    for path in photo, save_video(tmp_path / "a.mp4", [card(3840, 2160)]):
        assert first(path).shape == (360, 640, 3) and red_corner(first(path)) == ["top left"]


@pytest.mark.parametrize("pixels", ["yuv444p", "gray", "gray16le", "yuva420p", "yuv420p10le"])
def test_a_video_of_odd_size_in_any_format_keeps_its_brightness_and_time(tmp_path, pixels):
    grey = np.full((17, 33, 3), 200, np.uint8)
    clip = pictures(save_video(tmp_path / "a.mkv", [grey] * 4, "ffv1", pixels))
    assert [t for _, t in clip] == pytest.approx(np.arange(4) / 15, abs=1e-3)
    assert clip[0][0].shape == grey.shape and np.abs(clip[0][0] - 200.0).max() <= 3


@pytest.mark.parametrize(("sine", "corner"), [(1, "top right"), (-1, "bottom left")])
def test_a_phones_rotation_is_honoured(tmp_path, sine, corner):
    """An iPhone held upright writes the matrix (0 1, -1 0): turn a quarter clockwise."""
    data = bytearray(save_video(path := tmp_path / "a.mov", [card()] * 2).read_bytes())
    matrix = data.index(b"tkhd") + 44
    data[matrix : matrix + 20] = struct.pack(">5i", 0, sine << 16, 0, -sine << 16, 0)
    path.write_bytes(data)
    assert first(path).shape == (64, 48, 3) and red_corner(first(path)) == [corner]


@pytest.mark.parametrize(
    ("matrix", "shape", "corner"),
    [
        ((-1, 0, 0, 1), (48, 64), (2, -3)),
        ((1, 0, 0, -1), (48, 64), (-3, 2)),
        ((-1, 0, 0, -1), (48, 64), (-3, -3)),
        ((0, 1, 1, 0), (64, 48), (2, 2)),
        ((0, -1, -1, 0), (64, 48), (-3, -3)),
    ],
)
def test_a_display_matrix_may_also_mirror(tmp_path, matrix, shape, corner):
    data = bytearray(save_video(path := tmp_path / "a.mov", [card()] * 2).read_bytes())
    a, b, c, d = (value << 16 for value in matrix)
    struct.pack_into(">5i", data, data.index(b"tkhd") + 44, a, b, 0, c, d)
    path.write_bytes(data)
    assert [(rgb.shape[:2], rgb[corner][0] > 150) for rgb, _ in pictures(path)] == [
        (shape, True)
    ] * 2


@pytest.mark.parametrize("name", ["a.webp", "a.png"])
def test_an_animation_is_played_and_a_picture_that_stays_is_repeated(tmp_path, name):
    one, *others = (Image.new("RGB", (64, 48), (level,) * 3) for level in (40, 120, 200))
    one.save(tmp_path / name, save_all=True, append_images=others, duration=[67, 1000, 67])
    clip = pictures(tmp_path / name)
    assert [rgb.mean() for rgb, _ in clip] == pytest.approx([40, *[120] * 15, 200], abs=3)
    assert [t for _, t in clip] == pytest.approx(np.arange(17) / 15, abs=0.01)


@pytest.mark.parametrize("name", ["a.mjpeg", "a.jpg"])
def test_jpegs_in_a_row_are_a_video_unless_their_sizes_differ(tmp_path, name):
    for widths, count in ((64, 64, 64), 3), ((64, 32), 30):  # a gain map follows a phone's photo
        with (tmp_path / name).open("wb") as file:
            for width in widths:
                Image.fromarray(card(width)).save(file, "JPEG")
        assert len(pictures(tmp_path / name)) == count


def test_a_soundtrack_that_outlasts_the_video_is_no_damage(tmp_path):
    with av.open(str(path := tmp_path / "a.mkv"), "w") as container:
        video, audio = container.add_stream("mpeg4", 15), container.add_stream("pcm_s16le", 8000)
        container.mux([*video.encode(av.VideoFrame(640, 480, "yuv420p")), *video.encode()])
        sound = av.AudioFrame.from_ndarray(np.zeros((1, 32_000), np.int16), "s16", "stereo")
        sound.sample_rate, sound.pts = 8000, 0
        container.mux([*audio.encode(sound), *audio.encode()])
    assert open_media(path).seconds > 1 and len(pictures(path)) == 1


def test_wide_pixels_are_made_square(tmp_path):
    path = save_video(tmp_path / "a.mp4", [card()], sample_aspect_ratio=Fraction(2))
    assert first(path).shape == (48, 128, 3)


def test_a_title_that_is_not_utf_8_does_no_harm(tmp_path):
    save_video(path := tmp_path / "a.mkv", [card()] * 3)
    path.write_bytes(path.read_bytes().replace(b"Lavf", b"caf\xe9"))
    assert len(pictures(path)) == 3


def test_a_raw_stream_without_times_runs_forward(tmp_path):
    times = [t for _, t in pictures(save_video(tmp_path / "a.h264", [card()] * 9, "h264"))]
    assert len(times) == 9 and all(np.diff(times) > 0)


def test_the_content_decides_whatever_the_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    video = save_video(tmp_path / "a.mp4", [card()] * 3).rename("10:30 é %d.mp4")
    Image.fromarray(card()).save(photo := tmp_path / "b.mp4", "PNG")
    assert (len(pictures(video)), len(pictures(photo))) == (3, 30)


def test_memory_does_not_grow_with_a_videos_length(tmp_path):
    path = save_video(tmp_path / "a.mp4", [card(160, 120)] * 300)
    tracemalloc.start()
    count = sum(rgb.copy().size > 0 for rgb, _ in open_media(path).pictures())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 300 and peak < 40 * card(160, 120).size


def test_folders_give_their_media_in_order_without_hidden_files(tmp_path):
    for name in ("b.JPG", "a/c.mp4", "e.ts", "f.jfif", "notes.txt", "._b.JPG", ".cache/d.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert find_media([tmp_path]) == [tmp_path / n for n in ("a/c.mp4", "b.JPG", "e.ts", "f.jfif")]


def test_a_missing_file_and_an_empty_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"nope\.mp4: No such file"):
        find_media([tmp_path / "nope.mp4"])
    with pytest.raises(InputError, match="holds no photo or video"):
        find_media([tmp_path])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.mp4", b"", "is empty"),
        ("a.mp4", b"not a video" * 99, "damaged"),
        ("a.jpg", b"not a photo" * 99, "damaged"),
        ("a.txt", b"some words\n" * 999, "video"),
        ("a.heic", b"\0\0\0\x18ftypheic" + bytes(99), "export the photo as JPEG"),
    ],
    ids=range(5),
)
def test_what_is_no_picture_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        pictures(tmp_path / name)


def test_sound_alone_is_refused(tmp_path):
    with wave.open(str(path := tmp_path / "a.wav"), "w") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(800))
    with pytest.raises(InputError, match="holds no video"):
        pictures(path)


@pytest.mark.parametrize("size", [(50_000, 50_000), (12_000, 9_000)])
def test_a_huge_photo_is_refused_before_it_is_decoded(tmp_path, size):
    Image.new("L", (1, 1)).save(path := tmp_path / "a.png")
    data = bytearray(path.read_bytes())
    data[16:24] = struct.pack(">II", *size)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    path.write_bytes(data)
    with pytest.raises(InputError, match="megapixels"):
        pictures(path)


def test_a_large_jpeg_is_decoded_small(tmp_path):
    Image.new("L", (8000, 6000), 90).save(path := tmp_path / "a.jpg")
    assert first(path).shape == (480, 640, 3)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.mp4", "streamable.mp4", "a.mkv", "a.avi"])
@pytest.mark.parametrize("share", [0.5, 0.63, 0.8])
def test_a_file_cut_short_is_called_damaged(tmp_path, name, share):
    noise = list(np.random.default_rng(0).integers(0, 256, (30, 48, 64, 3), np.uint8))
    if not name.endswith("g"):
        options = {"movflags": "faststart"} if name == "streamable.mp4" else None
        save_video(tmp_path / name, noise, options=options)
    else:
        Image.fromarray(noise[0]).save(tmp_path / name)
    data = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(data[: int(share * len(data))])
    with pytest.raises(InputError, match="damaged"):
        pictures(tmp_path / name)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.gif", "a.tiff", "a.mp4", "a.mkv"])
def test_mangled_files_never_give_a_traceback(tmp_path, name):
    path, rng, outcomes = tmp_path / name, random.Random(0), set()
    if name[2] == "m":
        save_video(path, [card()] * 3)
    else:
        Image.fromarray(card(8, 6)).save(path)
    clean = path.read_bytes()
    for _ in range(60):
        data = bytearray(clean)
        for _ in range(rng.randint(0, 12)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        path.write_bytes(data)
        try:
            outcomes.add(pictures(path)[0][0].shape[2])
        except InputError:
            outcomes.add("refused")
    assert outcomes == {3, "refused"}
