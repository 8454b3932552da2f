"""What a cell holds, judged on its own: nothing, a value (a number or a date), or a word."""

import math
import re

from linreg_core.tables.reading.dates import read_date
from linreg_core.tables.reading.measures import is_measure
from linreg_core.tables.reading.numbers import read_number

MISSING = re.compile(
    r"""[-–—.…:?*_\s]*|n[./]?a\.?|-?nan|nat|<na>|null|none|missing|\\n|n[./]d\.?|k\.\s?a\.
    |\#(?:n/a|div/0!|value!|ref!|num!|name\?|null!)""",
    re.IGNORECASE | re.VERBOSE,
)
# The marks that pandas is told of. It compares them letter for letter; the rarer ones take the slow path.
COMMON_MISSING = ("", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "?")


def is_missing(cell: str) -> bool:
    return MISSING.fullmatch(cell) is not None


def is_number(cell: str) -> bool:
    return not (math.isnan(read_number(cell, ".")) and math.isnan(read_number(cell, ",")))


def is_value(cell: str) -> bool:
    return is_number(cell) or not (math.isnan(read_date(cell, "dmy")) and math.isnan(read_date(cell, "mdy")))


def is_quantity(cell: str) -> bool:
    """A value, or what would be one in a column of its like."""
    return is_value(cell) or is_measure(cell)


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_value(cell)
