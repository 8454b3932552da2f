"""Excel and OpenDocument workbooks. A sheet becomes tab-separated text, and is then read as any text is."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetVisibleEnum,
)

from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.tables.notations import spell_in
from linreg_core.tables.reading.limits import check_bytes, check_columns, check_zip
from linreg_core.tables.reading.sparse_sheets import Merged, is_sparse, read_sparse


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: Callable[[], Iterator[list[Any]]]  # from row 1 and column A, so that numbering is the spreadsheet's
    first_row: int
    height: int
    merged: Merged
    strays: int = 0  # cells left out for lying far from the rest


def open_sheet(path: Path, wanted: str | None, first_rules: bool = False) -> tuple[Sheet, tuple[str, ...]]:
    """The sheet asked for, or else the first visible one with a table of numbers, and the names of all sheets."""
    check_bytes(path.stat().st_size)
    with _damage_explained():
        sparse = False
        if zipfile.is_zipfile(path):
            check_zip(path)
            sparse = not first_rules and is_sparse(path)
        with path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
            names = tuple(book.sheet_names)
            shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
            candidates = (shown or names) if wanted is None else [sheet_named(wanted, names)]
            fallback = None
            for name in candidates:
                sheet = _sparse_sheet(path, name) if sparse else _dense_sheet(book, name, not first_rules)
                if _has_number_rows(sheet):
                    return sheet, names
                if fallback is None or sheet.height > fallback.height:
                    fallback = sheet
    if fallback is None:
        raise InputError(tr("The workbook has no sheets; choose another file."))
    return fallback, names


def _dense_sheet(book: CalamineWorkbook, name: str, with_merged: bool) -> Sheet:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=with_merged)
    except MergedCellsNotSupported:  # OpenDocument
        return _dense_sheet(book, name, with_merged=False)
    merged = sheet.merged_cell_ranges if with_merged else []
    first_row, margin = sheet.start or (0, 0)

    def rows() -> Iterator[list[Any]]:
        for row in sheet.iter_rows(preserve_errors=True) if sheet.start else ():
            yield [*[""] * margin, *row]

    return Sheet(name, rows, first_row, sheet.height, merged)


def _sparse_sheet(path: Path, name: str) -> Sheet:
    sheet = read_sparse(path, name)
    return Sheet(name, sheet.rows, min(sheet.cells, default=0), len(sheet.cells), sheet.merged, sheet.strays)


def sheet_rows(sheet: Sheet, decimal: str = ".") -> Iterator[list[str]]:
    """A merged cell's value is given in every cell that it covers, unless it is a title, alone in its row."""
    waiting = sorted(sheet.merged, reverse=True)
    spreading: list[tuple[int, int, int, Any]] = []  # last row, first column, last column, value
    for number, row in enumerate(sheet.rows()):
        spreading = [each for each in spreading if each[0] >= number]
        while waiting and waiting[-1][0][0] <= number:
            (_, left), (bottom, right) = waiting.pop()
            if left < len(row) and row.count("") < len(row) - 1:
                spreading.append((bottom, left, right, row[left]))
        for _, left, right, value in spreading:
            row[left : right + 1] = [value] * len(row[left : right + 1])
        yield [] if row.count("") == len(row) else [_spell(cell, decimal) for cell in row]


def sheet_text(sheet: Sheet, decimal: str, progress: Progress) -> bytes:
    text = io.TextIOWrapper(content := io.BytesIO(), "utf-8", newline="")
    writer = csv.writer(text, delimiter="\t")
    for number, row in enumerate(sheet_rows(sheet, decimal)):
        progress(min(1, number / (sheet.first_row + sheet.height + 1)))
        check_columns(len(row))
        writer.writerow(row)
    text.flush()
    return content.getvalue()


def unpadded(cell: str) -> str:
    """A number of the sheet without the fourth decimal that `_spell` gave it."""
    return re.sub(r"^(-?\d+[.,]\d\d[1-9])0$", r"\1", cell)


def _spell(cell: object, decimal: str) -> str:
    if isinstance(cell, float):
        digits = repr(cell).removesuffix(".0")
        # A fourth decimal keeps 1.234 from being taken for a thousand and more.
        return (digits + "0" if digits[-4:-3] == "." and "e" not in digits else digits).replace(".", decimal)
    if isinstance(cell, timedelta):
        return spell_in("clock", cell / timedelta(hours=1))
    if isinstance(cell, CellError):
        return cell.value
    return re.sub(r"[\r\n]+", " ", str(cell))


def _has_number_rows(sheet: Sheet) -> bool:
    """Whether the sheet is more than a cover page or a list of notes."""
    rows = islice(sheet.rows(), sheet.first_row, sheet.first_row + 200)
    return sum(sum(isinstance(cell, int | float) for cell in row) >= 2 for row in rows) >= 2


def sheet_named(wanted: str, names: tuple[str, ...]) -> str:
    for name in names:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    raise InputError(
        tr(
            "There is no sheet “{wanted}”; choose from {choices}.",
            wanted=wanted,
            choices=", ".join(f"“{name}”" for name in names),
        )
    )


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise InputError(tr("The workbook has a password; save a copy without one.")) from None
    except (CalamineError, zipfile.BadZipFile) as error:
        if "Cell limit" in str(error):
            raise InputError(
                tr("The sheet spans over 100 million cells; delete any stray cells far from the table.")
            ) from error
        raise InputError(
            tr("The file is damaged, or is not a workbook; save the table again as .xlsx or CSV.")
        ) from error
