"""Rows whose values show that they add up other rows: at the top, at the end, or after each group."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import trn
from linreg_core.tables.table import Column

BARE_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?|合计|总计|小计", re.IGNORECASE)
MOST_CATEGORIES = 5000  # a column with more is names, not categories
ROUNDING = 0.01  # by so much a total may miss the sum of rounded figures


def without_totals(columns: list[Column]) -> tuple[list[Column], list[str]]:
    totals = _labelled_totals(columns)
    if not len(totals):
        ends = ((len(columns[0].values) - 1, slice(-1)), (0, slice(1, None)))
        totals = np.array([row for row, rest in ends if _adds_up(columns, row, rest)][:1], np.intp)
    if not len(totals):
        return columns, []
    note = trn(
        "Left out {count:,} total row, found to be the sum of other rows.",
        "Left out {count:,} total rows, found to be the sum of other rows.",
        len(totals),
    )
    return [_without(column, totals) for column in columns], [note]


def _labelled_totals(columns: list[Column]) -> NDArray[np.intp]:
    """The rows marked Total that are the sum of the group before them, of the one after, or of all."""
    marks = [
        np.isin(column.values, codes)
        for column in columns
        if len(column.levels) <= MOST_CATEGORIES
        and (codes := [code for code, level in enumerate(column.levels) if BARE_TOTAL.fullmatch(level)])
    ]
    if not marks:
        return np.zeros(0, np.intp)
    marked = np.any(marks, axis=0)
    rows, groups = np.flatnonzero(marked), np.cumsum(marked)[~marked]
    proven = np.zeros(len(rows), bool)
    for column in columns:
        if column.kind == "number":
            parts, claimed = np.nan_to_num(column.values[~marked]), column.values[rows]
            sums, sizes = (np.bincount(groups, each, len(rows) + 1) for each in (parts, parts != 0))
            sums[sizes < 2] = np.nan
            with np.errstate(all="ignore"):
                for total in (sums[:-1], sums[1:], np.nansum(sums)):
                    proven |= np.isclose(claimed, total, ROUNDING, atol=0) & (claimed != 0)
    # A gap in a group's figures spoils its sum, but most of the others vouch for the label.
    return rows if proven.mean() >= 0.5 else rows[proven]


def _adds_up(columns: list[Column], row: int, rest: slice) -> bool:
    """Whatever its label. In a few rows, or in one column beside a label, a sum can be chance."""
    filled = [column for column in columns if np.isfinite(column.values[row])]
    has_gap, unlabelled = len(filled) < len(columns), columns[0] not in filled
    if len(columns[0].values) <= (3 if has_gap else 6):
        return False
    numbers = [column.values for column in filled if column.kind == "number"]
    others = [values for values in numbers if not _is_sum(values[row], values[rest])]
    if len(numbers) - len(others) < (1 if unlabelled or (has_gap and not others) else 2):
        return False
    # A column of ratios has the overall ratio there.
    return all(np.fmin.reduce(each[rest]) <= each[row] <= np.fmax.reduce(each[rest]) for each in others)


def _is_sum(value: float, parts: Floats) -> bool:
    with np.errstate(all="ignore"):
        total = parts.sum()
        if np.isnan(total):  # only then, since skipping the gaps is several times slower
            total = np.nansum(parts)
    if value == 0 or not np.isclose(value, total, ROUNDING, atol=0) or np.count_nonzero(parts) < 3:
        return False
    # A series that doubles also misses its sum by little, but there the end is only twice the largest.
    return bool(np.isclose(value, total, 1e-6, atol=0) or value > 2.2 * np.fmax.reduce(np.abs(parts)))


def _without(column: Column, rows: NDArray[np.intp]) -> Column:
    values, levels = np.delete(column.values, rows), column.levels
    if column.kind == "text":
        known = ~np.isnan(values)
        used, values[known] = np.unique(values[known].astype(np.intp), return_inverse=True)
        levels = [levels[code] for code in used]
    gone = set(rows.tolist())
    unreadable = {
        row - int(np.searchsorted(rows, row)): cell
        for row, cell in column.unreadable.items()
        if row not in gone
    }
    return replace(column, values=values, levels=levels, unreadable=unreadable)
