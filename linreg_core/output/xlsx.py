"""Writes the sheets as an .xlsx file."""

import itertools
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rustpy_xlsxwriter import write_worksheets

from linreg_core.base.phrases import listed
from linreg_core.base.progress import Progress, portion, unwatched
from linreg_core.base.translation import tr
from linreg_core.base.wide_text import sentences
from linreg_core.files.atomic_write import replacing
from linreg_core.output.xlsx_sheets import Sheet, sheets_of, thinning_notes
from linreg_core.runs.solve import Outcome

ROWS_PER_SHEET = 1_048_575  # Excel's limit, less the header
ROWS_AT_ONCE = 500


class _Heading(str):
    """A row is a dictionary, and two of its columns may have one name."""

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other


def write_workbook(outcome: Outcome, path: Path, progress: Progress = unwatched) -> str | None:
    """A table too long for one sheet goes on in the next; the returned remark names it, and any thinned run."""
    sheets = sheets_of(outcome, portion(progress, 0, 10))
    total, written = sum(sheet.length for sheet in sheets), itertools.count(0, ROWS_AT_ONCE)

    def records(sheet: Sheet, rows: Iterator[Any]) -> Iterator[dict[str, Any]]:
        headings = [_Heading(each) if sheet.header.count(each) > 1 else each for each in sheet.header]
        page = itertools.islice(rows, ROWS_PER_SHEET) if sheet.length else iter([[None] * len(headings)])
        while some := list(itertools.islice(page, ROWS_AT_ONCE)):
            progress(0.1 + 0.8 * min(next(written) / total, 1))
            yield from map(dict, map(zip, itertools.repeat(headings), some))

    pages: list[tuple[str, Any]] = []
    widths: dict[str, Any] = {}
    for sheet in sheets:
        rows = iter(sheet.rows)
        for page in range(max(1, math.ceil(sheet.length / ROWS_PER_SHEET))):
            pages.append((name := f"{sheet.name} {page + 1}" if page else sheet.name, records(sheet, rows)))
            widths[name] = [min(max(18.0, len(heading) + 2), 50) for heading in sheet.header]
    with replacing(path, outcome.table) as draft, draft.open("wb") as file:
        write_worksheets(
            pages, file, freeze_panes={"general": {"row": 1}}, bold_headers=True, column_widths=widths
        )
    remarks = thinning_notes(outcome)
    if continued := [sheet.name for sheet in sheets if sheet.length > ROWS_PER_SHEET]:
        remarks.append(
            tr("Longer than an Excel sheet, so continued on numbered ones: {names}.", names=listed(continued))
        )
    return sentences(remarks) or None
