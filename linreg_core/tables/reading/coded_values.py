"""Numbers that stand for something else: −999 for no value, 20220905 or 44809 for a day."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from linreg_core.base.arrays import Floats
from linreg_core.base.phrases import listed
from linreg_core.base.translation import trn
from linreg_core.tables.table import Column, days_since_1970

CODE = re.compile(r"-9+(?:\.9+)?|99+(?:\.9+)?")
DATE_NAME = re.compile(r"day|(?:.*[\W_])?(?:date|datum|fecha)|date[\W_].*|.*日期", re.IGNORECASE)
LIKELY_SERIALS = 20_000, 55_000  # 1954 to 2050
FAR = 3  # times the range of the other values
SERIAL_OF_1970, LAST_SERIAL = 25_569, 2_958_465


def without_codes(column: Column) -> tuple[Column, list[str]]:
    if column.kind != "number" or column.notation != "decimal":
        return column, []
    rest, suspects = column.values, []
    for end in (np.fmin, np.fmax):
        while len(rest) and CODE.fullmatch(f"{(value := end.reduce(rest)):.15g}"):
            suspects.append(value)
            rest = rest[rest != value]
    codes = [value for value in suspects if _is_far(value, rest[np.isfinite(rest)])]
    if not codes:
        return column, []
    coded = np.isin(column.values, codes)
    note = trn(
        "Took {codes} in “{column}” for a missing value, in {count:,} row; --keep-codes keeps it as a number.",
        "Took {codes} in “{column}” for a missing value, in {count:,} rows; --keep-codes keeps it as a number.",
        int(coded.sum()),
        codes=listed([f"{code:.15g}" for code in codes]),
        column=column.name,
    )
    return replace(column, values=np.where(coded, np.nan, column.values)), [note]


def _is_far(code: float, rest: Floats) -> bool:
    if len(rest) < 3:
        return False
    low, high = float(rest.min()), float(rest.max())
    if code < 0:
        return low - code > FAR * (high - low) or (low >= 0 and f"{code}".count("9") >= 3)
    are_prices = np.mean([f"{value:.15g}".endswith("9") for value in rest[:100]]) > 0.5
    return code - high > FAR * (high - low) and code > FAR * high and not are_prices


def as_dates(column: Column, is_declared: bool) -> Column:
    """20220905 is plainly a date. So is a spreadsheet's 44809, if it is declared or named one."""
    values = column.values
    if DATE_NAME.fullmatch(column.name) and not column.unit:
        low, high = LIKELY_SERIALS
        is_declared |= bool(low <= np.fmin.reduce(values) and np.fmax.reduce(values) <= high)
    if not is_declared and (values[:100] < 18000101).any():
        return column
    known = ~np.isnan(values)
    numbers, places = np.unique(values[known], return_inverse=True)
    if not len(numbers):
        return replace(column, kind="date") if is_declared else column
    days = np.full(len(numbers), np.nan)
    if (numbers == numbers.round()).all():
        if numbers[0] >= 18000101 and numbers[-1] <= 21001231:
            days = _days(numbers, "%Y%m%d")
        elif is_declared and numbers[0] >= 1000 and numbers[-1] <= 2200:
            days = _days(numbers, "%Y")
        elif is_declared and numbers[0] >= 180001 and numbers[-1] <= 210012:
            days = _days(numbers, "%Y%m")
    if np.isnan(days).any() and not is_declared:
        return column
    if np.isnan(days).all():
        days = np.where((numbers > 0) & (numbers <= LAST_SERIAL), numbers - SERIAL_OF_1970, np.nan)
    dates = values.copy()
    dates[known] = days[places]
    failed = {row: column.cell(row) for row in np.flatnonzero(known & np.isnan(dates)).tolist()}
    return replace(column, values=dates, kind="date", unit="", unreadable={**column.unreadable, **failed})


def _days(numbers: Floats, form: str) -> Floats:
    moments = pd.to_datetime(numbers.astype(np.int64).astype(str), format=form, errors="coerce")
    return days_since_1970(moments.to_numpy())
