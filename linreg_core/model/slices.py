"""A model along one feature, with the others held still."""

from collections.abc import Sequence

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.model.dataset import Dataset


def typical_values(data: Dataset) -> list[float]:
    """Each feature's mean over the training rows, or its commonest category."""

    def typical(values: Floats, is_category: bool) -> float:
        if not is_category:
            return float(values.sum() / data.count)
        levels, counts = np.unique(values, return_counts=True)
        return float(levels[counts.argmax()])

    return list(map(typical, data.train.features, map(bool, data.levels)))


def along(data: Dataset, line: Floats, held: Sequence[float], feature: int, xs: Floats) -> Floats:
    features = [xs if index == feature else np.full(len(xs), value) for index, value in enumerate(held)]
    return data.predict(line, features, len(xs))


def slope_of(xs: Floats, ys: Floats) -> float | None:
    """Of evenly spaced points. None unless they lie on a straight line."""
    with np.errstate(all="ignore"):
        bend = np.abs(ys - np.linspace(ys[0], ys[-1], len(ys))).max()
        is_straight = xs[-1] > xs[0] and bend <= 1e-7 * np.ptp(ys) + 1e-14 * np.abs(ys).max()
        return float((ys[-1] - ys[0]) / (xs[-1] - xs[0])) if is_straight else None
