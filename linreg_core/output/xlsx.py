"""Writes the sheets as an .xlsx file."""

import itertools
import math
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from linreg_core.base.phrases import listed
from linreg_core.base.progress import Progress, portion, unwatched
from linreg_core.base.translation import tr
from linreg_core.base.wide_text import sentences
from linreg_core.files.atomic_write import replacing
from linreg_core.output.xlsx_sheets import sheets_of, thinning_notes
from linreg_core.runs.solve import Outcome

ROWS_PER_SHEET = 1_048_575  # Excel's limit, less the header


def write_workbook(outcome: Outcome, path: Path, progress: Progress = unwatched) -> str | None:
    """A table too long for one sheet goes on in the next; the returned remark names it, and any thinned run."""
    sheets = sheets_of(outcome, portion(progress, 0, 10))
    total, written = sum(sheet.length for sheet in sheets), 0
    with (
        replacing(path, outcome.table) as draft,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
    ):
        book = xlsxwriter.Workbook(str(draft), {"constant_memory": True, "tmpdir": scratch})
        bold = book.add_format({"bold": True})
        for sheet in sheets:
            rows = iter(sheet.rows)
            for page in range(max(1, math.ceil(sheet.length / ROWS_PER_SHEET))):
                worksheet = book.add_worksheet(f"{sheet.name} {page + 1}" if page else sheet.name)
                _write_header(worksheet, sheet.header, bold)
                for number, row in enumerate(itertools.islice(rows, ROWS_PER_SHEET), 1):
                    _write_row(worksheet, number, row)
                    written += 1
                    if not written % 500:
                        progress(0.1 + 0.8 * written / total)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error
    remarks = thinning_notes(outcome)
    if continued := [sheet.name for sheet in sheets if sheet.length > ROWS_PER_SHEET]:
        remarks.append(
            tr("Longer than an Excel sheet, so continued on numbered ones: {names}.", names=listed(continued))
        )
    return sentences(remarks) or None


def _write_header(worksheet: Any, header: Sequence[str], bold: Any) -> None:
    worksheet.freeze_panes(1, 0)
    for column, heading in enumerate(header):
        worksheet.set_column(column, column, min(max(18, len(heading) + 2), 50))
        worksheet.write_string(0, column, heading, bold)


def _write_row(worksheet: Any, number: int, row: Iterable[Any]) -> None:
    for column, value in enumerate(row):
        if isinstance(value, str):
            worksheet.write_string(number, column, value)  # never as a formula or a link
        elif isinstance(value, bool):
            worksheet.write_boolean(number, column, value)
        elif value is not None and math.isfinite(value):
            worksheet.write_number(number, column, value)
