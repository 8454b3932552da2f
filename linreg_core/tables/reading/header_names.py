"""Names that do not simply lie one to a cell: those in a comment, and those of a header in two rows."""

import re

from linreg_core.tables.reading.cells import is_word

WORD, PHRASE = re.compile(r"\S+"), re.compile(r"\S+(?: \S+)*")


def comment_names(comment: str, data_lines: list[str], width: int) -> list[str] | None:
    """A name for each column between spaces, blank where none stands above it. None if they cannot be placed."""
    text = re.sub(r"^\s*(?:#+|//)", lambda sign: " " * len(sign[0]), comment.expandtabs())
    phrases, words = list(PHRASE.finditer(text)), list(WORD.finditer(text))
    if len(phrases) == width:
        return [each[0] for each in phrases]
    rows = [cells for line in data_lines if len(cells := list(WORD.finditer(line.expandtabs()))) == width]
    spans = [
        (min(cell.start() for cell in cells), max(cell.end() for cell in cells))
        for cells in zip(*rows, strict=True)
    ]
    for names in (phrases, words) if len(phrases) > 1 else ():
        under = [
            [index for index, (start, end) in enumerate(spans) if start < name.end() and name.start() < end]
            for name in names
        ]
        placed = {found[0]: name[0] for found, name in zip(under, names, strict=True) if len(found) == 1}
        if len(placed) == len(names):
            return [placed.get(index, "") for index in range(width)]
    if len(words) == width:
        return [each[0] for each in words]
    is_counted = len(words) == width - 1 and [row[0][0] for row in rows[:2]] == ["1", "2"]
    return ["#", *(each[0] for each in words)] if is_counted else None


def stacked_names(upper: list[str], lower: list[str], is_upper_header: bool) -> list[str] | None:
    """The names of a header whose upper row has groups that span columns. None if the rows are no such pair."""
    width = max(len(upper), len(lower))
    upper, lower = (row + [""] * (width - len(row)) for row in (upper, lower))
    groups = upper[:1]
    for above, below in zip(upper[1:], lower[1:], strict=True):
        groups.append(above or (groups[-1] if below else ""))
    is_merged = all(upper) and len(set(upper)) < width
    names = []
    for group, name in zip(groups, lower, strict=True):
        if not name or ((is_upper_header or is_merged) and group and groups.count(group) == 1):
            names.append(group)
        elif group not in ("", name) and (
            lower.count(name) > 1 or (groups.count(group) > 1 and _says_little(name))
        ):
            names.append(f"{group} {name}")
        else:
            names.append(name)
    return None if names == (upper if is_upper_header else lower) else names


def _says_little(name: str) -> bool:
    """A year or a unit, which needs its group's name."""
    return (
        not is_word(name)
        or name.startswith(("(", "["))
        or (len(name) < 3 and name.isascii() and name not in "xyz")
    )
