"""Any row of the table, fitted or not: its values, its part in the fit, and what a run makes of it."""

import weakref
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number
from linreg_core.base.progress import Progress
from linreg_core.base.translation import N_, tr
from linreg_core.model.column_choice import ID_NAME, is_identifier
from linreg_core.model.prediction import predict_rows
from linreg_core.model.rows import Rows
from linreg_core.playhead.drawn_rows import Places
from linreg_core.playhead.frame import Frame
from linreg_core.runs.solve import Outcome
from linreg_core.setup.expressions import evaluated
from linreg_core.setup.row_set import RowSet
from linreg_core.tables.table import Column, Table

# A row's part in the fit; then the same for a point that was edited.
USES = (
    *(N_("train"), N_("test"), N_("left out"), N_("excluded")),
    *(N_("train, edited"), N_("test, edited"), N_("deleted"), N_("excluded")),
)
TRAIN, TEST, LEFT_OUT, EXCLUDED = range(4)
EDITED = 4
MOST_VALUES_TOLD = 8
BLOCK = 50_000  # rows

_excluded: weakref.WeakKeyDictionary[Outcome, RowSet] = weakref.WeakKeyDictionary()


def excluded_of(outcome: Outcome) -> RowSet:
    if outcome not in _excluded:
        rows = np.array(outcome.experiment.excluded, np.intp)
        _excluded[outcome] = RowSet.of(rows[rows < outcome.next_row])
    return _excluded[outcome]


def values_at(column: Column, source: Places) -> Floats:
    """NaN past the table's end."""
    if source.max(initial=-1) < len(column.values):
        return column.values[source]
    values, within = np.full(len(source), np.nan), source < len(column.values)
    values[within] = column.values[source[within]]
    return values


def edited_values(frame: Frame, column: Column, source: Places) -> Floats:
    """With the points that were moved or added by hand."""
    data, values = frame.data, values_at(column, source)
    edited = [each.name for each in (*data.chosen.features[:1], data.own_target)]  # points have one feature
    for edit in frame.outcome.experiment.edits:
        if edit.position and column is data.target:  # an edit is in the column's own units
            values[source == edit.row] = evaluated(data.left, {edited[-1]: np.array(edit.position[1])})
        elif edit.position and column.name in edited:
            values[source == edit.row] = edit.position[edited.index(column.name)]
    return values


def rows_at(frame: Frame, source: Places) -> Rows:
    *features, target = (
        edited_values(frame, each, source) for each in (*frame.data.features, frame.data.target)
    )
    return Rows(source, tuple(features), target)


def fitted_at(frame: Frame, source: Places, line: Floats | None = None) -> tuple[Floats, Floats]:
    """The target and its fitted value, by default at the selected run's update. NaN where there is none."""
    data, rows = frame.data, rows_at(frame, source)
    with np.errstate(all="ignore"):
        fitted = predict_rows(
            data, frame.selected.fit.line if line is None else line, rows.features, len(rows)
        )
    for values, levels in zip(rows.features, data.levels, strict=True):
        if levels:  # a category that the model has never seen
            fitted[~np.isin(values, levels)] = np.nan
    fitted[np.isinf(fitted) | (not len(data.train))] = np.nan
    return rows.target, fitted


def in_blocks(source: Places, progress: Progress) -> Iterator[Places]:
    for first in range(0, max(len(source), 1), BLOCK):
        progress(first / max(len(source), 1))
        yield source[first : first + BLOCK]


def uses_at(frame: Frame, source: Places) -> Places:
    """Places in USES."""
    uses = np.where(excluded_of(frame.outcome).holds(source), EXCLUDED, LEFT_OUT)
    for use, rows in ((TRAIN, frame.data.train), (TEST, frame.data.test)):
        if len(rows):
            uses[rows.source.take(rows.source.searchsorted(source), mode="clip") == source] = use
    edited = [edit.row for edit in frame.outcome.experiment.edits]
    return uses + EDITED * np.isin(source, edited) if edited else uses


def naming_column(table: Table) -> Column | None:
    """Text that tells rows apart, or else an identifier that is not the row's own number."""
    texts = [c for c in table.columns if c.kind == "text" and is_identifier(len(c.levels), table.row_count)]
    codes = (c for c in table.columns if _is_id_name(c.name) and not c.is_index)
    return max(texts, key=lambda column: len(column.levels)) if texts else next(codes, None)


@lru_cache(maxsize=4096)
def _is_id_name(name: str) -> bool:
    return bool(ID_NAME.fullmatch(name))


def row_card(frame: Frame, row: int, first: Column | None = None) -> tuple[str, list[tuple[str, str]]]:
    """A row's title, and its values by name: `first`, the model's columns, then others while there is room."""
    data, source = frame.data, np.array([row])
    naming, title = naming_column(data.table), tr("Row {row:,}", row=row + 1)
    if naming and row < data.table.row_count and naming.cell(row):
        title = tr("Row {row:,}: {name}", row=row + 1, name=naming.cell(row)[:80])
    if (use := uses_at(frame, source)[0]) != TRAIN:
        title = f"{title} ({tr(USES[use])})"
    coloured = (each for each in data.table.columns if each.name == frame.display.colour_by)
    wanted = dict.fromkeys([first, *coloured, *data.features, *data.table.columns])
    others = [each for each in wanted if each and each not in (data.target, naming) and not each.is_index]
    lines = []
    for column in (*others[:MOST_VALUES_TOLD], data.target):
        value = edited_values(frame, column, source)[0]
        lines.append((column.label, "–" if np.isnan(value) else column.spell(value)[:80]))
    (target,), (fitted,) = fitted_at(frame, source)
    return title, [
        *lines,
        (tr("fitted, ŷ"), number(fitted)),
        (tr("residual, y − ŷ"), number(target - fitted)),
    ]
