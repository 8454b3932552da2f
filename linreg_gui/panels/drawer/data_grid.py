"""The data table's cells, painted in one loop. Qt would ask Python seven questions about each, in every frame."""

from PySide6.QtCore import QLine, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from linreg_gui.panels.drawer.data_model import DataModel
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.grid import TypingGrid

PADDING = 4  # pixels beside a cell's text


class DataGrid(TypingGrid):
    @contained
    def paintEvent(self, event: QPaintEvent) -> None:
        if not isinstance(model := self.shown, DataModel):
            return
        dirty, height, metrics = event.rect(), self.verticalHeader().defaultSectionSize(), self.fontMetrics()
        lines = _sections(self.rowAt(dirty.top()), self.rowAt(dirty.bottom()), model.rowCount())
        columns = _sections(self.columnAt(dirty.left()), self.columnAt(dirty.right()), model.columnCount())
        if not (lines and columns):
            return
        lefts = [self.columnViewportPosition(column) for column in columns]
        widths = [self.columnWidth(column) - 1 for column in columns]  # less the rule
        first_top, baseline = (
            self.rowViewportPosition(lines[0]),
            (height - metrics.height()) // 2 + metrics.ascent(),
        )
        tops = range(first_top, first_top + height * len(lines), height)
        selection, palette = self.selectionModel(), self.palette()
        any_selected = selection.hasSelection()
        with QPainter(self.viewport()) as painter:
            for line, top in zip(lines, tops, strict=True):
                for column, left, width, (ink, tint) in zip(
                    columns, lefts, widths, model.colours(line, columns), strict=True
                ):
                    if any_selected and selection.isSelected(model.index(line, column)):
                        ink, tint = palette.highlightedText().color(), palette.highlight().color()
                    if tint is not None:
                        painter.fillRect(left, top, width, height - 1, tint)
                    text, room = " ".join(model.cell(line, column).split()), width - 2 * PADDING
                    if (length := metrics.horizontalAdvance(text)) > room:
                        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
                        length = metrics.horizontalAdvance(text)
                    painter.setPen(ink)
                    painter.drawText(left + width - PADDING - length, top + baseline, text)
            right, bottom = lefts[-1] + widths[-1], tops.stop - 1
            painter.setPen(QColor(model.theme.grid))
            painter.drawLines(
                [QLine(lefts[0], top + height - 1, right, top + height - 1) for top in tops]
                + [
                    QLine(left + width, first_top, left + width, bottom)
                    for left, width in zip(lefts, widths, strict=True)
                ]
            )
            if self.hasFocus() and self.currentIndex().isValid():
                painter.setPen(QColor(model.theme.accent))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))


def _sections(first: int, last: int, count: int) -> range:
    """Qt gives −1 for a place past the end."""
    return range(first, count if last < 0 else last + 1) if first >= 0 else range(0)
