"""A list with tick boxes that is as tall as its rows, up to a point."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QSizePolicy

from linreg_gui.widgets.basic import named


class TickList(QListWidget):
    def __init__(self, name: str, description: str, most_rows: float) -> None:
        super().__init__()
        self.most_rows = most_rows
        named(self, name, description)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setUniformItemSizes(True)

    def sizeHint(self) -> QSize:
        return QSize(0, self.height_for(min(self.count(), self.most_rows)))

    def height_for(self, rows: float) -> int:
        return round(max(rows, 1) * max(self.sizeHintForRow(0), self.fontMetrics().height())) + 4

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


def state(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
