"""Rows that are not data: blanks, comments, and the totals and source lines at the end."""

import re

from linreg_core.reading.cells import is_missing, is_word
from linreg_core.reading.profile import Profile

RULE = re.compile(r"[-=+|:_ ]*[-=_]{3}[-=+|:_ ]*|```\w*")
TOTAL = re.compile(
    r"(?:grand |sub-?)?total(?:s|e|es|en)?\b.*|.* totals?:?|(?:sum|summe|gesamt|insgesamt|totaal|suma?|somme|mean|average|"
    r"avg\.?|median|overall|合计|总计|合計|總計|小计|平均|итого)\s*(?::|\(.*\))?",
    re.IGNORECASE,
)
STATISTIC = re.compile(
    r"(?:min(?:imum)?|max(?:imum)?|count|n|sd|std\.?(?: ?dev\.?)?|variance):?", re.IGNORECASE
)
CAPTION = re.compile(
    r".*[:：]|(?:sources?|notes?|quelle|fuente|fonte|来源|数据来源|注)(?:\s*[:：].*)?|©.*", re.I
)


def label(row: list[str]) -> str:
    return next(filter(None, row), "")


def is_blank(row: list[str]) -> bool:
    """Empty, or only a ruled line."""
    return all(RULE.fullmatch(cell) for cell in row if cell)


def is_comment(row: list[str], profile: Profile) -> bool:
    """A line after # or //. Where the first column is text, "#1 seed" with its values is data."""
    if (
        not row
        or not row[0].startswith(("#", "//"))
        or is_missing(row[0])
        or row[0].strip("#") == "" < row[0][1:]
    ):
        return False
    return (
        row[0] == "#" or row[0].startswith("# ") or 0 in profile.value_columns or not profile.has_values(row)
    )


def footer_start(rows: list[list[str]], profile: Profile) -> int:
    """Where the data ends, among the last rows of a table."""
    start = len(rows)
    for index in reversed(range(len(rows))):
        row, name = rows[index], label(rows[index])
        if is_blank(row) or is_comment(row, profile) or _is_remark(row, profile):
            start = index if start == index + 1 else start
        elif TOTAL.fullmatch(name) and not _is_category(name, rows[:index]):
            start = index
        elif not STATISTIC.fullmatch(name):  # "Max" is a statistic under a total, and otherwise a name
            break
        elif 0 in profile.value_columns:
            start = index
    return start


def _is_remark(row: list[str], profile: Profile) -> bool:
    if profile.has_values(row):
        name = label(row)
        return CAPTION.fullmatch(name) is not None and not TOTAL.fullmatch(name)
    marked_missing = any(cell and is_missing(cell) for cell in profile.value_cells(row))
    alone = sum(map(bool, row)) == 1
    return (
        is_word(label(row))
        and not marked_missing
        and (alone or len(row) != profile.width or _prose(row, profile))
    )


def _prose(row: list[str], profile: Profile) -> bool:
    return 0 in profile.value_columns or CAPTION.fullmatch(label(row)) is not None


def _is_category(name: str, rows_above: list[list[str]]) -> bool:
    """As in Male, Female, Total, year after year."""
    return any(label(row) == name for row in rows_above)
