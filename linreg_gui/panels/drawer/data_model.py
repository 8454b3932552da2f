"""The cells of the data table. Only those in sight are ever worked out."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor

from linreg_core.base.numerals import number
from linreg_core.base.translation import tr
from linreg_core.files.typing_in import MOST_ROWS_TYPED_IN
from linreg_core.playhead.drawn_rows import Places
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.row_listing import OWN_COLUMNS, USE
from linreg_core.playhead.table_rows import EDITED, EXCLUDED, LEFT_OUT, USES, fitted_at, uses_at
from linreg_core.tables.table import Table
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.grid import Index, TextModel
from linreg_gui.widgets.theme import Theme, mix

ROLE = Qt.ItemDataRole
PICKED = len(OWN_COLUMNS)  # after those, among a page's figures
PAGE = 64  # rows whose figures are worked out together


class DataModel(TextModel):
    """A *line* is a place in the listing, and a *row* one in the table. The last line may be for a new row."""

    typed = Signal(int, str, str)  # a row, a column's name, and the text

    def __init__(self, frame: Frame, table: Table, theme: Theme) -> None:
        super().__init__([*map(tr, OWN_COLUMNS), *(each.name for each in table.columns)])
        self.order: Places | None = None  # None: every row, as the table has them
        self._line_count = 0
        self.show(frame, table, theme)

    def show(self, frame: Frame, table: Table, theme: Theme) -> None:
        """The table may be ahead of the frame by what has just been typed."""
        self.frame, self.table, self.theme = frame, table, theme
        self.edits = {edit.row: edit.position for edit in frame.outcome.experiment.edits}
        self.chosen = [each.name for each in (*frame.data.chosen.features, frame.data.own_target)]
        self.new_row = max(frame.outcome.next_row, table.row_count)
        self.list_rows(self.order)

    def list_rows(self, order: Places | None) -> None:
        """With no reset, which would close a cell that is being typed in."""
        self.order, self._pages = order, dict[int, list[list[float]]]()
        old, new = self._line_count, self.listed + self.takes_typing
        if new != old:
            (self.beginInsertRows if new > old else self.beginRemoveRows)(
                QModelIndex(), min(old, new), max(old, new) - 1
            )
            self._line_count = new
            (self.endInsertRows if new > old else self.endRemoveRows)()

    @property
    def listed(self) -> int:
        return self.new_row if self.order is None else len(self.order)

    @property
    def takes_typing(self) -> bool:
        return self.new_row <= MOST_ROWS_TYPED_IN

    def rows_on(self, first: int, last: int) -> Places:
        """From this line to just before that."""
        return np.arange(first, min(last, self.listed)) if self.order is None else self.order[first:last]

    def row_on(self, line: int) -> int:
        return int(self.rows_on(line, line + 1)[0]) if line < self.listed else self.new_row

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return self._line_count

    def row_title(self, row: int) -> str:
        return f"{self.row_on(row) + 1:,}" if row < self.listed else "+"

    def cell(self, row: int, column: int) -> str:
        if row >= self.listed:
            return tr("new row") if column == USE else ""
        if column < len(OWN_COLUMNS):
            figure = self._figure(row, column)
            return tr(USES[int(figure)]) if column == USE else "" if math.isnan(figure) else number(figure, 5)
        shown, place = self.table.columns[column - len(OWN_COLUMNS)], self.row_on(row)
        if (position := self.edits.get(place)) and shown.name in self.chosen:
            return shown.spell(position[self.chosen.index(shown.name)])
        return shown.cell(place) if place < self.table.row_count else ""

    def flags(self, index: Index) -> Qt.ItemFlag:
        typable = self.takes_typing and index.column() >= len(OWN_COLUMNS)
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if typable else Qt.ItemFlag.NoItemFlags)

    @contained
    def setData(self, index: Index, value: Any, role: int = ROLE.EditRole) -> bool:
        if value != self.cell(index.row(), index.column()):
            self.typed.emit(self.row_on(index.row()), self.columns[index.column()], value)
        return True

    @contained
    def data(self, index: Index, role: int = ROLE.DisplayRole) -> object:
        return super().data(index, ROLE.DisplayRole if role == ROLE.EditRole else role)

    def colours(self, line: int, columns: range) -> list[tuple[QColor, QColor | None]]:
        """Of each of these cells: its text, and its background if it has one."""
        use, is_picked = (
            (self._figure(line, USE) % EDITED, self._figure(line, PICKED))
            if line < self.listed
            else (None, 0)
        )
        plain, chosen = _colours(self.theme, use, bool(is_picked))
        return [
            chosen if column >= len(OWN_COLUMNS) and self.columns[column] in self.chosen else plain
            for column in columns
        ]

    def _figure(self, line: int, column: int) -> float:
        page, place = divmod(line, PAGE)
        if page not in self._pages:
            rows = self.rows_on(page * PAGE, (page + 1) * PAGE)
            target, fitted = fitted_at(self.frame, rows)
            columns = (
                uses_at(self.frame, rows),
                fitted,
                target - fitted,
                self.frame.display.picked.holds(rows),
            )
            self._pages[page] = [each.tolist() for each in columns]
        return self._pages[page][column][place]


@lru_cache(maxsize=64)
def _colours(theme: Theme, use: float | None, is_picked: bool) -> list[tuple[QColor, QColor | None]]:
    """In a row, for the columns that the model does not use and for those that it does."""
    tint = None
    if is_picked:
        tint = mix(theme.paper, theme.accent, 0.26)
    elif use in (LEFT_OUT, EXCLUDED):
        tint = mix(theme.paper, theme.bad, 0.14)
    plain, chosen = (QColor(theme.bad if use == EXCLUDED else each) for each in (theme.muted, theme.ink))
    return [(plain, tint), (chosen, tint or mix(theme.paper, theme.accent, 0.07))]
