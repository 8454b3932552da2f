"""The data as a table, to sort, filter, select from and type in."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from linreg_core.base.translation import tr, trn
from linreg_core.base.wide_text import sentences
from linreg_core.errors import InputError
from linreg_core.files.typing_in import with_typed
from linreg_core.playhead.drawn_rows import Places
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.row_listing import FITTED, RESIDUAL, follows_fit, follows_selection, listed_rows
from linreg_core.playhead.table_rows import EDITED, LEFT_OUT, uses_at
from linreg_core.setup.row_set import RowSet
from linreg_gui.panels.drawer.data_grid import DataGrid
from linreg_gui.panels.drawer.data_model import DataModel
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import button, column, named, row
from linreg_gui.widgets.paragraph import Paragraph
from linreg_gui.widgets.theme import Theme


class TablePanel(QWidget):
    _still: object = None  # all that the cells depend on, but for the playhead

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.model: DataModel | None = None
        self._layout: object = None
        self._listing: object = None
        self._picked = self._lit = RowSet()  # as last selected here, and as last shown
        self._revealed = RowSet()  # as last selected elsewhere
        self._problem = ""  # with the filter
        self._following = False  # the selection is changing, but not by the user's hand
        self.summary, self.grid = Paragraph("muted"), DataGrid("data", tr("The data"))
        self.grid.refused.connect(workspace.refuse)
        self.header = self.grid.horizontalHeader()
        self.header.setSortIndicatorClearable(True)
        self.header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.grid.setSortingEnabled(True)
        self.header.sortIndicatorChanged.connect(self._list)
        self.filter = QLineEdit(placeholderText=tr("Filter: a word, or column > 5"))
        tip = tr(
            "Conditions with commas between: a word, “selected”, or a column with =, !=, &lt; or &gt; a value"
        )
        named(self.filter, "filter_rows", tr("Filter the rows"), tip)
        self.filter.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.filter.textChanged.connect(self._list)
        self.find_button = button(tr("Next left out"), "next_left_out", self._find_left_out)
        self.setLayout(column(row(self.filter, self.find_button), self.grid, self.summary, margin=10))
        workspace.replaced.connect(self._forget)

    def refresh(self, frame: Frame, theme: Theme) -> None:
        table, document = frame.data.table, self.workspace.document
        names = [each.name for each in table.columns]
        if document and names == [each.name for each in document.table.columns]:
            table = document.table
        self._following = True
        if self.model is None or (names, theme) != self._layout:
            self._layout, self._listing = (names, theme), None
            self._adopt(DataModel(frame, table, theme))
        elif (frame, table) != (self.model.frame, self.model.table):
            self.model.show(frame, table, theme)
        self.find_button.setVisible(frame.data.rows_dropped > 0)
        if self._lit != frame.display.picked == self.workspace.display.picked:
            self._lit = frame.display.picked
            if self._lit != self._picked:
                self._reveal(self._lit)
        self._following = False
        self._list()

    def width_needed(self, theme: Theme) -> int:
        return min(self.grid.sizeHint().width() + 20, theme.px(460))

    def _adopt(self, model: DataModel) -> None:
        self.model = model
        model.typed.connect(self._type)
        self.grid.show_model(model)
        self.grid.selectionModel().selectionChanged.connect(self._pick)
        least = self.grid.fontMetrics().horizontalAdvance("−0.00000") + self.grid.fontMetrics().height()
        for place in range(
            1, min(model.columnCount(), 200)
        ):  # figures change, and a blank column is typed in
            if place in (FITTED, RESIDUAL) or not model.listed:
                self.grid.setColumnWidth(place, max(self.grid.columnWidth(place), least))

    def _forget(self) -> None:
        self._layout = None
        self.filter.clear()
        self.header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def _list(self) -> None:
        if (model := self.model) is None:
            return
        frame, query, place = model.frame, self.filter.text().strip(), self.header.sortIndicatorSection()
        sorted_by = place if 0 <= place < model.columnCount() else None
        asked = query, sorted_by, self.header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        listing = (
            asked,
            frame.data,
            follows_fit(query, sorted_by) and frame.selected.fit.line.tobytes(),
            follows_selection(query) and self._revealed,  # or other rows would vanish under the mouse
        )
        if listing != self._listing:
            self._listing, worker = listing, self.workspace.worker
            worker.cancel("listing")
            if query or sorted_by is not None:
                work, done = partial(listed_rows, frame, *asked), partial(self._listed, model)
                worker.submit("listing", work, done, self._not_listed, tr("Listing the rows"))
            else:
                self._listed(model, None)
        self._repaint()

    def _listed(self, model: DataModel, order: Places | None) -> None:
        self._problem, self._following = "", True
        if order is not model.order and (order is None or not np.array_equal(order, model.order)):  # type: ignore[arg-type]
            self.grid.clearSelection()  # its lines now hold other rows
            model.list_rows(order)
            self._still = None
        self._following = False
        self._repaint()

    def _not_listed(self, error: Exception) -> None:
        """A condition that is half typed is no reason for a banner."""
        if isinstance(error, InputError):
            self._problem = str(error)
            self._repaint()
        else:
            self.workspace.failed.emit(error)

    def _repaint(self) -> None:
        assert self.model is not None
        model, frame = self.model, self.model.frame
        rows = trn("{count:,} row", "{count:,} rows", model.table.row_count)
        parts = [
            trn(
                "{rows}, {count:,} column.", "{rows}, {count:,} columns.", len(model.table.columns), rows=rows
            )
        ]
        if self.filter.text().strip():
            parts.append(trn("{count:,} matches the filter.", "{count:,} match the filter.", model.listed))
        if picked := len(frame.display.picked):
            parts.append(
                trn("{count:,} selected: X excludes it.", "{count:,} selected: X excludes them.", picked)
            )
        if frame.selected.run.descends:
            parts.append(
                tr(
                    "Fitted by {run} at update {update:,}.",
                    run=frame.selected.label,
                    update=frame.selected.update,
                )
            )
        else:
            parts.append(tr("Fitted by {run}.", run=frame.selected.label))
        if frame.data.target is not frame.data.own_target:
            parts.append(tr("Fitted values and residuals are of {target}.", target=frame.data.target.name))
        self.summary.setText(self._problem or sentences([*parts, *frame.data.notes]))
        grid, still = self.grid, (model, model.table, frame.outcome, frame.display)
        if still == self._still:  # only the playhead has moved
            left, width = (
                grid.columnViewportPosition(FITTED),
                grid.columnWidth(FITTED) + grid.columnWidth(RESIDUAL),
            )
            grid.viewport().update(left, 0, width, grid.height())
        else:
            self._still = still
            for part in (grid, grid.verticalHeader()):
                part.viewport().update()

    def _pick(self) -> None:
        if self.model and not self._following:
            blocks = self.grid.selectionModel().selection().toList()
            rows = [self.model.rows_on(block.top(), block.bottom() + 1) for block in blocks]
            self._picked = RowSet.of(np.concatenate([np.zeros(0, np.intp), *rows]))
            self.workspace.show(picked=self._picked)

    def _reveal(self, picked: RowSet) -> None:
        """Rows that were selected elsewhere."""
        assert self.model is not None
        self._picked = self._revealed = picked
        self.grid.clearSelection()
        if len(lines := np.flatnonzero(picked.holds(self.model.rows_on(0, self.model.listed)))):
            self.grid.scrollTo(self.model.index(int(lines[0]), max(self.grid.columnAt(0), 0)))

    def _type(self, place: int, name: str, text: str) -> None:
        self.workspace.revise_table(lambda document: with_typed(document, place, name, text))

    def _find_left_out(self) -> None:
        assert self.model is not None
        uses = uses_at(self.model.frame, self.model.rows_on(0, self.model.listed)) % EDITED
        if len(lines := np.flatnonzero(uses >= LEFT_OUT)):
            following = np.searchsorted(lines, self.grid.currentIndex().row(), side="right") % len(lines)
            self.grid.selectionModel().setCurrentIndex(
                self.model.index(int(lines[following]), 0), QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
