"""Which character parts the cells, and the rows that it makes."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.tables.reading.cells import is_quantity, is_value
from linreg_core.tables.reading.limits import MAX_COLUMNS

SPACES, WIDE_SPACES = " ", "  "  # any run of spaces; two or more, so that a cell may hold "New York"
CANDIDATES = ("\t", ";", "|", ",", SPACES, WIDE_SPACES)  # the first wins a tie
WIDE_COMMA = "，"  # as a separator, it stands for either comma
EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\n?', re.IGNORECASE)
Item = TypeVar("Item")


class Row(NamedTuple):
    line: int  # where the row starts, counting from 1
    cells: list[str]


def split_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == WIDE_SPACES:
        lines, separator = (re.sub(r"\s{2,}", "\t", line.strip()) + "\n" for line in lines), "\t"
    elif separator == SPACES:
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 1
    for cells in reader:
        yield Row(start, [cell.strip() for cell in cells])
        start = reader.line_num + 1


def sample(items: Sequence[Item]) -> list[Item]:
    """The first few, and a few from all along the rest."""
    return [*items[:20], *items[20 :: 1 + len(items) // 30]]


def find_separator(lines: list[str], wanted: str | None, first_rules: bool = False) -> str:
    if wanted is None and lines and (hint := EXCEL_HINT.fullmatch(lines[0])):
        wanted = hint[1]
    if wanted not in (None, SPACES):
        if len(wanted) != 1 or not (wanted.isascii() or wanted == WIDE_COMMA) or wanted in '"\r\n\0':
            raise InputError(
                tr(
                    "“{wanted}” cannot be the separator; give one plain character, such as , or ;",
                    wanted=wanted,
                )
            )
        return wanted
    chosen = sample([line for line in lines if line.strip() and not line.startswith("# ")])
    candidates = list(CANDIDATES if wanted is None else (SPACES, WIDE_SPACES))
    if wanted is None and not first_rules and any(WIDE_COMMA in line for line in chosen):
        candidates.append(WIDE_COMMA)
    return max(candidates, key=lambda each: _score(chosen, each, is_value if first_rules else is_quantity))


def _score(lines: list[str], separator: str, counts: Callable[[str], bool]) -> int:
    """The right separator leaves the most digits in whole numbers and dates, in rows of equal length."""
    if separator == WIDE_COMMA:
        lines, separator = [line.replace(WIDE_COMMA, ",") for line in lines], ","
    try:
        rows = [row.cells for line in lines for row in split_rows([line], separator) if len(row.cells) > 1]
    except csv.Error:  # an endless cell
        return 0
    if separator in (SPACES, WIDE_SPACES):
        rows = [row for row in rows if not re.search(r"[;|]|[^\d\s],\S|,[^\d\s]", " ".join(row))]
    digits = [len(re.findall(r"\d", "".join(filter(counts, row[:MAX_COLUMNS])))) for row in rows]
    if not any(digits):
        return min(len(rows), 1)
    by_width: dict[int, list[int]] = {}
    for row, count in zip(rows, digits, strict=True):
        by_width.setdefault(len(row), []).append(count)
    fitting = max(by_width.values(), key=sum)
    has_header = 0 in fitting
    return (1 + sum(fitting)) * (2 if has_header else 1)
