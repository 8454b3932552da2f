"""Dates as people write them, in days since 1970. Month names are English, whatever the machine's locale."""

import math
import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

import numpy as np

from linreg_core.base.arrays import Floats

LATEST_LIKELY = 2040  # a year of two digits that would fall later is more likely in the past
MONTHS = "january february march april may june july august september october november december"
MONTH_NUMBERS = {
    name[:length]: number for number, name in enumerate(MONTHS.split(), 1) for length in (3, 4, len(name))
}

YEAR, LONG_YEAR = r"(?P<year>\d{4}|\d\d)", r"(?P<year>\d{4})"
MONTH, NAME, DAY = r"(?P<month>\d\d?)", r"(?P<month>[a-z]{3,9})\.?", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
EITHER_ORDER = (
    rf"{LONG_YEAR}[-/.]{MONTH}[-/.]{DAY}",
    rf"{LONG_YEAR}年{MONTH}月(?:{DAY}日)?",
    r"(?P<year>(?:19|20)\d\d)[-/](?P<month>\d\d)",
    rf"{MONTH}/(?P<year>(?:19|20)\d\d)",
    rf"{DAY}[-/ ]{NAME}[-/, ]+{YEAR}",
    rf"{NAME}[-/ ]{DAY}[-/, ]+{YEAR}",
    rf"{NAME}[- ]{LONG_YEAR}",
    rf"{DAY}\. ?{MONTH}\. ?{LONG_YEAR}",  # those who write points put the day first
    r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d)",
)
# 24-01-15 is left out: its year could be at either end.
FORMS = {
    "dmy": (*EITHER_ORDER, rf"{DAY}/{MONTH}/{YEAR}", rf"{DAY}-{MONTH}-{LONG_YEAR}"),
    "mdy": (*EITHER_ORDER, rf"{MONTH}/{DAY}/{YEAR}", rf"{MONTH}-{DAY}-{LONG_YEAR}"),
}
PATTERNS = {order: [re.compile(form) for form in forms] for order, forms in FORMS.items()}
TIME_START = re.compile(r"(?:T|,? +)(?=\d\d?:\d\d)")
TIME = re.compile(
    r"(\d\d?):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?\s*([ap]m)?\s*(?:z|utc|gmt|([-+])(\d\d):?(\d\d)?)?"
)
ISO_MOMENT = re.compile(r"[12]\d{3}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?", re.ASCII)
DATE_START = re.compile(r"\d{1,4}[-/. 年a-z]|[A-Za-z]{3,9}[-/. ]+\d")  # spares most other cells the patterns


def read_date(cell: str, order: str) -> float:
    """The cell's day, with its time as the fraction, if `order` is "dmy" or "mdy"; NaN if it is then no date."""
    if not DATE_START.match(cell):
        return math.nan
    day, *time = TIME_START.split(cell, maxsplit=1)
    return _days(day, order) + (_seconds(time[0]) / 86400 if time else 0)


def moments_as_days(cells: np.ndarray) -> Floats | None:
    """Of cells of 20 bytes, if each is empty or a real moment written just as the first, which ISO_MOMENT matches.

    numpy's own cast from bytes crashes the process on 30 February.
    """
    codes = np.ascontiguousarray(cells).view(np.uint8).reshape(-1, 20)
    days, filled = np.full(len(cells), np.nan), codes[:, 0] > 0
    if not filled.any():
        return days
    first = codes[filled.argmax()]
    if not ISO_MOMENT.fullmatch(first.tobytes().rstrip(b"\0").decode("latin-1")):
        return None
    is_digit = first - ord("0") < 10
    digits = np.array((codes if filled.all() else codes.compress(filled, axis=0)).T, order="C")
    digits -= np.where(is_digit, np.uint8(ord("0")), first)[:, None]
    if (digits.max(axis=1) > 9 * is_digit).any():
        return None
    century, year, month, day, hour, minute, second = (
        10 * digits[place] + digits[place + 1] for place in (0, 2, 5, 8, 11, 14, 17)
    )
    months = (100 * century.astype(np.intp) + year - 1970) * 12 + month - 1
    starts = (
        np.arange(months.min(), months.max() + 2)
        .astype("datetime64[M]")
        .astype("datetime64[D]")
        .astype(np.int64)
    )
    months -= months.min()
    start, length = starts.take(months), np.diff(starts).take(months)
    limits = (
        (century, 10, 29),
        (month, 1, 12),
        (day, 1, length),
        (hour, 0, 23),
        (minute, 0, 59),
        (second, 0, 59),
    )
    if any(((values < low) | (values > high)).any() for values, low, high in limits):
        return None
    days[filled] = ((((start + day - 1) * 24 + hour) * 60 + minute) * 60 + second) / 86400
    return days


def kept_together(cells: Sequence[str], days: Floats) -> Floats:
    """Two-digit years turn the century where the column has its widest gap, so 55 to 99 stay together."""
    if not (days > (LATEST_LIKELY - 1970) * 365.25).any():
        return days
    short = np.flatnonzero(np.isfinite(days) & [not re.search(r"\d{4}", cell) for cell in cells])
    months = days[short].astype(np.int64).astype("datetime64[D]").astype("datetime64[M]")
    years = months.astype(np.int64) // 12 + 1970
    if years.max(initial=0) <= LATEST_LIKELY:
        return days
    distinct = np.unique(years)
    first_moved = distinct[np.argmax(np.diff(distinct, prepend=distinct[-1] - 100))]
    if first_moved == distinct[0] <= LATEST_LIKELY - 10:  # a forecast that runs on from our own years
        return days
    century = months.astype("datetime64[D]") - (months - 1200).astype("datetime64[D]")
    moved = days.copy()
    moved[short] -= century.astype(float) * (years >= first_moved)
    return moved


@lru_cache(maxsize=2**14)
def _days(text: str, order: str) -> float:
    for pattern in PATTERNS[order]:
        if match := pattern.fullmatch(text.lower()):
            year = int(match["year"])
            if len(match["year"]) == 2:
                year += 1900 if year >= 69 else 2000
            try:
                month = MONTH_NUMBERS.get(match["month"]) or int(match["month"])
                return (date(year, month, int(match.groupdict().get("day") or 1)) - date(1970, 1, 1)).days
            except ValueError:
                break
    return math.nan


@lru_cache(maxsize=2**17)
def _seconds(text: str) -> float:
    """Seconds since midnight, in UTC where the time names its zone."""
    match = TIME.fullmatch(text.lower())
    if match is None or int(match[1]) > 24:
        return math.nan
    hour, minute, second, half, sign, zone_hours, zone_minutes = match.groups("0")
    hours = int(hour) if half == "0" else int(hour) % 12 + 12 * (half == "pm")
    zone = (60 * int(zone_hours) + int(zone_minutes)) * (-1 if sign == "-" else 1)
    return 60 * (60 * hours + int(minute) - zone) + float(second)
