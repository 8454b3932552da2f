"""A smooth curve through a scatter: Cleveland's LOWESS, without the passes that discount outliers."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats

SPAN = 2 / 3  # of the points, in each local line
FEWEST_POINTS, MOST_LINES = 10, 50
MOST_POINTS = 200  # more are merged with their neighbours, so that a frame can afford it


def smooth_trend(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Points on the curve, from left to right. There are none if x is too few or all alike."""
    if len(x) < FEWEST_POINTS:
        return np.zeros(0), np.zeros(0)
    order = np.argsort(x)
    low, high = float(x[order[0]]), float(x[order[-1]])
    is_tame = all(abs(end) < 1e150 for end in (low, high, y.min(), y.max()))
    if not is_tame or high - low <= 1e-14 * max(-low, high):
        return np.zeros(0), np.zeros(0)
    bounds = _spread(len(x), min(len(x), MOST_POINTS) + 1)
    counts = np.diff(bounds)
    x, y = (np.add.reduceat(values.take(order), bounds[:-1]) / counts for values in (x, y))

    places = x[_spread(len(x) - 1, min(len(x), MOST_LINES))]
    offsets = (x - places[:, None]) / (x[-1] - x[0])  # a row for each local line
    distances, farthest = np.abs(offsets), int(SPAN * len(x)) - 1
    shares = distances / np.maximum(np.partition(distances, farthest)[:, farthest, None], 1e-9)
    closeness = np.maximum(1 - shares * shares * shares, 0)
    weights = closeness * closeness * closeness * counts
    weights /= weights.sum(axis=1, keepdims=True)
    centres = np.vecdot(weights, offsets)
    offsets -= centres[:, None]
    weighted = weights * offsets
    slopes = weighted @ y / np.maximum(np.vecdot(weighted, offsets), 1e-14)
    return places, weights @ y - slopes * centres


@lru_cache(maxsize=16)
def _spread(last: int, count: int) -> NDArray[np.intp]:
    return np.linspace(0, last, count).round().astype(np.intp)
