"""Each kind of file becomes text, and is then read as any text is."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

import pandas as pd

from linreg_core.base.progress import Progress, portion, unwatched
from linreg_core.base.translation import tr, trn
from linreg_core.errors import InputError
from linreg_core.tables.reading.archives import ARCHIVES
from linreg_core.tables.reading.data_formats import FORMATS, open_frame
from linreg_core.tables.reading.file_kinds import kind_of
from linreg_core.tables.reading.finishing import distinct_names
from linreg_core.tables.reading.limits import check_columns
from linreg_core.tables.reading.spreadsheet import open_sheet, sheet_rows, sheet_text, unpadded
from linreg_core.tables.reading.steps import finished, read_source
from linreg_core.tables.reading.text_source import Source
from linreg_core.tables.table import Column, ReadOptions, Table

ROWS_AT_ONCE = 5000  # between chances to cancel


def read_file(path: Path, options: ReadOptions, progress: Progress, verbatim: bool) -> Table:
    kind = kind_of(path)
    if kind in ARCHIVES:
        raise InputError(tr("The archive holds another archive; unpack it first."))
    if kind == "workbook":
        return _read_workbook(path, options, progress, verbatim)
    if kind in FORMATS and not options.first_rules:
        frame, chosen, names = open_frame(path, kind, options.sheet)
        table = _read_frame(path.name, frame, options, progress, verbatim)
        return _as_sheet(table, chosen, names)
    source = Source.of_file(path, options.encoding, progress)
    table = read_source(path.name, source, options, progress, verbatim)
    if options.encoding or source.encoding.startswith(("utf", "ascii")):
        return table
    note = tr(
        "The text is not Unicode, and was read as {encoding}. If names look wrong, choose another encoding "
        "(--encoding).",
        encoding=source.encoding,
    )
    return replace(table, notes=(note, *table.notes))


def first_lines(path: Path, options: ReadOptions, count: int) -> list[str]:
    kind = kind_of(path)
    if kind == "workbook":
        return ["\t".join(row) for row in islice(sheet_rows(open_sheet(path, options.sheet)[0]), count)]
    if kind in FORMATS:
        return (
            open_frame(path, kind, options.sheet)[0][: count - 1].to_csv(sep="\t", index=False).splitlines()
        )
    return Source.of_file(path, options.encoding, unwatched).first_lines(count, "replace")


def _read_workbook(path: Path, options: ReadOptions, progress: Progress, verbatim: bool) -> Table:
    sheet, names = open_sheet(path, options.sheet, options.first_rules)
    source = Source.of_text(sheet_text(sheet, options.decimal or ".", portion(progress, 0, 2)))
    table = read_source(
        path.name, source, replace(options, separator="\t"), portion(progress, 1, 2), verbatim
    )
    written = tuple(replace(column, levels=list(map(unpadded, column.levels))) for column in table.written)
    if sheet.strays:
        note = trn(
            "Left out {count:,} stray cell far from the table.",
            "Left out {count:,} stray cells far from the table.",
            sheet.strays,
        )
        table = replace(table, notes=(*table.notes, note))
    return _as_sheet(replace(table, written=written), sheet.name, names)


def _read_frame(
    name: str, frame: pd.DataFrame, options: ReadOptions, progress: Progress, verbatim: bool
) -> Table:
    check_columns(frame.shape[1])
    given = [str(each).strip() for each in frame.columns]
    is_plain = all(dtype.kind in "iuf" for dtype in frame.dtypes) and not (verbatim or options.transpose)
    if is_plain and all(kind != "text" for _, kind in options.column_types):  # numbers need no reading
        cells = zip(distinct_names(given), frame.items(), strict=True)
        columns = tuple(Column(title, each.to_numpy(float, copy=True)) for title, (_, each) in cells)
        return finished(Table(name, columns, options=options, understood=options), given[0], "\t")
    parts = []
    for first in range(0, len(frame), ROWS_AT_ONCE):
        progress(first / len(frame) / 2)
        part = frame[first : first + ROWS_AT_ONCE]
        parts.append(part.to_csv(sep="\t", index=False, header=not first and not options.transpose).encode())
    header_row = options.header_row if options.transpose else 1
    as_text = replace(options, separator="\t", header_row=header_row, transpose=bool(options.transpose))
    return read_source(name, Source.of_text(b"".join(parts)), as_text, portion(progress, 1, 2), verbatim)


def _as_sheet(table: Table, chosen: str | None, names: tuple[str, ...]) -> Table:
    understood = replace(table.understood, encoding=None, separator=None, sheet=chosen)
    return replace(table, understood=understood, sheets=names)
