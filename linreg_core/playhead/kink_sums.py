"""Σ ρ(e) over a grid of two parameters, without visiting every row at every point.

At the place (x, y), a row's error is e + a·x + b·y. Along one line of the grid its cost is a parabola or a straight
line between its kinks, so each kink is dropped into a bin, and running sums do the rest.
"""

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.cost.losses import Loss
from linreg_core.descent.compiling import compiled

MOST_EXACT = 10_000  # rows with a kink on the grid; more are merged with their like
OFFSETS, ANGLES, SIZES = 40, 32, 4  # the cells that they are merged in


def loss_sums(loss: Loss, rows: Floats, xs: Floats, ys: Floats) -> Floats:
    """`rows` holds e, a and b. x and y rise, within ±1."""
    reach = np.abs(rows[1]) + np.abs(rows[2])
    clearance = np.abs(rows[0]) - loss.bend
    crossing, curved = np.abs(clearance) <= reach, clearance < -reach
    # The rows that cross no kink add up to one polynomial.
    slopes = loss.slopes(rows[0]) * ~crossing
    bowl = rows[1:].compress(curved, axis=1)
    (aa, ab), (_, bb) = bowl @ bowl.T
    across, up = rows[1:] @ slopes
    x = xs[:, None]
    sums = x * (across + aa * x / 2) + ys * (up + ab * x + bb * ys / 2)

    kinked, counts = rows.compress(crossing, axis=1), np.ones(np.count_nonzero(crossing))
    if len(counts) > MOST_EXACT:
        kinked, counts = _merged(kinked, clearance[crossing], reach[crossing] + 1e-300)
    bins = np.zeros((len(xs), len(ys) + 1, 3))
    _drop_kinks(np.ascontiguousarray(kinked), counts, loss.low, loss.high, loss.kinked, xs, ys, bins)
    level, slope, curve = np.moveaxis(bins[:, :-1], 2, 0)
    at_middle = float(loss.total(rows[0])) - counts @ loss.of(kinked[0])  # so that it is exact there
    return np.asarray(sums + at_middle + level + ys * (slope + ys * curve))


def _merged(rows: Floats, clearance: Floats, reach: Floats) -> tuple[Floats, Floats]:
    """The mean row of each cell, and how many it stands for. A cell's rows have their kinks along nearly one line,
    and cells are finest near the middle of the grid."""
    offsets = np.copysign(np.sqrt(np.abs(clearance) / reach), clearance)
    angles = np.copysign((1 - rows[1] / reach) / 2, rows[2])
    sizes = 2 * reach / (reach + reach.mean()) - 1
    cells = (rows[0] > 0).astype(np.int32)
    for shares, count in ((offsets, OFFSETS), (angles, ANGLES), (sizes, SIZES)):  # each from −1 to 1
        cells = cells * count + ((shares + 1) * (0.4999 * count)).astype(np.int32)
    counts = np.bincount(cells).astype(float)
    used = counts > 0
    return np.array([np.bincount(cells, each)[used] for each in rows]) / counts[used], counts[used]


@compiled
def _drop_kinks(
    rows: Floats, counts: Floats, low: float, high: float, kinked: bool, xs: Floats, ys: Floats, bins: Floats
) -> None:
    """bins[i, j] gets the coefficients of 1, y and y² along the line xs[i], from ys[j] on: first only their changes."""
    for row in range(len(counts)):
        count, b = counts[row], rows[2, row]
        first_slope, last_slope = (low, high) if b >= 0 else (high, low)
        first_bend, last_bend = (0.0, 0.0) if kinked else (first_slope, last_slope)
        side, enter, leave = 1.0 if b >= 0 else -1.0, 0, 0
        for i in range(len(xs)):
            e = rows[0, row] + rows[1, row] * xs[i]
            # The kinks move little from one line to the next.
            while enter > 0 and side * (e + b * ys[enter - 1] - first_bend) >= 0:
                enter -= 1
            while enter < len(ys) and side * (e + b * ys[enter] - first_bend) < 0:
                enter += 1
            while leave > 0 and side * (e + b * ys[leave - 1] - last_bend) >= 0:
                leave -= 1
            while leave < len(ys) and side * (e + b * ys[leave] - last_bend) < 0:
                leave += 1
            for start, end, slope, bend in (
                (0, enter, first_slope, first_bend),
                (leave, len(ys), last_slope, last_bend),
            ):
                if start < end:
                    bins[i, start, 0] += count * slope * (e - bend / 2)
                    bins[i, start, 1] += count * slope * b
                    bins[i, end, 0] -= count * slope * (e - bend / 2)
                    bins[i, end, 1] -= count * slope * b
            if enter < leave:
                for place, share in ((enter, count), (leave, -count)):
                    bins[i, place, 0] += share * e * e / 2
                    bins[i, place, 1] += share * e * b
                    bins[i, place, 2] += share * b * b / 2
    for i in range(len(xs)):
        for j in range(len(ys)):
            for power in range(3):
                bins[i, j + 1, power] += bins[i, j, power]
