"""The data as a table, with each row's part in the fit."""

import numpy as np
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from linreg_core.base.translation import N_, tr, trn
from linreg_core.model.dataset import Dataset
from linreg_core.playhead.frame import Frame
from linreg_core.runs.solve import Outcome
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import button, column, label, row
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.grid import Grid, Index, TextModel
from linreg_gui.widgets.theme import Theme, mix

FOREGROUND, BACKGROUND = Qt.ItemDataRole.ForegroundRole, Qt.ItemDataRole.BackgroundRole


# By a row's part in the fit, and whether it was edited.
USES = {
    ("train", False): N_("train"),
    ("train", True): N_("train, edited"),
    ("test", False): N_("test"),
    ("test", True): N_("test, edited"),
    ("unused", False): N_("left out"),
    ("unused", True): N_("deleted"),
}


class DataModel(TextModel):
    def __init__(self, outcome: Outcome, theme: Theme) -> None:
        super().__init__([tr("Use"), *(each.name for each in outcome.table.columns)])
        self.dataset = outcome.data
        self._ink, self._muted = QColor(theme.ink), QColor(theme.muted)
        self._chosen, self._unused = mix(theme.paper, theme.accent, 0.07), mix(theme.paper, theme.bad, 0.14)
        self.edits = {edit.row: edit.position for edit in outcome.experiment.edits}
        self.chosen = (*outcome.data.features, outcome.data.target)
        self._row_count = outcome.next_row

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return self._row_count

    def row_title(self, row: int) -> str:
        return f"{row + 1:,}"

    def use(self, row: int) -> str:
        for name, rows in (("train", self.dataset.train), ("test", self.dataset.test)):
            place = rows.source.searchsorted(row)
            if place < len(rows) and rows.source[place] == row:
                return name
        return "unused"

    def cell(self, row: int, column: int) -> str:
        if column == 0:
            return tr(USES[self.use(row), row in self.edits])
        shown = self.dataset.table.columns[column - 1]
        if (position := self.edits.get(row)) and shown in self.chosen:
            return shown.spell(position[self.chosen.index(shown)])
        return shown.cell(row) if row < self.dataset.table.row_count else ""

    @contained
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role not in (FOREGROUND, BACKGROUND):
            return super().data(index, role)
        chosen = index.column() > 0 and self.dataset.table.columns[index.column() - 1] in self.chosen
        if role == FOREGROUND:
            return self._ink if chosen else self._muted
        return self._unused if self.use(index.row()) == "unused" else self._chosen if chosen else None


class TablePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._shown: tuple[Dataset, Theme] | None = None
        self.summary, self.grid = label(role="muted", wrap=True), Grid("data", tr("The data"))
        self.grid.refused.connect(workspace.refuse)
        self.find_button = button(tr("Next left out"), "next_left_out", self._find_left_out)
        heading = row(self.summary, self.find_button)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self.grid, margin=10))

    def refresh(self, frame: Frame, theme: Theme) -> None:
        data = frame.data
        if (data, theme) != self._shown:
            self._shown = data, theme
            rows = trn("{count:,} row", "{count:,} rows", data.table.row_count)
            size = trn(
                "{rows}, {count:,} column.", "{rows}, {count:,} columns.", len(data.table.columns), rows=rows
            )
            self.summary.setText(" ".join([size, *data.notes]))
            self.find_button.setVisible(data.rows_dropped > 0)
            self.grid.show_model(DataModel(frame.outcome, theme))

    def width_needed(self, theme: Theme) -> int:
        return min(self.grid.sizeHint().width() + 20, theme.px(460))

    def _find_left_out(self) -> None:
        assert self._shown is not None
        data = self._shown[0]
        left_out = np.ones(self.grid.shown.rowCount(), bool)
        left_out[data.train.source] = left_out[data.test.source] = False
        if len(rows := np.flatnonzero(left_out)):
            following = np.searchsorted(rows, self.grid.currentIndex().row(), side="right") % len(rows)
            self.grid.setCurrentIndex(self.grid.shown.index(int(rows[following]), 0))
