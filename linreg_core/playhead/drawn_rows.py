"""The rows that get drawn. A huge table is thinned evenly, but keeps its outliers."""

import threading
import weakref
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.model.dataset import Dataset
from linreg_core.model.rows import Rows

MOST_STILL_ROWS = 200_000
MOST_MOVING_ROWS = 600
MOST_OUTLIERS = 2_000  # for each column


@dataclass(frozen=True, eq=False)
class DrawnRows:
    train: Rows
    test: Rows
    moving_train: Rows  # the ones that get a mark redrawn in every frame: a stick, a prediction
    moving_test: Rows


_clouds: weakref.WeakKeyDictionary[Dataset, DrawnRows] = weakref.WeakKeyDictionary()
_lock = threading.Lock()


def drawn_rows_of(data: Dataset) -> DrawnRows:
    with _lock:
        if data not in _clouds:
            train, test = (_thinned(rows, MOST_STILL_ROWS, MOST_OUTLIERS) for rows in (data.train, data.test))
            _clouds[data] = DrawnRows(
                train, test, *(_thinned(rows, MOST_MOVING_ROWS, 2) for rows in (train, test))
            )
        return _clouds[data]


def _thinned(rows: Rows, most: int, most_outliers: int) -> Rows:
    if len(rows) <= most:
        return rows
    kept = np.zeros(len(rows), bool)
    # Not a fixed stride, which would see only one hour of hourly data.
    bounds = np.linspace(0, len(rows), most + 1).astype(np.intp)
    even = np.random.default_rng(0).integers(bounds[:-1], bounds[1:])
    kept[even] = True
    for values in (*rows.features, rows.target):
        kept[_outliers(values, values[even[:: 1 + most // 5_000]], most_outliers)] = True
    return rows[np.flatnonzero(kept)]


def _outliers(values: Floats, sample: Floats, most: int) -> np.ndarray:
    low, high = sample.min(), sample.max()
    beyond = np.flatnonzero((values < low) | (values > high))
    if len(beyond) <= most:
        return beyond
    ranked = beyond[np.argsort(values[beyond])]
    return np.concatenate([ranked[: most // 2], ranked[-(most // 2) :]])
