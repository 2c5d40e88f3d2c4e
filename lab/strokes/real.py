"""Drawings cut from real tracks: their labelled strokes, and whatever the hand did in between."""

import numpy as np

from appliance.gestures.gesture import SWIPES
from lab.motion import paths
from lab.motion.paths import CLEARANCE, RATE, STROKE_LABELS, Track
from lab.strokes.made import ONE_WAY, Drawing, Random


class Real:
    def __init__(self, tracks: list[Track]) -> None:
        self._strokes: list[tuple[np.ndarray, str, int, int]] = []
        self._between: list[np.ndarray] = []
        for track in tracks:
            start = 0
            for label, first, last in sorted(track.labels, key=lambda row: row[1]):
                if label in STROKE_LABELS:
                    self._strokes.append((track.path, STROKE_LABELS[label], first, last))
                    self._between.append(track.path[start : max(0, first - CLEARANCE)])
                    start = last + CLEARANCE
            self._between.append(track.path[start:])
        self._between = [path for path in self._between if len(path) > 2 * RATE]

    def stroke(self, rng: Random) -> Drawing:
        """With more or less of what came before and after it, and mostly with a way back."""
        path, label, first, last = self._strokes[rng.integers(len(self._strokes))]
        path = path[max(0, first + rng.integers(-8, 2)) : last + rng.integers(0, 16)]
        path = paths.and_back(path) if rng.random() < 0.7 else path
        variants = list(paths.variants("", label, path - path[0]))
        _, name, path = variants[rng.integers(len(variants))]
        drawing = paths.fingertip(path)
        reach = abs(drawing - drawing[0]).max()
        stays = abs(drawing[-1] - drawing[0]) > 0.65 * reach
        if name in SWIPES and stays and (reach < ONE_WAY or name == "swipe_down"):
            return drawing, None
        return drawing, name

    def other(self, rng: Random) -> Drawing:
        """Of two stretches, the one in which more happens."""

        def stretch() -> np.ndarray:
            path = self._between[rng.integers(len(self._between))]
            start = rng.integers(len(path) - RATE)
            path = path[start : start + rng.integers(RATE, 3 * RATE)]
            return paths.fingertip(paths.and_back(path) if rng.random() < 0.6 else path)

        return max(stretch(), stretch(), key=np.std), None
