"""Last looks at whole columns: their names, indices and suspect categories."""

import re
import unicodedata

import numpy as np

from linreg_core.base.phrases import quoted
from linreg_core.base.translation import tr
from linreg_core.tables.reading.totals import BARE_TOTAL, MOST_CATEGORIES
from linreg_core.tables.table import Column

UNNAMED = re.compile(r"|unnamed: \d+|\.\.\.1", re.IGNORECASE)
INDEX_NAME = re.compile(
    r"index|idx|id|#|no\.?|nr\.?|s\.? ?no\.?|serial no\.?|row|rownames|obs|序号|编号", re.IGNORECASE
)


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


def category_notes(column: Column, separator: str, width: int) -> list[str]:
    """What is kept, but may not be what its author meant."""
    if len(column.levels) > MOST_CATEGORIES:
        return []
    notes = []
    if total := next(filter(BARE_TOTAL.fullmatch, column.levels), None):
        notes.append(
            tr(
                "Rows marked {total} in “{column}” are not sums of the others, and were kept as data.",
                total=quoted(total),
                column=column.name,
            )
        )
    if merged := next((level for level in column.levels if _holds_rows(level, separator, width)), None):
        notes.append(
            tr(
                "The cell {merged} in “{column}” seems to hold whole rows; check its quotes.",
                merged=quoted(merged),
                column=column.name,
            )
        )
    seen: dict[str, str] = {}
    for level in column.levels:
        twin = seen.setdefault(unicodedata.normalize("NFKC", level).casefold().rstrip("."), level)
        if twin != level:
            notes.append(
                tr(
                    "{twin} and {level} in “{column}” count as different categories.",
                    twin=quoted(twin),
                    level=quoted(level),
                    column=column.name,
                )
            )
            break
    return notes


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """A stray quote swallows everything up to the next one."""
    return "\n" in cell and cell.count(separator) >= (width - 1) * cell.count("\n")
