"""Rows of numbers that are names or units rather than data: years, wavelengths, pandas' 0, 1, 2."""

import re
from itertools import pairwise, zip_longest

import numpy as np

from linreg_core.tables.reading.cells import is_number, is_value, is_word
from linreg_core.tables.reading.numbers import read_number
from linreg_core.tables.reading.profile import Profile
from linreg_core.tables.reading.separator import sample

YEAR = re.compile(r"(?:1[89]|20)\d\d(?:\.0)?|2100")
LIKE_A_YEAR = re.compile(r"[12]\d{3}(?:\.0)?")
IN_THOUSANDS = re.compile(r"[(\[]?[$£€]?['’]?000(?:,?000)?s?[)\]]?")
HEADING = re.compile(  # what a column of labels is called, and no label is
    r"""(?:country|region|state|county|province|city|town|company|product|item|category|group|series|indicator
    |sample|subject|name|label|id|year|month|land|pays|país|地区|国家|年份)(?:[ _]?(?:name|id|code))?""",
    re.IGNORECASE | re.VERBOSE,
)


def values_are_names(row: list[str], below: list[list[str]], profile: Profile) -> bool:
    """Whether a first row of numbers or dates is the header."""
    cells = profile.value_cells(row)
    values = [cell for cell in cells if is_value(cell)]
    under = [cell for other in below for cell in profile.value_cells(other) if is_value(cell)]
    if not values or not under:
        return False
    if _has_heading(row, below):
        return True
    if all(map(YEAR.fullmatch, values)) and not is_word(cells[0]):
        return _stand_out_as_years(values, below, profile)
    if len(set(values)) < len(values):
        return False
    if is_word(cells[0]):
        return True
    if not any(map(is_number, values)):
        return all(map(is_number, under))
    if are_evenly_spaced(values) and not are_evenly_spaced(profile.value_cells(below[0])):
        is_pandas_default = values[:2] == ["0", "1"] and (row[0] == "" or not any(map(str.isdigit, under)))
        if is_pandas_default or (len(values) >= 4 and is_word(row[0])):
            return True
    return _is_a_scale(values, under)


def is_second_header(row: list[str], below: list[list[str]], profile: Profile) -> bool:
    """Whether the row under the names only qualifies them, as "2020, 2021" or "'000, '000" does."""
    values = [cell for cell in profile.value_cells(row) if is_value(cell)]
    if not values or not below:
        return False
    if all(map(IN_THOUSANDS.fullmatch, values)) and not all(map(str.isdigit, values)):
        return True
    if len(row) > 2 and row == [f"({place})" for place in range(1, len(row) + 1)]:  # numbered columns
        return True
    years = [cell.strip("()") for cell in values]
    if not all(map(YEAR.fullmatch, years)) or not _stand_out_as_years(years, sample(below), profile):
        return False
    if 0 in profile.value_columns:
        return _is_a_series(years)
    return _has_heading(row, below) or (not row[0] and all(other[0] for other in below[:3]))


def are_evenly_spaced(cells: list[str]) -> bool:
    if not all(re.fullmatch(r"[0-9]{1,9}", cell) for cell in cells):
        return False
    return len({int(later) - int(earlier) for earlier, later in pairwise(cells)}) == 1


def _has_heading(row: list[str], below: list[list[str]]) -> bool:
    """Above labels that repeat, "city" may be one of the categories."""
    labels = [other[0] for other in below]
    is_named = len(set(labels)) == len(labels) and not any(map(HEADING.fullmatch, labels))
    return is_named and bool(HEADING.fullmatch(row[0]))


def _stand_out_as_years(years: list[str], below: list[list[str]], profile: Profile) -> bool:
    rows = [profile.value_cells(other) for other in below]
    shares = [
        np.mean([bool(LIKE_A_YEAR.fullmatch(c)) for c in column])
        for column in zip_longest(*rows, fillvalue="")
    ]
    if max(shares, default=0) <= (0.5 if len(years) > 1 else 0):
        return True
    # Above values that could be years too, only a regular series stands out.
    if not _is_a_series(years) or any(map(_is_a_series, rows[:3])):
        return False
    return len(years) > 2 or not all(YEAR.fullmatch(cell) for cells in rows for cell in cells)


def _is_a_series(years: list[str]) -> bool:
    whole = [year.removesuffix(".0") for year in years]
    return are_evenly_spaced(whole) and abs(int(whole[1]) - int(whole[0])) in (
        (1, 5, 10) if whole[2:] else (1,)
    )


def _is_a_scale(values: list[str], under: list[str]) -> bool:
    """Four or more rising numbers, far from every value below: a spectrum's wavelengths, say."""
    names, data = (np.array([read_number(cell, ".") for cell in cells]) for cells in (values, under))
    if len(names) < 4 or len(data) < 3 * len(names) or not np.isfinite([*names, *data]).all():
        return False
    return bool((np.diff(names) > 0).all() and names[0] > data.max() + 3 * np.ptp(data))
