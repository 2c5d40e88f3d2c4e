"""A rectangle of the picture. Free of numpy, for the config."""

Region = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the picture


def contains(region: Region, x: float, y: float) -> bool:
    left, top, right, bottom = region
    return left <= x <= right and top <= y <= bottom


def agreement(a: Region, b: Region) -> float:
    """Intersection over union: 1 for the same rectangle, 0 for two that do not touch."""
    shared = _shared(a, b)
    return shared / (_area(a) + _area(b) - shared) if shared else 0.0


def coverage(part: Region, whole: Region) -> float:
    """The share of `part` that lies in `whole`."""
    return _shared(part, whole) / _area(part)


def _shared(a: Region, b: Region) -> float:
    return _area((max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])))


def _area(region: Region) -> float:
    left, top, right, bottom = region
    return max(right - left, 0) * max(bottom - top, 0)
