"""A table on its side, with a row for each variable."""

import csv
import io
from itertools import zip_longest

from linreg_core.base.progress import Progress, watched
from linreg_core.tables.reading.cells import is_quantity, is_word
from linreg_core.tables.reading.limits import check_columns
from linreg_core.tables.reading.non_data_rows import PLAIN_COMMENT, is_blank, label
from linreg_core.tables.reading.separator import split_rows
from linreg_core.tables.reading.text_source import Source

FEW_LINES = 10


def is_sideways(head: list[str], separator: str) -> bool:
    """An x row above a y row: as they stand, they would be two points at most."""
    if len(head) >= FEW_LINES:
        return False
    rows = _table_rows([row.cells for row in split_rows(head, separator)])
    if len(rows) != 2:
        return False
    first, second = ([cell for cell in row if cell] for row in rows)
    if is_word(first[0]) != is_word(second[0]) or min(len(first), len(second)) < (
        4 if is_word(first[0]) else 5
    ):
        return False
    return all(sum(map(is_quantity, row[1:])) > 0.7 * len(row[1:]) for row in (first, second))


def transposed(source: Source, separator: str, progress: Progress) -> tuple[Source, str]:
    """The turned text, and its separator."""
    lines = (line for block, _ in source.blocks(0) for line in io.StringIO(block))
    rows = _table_rows([row.cells for row in watched(split_rows(lines, separator), progress)])
    check_columns(len(rows))
    separator = "\t" if separator.isspace() else separator
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(zip_longest(*rows, fillvalue=""))
    return Source.of_text(text.getvalue().encode()), separator


def _table_rows(rows: list[list[str]]) -> list[list[str]]:
    """Without the titles, comments and source lines."""
    most = max((sum(map(bool, row)) for row in rows), default=0)
    return [
        row
        for row in rows
        if sum(map(bool, row)) > (1 if any(map(is_quantity, row)) else most / 2)
        and not (is_blank(row) or PLAIN_COMMENT.match(label(row)))
    ]
