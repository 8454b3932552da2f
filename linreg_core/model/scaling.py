"""How each term is shifted and stretched before descent sees it."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.model.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Scaling:
    """scaled = (x − shift) / scale, for each term."""

    shift: Floats
    scale: Floats


def scaling_for(data: Dataset, method: str, intercept: bool) -> Scaling:
    low, mean, high = data.low[:-1], data.origin[:-1], data.high[:-1]
    zeros, ones = np.zeros_like(mean), np.ones_like(mean)
    shift, scale = {
        "zscore": (mean, data.deviation[:-1]),
        "zscore-sample": (mean, data.deviation[:-1] * math.sqrt(data.count / max(data.count - 1, 1))),
        "minmax": (low, high - low),
        "center": (mean, ones),
        "none": (zeros, ones),
    }[method]
    # Beside an intercept a constant column is shifted to zero, so that it never takes any weight.
    shift = np.where(data.constant, mean, shift) if intercept else zeros
    return Scaling(shift, np.where(data.constant, 1.0, scale))
