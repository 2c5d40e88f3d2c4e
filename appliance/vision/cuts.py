"""Finds a cut: a sharp-edged rectangle in which nearly everything has changed at once."""

import numpy as np

from appliance.jit import kernel

Box = tuple[int, int, int, int]  # left, top, right, bottom, in cells

_NOISE, _GLOW = 5, 0.12  # grey levels, and a share of the brightness: a screen lights its room
_SMALLEST = 6, 4  # cells across and down
_ASPECTS = 0.75, 2.7  # from a TV seen at a slant to a wide film; a door is narrower
_FILLED = 0.65
_SHARP = 0.5  # by which the changed share falls across a side; a person's outline is vaguer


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
    filled = changed[top:bottom, left:right].mean() >= _FILLED
    return box if shaped and filled and _sharp_sides(changed, box) >= 3 else None


def _sharp_sides(changed: np.ndarray, box: Box) -> int:
    """A cell or two about each side is passed over, since a screen is seldom square to the lens."""
    left, top, right, bottom = box
    sharp = 0
    for lines, first, last in (
        (changed[top:bottom].mean(0), left, right),
        (changed[:, left:right].mean(1), top, bottom),
    ):
        slack = 1 + (last - first) // 16
        for inside, outside in (
            (first + slack - 1, first - slack - 1),
            (last - slack, last + slack),
        ):
            sharp += 0 <= outside < len(lines) and lines[inside] - lines[outside] >= _SHARP
    return sharp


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
