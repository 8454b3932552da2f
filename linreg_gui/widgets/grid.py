"""Tables of text whose cells can be copied, and typed in."""

from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QTableView, QWidget

from linreg_core.base.phrases import defused
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_gui.widgets.basic import named
from linreg_gui.widgets.faults import contained

Index = QModelIndex | QPersistentModelIndex
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
TEXT, ALIGNMENT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole
MOST_CELLS_COPIED = 100_000
COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class TextModel(QAbstractTableModel):
    def __init__(self, columns: Sequence[str] = (), rows: Sequence[tuple[str, Sequence[str]]] = ()) -> None:
        super().__init__()
        self.columns, self.rows = columns, rows

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.columns)

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][1][column]

    def row_title(self, row: int) -> str:
        return self.rows[row][0]

    @contained
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == TEXT:
            return self.cell(index.row(), index.column())
        return RIGHT if role == ALIGNMENT else None

    @contained
    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> object:
        across = orientation == Qt.Orientation.Horizontal
        if role == TEXT:
            return self.columns[section] if across else self.row_title(section)
        return RIGHT if across and role == ALIGNMENT else None


class Grid(QTableView):
    refused = Signal(object)

    def __init__(self, name: str, description: str) -> None:
        super().__init__()
        named(self, name, description)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(self.verticalHeader().ResizeMode.Fixed)
        self.shown = TextModel()

    def show_model(self, model: TextModel) -> None:
        selection = self.selectionModel()
        metrics = self.fontMetrics()
        self.verticalHeader().setDefaultSectionSize(round(1.4 * metrics.height()))
        self.setModel(model)
        self.shown = model
        if selection:
            selection.deleteLater()
        for column, title in enumerate(model.columns[:200]):
            texts = [
                *title.split("\n"),
                *(model.cell(row, column) for row in range(min(model.rowCount(), 40))),
            ]
            widest = max(map(metrics.horizontalAdvance, texts)) + metrics.height()
            self.setColumnWidth(column, min(widest, 16 * metrics.height()))

    def sizeHint(self) -> QSize:
        scroll_bar = self.verticalScrollBar().sizeHint().width() + 2 * self.frameWidth()
        return QSize(
            self.verticalHeader().sizeHint().width() + self.horizontalHeader().length() + scroll_bar, 0
        )

    @contained
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) and (
            blocks := self.selectionModel().selection().toList()
        ):
            rows = sorted({row for block in blocks for row in range(block.top(), block.bottom() + 1)})
            columns = sorted(
                {column for block in blocks for column in range(block.left(), block.right() + 1)}
            )
            if len(rows) * len(columns) > MOST_CELLS_COPIED:
                self.refused.emit(
                    InputError(
                        tr(
                            "At most {count:,} cells can be copied; export a workbook instead.",
                            count=MOST_CELLS_COPIED,
                        )
                    )
                )
            else:
                QGuiApplication.clipboard().setText(self._as_text(rows, columns))
        else:
            super().keyPressEvent(event)

    def _as_text(self, rows: list[int], columns: list[int]) -> str:
        """With their rows' and columns' titles, unless it is one cell."""
        model = self.shown
        lines = [[model.cell(row, column) for column in columns] for row in rows]
        if len(rows) * len(columns) > 1:
            titled = ([model.row_title(row), *cells] for row, cells in zip(rows, lines, strict=True))
            lines = [["", *(model.columns[column] for column in columns)], *titled]
        return "\n".join(
            "\t".join(defused(" ".join(cell.replace("−", "-").split())) for cell in line) for line in lines
        )


class TypingGrid(Grid):
    """Its model's editable cells take values as a spreadsheet's do: Tab goes across, and Enter down."""

    def show_model(self, model: TextModel) -> None:
        super().show_model(model)
        # A header that shares the selection asks about every selected cell each time that it is painted.
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSelectionModel(QItemSelectionModel(model, model))

    def event(self, event: QEvent) -> bool:
        """A digit starts a value here, whatever it does elsewhere in the window."""
        is_offered = event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)
        if is_offered and cast(QKeyEvent, event).text().isdigit() and self._typable(self.currentIndex()):
            event.setAccepted(not cast(QKeyEvent, event).modifiers() & COMMAND_KEYS)
            return True
        return super().event(event)

    @contained
    def keyPressEvent(self, event: QKeyEvent) -> None:
        here, is_free = self.currentIndex(), self.state() != self.State.EditingState
        if is_free and self._typable(here) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.edit(here)
        elif is_free and self._typable(here) and event.key() == Qt.Key.Key_Delete:
            self.shown.setData(here, "")
        else:
            super().keyPressEvent(event)

    @contained
    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        here, hints = self.currentIndex(), QAbstractItemDelegate.EndEditHint
        super().closeEditor(editor, hints.NoHint if hint == hints.EditNextItem else hint)
        if hint == hints.SubmitModelCache and (below := here.siblingAtRow(here.row() + 1)).isValid():
            self.setCurrentIndex(below)
        elif hint == hints.EditNextItem:
            count = self.shown.columnCount()
            onward = (divmod(here.column() + step, count) for step in range(1, count + 1))
            cells = (self.shown.index(here.row() + down, column) for down, column in onward)
            self.setCurrentIndex(next(filter(self._typable, cells), here))
            self.edit(self.currentIndex())

    def _typable(self, index: QModelIndex) -> bool:
        return index.isValid() and bool(index.flags() & Qt.ItemFlag.ItemIsEditable)
