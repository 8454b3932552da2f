"""Wrapped text that may change with every frame."""

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from linreg_gui.widgets.basic import label
from linreg_gui.widgets.faults import contained


class Paragraph(QWidget):
    """Its label is in no layout, so the window is laid out again only when the number of lines changes."""

    def __init__(self, role: str = "", fewest_lines: int = 1, most_lines: int = 99) -> None:
        super().__init__()
        self.label, self._lines = label(role=role, wrap=True), (fewest_lines, most_lines)
        self.label.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self.label.text()

    def setText(self, text: str) -> None:
        if text != self.text():
            self.label.setText(text)
            self._fit()

    @contained
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    @contained
    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            QTimer.singleShot(0, self, self._fit)  # when the label has the new font too

    def _fit(self) -> None:
        fewest, most = (count * self.label.fontMetrics().height() for count in self._lines)
        self.setFixedHeight(min(max(fewest, self.label.heightForWidth(self.width())), most))
        self.label.resize(self.size())
