"""Real hands, which have no true pose: the fingertips' distance from MediaPipe's, and CPU time."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from appliance.articulated.articulation import SURE
from appliance.camera.frame import Frame
from appliance.media.overlay import draw_overlay
from appliance.vision.pose import MIDDLE_BASE, pose_of
from lab.articulated.trials import Seen, unaided
from lab.bench.rival import MediaPipe

TIPS = slice(4, None, 4)
_TILE, _COLUMNS = 260, 6


class Comparison(NamedTuple):
    """One clip, in the frames in which MediaPipe has a hand."""

    frames: list[Frame]
    seen: list[Seen]
    joints: list[np.ndarray]  # MediaPipe's
    seconds: list[float]  # MediaPipe's

    def distances(self) -> list[tuple[float, float, bool]]:
        """For each skeleton: its tips' distance and the judge's, in hand lengths; and if sure."""
        rows = []
        for (hand, skeleton, *_), joints in zip(self.seen, self.joints, strict=True):
            if skeleton and hand and hand.joints is not None:
                misses = np.linalg.norm(np.array([skeleton.joints, hand.joints]) - joints, axis=2)
                ours, judges = misses[:, TIPS].mean(1) / pose_of(joints).size
                rows.append((ours, judges, skeleton.confidence >= SURE))
        return rows

    def milliseconds(self) -> list[tuple[float, float, float]]:
        """The pyramid tracker's, the articulated one's and MediaPipe's, while all have the hand."""
        both = list(zip(self.seen, self.seconds, strict=True))[1:]  # MediaPipe first has to search
        return [(1e3 * s.finding, 1e3 * s.fitting, 1e3 * rival) for s, rival in both if s.skeleton]


def compare(frames: list[Frame], mediapipe: MediaPipe) -> Comparison:
    mediapipe.forget()
    found = [(mediapipe.joints(frame.to_rgb()), mediapipe.seconds) for frame in frames]
    seen = unaided(frames, [hands[0][MIDDLE_BASE] if hands else None for hands, _ in found])
    comparison = Comparison([], [], [], [])
    for frame, sight, (hands, seconds) in zip(frames, seen, found, strict=True):
        if hands:
            comparison.frames.append(frame)
            comparison.seen.append(sight)
            comparison.joints.append(hands[0])
            comparison.seconds.append(seconds)
    return comparison


def save_sheet(comparisons: Iterable[Comparison], each: int, path: Path) -> None:
    """Evenly spaced frames of each clip, with the skeleton where it is sure."""
    tiles = []
    for frames, seen, joints, _ in (c for c in comparisons if c.frames):
        for i in np.linspace(0, len(frames) - 1, each + 1, dtype=int)[1:]:
            hand, skeleton, *_ = seen[i]
            drawn = draw_overlay(frames[i].to_rgb(), [hand] if hand else [], [], skeleton=skeleton)
            x, y, size, _ = pose_of(joints[i])
            box = x - 0.65 * size, y - 0.65 * size, x + 0.65 * size, y + 0.65 * size
            tiles.append(Image.fromarray(drawn).crop(box).resize((_TILE, _TILE)))
    sheet = Image.new("RGB", (_TILE * _COLUMNS, _TILE * (1 + (len(tiles) - 1) // _COLUMNS)))
    for i, tile in enumerate(tiles):
        sheet.paste(tile, (_TILE * (i % _COLUMNS), _TILE * (i // _COLUMNS)))
    if tiles:
        path.parent.mkdir(parents=True, exist_ok=True)
        sheet.save(path, compress_level=1)
