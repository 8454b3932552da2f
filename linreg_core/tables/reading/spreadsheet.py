"""Excel and OpenDocument workbooks. A sheet becomes tab-separated text, and is then read as any text is."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetVisibleEnum,
)

from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.tables.reading.limits import TOO_LARGE_UNPACKED, check_bytes, check_columns

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip archive (.xlsx, .ods); a compound file (.xls)


def is_workbook(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(4) in SIGNATURES


def open_sheet(path: Path, wanted: str | None) -> tuple[CalamineSheet, tuple[str, ...]]:
    """The sheet asked for, or else the first visible one with a table of numbers, and the names of all sheets."""
    check_bytes(path.stat().st_size)
    with _damage_explained():
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                check_bytes(sum(part.file_size for part in archive.infolist()), TOO_LARGE_UNPACKED)
        with path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
            names = tuple(book.sheet_names)
            shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
            candidates = (shown or names) if wanted is None else [_sheet_named(wanted, names)]
            fallback = None
            for name in candidates:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                if _has_number_rows(sheet):
                    return sheet, names
                if fallback is None or sheet.height > fallback.height:
                    fallback = sheet
    if fallback is None:
        raise InputError(tr("The workbook has no sheets; choose another file."))
    return fallback, names


def sheet_rows(sheet: CalamineSheet, decimal: str = ".") -> Iterator[list[str]]:
    """Every row from the sheet's first, and every column from A, so that numbering is the spreadsheet's."""
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    for row in sheet.iter_rows(preserve_errors=True):
        yield [] if row.count("") == len(row) else margin + [_spell(cell, decimal) for cell in row]


def sheet_text(sheet: CalamineSheet, decimal: str, progress: Progress) -> bytes:
    check_columns(sheet.width)
    text = io.TextIOWrapper(content := io.BytesIO(), "utf-8", newline="")
    writer = csv.writer(text, delimiter="\t")
    for number, row in enumerate(sheet_rows(sheet, decimal)):
        progress(number / (sheet.total_height + 1))
        writer.writerow(row)
    text.flush()
    return content.getvalue()


def _spell(cell: object, decimal: str) -> str:
    if isinstance(cell, float):
        digits = repr(cell).removesuffix(".0")
        # A fourth decimal keeps 1.234 from being taken for a thousand and more.
        return (digits + "0" if digits[-4:-3] == "." and "e" not in digits else digits).replace(".", decimal)
    if isinstance(cell, CellError):
        return cell.value
    return re.sub(r"[\r\n]+", " ", str(cell))


def _has_number_rows(sheet: CalamineSheet) -> bool:
    """Whether the sheet is more than a cover page or a list of notes."""
    rows = sheet.to_python(nrows=200)
    return sum(sum(isinstance(cell, int | float) for cell in row) >= 2 for row in rows) >= 2


def _sheet_named(wanted: str, names: tuple[str, ...]) -> str:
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
