"""The notes on rows that are not data. Each gives a list, which is empty if there are no such rows."""

from linreg_core.base.phrases import quoted
from linreg_core.base.translation import tr, trn

Lines = list[list[str]]


def titles_note(rows: Lines) -> list[str]:
    return [
        trn(
            "Left out {count:,} title or comment row above the table: {first}.",
            "Left out {count:,} title or comment rows above the table, starting with {first}.",
            len(rows),
            first=_shown(row),
        )
        for row in rows[:1]
    ]


def units_note(rows: Lines) -> list[str]:
    return [
        trn(
            "Left out {count:,} row of units or remarks under the header: {first}.",
            "Left out {count:,} rows of units or remarks under the header, starting with {first}.",
            len(rows),
            first=_shown(row),
        )
        for row in rows[:1]
    ]


def comments_note(rows: Lines) -> list[str]:
    return [
        trn(
            "Left out {count:,} comment or repeated header row inside the table: {first}.",
            "Left out {count:,} comment or repeated header rows inside the table, starting with {first}.",
            len(rows),
            first=_shown(row),
        )
        for row in rows[:1]
    ]


def misfits_note(rows: Lines) -> list[str]:
    return [
        trn(
            "Left out {count:,} row whose cells do not line up with the columns: {first}.",
            "Left out {count:,} rows whose cells do not line up with the columns, starting with {first}.",
            len(rows),
            first=_shown(row),
        )
        for row in rows[:1]
    ]


def footer_note(rows: Lines) -> list[str]:
    return [
        trn(
            "Left out {count:,} total or source row at the end: {first}.",
            "Left out {count:,} total or source rows at the end, starting with {first}.",
            len(rows),
            first=_shown(row),
        )
        for row in rows[:1]
    ]


def next_table_note(rows: Lines) -> list[str]:
    return [
        tr(
            "Left out a second table, from its header on: {first}. --header-row chooses it.",
            first=_shown(row),
        )
        for row in rows[:1]
    ]


def _shown(row: list[str]) -> str:
    return quoted(" ".join(row))
