"""The rows that get drawn: all of them while that is affordable, else an even sample and every row that it misses."""

import threading
import weakref
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.model.dataset import Dataset
from linreg_core.model.rows import BLOCK_CELLS, Rows

MOST_STILL_ROWS = 200_000
MOST_MOVING_ROWS = 25_000  # those that are drawn again in every frame
MOST_EXTREMES = 1_000  # at each end of each axis
GRID = 128  # cells along each axis of a picture, each of which keeps a row if it has any
HURRIED_CELLS = 2_000_000  # of the table, that a played frame may go through

Places = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class DrawnRows:
    """Of the training rows or of the test rows."""

    every: Rows
    still: Rows  # for a picture of the target against any feature
    sample: Places
    moving: Rows  # the sample, with what it misses of each column and of the best fit's errors
    moving_places: Places  # among them all


@dataclass(frozen=True, eq=False)
class Predicted:
    rows: Rows
    fitted: Floats


_kept: weakref.WeakKeyDictionary[Dataset, tuple[DrawnRows, DrawnRows]] = weakref.WeakKeyDictionary()
_lock = threading.Lock()


def drawn_rows_of(data: Dataset, best_line: Floats) -> tuple[DrawnRows, DrawnRows]:
    with _lock:
        if data not in _kept:
            _kept[data] = _drawn(data, data.train, best_line), _drawn(data, data.test, best_line)
        return _kept[data]


def predicted(data: Dataset, drawn: DrawnRows, line: Floats, hurried: bool) -> Predicted:
    """This line's own extremes are found among all the rows, unless that would hold up playback."""
    rows = drawn.every
    if hurried and len(rows) * len(line) > HURRIED_CELLS:
        rows = drawn.moving
    fitted = data.predict(line, rows.features, len(rows))
    if rows is drawn.moving:
        return Predicted(rows, fitted)
    with np.errstate(all="ignore"):
        missed = _missed(fitted, rows.target - fitted, drawn.sample)
    kept = _union(len(rows), drawn.moving_places, missed)
    return Predicted(rows[kept], fitted[kept])


def worth_drawing(x: Floats, y: Floats, most: int | None = None) -> Places:
    """Of any scatter: an even sample, and what that misses."""
    sample = _even(len(x), most := most or MOST_MOVING_ROWS)
    return sample if len(x) <= most else _union(len(x), sample, _missed(x, y, sample))


def _drawn(data: Dataset, rows: Rows, best_line: Floats) -> DrawnRows:
    sample = _even(len(rows), MOST_MOVING_ROWS)
    if len(rows) <= MOST_MOVING_ROWS:
        return DrawnRows(rows, rows, sample, rows, sample)
    fitted = data.predict(best_line, rows.features, len(rows))
    pictures = [(values, rows.target) for values in rows.features[:1]] + [(fitted, rows.target - fitted)]
    missed = [_missed(x, y, sample) for x, y in pictures]
    missed += [_beyond(values, sample) for values in (*rows.features[1:], rows.target)]
    moving = _union(len(rows), sample, *missed)
    is_thinned = len(rows) > MOST_STILL_ROWS
    still = rows[_union(len(rows), moving, _even(len(rows), MOST_STILL_ROWS))] if is_thinned else rows
    return DrawnRows(rows, still, sample, rows[moving], moving)


def _union(count: int, *parts: Places) -> Places:
    kept = np.zeros(count, bool)
    for places in parts:
        kept[places] = True
    return np.flatnonzero(kept)


@lru_cache(maxsize=4)  # a dragged point makes new rows with every move
def _even(count: int, most: int) -> Places:
    """Not a fixed stride, which would see only one hour of hourly data."""
    if count <= most:
        return np.arange(count)
    bounds = np.linspace(0, count, most + 1).astype(np.intp)
    return np.random.default_rng(0).integers(bounds[:-1], bounds[1:])


def _missed(x: Floats, y: Floats, sample: Places) -> Places:
    """The extremes of a scatter, and a row for each part of it where the sample has none."""
    cells = _cells(x, sample) * GRID + _cells(y, sample)
    seen = np.zeros(GRID * GRID, bool)
    seen[cells[sample]] = True
    unseen = np.flatnonzero((~seen).take(cells))
    firsts = np.unique(cells[unseen], return_index=True)[1]
    return np.concatenate([unseen[firsts], _beyond(x, sample), _beyond(y, sample)])


def _cells(values: Floats, sample: Places) -> NDArray[np.int16]:
    (low, high), cells = _bulk(values, sample), np.empty(len(values), np.int16)
    for first in range(0, len(values), BLOCK_CELLS):
        with np.errstate(all="ignore"):
            places = (values[first : first + BLOCK_CELLS] - low) * (GRID / (high - low))
        cells[first : first + BLOCK_CELLS] = np.fmin(np.fmax(places, 0, out=places), GRID - 1, out=places)
    return cells


def _bulk(values: Floats, sample: Places) -> tuple[float, float]:
    """The range of a sample small enough to leave about MOST_EXTREMES / 2 rows beyond each end."""
    few = values[sample[:: max(1, len(sample) * MOST_EXTREMES // (2 * len(values)))]]
    return few.min(), few.max()


def _beyond(values: Floats, sample: Places) -> Places:
    low, high = _bulk(values, sample)
    beyond = np.flatnonzero((values <= low) | (values >= high))
    if len(beyond) <= 2 * MOST_EXTREMES:
        return beyond
    ranked = beyond[np.argpartition(values[beyond], (MOST_EXTREMES, len(beyond) - MOST_EXTREMES))]
    return np.concatenate([ranked[:MOST_EXTREMES], ranked[-MOST_EXTREMES:]])
