"""The steps from text to a Table, in order."""

import re
from dataclasses import replace

import numpy as np

from linreg_core.base.phrases import quoted
from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.tables.reading.blocks import BlockParser
from linreg_core.tables.reading.body import read_body
from linreg_core.tables.reading.cells import COMMON_MISSING
from linreg_core.tables.reading.conventions import Conventions, sample_readings
from linreg_core.tables.reading.finishing import category_notes, distinct_names, is_index
from linreg_core.tables.reading.header import Layout, find_layout
from linreg_core.tables.reading.separator import find_separator
from linreg_core.tables.reading.text_source import Source
from linreg_core.tables.reading.totals import without_totals
from linreg_core.tables.reading.typed_columns import Draft, draft_column, text_column, value_column
from linreg_core.tables.table import Column, Kind, ReadOptions, Table, column_index

HEAD_LINES = 1000
HEAD_CHARACTERS = 300_000


def read_source(name: str, source: Source, options: ReadOptions, progress: Progress) -> Table:
    head = source.first_lines(HEAD_LINES + (options.header_row or 0))
    # In a very wide table a few rows are evidence enough.
    while len(head) > 10 + (options.header_row or 0) and sum(map(len, head)) > HEAD_CHARACTERS:
        head.pop()
    layout = find_layout(head, find_separator(head, options.separator), options.header_row)
    columns, conventions, notes = _read_columns(source, layout, options, progress)

    while len(columns) > 1 and not layout.names[len(columns) - 1] and _is_empty(columns[-1]):
        columns.pop()
    columns, sum_notes = without_totals(columns)
    if layout.header_row:
        columns[0] = replace(columns[0], is_index=is_index(columns[0], layout.names[0]))
    for index, column in enumerate(columns):
        if _is_empty(column):
            columns[index] = replace(
                column, refusal=tr("The column “{column}” is empty; choose another.", column=column.name)
            )
    if all(column.kind == "text" and not column.refusal for column in columns):
        raise InputError(
            tr("No column holds numbers; check the separator and the header row, or choose another file.")
        )

    understood = ReadOptions(
        encoding=source.encoding,
        separator=layout.separator[0],
        decimal=conventions.decimal or (None if "," in conventions.proven | conventions.hinted else "."),
        header_row=layout.header_row,
        date_order=conventions.date_order,
        column_types=tuple((column.name, column.kind) for column in columns),
    )
    notes = layout.notes + notes + sum_notes
    for column in columns:
        notes += category_notes(column, layout.separator, len(columns))
    return Table(name, tuple(columns), tuple(notes), options=options, understood=understood)


def _read_columns(
    source: Source, layout: Layout, options: ReadOptions, progress: Progress
) -> tuple[list[Column], Conventions, list[str]]:
    names = distinct_names(layout.names)
    wanted: dict[int, Kind] = {
        column_index(names, reference): kind for reference, kind in options.column_types
    }
    sampled = sample_readings(layout)
    decimal = Conventions.of(sampled.values(), layout.separator, options).decimal or "."
    as_text = _not_plain(layout, decimal) | {index for index, kind in wanted.items() if kind != "number"}

    def finishing(_: float) -> None:
        progress(1)

    while True:
        raw, notes = read_body(source, BlockParser(layout, decimal, frozenset(as_text)), progress)
        drafts = {
            index: draft_column(names[index], column, wanted.get(index), finishing)
            for index, column in enumerate(raw)
            if column.spellings is not None
        }
        evidence = [draft.readings for draft in drafts.values() if draft.readings]
        evidence += [readings for index, readings in sampled.items() if index not in drafts]
        conventions = Conventions.of(evidence, layout.separator, options)
        # What pandas read stands if the whole file bears out the decimal mark that its first rows suggested.
        if len(drafts) == len(raw) or conventions.bears_out(decimal):
            break
        as_text = set(range(len(raw)))

    columns = [
        _finish(drafts[index], conventions, notes, finishing)
        if index in drafts
        else Column(name, raw[index].values)
        for index, name in enumerate(names)
    ]
    return columns, conventions, notes


def _not_plain(layout: Layout, decimal: str) -> set[int]:
    """The columns in which the first rows already show something that pandas would not read as a number."""
    plain = re.compile(rf"[-+]?[0-9]*[{decimal}]?[0-9]*(?:[eE][-+]?[0-9]+)?")
    return {
        index
        for row in layout.sample
        for index, cell in enumerate(row[: len(layout.names)])
        if not plain.fullmatch(cell) and cell not in COMMON_MISSING
    }


def _finish(draft: Draft, conventions: Conventions, notes: list[str], progress: Progress) -> Column:
    readings = draft.readings
    if readings is None:
        return text_column(draft, progress)
    chosen, refusal = conventions.choose(draft.name, readings)
    values = readings.values[chosen]
    if (
        readings.kind == "number"
        and len(readings.doubtful)
        and not (refusal or readings.proven or readings.hinted == "." or conventions.options.decimal)
    ):
        cell = draft.cells[readings.doubtful[0]]
        if chosen not in cell:
            notes.append(
                tr(
                    "{cell} in “{column}” was read as {value:.15g}.",
                    cell=quoted(cell),
                    column=draft.name,
                    value=values[readings.doubtful[0]],
                )
            )
    return value_column(draft, readings.kind, values, refusal, progress)


def _is_empty(column: Column) -> bool:
    return bool(np.isnan(column.values[0]) and np.isnan(column.values).all()) and not column.unreadable
