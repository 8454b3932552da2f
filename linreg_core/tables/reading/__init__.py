"""From a file, or cells pasted from a spreadsheet, to a Table. `assembly` lists the steps."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

from linreg_core.base.progress import Progress, portion, unwatched
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.tables.reading.spreadsheet import is_workbook, open_sheet, sheet_rows, sheet_text
from linreg_core.tables.reading.steps import read_source
from linreg_core.tables.reading.text_source import Source
from linreg_core.tables.table import ReadOptions, Table

PREVIEW_LINES = 30
PREVIEW_WIDTH = 1000


def read_table(path: Path, options: ReadOptions = ReadOptions(), progress: Progress = unwatched) -> Table:
    with _failures_explained(path.name):
        _check_options(options)
        _check_is_file(path)
        if is_workbook(path):
            table = _read_workbook(path, options, progress)
        else:
            table = read_source(
                path.name, Source.of_file(path, options.encoding, progress), options, progress
            )
    return replace(table, path=path, options=options)


def read_pasted(text: str, options: ReadOptions = ReadOptions(), progress: Progress = unwatched) -> Table:
    with _failures_explained(tr("Pasted cells")):
        _check_options(options)
        if not text.strip():
            raise InputError(tr("There are no cells to paste; copy some from a spreadsheet first."))
        return read_source(
            tr("Pasted cells"), Source.of_text(text.encode(errors="replace")), options, progress
        )


def preview(path: Path, options: ReadOptions = ReadOptions()) -> list[str]:
    """The first lines, or sheet rows with tabs between their cells. Item 0 is line 1 of `header_row`."""
    with _failures_explained(path.name):
        _check_is_file(path)
        if is_workbook(path):
            sheet, _ = open_sheet(path, options.sheet)
            lines = ["\t".join(row) for row in islice(sheet_rows(sheet), PREVIEW_LINES)]
        else:
            lines = Source.of_file(path, options.encoding, unwatched).first_lines(PREVIEW_LINES, "replace")
    return [line.removesuffix("\n")[:PREVIEW_WIDTH] for line in lines]


def _read_workbook(path: Path, options: ReadOptions, progress: Progress) -> Table:
    sheet, sheets = open_sheet(path, options.sheet)
    source = Source.of_text(sheet_text(sheet, options.decimal or ".", portion(progress, 0, 2)))
    table = read_source(path.name, source, replace(options, separator="\t"), portion(progress, 1, 2))
    understood = replace(table.understood, encoding=None, separator=None, sheet=sheet.name)
    notes = table.notes
    if len(sheets) > 1 and options.sheet is None:
        notes = (
            tr(
                "Read the sheet “{sheet}”, one of {count} in the workbook.",
                sheet=sheet.name,
                count=len(sheets),
            ),
            *notes,
        )
    return replace(table, understood=understood, sheets=sheets, notes=notes)


def _check_options(options: ReadOptions) -> None:
    if options.decimal not in (None, ".", ","):
        raise InputError(
            tr("“{decimal}” cannot be the decimal mark; choose a point or a comma.", decimal=options.decimal)
        )
    if options.date_order not in (None, "dmy", "mdy"):
        raise InputError(
            tr("“{date_order}” is not a date order; choose dmy or mdy.", date_order=options.date_order)
        )
    if not 0 <= (options.header_row or 0) <= 100_000:
        raise InputError(
            tr(
                "The header row cannot be {header_row}; give a line up to 100,000, or 0 for none.",
                header_row=options.header_row,
            )
        )
    for _, kind in options.column_types:
        if kind not in ("number", "date", "text"):
            raise InputError(tr("“{kind}” is not a column type; choose number, date or text.", kind=kind))


def _check_is_file(path: Path) -> None:
    if not path.exists():
        raise InputError(tr("There is no file “{path}”; check its name and folder.", path=path))
    if path.is_dir():
        raise InputError(tr("“{path}” is a folder; choose a file that holds a table.", path=path))
    if not path.is_file():
        raise InputError(tr("“{path}” is not an ordinary file; choose a file that holds a table.", path=path))


@contextmanager
def _failures_explained(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            tr(
                "“{name}” cannot be read ({strerror}); check that you may open it.",
                name=name,
                strerror=error.strerror,
            )
        ) from error
    except UnicodeError as error:
        encoding = getattr(error, "encoding", tr("that encoding"))
        raise InputError(
            tr(
                "“{name}” is not text in {encoding}; set its encoding (--encoding), or save it as UTF-8 CSV.",
                name=name,
                encoding=encoding,
            )
        ) from error
    except csv.Error as error:
        raise InputError(
            tr("“{name}” has an endless cell; look for a quote that is never closed.", name=name)
        ) from error
