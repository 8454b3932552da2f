"""Tells a number from what rounding left behind."""

from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats

SAVED_ROUNDING = 3e-15  # of a value's size, once a spreadsheet has cut it to 15 digits
WORKED_ROUNDING = 1e-14  # of a value's distance from the mean, once the rows are factorised
MOST_ROUNDING = 1e-7  # of a column's deviation: whole numbers near 1e14 are exact, however close together
LAST_DIGIT = 1.2e-14  # from 0.999999999999999 to 1.00000000000001


@dataclass(frozen=True, eq=False)
class Rounding:
    """How far rounding alone can put a line's predictions from the targets."""

    of_columns: Floats  # of each term, then of the target
    most: float

    @classmethod
    def of(cls, factor: Floats, count: int, origin: Floats, target_size: float) -> "Rounding":
        """For the rows that have this triangular factor."""
        spread = np.linalg.norm(factor[:, 1:], axis=0) / max(count, 1) ** 0.5
        return cls(WORKED_ROUNDING * spread + SAVED_ROUNDING * np.abs(origin), MOST_ROUNDING * target_size)

    def error(self, lines: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return np.minimum(np.abs(lines[..., 1:]) @ self.of_columns[:-1] + self.of_columns[-1], self.most)


def zeroed(values: Floats | float, rounding: Floats | float) -> Floats:
    """With 0 for each value that is no larger than its rounding."""
    return np.where(np.abs(values) <= rounding, 0.0, values)


def levelled(values: Floats) -> Floats:
    """A column that mixes 0.3 and 0.1 + 0.2 holds one value. Signs are kept, so that ±0.3 has one square."""
    if len(values) and _differ_by_rounding(np.abs(values[:16])):  # most columns are cleared by a glance
        sizes = np.abs(values)
        if _differ_by_rounding(sizes) and np.ptp(sizes):
            return np.asarray(np.copysign(float(f"{np.median(sizes):.15g}"), values))
    return values


def _differ_by_rounding(sizes: Floats) -> bool:
    spread, size = np.ptp(sizes), sizes.max()
    counted = spread >= 0.5 and size < 2**53  # 1e14 and 1e14 + 1 are different numbers
    return bool(spread <= LAST_DIGIT * size and not counted)
