"""Which row names the columns, and where the data starts."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.tables.reading.cells import is_quantity, is_value, is_word
from linreg_core.tables.reading.header_names import comment_names, stacked_names
from linreg_core.tables.reading.left_out import titles_note, units_note
from linreg_core.tables.reading.limits import check_columns
from linreg_core.tables.reading.non_data_rows import CAPTION, PLAIN_COMMENT, is_blank, is_comment, label
from linreg_core.tables.reading.numeric_header import (
    YEAR,
    are_evenly_spaced,
    is_second_header,
    values_are_names,
)
from linreg_core.tables.reading.profile import Profile
from linreg_core.tables.reading.separator import EXCEL_HINT, SPACES, WIDE_SPACES, Row, sample, split_rows

NO_DATA = N_(
    "The file has no rows with numbers; check that it holds data under its header, and the separator."
)


@dataclass(frozen=True)
class Layout:
    separator: str
    profile: Profile
    header_row: int  # 0 for none
    names: list[str]  # one for each column, blank where the file gives none
    first_data_line: int
    sample: list[list[str]]  # some rows of data
    notes: list[str]
    above: list[list[str]]  # the rows before the data


def find_layout(lines: list[str], separator: str, header_row: int | None, first_rules: bool) -> Layout:
    rows = list(split_rows(lines, separator))
    if rows and EXCEL_HINT.fullmatch(lines[0]):
        del rows[0]
    rows = [row for row in rows if not is_blank(row.cells)]
    if not rows:
        raise InputError(tr("The file is empty; choose one that holds a table."))
    below = [row for row in rows if row.line > (header_row or 0)]
    profile = _profile(below, is_value if first_rules else is_quantity)
    is_aligned = separator in (SPACES, WIDE_SPACES) and not first_rules

    def names_in(comment: Row) -> list[str] | None:
        if is_aligned:
            return comment_names(lines[comment.line - 1], lines[comment.line :][:30], profile.width)
        names = _uncommented(comment.cells, profile)
        return names if len(names) == profile.width else None

    if header_row is None:
        header = _find_header(rows, profile, separator, names_in, first_rules)
    else:
        header = _given_header(rows, header_row) if header_row else None

    # Under a header only units and comments are left out; without one, titles too.
    below = [row for row in rows if header is None or row.line > header.line]
    starts = (row for row in below if _starts_data(row.cells, profile, header is not None))
    first = next(starts, None)
    if first is None:
        raise InputError(tr(NO_DATA))
    if header and is_second_header(
        first.cells, [row.cells for row in below if row.line > first.line], profile
    ):
        first = next(starts, first)
    data = sample(
        [row.cells for row in below if row.line >= first.line and not is_comment(row.cells, profile)]
    )
    above = [row for row in rows if row.line < first.line]
    if header and header_row is None and not first_rules:
        # Wider rows below can outvote the first table, which then looks like a preamble.
        earlier = _longest_run([list(filter(None, row.cells)) for row in above if row.line < header.line])
        if earlier >= max(3, len(below) / 3):
            return find_layout(lines[: header.line - 1], separator, None, first_rules)
    unused, names = [row for row in above if row != header], [""] * profile.width
    if header:
        placed = names_in(header) if is_aligned and is_comment(header.cells, profile) else None
        if not (first_rules or is_aligned) and (pair := _two_row_header(header, unused, profile)):
            unused.remove(pair[0])
            header = Row(header.line, pair[1])
        names = placed or _names(header, lines[header.line - 1], data, profile, separator)
        check_columns(len(names))
    boundary = (header or first).line
    notes = titles_note([row.cells for row in unused if row.line < boundary])
    notes += units_note([row.cells for row in unused if row.line > boundary])
    line = header.line if header else 0
    return Layout(separator, profile, line, names, first.line, data, notes, [row.cells for row in above])


def _longest_run(rows: list[list[str]]) -> int:
    """The most rows of data that follow one another under a row of as many names."""
    longest = run = width = 0
    for row in rows:
        if len(row) == width and sum(map(is_value, row)) > 1:
            run += 1
            longest = max(longest, run)
        else:
            run, width = 0, len(row) if all(map(is_word, row)) else 0
    return longest


def _could_be_groups(row: list[str]) -> bool:
    """Several names or years, as against a title or "Exported:, 5 May"."""
    names = set(row) - {""}
    years = set(filter(YEAR.fullmatch, names))
    is_named = all(map(is_word, names - years)) and len(years) != 1
    return len(names) > 1 and is_named and not CAPTION.fullmatch(label(row))


def _two_row_header(header: Row, others: list[Row], profile: Profile) -> tuple[Row, list[str]] | None:
    """The row next to the header that completes it, and the names that the two give."""
    for other in reversed(others):
        upper, lower = sorted((header, other))
        is_title = other is upper and not _could_be_groups(other.cells)
        if lower.line != upper.line + 1 or is_title or is_comment(other.cells, profile):
            continue
        if names := stacked_names(upper.cells, lower.cells, upper is header):
            return other, names
    return None


def _profile(rows: list[Row], counts: Callable[[str], bool]) -> Profile:
    candidates = [row.cells for row in rows if not PLAIN_COMMENT.match(label(row.cells))]
    # The later rows say more: a long preamble can hold numbers too.
    with_values = [row for row in sample(candidates[::-1]) if any(map(counts, row))]
    if not with_values:
        raise InputError(tr(NO_DATA))
    return Profile.of(with_values, counts)


def _given_header(rows: list[Row], line: int) -> Row:
    for row in rows:
        if row.line == line:
            return row
    raise InputError(
        tr("Line {line} holds no names; give the header's line, or 0 if there is no header.", line=line)
    )


def _starts_data(row: list[str], profile: Profile, under_header: bool) -> bool:
    if is_comment(row, profile):
        return False
    if under_header:
        return profile.has_values(row) or not profile.has_words_for_values(row)
    return profile.has_values(row) and not CAPTION.fullmatch(label(row))


def _find_header(
    rows: list[Row],
    profile: Profile,
    separator: str,
    names_in: Callable[[Row], list[str] | None],
    first_rules: bool,
) -> Row | None:
    table = [row for row in rows if not is_comment(row.cells, profile)]
    if len(table) > 2 and _is_dated_title(table[0].cells, table[1].cells, profile):
        del table[0]
    for index, row in enumerate(table):
        if _is_data(row, table[index + 1 :], profile):
            break
    else:
        index = next((i for i, row in enumerate(table) if profile.has_values(row.cells)), 0)
    if not table:
        return None
    first, below = table[index], sample([row.cells for row in table[index + 1 :]])
    if header := _best_names(table[:index], profile, separator, first_rules):
        return header
    if below and values_are_names(first.cells, below, profile):
        return first
    above = table[index - 1].cells if index else []
    if separator not in (SPACES, WIDE_SPACES) and len(above) > 1 and all(map(is_word, above)):
        return table[index - 1]  # too few names, which `_names` reports
    # Instruments and numpy write the header as the last comment.
    comment = next((row for row in reversed(rows) if row.line < first.line), None)
    if comment and is_comment(comment.cells, profile):
        names = names_in(comment)
        if names and not any(is_value(name) or name.endswith(":") for name in names):
            return comment
    return None


def _is_dated_title(row: list[str], following: list[str], profile: Profile) -> bool:
    """As "Sales report, 2024" is, above a row that names every column."""
    title, *rest = filter(None, row)
    is_titled = is_word(title) and len(rest) == 1 and is_value(rest[0])
    return is_titled and len(following) == profile.width and all(map(is_word, following))


def _is_data(row: Row, following: list[Row], profile: Profile) -> bool:
    """A row of values, unless it is one like "Year:, 2024" in the preamble."""
    if not profile.is_plainly_data(row.cells) or CAPTION.fullmatch(label(row.cells)):
        return False
    fullest = next(
        (each.cells for each in [row, *following] if sum(map(bool, each.cells)) >= profile.filled), None
    )
    return fullest is None or not all(map(is_word, profile.value_cells(fullest)))


def _best_names(rows: list[Row], profile: Profile, separator: str, first_rules: bool) -> Row | None:
    """Of the rows above the data, the first with about the most names. Group names come before it, units after."""

    def name_count(row: Row) -> int:
        return len(set(row.cells) - {""}) + (row.cells[0] == "")  # an index goes unnamed

    named = [
        row
        for row in rows
        if profile.has_words_for_values(row.cells)
        and sum(map(bool, row.cells)) + (row.cells[0] == "")
        > max(profile.filled / 2, min(profile.width - 1, 1))
        and not (CAPTION.fullmatch(row.cells[0]) and row is not rows[-1])
    ]
    if separator in (SPACES, WIDE_SPACES) and not first_rules:  # words that end in commas are a sentence
        named = [row for row in named if not any(cell.endswith(",") for cell in row.cells)] or named
    # A blank line parts the preamble from the table.
    for earlier, later in reversed(list(pairwise(named))):
        breaks = 0 if first_rules else "".join(earlier.cells).count("\n")
        if later.line > earlier.line + breaks + 1 and name_count(later) >= name_count(earlier):
            named = named[named.index(later) :]
            break
    named = [row for row in named if len(row.cells) == profile.width] or named
    most = max(map(name_count, named), default=0)
    return next((row for row in named if name_count(row) > 0.75 * most), None)


def _uncommented(cells: list[str], profile: Profile) -> list[str]:
    """A header without its comment sign. "#" and "# of rooms" are names."""
    if cells[0] in ("#", "//"):
        return cells[1:] if len(cells) > profile.width else cells
    return [re.sub(r"^(?:#|//)(?!\s*of )\s*", "", cells[0]), *cells[1:]]


def _names(header: Row, line: str, data: list[list[str]], profile: Profile, separator: str) -> list[str]:
    """One name for each column. A header that does not line up with the data would mislabel it."""
    names = _uncommented(header.cells, profile)
    if separator == SPACES and len(names) > profile.width:
        names = _uncommented(next(split_rows([line], WIDE_SPACES)).cells, profile)
    overhanging = [row for row in data if any(row[len(names) :])]
    if len(overhanging) > len(data) / 2:
        if len(names) == profile.width - 1 and _are_row_names(
            [row[0] for row in overhanging[:20]], separator
        ):
            return ["", *names]  # as R writes tables
    elif separator not in (SPACES, WIDE_SPACES) or len(names) >= profile.width:
        return names if overhanging else names + [""] * (profile.width - len(names))
    raise InputError(
        tr(
            "The header on line {line} has {count} names but the rows have {width} cells; "
            "put quotes round cells that hold the separator, or set --separator or --header-row.",
            line=header.line,
            count=len(header.cells),
            width=profile.width,
        )
    )


def _are_row_names(cells: list[str], separator: str) -> bool:
    is_count = are_evenly_spaced(cells) and cells[0] in ("0", "1")
    return len(set(cells)) == len(cells) and (is_count or (separator != "," and all(map(is_word, cells))))
