"""Turns photos and renders into the sprites and rooms that training scenes are made of."""

import multiprocessing
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from appliance.vision.pose import Pose, pose_of
from appliance.vision.shapes import SHAPES
from lab.training import matting
from lab.training.digits import THUMB_IN, THUMB_OUT, open_digits, open_fingers, thumb_reach
from lab.training.matting import INDEX, LITTLE, MIDDLE, RING
from lab.training.rendered import random_hand
from lab.training.sources import Photo

LARGEST = 84  # px; no scene shows a longer hand in more detail
RENDERS = 1200  # of each shape; three times as many Ls, since real ones are scarce

# In these shapes each finger is plainly open or folded, so joints that say otherwise were misread.
PLAIN = ("one", "l", "v", "three2", "three", "four", "five", "rock")

# Real hands become other shapes by losing fingers: from, thumb out?, fingers taken, to.
# Commands and non-commands are both made this way, so the cut itself tells nothing.
SURGERY = (
    ("three2", True, (MIDDLE,), "l"),
    ("rock", True, (LITTLE,), "l"),
    ("five", True, (MIDDLE, RING, LITTLE), "l"),
    ("five", True, (RING, LITTLE), "three2"),
    ("five", True, (MIDDLE, RING), "rock"),
    ("five", True, (INDEX, MIDDLE, RING), "call"),
    ("three2", True, (INDEX, MIDDLE), "thumb"),
    ("four", False, (LITTLE,), "three"),
    ("four", False, (INDEX,), "odd"),
    ("four", False, (INDEX, MIDDLE, RING), "odd"),
    ("three", False, (RING,), "v"),
    ("v", False, (MIDDLE,), "one"),
    ("rock", False, (LITTLE,), "one"),
)
# Gaps that leave a shape with no name. They teach the judge to read each finger by itself.
ODD_GAPS = (
    (MIDDLE,),
    (RING,),
    (INDEX, MIDDLE),
    (INDEX, RING),
    (INDEX, LITTLE),
    (MIDDLE, LITTLE),
    (INDEX, RING, LITTLE),
    (INDEX, MIDDLE, LITTLE),
)


@dataclass(frozen=True)
class Sprite:
    group: str
    shapes: tuple[str, ...]  # the hand has one of these
    rgba: np.ndarray
    pose: Pose
    joints: np.ndarray | None
    matte: Literal["rendered", "sharp", "halo"]  # "sharp" has a halo too; see matting.cut_out


@dataclass(frozen=True)
class Room:
    photo: Photo
    pose: Pose  # of the hand that gestures
    empty: np.ndarray  # the photo without that hand


@dataclass(frozen=True)
class Corpus:
    sprites: list[Sprite]
    rooms: list[Room]


def build(crops: Iterable[Photo], rooms: Iterable[Photo]) -> tuple[Corpus, Corpus]:
    """The corpus to train on, and a twentieth of the photos to watch it with."""
    training, watching = Corpus([], []), Corpus([], [])
    in_rooms = [photo for photo in rooms if _trusted_joints(photo) is not None]
    photos = [*crops, *in_rooms]

    def share(photo: Photo) -> Corpus:
        return training if _seed(photo) % 20 else watching

    with multiprocessing.Pool() as pool:
        for photo, sprites in zip(photos, pool.imap(_sprite_list, photos, 64), strict=True):
            share(photo).sprites.extend(sprites)
        for sprites in pool.imap(_renders, enumerate([*list(SHAPES)[1:], "l", "l"])):
            training.sprites.extend(sprites)
    for photo in in_rooms:
        assert photo.joints is not None
        empty = matting.paint_over(photo.rgb, photo.joints)
        share(photo).rooms.append(Room(photo, pose_of(photo.joints), empty))
    return training, watching


def _seed(photo: Photo) -> int:
    # From the file's name alone, since a HaGRID photo may be both a room and a crop.
    return zlib.crc32(photo.name.rsplit("/", 1)[-1].encode())


def _renders(job: tuple[int, str]) -> list[Sprite]:
    seed, shape = job
    rng = np.random.default_rng(seed)
    hands = (random_hand(rng, shape) for _ in range(RENDERS))
    return [Sprite(f"rendered/{shape}", (shape,), im, pose_of(j), j, "rendered") for im, j in hands]


def _sprite_list(photo: Photo) -> list[Sprite]:
    return list(_sprites(photo, np.random.default_rng(_seed(photo))))


def _sprites(photo: Photo, rng: np.random.Generator) -> Iterator[Sprite]:
    rgb, joints = photo.rgb, _trusted_joints(photo)
    if joints is None:
        height, width = rgb.shape[:2]
        if max(height, width) <= 80:  # a tight box, which stands in for the joints
            rgba, pad = matting.feather(rgb)
            pose = Pose(pad + width / 2, pad + height / 2, 0.93 * max(height, width), 0.0)
            yield Sprite(photo.group, photo.shapes, rgba, pose, None, "halo")
        return
    if (scale := LARGEST / pose_of(joints).size) < 0.8:
        rgb = cv2.resize(rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        joints = joints * scale

    def cut(group: str, shapes: tuple[str, ...], without: tuple[int, ...] = ()) -> Sprite:
        rgba, moved, clarity = matting.cut_out(rgb, joints, rng, without)
        matte: Literal["sharp", "halo"] = "sharp" if clarity > 0.45 else "halo"
        return Sprite(group, shapes, rgba, pose_of(moved), moved, matte)

    yield (whole := cut(photo.group, photo.shapes))
    thumb = thumb_reach(joints)
    for before, thumb_out, fingers, after in SURGERY:
        suits = photo.shapes == (before,) and (thumb > THUMB_OUT if thumb_out else thumb < THUMB_IN)
        if suits and whole.matte == "sharp" and (after == "l" or rng.random() < 0.6):
            yield cut(f"altered/{before}-{after}", (after,), fingers)
    if photo.shapes in (("four",), ("five",)) and whole.matte == "sharp":
        for gap in rng.choice(len(ODD_GAPS), 3 if photo.shapes == ("four",) else 1, replace=False):
            yield cut(f"altered/gap-{gap}", ("odd",), ODD_GAPS[gap])


def _trusted_joints(photo: Photo) -> np.ndarray | None:
    if (joints := photo.joints) is None or pose_of(joints).size < 16:
        return None
    if " ".join(photo.shapes) not in PLAIN:
        return joints
    return joints if open_fingers(joints) == open_digits(photo.shapes, None)[1:].tolist() else None
