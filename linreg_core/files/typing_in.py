"""Values typed into a small table. Its file is never touched."""

import unicodedata
from dataclasses import replace

import numpy as np

from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files.document import Document
from linreg_core.model.prediction import parse_value
from linreg_core.tables.table import Column, Table

MOST_ROWS_TYPED_IN = 10_000  # each step to undo holds a copy of a column


def with_typed(document: Document, row: int, name: str, text: str) -> Document:
    """A row past the end is added. Points that were clicked in join the table, so that each keeps its number."""
    table, experiment = document.table, document.current.experiment
    if max(row, table.row_count) > MOST_ROWS_TYPED_IN:
        raise InputError(
            tr(
                "Values can be typed into tables of up to {count:,} rows; edit the file.",
                count=MOST_ROWS_TYPED_IN,
            )
        )
    chosen = (*(experiment.features or ()), experiment.target or "")
    joining = [
        edit
        for edit in experiment.edits
        if edit.row >= table.row_count or (edit.row == row and name in chosen)
    ]
    table = table.lengthened(1 + max([row, *(edit.row for edit in joining)]))
    for edit in joining:
        for each, value in zip(chosen, edit.position or (), strict=False):
            table = _with_value(table, table.find(each), edit.row, value)
    column, text = table.find(name), unicodedata.normalize("NFC", text.strip())
    if text and column.kind == "text":
        column = _with_category(column, text)
    value = parse_value(column, tuple(range(len(column.levels))), text) if text else np.nan
    experiment = replace(experiment, edits=tuple(edit for edit in experiment.edits if edit not in joining))
    return replace(
        document,
        table=_with_value(table, column, row, value),
        current=replace(document.current, experiment=experiment),
    )


def _with_category(column: Column, name: str) -> Column:
    if name.casefold() in map(str.casefold, column.levels):
        return column
    levels = sorted([*column.levels, name])
    places = {level: place for place, level in enumerate(levels)}
    recoded = np.array([*(places[level] for level in column.levels), np.nan])
    return replace(
        column, levels=levels, values=recoded[np.nan_to_num(column.values, nan=-1).astype(np.intp)]
    )


def _with_value(table: Table, column: Column, row: int, value: float) -> Table:
    values = column.values.copy()
    values[row] = value
    unreadable = {place: text for place, text in column.unreadable.items() if place != row}
    return table.with_edited(replace(column, values=values, unreadable=unreadable))
