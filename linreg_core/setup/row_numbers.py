"""Rows as people name them: from 1, as the Data panel shows them."""

import re
from collections.abc import Iterable
from numbers import Integral

from linreg_core.base.numerals import half_width
from linreg_core.base.phrases import quoted
from linreg_core.base.translation import tr
from linreg_core.errors import InputError


def parse_row_numbers(text: str) -> list[int]:
    parts = half_width(text).replace(",", " ").split()
    if not all(re.fullmatch("[0-9]{1,18}", part) for part in parts):
        raise InputError(tr("Write row numbers such as 6,131, not {text}.", text=quoted(text)))
    return [int(part) for part in parts]


def places_of(numbers: Iterable[int], row_count: int) -> tuple[int, ...]:
    """In the table, from 0."""
    places: set[int] = set()
    for number in numbers:
        if not isinstance(number, Integral) or isinstance(number, bool) or not 1 <= number <= row_count:
            raise InputError(
                tr(
                    "There is no row {row} to exclude; choose from 1 to {count:,}.",
                    row=number,
                    count=row_count,
                )
            )
        places.add(int(number) - 1)
    return tuple(sorted(places))
