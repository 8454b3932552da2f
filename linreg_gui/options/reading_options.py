"""The options that overrule the reader: as they are parsed, and as they are written."""

import argparse
from dataclasses import fields
from pathlib import Path
from typing import get_args

from linreg_core.base.settings import flag
from linreg_core.base.translation import tr
from linreg_core.tables.table import Kind, Table

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " "}


def _separator(text: str) -> str:
    return SEPARATORS.get(text, "\t" if text == r"\t" else text)


def _column_type(text: str) -> tuple[str, str]:
    name, _, kind = text.rpartition("=")
    if not name or kind not in get_args(Kind):
        raise argparse.ArgumentTypeError(
            tr("write COL=number, COL=date or COL=text, not “{text}”", text=text)
        )
    return name, kind


def reading_arguments(table: Table) -> list[str]:
    names = {character: name for name, character in SEPARATORS.items()}
    words = [f"--column-type={name}={kind}" for name, kind in table.options.column_types]
    for each in fields(table.options):
        value = getattr(table.options, each.name)
        if isinstance(value, bool):
            words += [flag(each.name if value else f"no_{each.name}")] if value != each.default else []
        elif value is not None and each.name != "column_types":
            words.append(
                f"{flag(each.name)}={names.get(value, value) if each.name == 'separator' else value}"
            )
    return words


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    reading = parser.add_argument_group(tr("reading (all found out from the file unless given)"))
    reading.add_argument("--encoding", help=tr("such as utf-8, cp1251 or shift-jis"))
    reading.add_argument(
        "--separator", type=_separator, help=tr("one character, or {choices}", choices=", ".join(SEPARATORS))
    )
    reading.add_argument("--decimal", choices=[".", ","], metavar=".|,", help=tr("the decimal mark"))
    reading.add_argument(
        "--header-row", type=int, metavar="N", help=tr("the header's line, from 1; 0 for none")
    )
    reading.add_argument(
        "--sheet", metavar="NAME", help=tr("a workbook's sheet, or one of an archive's tables")
    )
    reading.add_argument(
        "--date-order", choices=["dmy", "mdy"], help=tr("whether the day or the month comes first")
    )
    reading.add_argument(
        "--column-type",
        dest="column_types",
        action="append",
        type=_column_type,
        metavar="COL=number|date|text",
    )
    reading.add_argument(
        "--transpose", action=argparse.BooleanOptionalAction, help=tr("read the file's rows as columns")
    )
    reading.add_argument(
        "--keep-every-row", action="store_true", help=tr("leave out no total or second table")
    )
    reading.add_argument("--keep-codes", action="store_true", help=tr("take codes such as -999 as numbers"))
    reading.add_argument(
        "--first-rules", action="store_true", help=tr("read as for saved work of format version 1")
    )

    saved = parser.add_argument_group(tr("saved work"))
    saved.add_argument(
        "--all-columns",
        action=argparse.BooleanOptionalAction,
        help=tr("save the columns that no scene uses too"),
    )
    saved.add_argument(
        "--data", type=Path, metavar="FILE", help=tr("the table to use in place of a changed or missing one")
    )
