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
from linreg_core.tables.reading.coded_values import as_dates, without_codes
from linreg_core.tables.reading.conventions import Conventions, sample_readings
from linreg_core.tables.reading.dates import ISO_MOMENT
from linreg_core.tables.reading.finishing import category_notes, distinct_names, is_index
from linreg_core.tables.reading.header import Layout, find_layout
from linreg_core.tables.reading.separator import WIDE_COMMA, find_separator
from linreg_core.tables.reading.sideways import is_sideways, transposed
from linreg_core.tables.reading.text_source import Source
from linreg_core.tables.reading.totals import total_rows, totals_note, without_rows
from linreg_core.tables.reading.typed_columns import (
    Draft,
    draft_column,
    settled_values,
    text_column,
    value_column,
)
from linreg_core.tables.table import Column, Kind, ReadOptions, Table, column_index

HEAD_LINES = 1000
HEAD_CHARACTERS = 300_000


def read_source(
    name: str, source: Source, options: ReadOptions, progress: Progress, verbatim: bool = False
) -> Table:
    head, encoding = _head(source, options), source.encoding
    separator = found = find_separator(head, options.separator, options.first_rules)
    if found == WIDE_COMMA:
        source, separator = replace(source, path=None, has_wide_commas=True), ","
        head = _head(source, options)
    turned = options.transpose
    if turned is None:
        turned = not options.first_rules and options.header_row is None and is_sideways(head, separator)
    if turned:
        source, separator = transposed(source, separator, progress)
        head = _head(source, options)
    layout = find_layout(head, separator, options.header_row, options.first_rules)
    columns, written, conventions, notes = _read_columns(source, layout, options, progress, verbatim)
    while len(columns) > 1 and not layout.names[len(columns) - 1] and _is_empty(columns[-1]):
        columns.pop()
    if turned and not options.transpose:
        notes.append(tr("The table lay on its side, so its rows were read as columns."))
    understood = replace(
        options,
        encoding=encoding,
        separator=found[0],
        decimal=conventions.decimal or (None if "," in conventions.proven | conventions.hinted else "."),
        header_row=layout.header_row,
        date_order=conventions.date_order,
        transpose=turned,
    )
    table = Table(
        name,
        tuple(columns),
        (*layout.notes, *notes),
        options=options,
        understood=understood,
        written=tuple(written[: len(columns)]),
    )
    return finished(table, layout.names[0] if layout.header_row else None, separator)


def _head(source: Source, options: ReadOptions) -> list[str]:
    head = source.first_lines(HEAD_LINES + (options.header_row or 0))
    # In a very wide table a few rows are evidence enough.
    while len(head) > 10 + (options.header_row or 0) and sum(map(len, head)) > HEAD_CHARACTERS:
        head.pop()
    return head


def finished(table: Table, first_name: str | None, separator: str) -> Table:
    """The steps that need whole columns. `first_name` is the first column's, as the header gave it."""
    options, columns, written, notes = table.options, list(table.columns), table.written, list(table.notes)
    if not options.first_rules:
        wanted = _wanted_kinds([column.name for column in columns], options)
        for index, column in enumerate(columns):
            if column.kind == "number" and wanted.get(index) != "number":
                columns[index] = as_dates(column, is_declared=index in wanted)
    totals = np.zeros(0, np.intp) if options.keep_every_row else total_rows(columns, options.first_rules)
    if 0 < len(totals) < table.row_count:
        columns = [without_rows(column, totals) for column in columns]
        written = tuple(without_rows(column, totals) for column in written)
        notes.append(totals_note(len(totals)))
    if first_name is not None:
        columns[0] = replace(columns[0], is_index=is_index(columns[0], first_name))
    for index, column in enumerate(columns):
        if _is_empty(column):
            columns[index] = replace(
                column, refusal=tr("The column “{column}” is empty; choose another.", column=column.name)
            )
        elif not (options.keep_codes or options.first_rules):
            columns[index], code_notes = without_codes(column)
            notes += code_notes
    if all(column.kind == "text" and not column.refusal for column in columns):
        raise InputError(
            tr("No column holds numbers; check the separator and the header row, or choose another file.")
        )

    for column in columns:
        notes += category_notes(column, separator, len(columns))
    understood = replace(
        table.understood, column_types=tuple((column.name, column.kind) for column in columns)
    )
    return replace(table, columns=tuple(columns), notes=tuple(notes), understood=understood, written=written)


def _wanted_kinds(names: list[str], options: ReadOptions) -> dict[int, Kind]:
    return {column_index(names, reference): kind for reference, kind in options.column_types}


def _read_columns(
    source: Source, layout: Layout, options: ReadOptions, progress: Progress, verbatim: bool
) -> tuple[list[Column], list[Column], Conventions, list[str]]:
    names = distinct_names(layout.names)
    wanted = _wanted_kinds(names, options)
    sampled = sample_readings(layout)
    decimal = Conventions.of(sampled.values(), layout.separator, options).decimal or "."
    as_text = _not_plain(layout, decimal) | {index for index, kind in wanted.items() if kind != "number"}
    moments = frozenset(
        index for index in as_text if wanted.get(index, "date") == "date" and _are_moments(layout, index)
    )
    as_text -= moments
    if verbatim:
        as_text = set(range(len(names)))

    def finishing(_: float) -> None:
        progress(1)

    while True:
        raw, notes = read_body(
            source,
            BlockParser(layout, decimal, frozenset(as_text), options, verbatim, moments - as_text),
            progress,
        )
        drafts = {
            index: draft_column(names[index], column, wanted.get(index), options.first_rules, finishing)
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
        _finish(drafts[index], index in wanted, conventions, notes, finishing)
        if index in drafts
        else Column(name, raw[index].values, "date" if index in moments else "number")
        for index, name in enumerate(names)
    ]
    written = [
        Column(name, column.values, "text", list(column.spellings or ()))
        for name, column in zip(names, raw, strict=True)
        if verbatim
    ]
    return columns, written, conventions, notes


def _not_plain(layout: Layout, decimal: str) -> set[int]:
    """The columns in which the first rows already show something that pandas would not read as a number."""
    plain = re.compile(rf"[-+]?[0-9]*[{decimal}]?[0-9]*(?:[eE][-+]?[0-9]+)?")
    return {
        index
        for row in layout.sample
        for index, cell in enumerate(row[: len(layout.names)])
        if not plain.fullmatch(cell) and cell not in COMMON_MISSING
    }


def _are_moments(layout: Layout, index: int) -> bool:
    """Whether the first rows are many, and hold only dates and times that need no judging."""
    cells = [row[index] for row in layout.sample if index < len(row)]
    return len(cells) >= 20 and all(map(ISO_MOMENT.fullmatch, cells))


def _finish(
    draft: Draft, is_declared: bool, conventions: Conventions, notes: list[str], progress: Progress
) -> Column:
    readings = draft.readings
    if readings is None:
        return text_column(draft, progress)
    chosen, refusal = conventions.choose(draft.name, readings)
    values = readings.values[chosen]
    if not conventions.options.first_rules:
        settled, mixed = settled_values(draft, chosen, is_declared)
        if draft.unit in ("%", "％") and settled is not values:
            draft = replace(draft, unit="")
        values, refusal = settled, refusal or mixed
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
