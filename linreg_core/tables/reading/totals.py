"""Rows whose values show that they add up other rows: at the top, at the end, or after each group."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import trn
from linreg_core.tables.reading.non_data_rows import LIKE_A_TOTAL
from linreg_core.tables.table import Column

BARE_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?|合计|总计|小计", re.IGNORECASE)
THE_WHOLE = re.compile(
    rf"{LIKE_A_TOTAL.pattern}|(?:all|sum|whole|entire|combined|together|world|nation(?:al|wide))\b.*|[Σ∑]|全国|.*[合总]计",
    re.IGNORECASE,
)
MOST_CATEGORIES = 5000  # a column with more is names, not categories
ROUNDING = 0.01  # by so much a total may miss the sum of rounded figures


def total_rows(columns: list[Column], first_rules: bool) -> NDArray[np.intp]:
    """A row is a total if its whole label says so, or if its label and its values both suggest it."""
    totals = _labelled_totals(columns)
    if not len(totals):
        ends = ((len(columns[0].values) - 1, slice(-1)), (0, slice(1, None)))
        suspects = [(row, rest) for row, rest in ends if first_rules or _label_suggests(columns, row)]
        totals = np.array(
            [row for row, rest in suspects if _adds_up(columns, row, rest, first_rules)][:1], np.intp
        )
    if first_rules:
        return totals
    lone = _rows_marked(columns[:1], BARE_TOTAL)
    return np.union1d(totals, np.union1d(_suggested_totals(columns), lone if len(lone) == 1 else lone[:0]))


def totals_note(count: int) -> str:
    return trn(
        "Left out {count:,} total row; --keep-every-row keeps it.",
        "Left out {count:,} total rows; --keep-every-row keeps them.",
        count,
    )


def _label_suggests(columns: list[Column], row: int) -> bool:
    """A label such as "World", or none where the other rows have one."""
    labels = [columns[0], *(column for column in columns[1:] if column.kind == "text")]
    return any(
        np.isnan(column.values).sum() == 1
        if np.isnan(column.values[row])
        else THE_WHOLE.fullmatch(column.cell(row))
        for column in labels
    )


def _rows_marked(columns: list[Column], label: re.Pattern[str]) -> NDArray[np.intp]:
    marks = [
        np.isin(column.values, codes)
        for column in columns
        if len(column.levels) <= MOST_CATEGORIES
        and (codes := [code for code, level in enumerate(column.levels) if label.fullmatch(level)])
    ]
    return np.flatnonzero(np.any(marks, axis=0))


def _are_sums(columns: list[Column], rows: NDArray[np.intp]) -> NDArray[np.bool_]:
    """By column and row: whether it holds the sum of the group before it, of the one after, or of all."""
    marked = np.zeros(len(columns[0].values), bool)
    marked[rows] = True
    groups, numbers = np.cumsum(marked)[~marked], [column for column in columns if column.kind == "number"]
    proven = np.zeros((len(numbers), len(rows)), bool)
    for column, found in zip(numbers, proven, strict=True):
        parts, claimed = np.nan_to_num(column.values[~marked]), column.values[rows]
        sums, sizes = (np.bincount(groups, each, len(rows) + 1).astype(float) for each in (parts, parts != 0))
        sums[sizes < 2] = np.nan
        with np.errstate(all="ignore"):
            for total in (sums[:-1], sums[1:], np.nansum(sums)):
                found |= np.isclose(claimed, total, ROUNDING, atol=0) & (claimed != 0)
    return proven


def _suggested_totals(columns: list[Column]) -> NDArray[np.intp]:
    """Rows such as "North total", where half the columns or more bear the label out."""
    rows = _rows_marked(columns, LIKE_A_TOTAL)
    if not len(rows):
        return rows
    proven = _are_sums(columns, rows)
    return rows[proven.sum(axis=0) >= max(1, len(proven) / 2)]


def _labelled_totals(columns: list[Column]) -> NDArray[np.intp]:
    """The rows marked Total that are sums of others."""
    rows = _rows_marked(columns, BARE_TOTAL)
    if not len(rows):
        return rows
    proven = _are_sums(columns, rows).any(axis=0)
    # A gap in a group's figures spoils its sum, but most of the others vouch for the label.
    return rows if proven.mean() >= 0.5 else rows[proven]


def _adds_up(columns: list[Column], row: int, rest: slice, by_values_alone: bool) -> bool:
    """In a few rows, or in one column beside a label, a sum can be chance."""
    filled = [column for column in columns if np.isfinite(column.values[row])]
    has_gap, unlabelled = len(filled) < len(columns), columns[0] not in filled
    if len(columns[0].values) <= (6 if by_values_alone and not has_gap else 3):
        return False
    numbers = [column.values for column in filled if column.kind == "number"]
    others = [values for values in numbers if not _is_sum(values[row], values[rest])]
    if len(numbers) - len(others) < (
        1 if unlabelled or ((has_gap or not by_values_alone) and not others) else 2
    ):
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


def without_rows(column: Column, rows: NDArray[np.intp]) -> Column:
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
