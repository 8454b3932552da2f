"""The columns that can be features: ticked, filtered, and each with its strength against the target."""

import html

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidgetItem,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from linreg_core.base.progress import watched
from linreg_core.base.translation import N_, tr
from linreg_core.model.column_choice import strength
from linreg_core.setup.experiment import Experiment
from linreg_core.tables.table import Column, Table
from linreg_gui.drawing.primitives import colour_of
from linreg_gui.panels.sidebar.column_menu import ColumnMenu
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import button, column, label, named, row
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.grid import Index
from linreg_gui.widgets.ticklist import TickList, state

KIND_MARKS = {"date": N_("{name}  (date)"), "text": N_("{name}  (categories)")}
STRENGTH = Qt.ItemDataRole.UserRole
FILTER_ABOVE, FEWEST_ROWS = 8, 5


class _WithStrength(QStyledItemDelegate):
    """A figure at the right of each row, over a bar of that length."""

    @contained
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if (value := index.data(STRENGTH)) is None:
            super().paint(painter, option, index)
            return
        box, shorter = QRectF(option.rect), QStyleOptionViewItem(option)
        box.setLeft(box.right() - option.fontMetrics.horizontalAdvance(" 0.00 "))
        shorter.rect = option.rect.adjusted(0, 0, -round(box.width()), 0)
        super().paint(painter, shorter, index)
        muted = option.palette.placeholderText().color()
        painter.fillRect(
            QRectF(box.left(), box.top() + 2, value * box.width(), box.height() - 4), colour_of(muted, 0.22)
        )
        painter.setPen(muted)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, f"{value:.2f}")


class FeatureList(TickList):
    """A click anywhere on a row ticks it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("features", tr("Features"), most_rows=FEWEST_ROWS)
        self.workspace = workspace
        self.columns: list[Column] = []
        self._shown: object = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setSelectionMode(self.SelectionMode.MultiSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setItemDelegate(_WithStrength(self))
        self.itemSelectionChanged.connect(self._ticked)

    def refresh(self, table: Table, experiment: Experiment) -> None:
        self.blockSignals(True)
        if is_new := (table, experiment.target) != self._shown:
            self._shown = table, experiment.target
            self._fill(table, experiment.target)
        for index, each in enumerate(self.columns):
            item, ticked = self.item(index), each.name in (experiment.features or ())
            if item.checkState() != state(ticked) or item.isSelected() != ticked:
                if ticked and is_new and not self.selectedItems():
                    self.scrollToItem(item, self.ScrollHint.PositionAtCenter)
                item.setCheckState(state(ticked))
                item.setSelected(ticked)
        self.blockSignals(False)
        self.setMaximumHeight(self.height_for(self.count()))

    @contained
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:  # the other opens the menu, and ticks nothing
            super().mousePressEvent(event)

    @contained
    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        if (index := self.currentIndex() if by_key else self.indexAt(event.pos())).isValid():
            ColumnMenu(self.workspace, self.columns[index.row()].name, self).popup(event.globalPos())

    def show_only(self, text: str) -> None:
        for index, each in enumerate(self.columns):
            hidden = not all(word in each.name.casefold() for word in text.casefold().split())
            if self.isRowHidden(index) != hidden:  # or Qt lays the list out and paints it again
                self.setRowHidden(index, hidden)

    def tick_numeric(self, ticked: bool) -> None:
        """Of those that the filter shows. Categories and dates stay as they are."""
        shown = [
            each
            for index, each in enumerate(self.columns)
            if not self.item(index).isHidden() and each.kind == "number"
        ]
        names, chosen = (
            {each.name for each in shown if not (ticked and (each.is_index or each.refusal))},
            self.workspace.experiment.features or (),
        )
        self.workspace.set(
            features=tuple(
                each.name for each in self.columns if (ticked if each.name in names else each.name in chosen)
            )
        )

    def _fill(self, table: Table, target_name: str | None) -> None:
        target = table.find(target_name) if target_name else table.columns[-1]
        columns = self.columns = [each for each in table.columns if each is not target]
        self.clear()
        for each in columns:
            item = QListWidgetItem(
                tr(KIND_MARKS[each.kind], name=each.name) if each.kind in KIND_MARKS else each.name, self
            )
            item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            item.setCheckState(state(False))
        self.updateGeometry()
        self.workspace.worker.cancel("strengths")
        if len(columns) > 1:
            self.workspace.worker.submit(
                "strengths",
                lambda progress: [strength(each, target) for each in watched(columns, progress)],
                self._show_strengths,
            )

    def _show_strengths(self, strengths: list[float | None]) -> None:
        for index, (each, value) in enumerate(zip(self.columns, strengths, strict=True)):
            self.item(index).setData(STRENGTH, value)
            told = tr(
                "{column}: {strength} is how closely it follows the target, from 0 to 1",
                column=each.name,
                strength=f"{value or 0:.2f}",
            )
            self.item(index).setToolTip(f"<p>{html.escape(each.name if value is None else told)}</p>")

    def _ticked(self) -> None:
        """A row that the filter hides keeps its tick."""
        self.workspace.set(
            features=tuple(
                each.name for index, each in enumerate(self.columns) if self.item(index).isSelected()
            )
        )


class FeaturePicker(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.list, self.filter = (
            FeatureList(workspace),
            QLineEdit(placeholderText=tr("Filter"), clearButtonEnabled=False),
        )
        named(self.filter, "filter_features", tr("Filter the features"))
        self.filter.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.filter.textChanged.connect(self.list.show_only)
        self.links = [
            button(
                tr("All"),
                "all_features",
                lambda: self.list.tick_numeric(True),
                tr("Tick every numeric column in the list"),
            ),
            button(
                tr("None"),
                "no_features",
                lambda: self.list.tick_numeric(False),
                tr("Untick every numeric column in the list"),
            ),
        ]
        for link in self.links:
            link.setProperty("role", "link")
        self.setLayout(
            column(row(label(tr("Features")), self.filter, None, *self.links), self.list, spacing=2)
        )
        self._table: Table | None = None

    def refresh(self, table: Table, experiment: Experiment) -> None:
        if table is not self._table:
            self._table = table
            self.filter.clear()
        self.list.refresh(table, experiment)
        self.list.show_only(self.filter.text())
        self.filter.setVisible(self.list.count() > FILTER_ABOVE)
        self.setMaximumHeight(self.filter.sizeHint().height() + 2 + self.list.maximumHeight())
        for link in self.links:
            link.setVisible(self.list.count() > 1)
