"""Finds a cut: a sharp-edged rectangle in which nearly everything has changed at once."""

import numpy as np

from appliance.jit import kernel

Box = tuple[int, int, int, int]  # left, top, right, bottom, in cells

_NOISE, _GLOW = 5, 0.12  # grey levels, and a share of the brightness: a screen lights its room
_SMALLEST = 6, 4  # cells across and down
_ASPECTS = 0.75, 2.7  # from a TV seen at a slant to a wide film; a door is narrower
# Shares of changed cells. A person who moves fills no corners, and has no edge at which all change
# ends. Chosen on training clips of jugglers and boxers, and of sport on a screen.
_FILLED, _CORNERS_FILLED, _SPILT = 0.65, 0.35, 0.025
_BAND = 3  # cells round the box in which that is measured


def find_cut(old: np.ndarray, new: np.ndarray) -> Box | None:
    """Between two small pictures of brightness."""
    changed = _changed(old, new, 1.0)
    if changed.sum() < _FILLED * _SMALLEST[0] * _SMALLEST[1]:
        return None
    gain = float(np.median((new[::4, ::4] + 4.0) / (old[::4, ::4] + 4.0)))
    changed = min(changed, _changed(old, new, gain), key=np.sum)  # the exposure may have followed
    box = left, top, right, bottom = _fullest(changed)
    width, height = right - left, bottom - top
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        return None
    shaped = _ASPECTS[0] <= width / height <= _ASPECTS[1]
    return (
        box
        if shaped and _filled(changed[top:bottom, left:right]) and _alone(changed, box)
        else None
    )


def _filled(inside: np.ndarray) -> bool:
    down, across = (side // 4 for side in inside.shape)
    corners = (inside[::y, ::x][:down, :across].mean() for y in (1, -1) for x in (1, -1))
    return bool(inside.mean() >= _FILLED and min(corners) >= _CORNERS_FILLED)


def _alone(changed: np.ndarray, box: Box) -> bool:
    """Whether a band round it is still. The slack is for a screen that is seen at a slant."""
    left, top, right, bottom = box
    slack = 1 + (right - left) // 20
    inner, outer = (
        changed[max(top - by, 0) : bottom + by, max(left - by, 0) : right + by]
        for by in (slack, slack + _BAND)
    )
    band = outer.size - inner.size
    in_view = band >= _BAND * (right - left + bottom - top)  # two sides at least
    return bool(in_view and outer.sum() - inner.sum() <= _SPILT * band)


@kernel
def _changed(old: np.ndarray, new: np.ndarray, gain: float) -> np.ndarray:
    changed = np.empty(new.shape, np.bool_)
    for y in range(new.shape[0]):
        for x in range(new.shape[1]):
            before, after = gain * old[y, x], 1.0 * new[y, x]
            changed[y, x] = abs(after - before) > _NOISE + _GLOW * min(before, after)
    return changed


@kernel
def _fullest(changed: np.ndarray) -> Box:
    """The box with the most changed cells over unchanged ones (Kadane's maximum subarray)."""
    height, width = changed.shape
    best, box = 0, (0, 0, 0, 0)
    for top in range(height):
        columns = np.zeros(width, np.int64)
        for bottom in range(top, height):
            total = left = 0
            for x in range(width):
                columns[x] += 3 if changed[bottom, x] else -2  # two shots are alike in places
                if total <= 0:
                    total, left = 0, x
                total += columns[x]
                if total > best:
                    best, box = total, (left, top, x + 1, bottom + 1)
    return box
