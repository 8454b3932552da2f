"""Last looks at whole columns: their names, indices, unlabelled totals and suspect categories."""

import math
import re
import unicodedata
from dataclasses import replace

import numpy as np

from linreg_core.reading.wording import quoted
from linreg_core.table import Column, Floats

UNNAMED = re.compile(r"|unnamed: \d+|\.\.\.1", re.IGNORECASE)
INDEX_NAME = re.compile(
    r"index|idx|id|#|no\.?|nr\.?|s\.? ?no\.?|serial no\.?|row|rownames|obs|序号|编号", re.IGNORECASE
)
BARE_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?|合计|总计|小计", re.IGNORECASE)
MOST_CATEGORIES = 5000  # a column with more is names, not categories


def distinct_names(given: list[str]) -> list[str]:
    cleaned = [unicodedata.normalize("NFC", re.sub(r"\s*\n\s*", " ", name)) for name in given]
    reserved = {name.casefold() for name in cleaned}
    names: dict[str, str] = {}
    for position, name in enumerate(cleaned, 1):
        stem = candidate = name or f"Column {position}"
        copy = 1
        while candidate.casefold() in names or (candidate != name and candidate.casefold() in reserved):
            copy += 1
            candidate = f"{stem} ({copy})"
        names[candidate.casefold()] = candidate
    return list(names.values())


def is_index(column: Column, given_name: str) -> bool:
    """Whether a column under a header only numbers or names the rows."""
    values = column.values
    if UNNAMED.fullmatch(given_name):
        return column.kind == "text" or (column.kind == "number" and bool((values == values.round()).all()))
    if INDEX_NAME.fullmatch(given_name) and column.kind == "number":
        return bool((values == values.round()).all() and (np.diff(values) > 0).all())
    return False


def without_sum_row(columns: list[Column]) -> tuple[list[Column], list[str]]:
    """Drop a last row that adds up the others, whatever its label."""
    last = len(columns[0].values) - 1
    if not _is_sum_row(columns, last):
        return columns, []
    shortened = [
        replace(
            column,
            values=column.values[:last],
            unreadable={r: c for r, c in column.unreadable.items() if r < last},
        )
        for column in columns
    ]
    return shortened, ["Left out 1 total row at the end: it is the sum of the rows above."]


def _is_sum_row(columns: list[Column], last: int) -> bool:
    filled = [column for column in columns if np.isfinite(column.values[last])]
    numbers = [column.values for column in filled if column.kind == "number"]
    has_gap, unlabelled = len(filled) < len(columns), columns[0] not in filled
    # In a few rows, or in one column beside a label, a sum can be chance.
    if last < (3 if has_gap else 6):
        return False
    others = [values for values in numbers if not _ends_in_its_sum(values)]
    sums = len(numbers) - len(others)
    if sums < (1 if (unlabelled if others else has_gap) else 2):
        return False
    # A column of ratios has the overall ratio there, which lies among the others.
    return all(np.fmin.reduce(v[:last]) <= v[last] <= np.fmax.reduce(v[:last]) for v in others)


def _ends_in_its_sum(values: Floats) -> bool:
    above, end = values[:-1], values[-1]
    with np.errstate(all="ignore"):
        total = above.sum(where=~np.isnan(above))
    # Rounded figures miss their total a little. So does a series that doubles, but it is only twice the last.
    if not math.isclose(total, end, rel_tol=0.01) or np.count_nonzero(values) < 4:
        return False
    return math.isclose(total, end, rel_tol=1e-6) or bool(end > 2.2 * np.fmax.reduce(np.abs(above)))


def category_notes(column: Column, separator: str, width: int) -> list[str]:
    """What is kept, but may not be what its author meant."""
    if len(column.levels) > MOST_CATEGORIES:
        return []
    notes = []
    if total := next(filter(BARE_TOTAL.fullmatch, column.levels), None):
        notes.append(
            f"Rows marked {quoted(total)} in “{column.name}” are inside the table, and were kept as data."
        )
    if merged := next((level for level in column.levels if _holds_rows(level, separator, width)), None):
        notes.append(
            f"The cell {quoted(merged)} in “{column.name}” seems to hold whole rows; check its quotes."
        )
    seen: dict[str, str] = {}
    for level in column.levels:
        twin = seen.setdefault(unicodedata.normalize("NFKC", level).casefold().rstrip("."), level)
        if twin != level:
            notes.append(
                f"{quoted(twin)} and {quoted(level)} in “{column.name}” count as different categories."
            )
            break
    return notes


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """A stray quote swallows everything up to the next one."""
    return "\n" in cell and cell.count(separator) >= (width - 1) * cell.count("\n")
