"""Arrays as they are written: whole if small, else their first and last rows and columns."""

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.base.numerals import number
from linreg_core.explain.parts import Matrix
from linreg_core.model.rounding import zeroed

MOST_ROWS, MOST_COLUMNS = 6, 4
DIGITS = 5


def shown_of(count: int, most: int) -> Updates:
    """The places that are written out, with −1 for the gap."""
    return np.arange(count) if count <= most else np.array([*range(most - 2), -1, count - 1])


def matrix(values: Floats, count: int | None = None, gram: bool = False) -> Matrix:
    """A vector stands upright. With `count`, the values are only the rows that `shown_of` names, of so many."""
    values = values.reshape(len(values), -1)
    if gram:  # centred columns are at right angles to the ones, but for rounding
        lengths = np.sqrt(values.diagonal())
        values = zeroed(values, 1e-12 * np.outer(lengths, lengths))
    rows = shown_of(count or len(values), MOST_ROWS)
    columns = shown_of(values.shape[1], MOST_COLUMNS)
    return [
        [
            ("⋱" if column < 0 else "⋮") if row < 0 else "…" if column < 0 else number(cells[column], DIGITS)
            for column in columns
        ]
        for row, cells in zip(rows, values if count else values[rows], strict=True)
    ]
