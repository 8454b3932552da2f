"""Numbers that are not written in tens: 8:15, 1:02:10, 1h 20m and 2015 Q3. Each is read, and written back."""

import math
import re
from typing import Literal

import numpy as np

from linreg_core.base.arrays import Floats

# A clock counts in the unit of its first part: 8:15 and 8:15:00 are both 8.25.
Notation = Literal["decimal", "short clock", "clock", "quarter"]
TICKS_IN_ONE = {"short clock": 60, "clock": 3600}

CLOCK = re.compile(r"([-−]?)(\d{1,5}):([0-5]\d)(?::([0-5]\d))?([.,]\d+)?\s*(?:([ap])\.?m\.?)?", re.I)
DURATION = re.compile(
    r"""(?=\d)(?:(\d+)\s*d(?:ays?)?,?\s*)?(?:(\d+)\s*h(?:(?:ou)?rs?)?\s*)?(?:(\d+)\s*m(?:in(?:ute)?s?)?\s*)?
    (?:(\d+(?:\.\d+)?)\s*s(?:ec(?:ond)?s?)?)?(?:(?<=\s)(\d\d?:\d\d:\d\d(?:\.\d+)?))?""",
    re.IGNORECASE | re.VERBOSE,
)
QUARTERS = (
    re.compile(r"(?P<year>\d{4})[-/: 年]*(?:Q|第(?=.季))(?P<part>[1-4一二三四])(?:季度?)?", re.I),
    re.compile(r"Q(?P<part>[1-4])[-/ ]*(?P<year>\d{4})", re.I),
    re.compile(r"(?P<part>[1-4])Q[-/ ]*(?P<year>\d{4})", re.I),
)


def is_clock(cell: str) -> bool:
    """Beyond doubt: 45m by itself could be a length."""
    match = DURATION.fullmatch(cell)
    return sum(map(bool, match.groups())) > 1 if match else bool(CLOCK.fullmatch(cell))


def is_short_clock(cell: str) -> bool:
    return cell.count(":") == 1


def read_clock(cell: str) -> float:
    if match := DURATION.fullmatch(cell):
        days, hours, minutes, seconds = map(float, match.groups("0")[:4])
        return 24 * days + hours + minutes / 60 + seconds / 3600 + read_clock(match[5] or "0:00")
    if not (match := CLOCK.fullmatch(cell)):
        return math.nan
    sign, first, second, third, fraction, half = match.groups("")
    whole = int(first) % 12 + 12 * (half in "pP") if half else int(first)
    rest = float(fraction.replace(",", ".") or 0)
    sixtieths = int(second) + ((int(third) + rest) / 60 if third else rest)
    return (whole + sixtieths / 60) * (-1 if sign else 1)


def beside_clocks(short: Floats, clocks: Floats) -> Floats:
    """Beside 1:02:10, 59:30 is minutes and seconds; beside 08:00:30, 08:01 is hours and minutes."""
    usual, given = (np.median(np.abs(each[np.isfinite(each)]).tolist() or [0]) for each in (clocks, short))
    return short / 60 if given > usual * math.sqrt(60) else short


def read_quarter(cell: str) -> float:
    """In years, at the quarter's start."""
    for pattern in QUARTERS:
        if match := pattern.fullmatch(cell):
            return int(match["year"]) + "1234一二三四".index(match["part"]) % 4 / 4
    return math.nan


def spell_in(notation: Notation, value: float) -> str:
    if notation == "quarter" and value % 0.25 == 0:
        return f"{math.floor(value)} Q{int(value % 1 * 4) + 1}"
    if notation in TICKS_IN_ONE and abs(value) < 1e5:
        ticks, thousandths = divmod(round(abs(value) * TICKS_IN_ONE[notation] * 1000), 1000)
        first, last = divmod(ticks, 60)
        start = f"{first // 60}:{first % 60:02}" if notation == "clock" else str(first)
        return f"{'-' * bool(value < 0)}{start}:{last:02}" + f".{thousandths:03}".rstrip("0").rstrip(".")
    return f"{value:.15g}"
