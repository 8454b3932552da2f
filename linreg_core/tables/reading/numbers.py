"""Numbers as people write them: 1,234.5, 1.234,5, $12, 42%, (300)."""

import math
import re
from functools import lru_cache

CURRENCY = (
    r"(?:(?:US|[RCA]|AU|CA|NZ|HK|NT)?\$|[€£¥￥₹₩₽₺₪฿₫元]|USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|kr\.?|Rs\.?|zł|Kč)"
)
SIGN = "[-+−–]"


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:(?:[{group}'’ \u00a0\u202f\u2009]\d{{3}})+)|\d+"
    if decimal == ".":
        whole = rf"[1-9]\d?(?:,\d\d)+,\d{{3}}|{whole}"  # India's 12,34,567
    # "12." is a number, but "12," is a number and a separator.
    fraction = r"\.\d*" if decimal == "." else r",\d+"
    return re.compile(
        rf"""'?(?P<before>(?:(?:{SIGN}|\(|{CURRENCY})\s*){{0,3}})
        (?P<digits>(?:(?:{whole})(?:{fraction})?|[{decimal}]\d+)(?:[eE][-+]?\d+)?|(?i:inf(?:inity)?))
        (?P<after>(?:\s*(?:[-−%％)]|{CURRENCY})){{0,3}})""",
        re.VERBOSE | re.ASCII,
    )


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
# Other scripts' digits and spaces are made plain first.
PLAIN = str.maketrans("０１２３４５６７８９．，－\u00a0\u202f\u2009", "0123456789.,-   ")
SHAPE = str.maketrans("23456789", "11111111")
FOR_FLOAT = {".": str.maketrans("", "", ",'’ "), ",": str.maketrans(",", ".", ".'’ ")}


def read_number(cell: str, decimal: str) -> float:
    """The cell's value if `decimal` is its decimal mark, or NaN if it is then no number."""
    plain = cell if cell.isascii() else cell.translate(PLAIN)
    found = _find_digits(plain.translate(SHAPE), decimal)
    if found is None:
        return math.nan
    sign, digits = found
    return sign * float(plain[digits].translate(FOR_FLOAT[decimal]))


@lru_cache(maxsize=2**14)
def _find_digits(shape: str, decimal: str) -> tuple[int, slice] | None:
    """The sign, and where the digits lie. A column has few shapes, so the pattern seldom runs."""
    match = PATTERNS[decimal].fullmatch(shape)
    if match is None or match["before"].count("(") != match["after"].count(")"):
        return None
    minuses = len(re.findall(r"[-−–(]", match["before"] + match["after"]))
    return None if minuses > 1 else (-1 if minuses else 1, slice(*match.span("digits")))
