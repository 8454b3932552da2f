"""Rows that are not data: blanks, comments, and the totals and source lines at the end."""

import math
import re

from linreg_core.tables.reading.cells import is_missing, is_quantity, is_word
from linreg_core.tables.reading.numbers import read_number
from linreg_core.tables.reading.profile import Profile
from linreg_core.tables.table import ReadOptions

COMMENT_SIGN = re.compile(r"(?!#{3,}$)#|//")  # a cell of ##### is a number too wide for Excel's column
PLAIN_COMMENT = re.compile(r"(?:#|//)(?:\s|$)")
RULE = re.compile(r"[-=+|:_ ]*[-=_]{3}[-=+|:_ ]*|```\w*")
_SUMMARY = (
    r"sum[ma]?|summe|(?:ins)?gesamt|totaal|somme|mean|average|avg\.?|median|overall|(?-i:All)"
    r"|合计|总计|合計|總計|小计|平均"
)
_TOTAL = r"(?:grand |sub-?)?total(?:s|e|es)?"
TOTAL = re.compile(rf"(?:{_SUMMARY}|{_TOTAL})\s*(?::|\(.*\))?", re.IGNORECASE)  # the whole label says so
LIKE_A_TOTAL = re.compile(rf"{TOTAL.pattern}|{_TOTAL}\b.*|.* totals?:?", re.IGNORECASE)  # so is Total Recall
STATISTIC = re.compile(
    r"""(?:min(?:imum)?|max(?:imum)?|count|n|range|mode|iqr|q[13]|cv|skew(?:ness)?|kurtosis|var(?:iance)?
    |s\.?[de]\.?m?|std\.?|(?:sample[ ])?(?:std?|standard)\.?[ _]?(?:dev(?:iation)?|err(?:or)?)(?:\.[sp]?)?
    |(?:correl(?:ation)?|slope|intercept|r2|r²)|标准差|方差|最[大小]值):?""",
    re.IGNORECASE | re.VERBOSE,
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
    if not row or not COMMENT_SIGN.match(row[0]) or is_missing(row[0]):
        return False
    return bool(PLAIN_COMMENT.match(row[0])) or 0 in profile.value_columns or not profile.has_values(row)


def footer_start(rows: list[list[str]], profile: Profile, options: ReadOptions) -> int:
    """Where the data ends, among the last rows of a table."""
    # Where a number belongs, a word is suspect enough.
    total = LIKE_A_TOTAL if options.first_rules or 0 in profile.value_columns else TOTAL
    start = len(rows)
    for index in reversed(range(len(rows))):
        row, name = rows[index], label(rows[index])
        if is_blank(row) or is_comment(row, profile) or _is_remark(row, profile):
            if start == index + 1:
                start = index
        elif options.keep_every_row:
            break
        elif total.fullmatch(name) and not _is_category(name, rows[:index]):
            start = index
        elif not STATISTIC.fullmatch(name):
            break
        elif 0 in profile.value_columns:  # among names, "Max" is a statistic only under a total
            start = index
    return start


def next_table_start(rows: list[list[str]], profile: Profile, above: list[list[str]]) -> int | None:
    """The row that is another table's header. `above` are the rows before this table's data."""
    known = [[cell.casefold() for cell in row if cell] for row in above]
    for index, row in enumerate(rows[:-1]):
        if not index or profile.has_values(row) or is_blank(row) or is_comment(row, profile):
            continue
        names = [cell.casefold() for cell in row if cell]
        if len(set(names)) < max(2, len(names)) or names in known or not all(map(is_word, names)):
            continue
        is_set_apart = sum(map(bool, rows[index - 1])) <= 1 and not is_blank(rows[index + 1])
        shares_a_name = any(name in header for header in known for name in names)
        has_no_label = len(profile.value_columns) >= profile.filled == len(names) and not _carries_on(
            rows[max(0, index - 20) : index], rows[index + 1]
        )
        if (is_set_apart or shares_a_name or has_no_label) and any(
            is_quantity(cell) for later in rows[index + 1 : index + 3] for cell in later
        ):
            return index
    return None


def _carries_on(before: list[list[str]], row: list[str]) -> bool:
    """Whether every number is near those above it, as after a line such as "error, timeout"."""
    for cell, *above in zip(row, *filter(None, before), strict=False):
        values = [value for each in above if math.isfinite(value := read_number(each, "."))]
        if values and abs(read_number(cell, ".") - values[-1]) > 3 * (max(values) - min(values)):
            return False
    return True


def _is_remark(row: list[str], profile: Profile) -> bool:
    """A line of words such as "Source: …", as against a named row whose values are missing."""
    name = label(row)
    if CAPTION.fullmatch(name) and not LIKE_A_TOTAL.fullmatch(name):
        return True
    if profile.has_values(row) or not is_word(name) or any(map(is_missing, filter(None, row))):
        return False
    return sum(map(bool, row)) == 1 or len(row) != profile.width or 0 in profile.value_columns


def _is_category(name: str, rows_above: list[list[str]]) -> bool:
    """As in Male, Female, Total, year after year."""
    return any(label(row) == name for row in rows_above)
