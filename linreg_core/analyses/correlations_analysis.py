"""Pearson's r for each pair of columns, over all the rows that have both."""

from dataclasses import dataclass

import numpy as np

from linreg_core.analyses.analysis import Analysis
from linreg_core.analyses.columns_analysis import table_and_target
from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.base.translation import N_
from linreg_core.model.column_choice import strength
from linreg_core.tables.table import Column, Table

MOST_COLUMNS = 120
BLOCK = 8_191  # rows


@dataclass(frozen=True, eq=False)
class Correlations:
    names: list[str]  # the target, then the strongest against it first
    r: Floats  # NaN where one of the two is constant
    rows: Floats  # that have both
    left_out: int  # columns


def correlations_of(table: Table, target: Column, progress: Progress) -> Correlations:
    """Two categories count as 0 and 1. More have no order, and so no r."""
    columns = [
        each
        for each in table.columns
        if each is not target
        and not (each.refusal or each.is_index)
        and (each.kind != "text" or len(each.levels) == 2)
    ]
    columns = [target, *sorted(columns, key=lambda each: -(strength(each, target) or 0))][:MOST_COLUMNS]
    with np.errstate(all="ignore"):
        r, rows = _pairwise(columns, progress)
    names = [f"{each.name}={each.levels[1]}" if each.kind == "text" else each.name for each in columns]
    return Correlations(names, r, rows, len(table.columns) - len(columns))


def _pairwise(columns: list[Column], progress: Progress) -> tuple[Floats, Floats]:
    count, (centres, sizes) = (
        len(columns[0].values),
        np.array([_yardstick(each.values) for each in columns]).T,
    )
    rows, sums, squares, products = np.zeros((4, len(columns), len(columns)))
    for first in range(0, count, BLOCK):
        progress(first / count)
        block = np.array([each.values[first : first + BLOCK] for each in columns])
        block -= centres[:, None]
        block /= sizes[:, None]
        known = np.isfinite(block)
        block[~known] = 0
        present = np.ones((1, block.shape[1])) if known.all() else known.astype(float)
        rows += present @ present.T
        sums += block @ present.T
        squares += np.square(block) @ present.T
        products += block @ block.T
    spread = squares - sums**2 / rows
    spread[spread <= 1e-13 * squares] = np.nan
    return np.clip((products - sums * sums.T / rows) / np.sqrt(spread * spread.T), -1, 1), rows


def _yardstick(values: Floats) -> tuple[float, float]:
    """A value amid the others, and their reach from it, so that sums of squares lose no digits."""
    known = values[np.isfinite(values)]
    if not len(known):
        return 0.0, 1.0
    centre = float(np.median(known[:: 1 + len(known) // 1000]))
    return centre, max(known.max() - centre, centre - known.min()) or 1.0


ANALYSIS = Analysis(
    table_and_target,
    lambda timeline, progress: correlations_of(*table_and_target(timeline), progress),
    N_("Correlating the columns"),
)
