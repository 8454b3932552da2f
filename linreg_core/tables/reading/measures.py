"""Cells that are values only because their whole column is written so: 5 kg, 10.5*, 8:15, 2015 Q1, Jan-20."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.progress import Progress, watched
from linreg_core.tables.notations import QUARTERS, is_clock
from linreg_core.tables.reading.dates import MONTH_NUMBERS
from linreg_core.tables.reading.numbers import CURRENCY

FLAGGED = re.compile(r"(.*[\d%)])\s*(?:[*†‡]+|\[\w{1,3}\]|\([a-z]\))")
WITH_UNIT = re.compile(
    r"""([-+−]?[.,]?\d(?:[\d.,'\s]*\d)?(?:[eE][-+]?\d+)?)\s*(?!(?:st|nd|rd|th)$)
    ((?:sq\.?[ ]|°[ ]?)?(?:[^\W\d_]|[°℃℉㎡‰])(?:[^\W\d_]|[/·^]){0,11}(?:(?<=[m^])[23])?\.?)""",
    re.VERBOSE,
)
SYMBOL = re.compile(rf"[%％]|{CURRENCY}")
MONTH_AND_YEAR = re.compile(rf"({'|'.join(MONTH_NUMBERS)})\.?[-/ ]'?(\d\d)", re.IGNORECASE)
SHARED = 0.8  # of the cells that hold a number


def is_measure(cell: str) -> bool:
    if is_clock(cell):
        return "," not in cell  # 8:00,5 is more likely two cells
    return any(each.fullmatch(cell) for each in (WITH_UNIT, FLAGGED, MONTH_AND_YEAR, *QUARTERS))


def unflagged(cell: str) -> str:
    """Without a footnote's mark."""
    return match[1] if cell.endswith(tuple("*†‡])")) and (match := FLAGGED.fullmatch(cell)) else cell


def shared_unit(cells: Sequence[str], counts: NDArray[np.intp]) -> str:
    """The unit that nearly all the numbers bear. 300万 beside 5000, or 2 kg beside 500 g, share none."""
    units: Counter[str] = Counter()
    spellings: Counter[str] = Counter()
    for cell, count in zip(cells, counts.tolist(), strict=True):
        if match := WITH_UNIT.fullmatch(cell):
            units[_stem(match[2])] += count
            spellings[match[2]] += count
        elif re.match(r"[-+−]?[0.,]*[1-9]", cell):
            units[""] += count
    stem, count = (units.most_common(1) or [("", 0)])[0]
    if not stem or count < SHARED * units.total():
        return ""
    return next(unit for unit, _ in spellings.most_common() if _stem(unit) == stem)


def without_unit(cells: Sequence[str], unit: str, progress: Progress) -> list[str]:
    """Blank where a cell lacks the unit, unless it is zero."""
    stem, bare = _stem(unit), []
    for cell in watched(cells, progress):
        match = WITH_UNIT.fullmatch(cell)
        bare.append(match[1] if match and _stem(match[2]) == stem else "" if cell.strip("0.,") else cell)
    return bare


def shared_symbol(cells: Sequence[str]) -> str:
    """The % or currency sign of a column of numbers, if it has just one."""
    symbols = {match[0] for cell in cells if (match := SYMBOL.search(cell))}
    return symbols.pop() if len(symbols) == 1 else ""


def are_months(cells: Sequence[str]) -> bool:
    """Jan-20, Feb-20 are months of a year, but Jan-20, Jan-21 could be days."""
    months = [match[1] for cell in cells if (match := MONTH_AND_YEAR.fullmatch(cell))]
    return sum(earlier != later for earlier, later in pairwise(months)) > (len(months) - 1) / 2 > 0


def with_first_day(cell: str) -> str:
    return f"1-{match[1]}-{match[2]}" if (match := MONTH_AND_YEAR.fullmatch(cell)) else cell


def _stem(unit: str) -> str:
    """One for "1 year" and "2 Years", but two for mW and MW."""
    unit = unit.rstrip(".")
    if len(unit) > 2:
        unit = unit.removesuffix("s")
    return unit if unit[0] in "mM" and len(unit) < 4 else unit.casefold()
