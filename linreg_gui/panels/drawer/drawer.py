"""The panels at the right of the views, one at a time. Each is built when it is first opened."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget

from linreg_core.playhead.frame import Frame
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.theme import Theme

PRESENTABLE = ("inspector", "results", "predict")


class Drawer(QStackedWidget):
    """A panel has `refresh(frame, theme)`, and may have `tools`, which presenter mode hides."""

    resized = Signal()

    def __init__(self, makers: Mapping[str, Callable[[], Any]]) -> None:
        super().__init__()
        self._makers = makers
        self.panels: dict[str, Any] = {}
        self._least_width = 0
        self._fitted: object = None
        self.hide()

    def refresh(self, frame: Frame | None, theme: Theme, presenting: bool) -> None:
        name = frame.display.panel if frame else None
        if frame is None or name is None or (presenting and name not in PRESENTABLE):
            self.hide()
            return
        if name not in self.panels:
            self.panels[name] = self._makers[name]()
            self.addWidget(self.panels[name])
        panel = self.panels[name]
        self.setCurrentWidget(panel)
        if hasattr(panel, "tools"):
            panel.tools.setVisible(not presenting)
        self._least_width = min(theme.px(300 if presenting else 370), self.window().width() // 2)
        if self._fitted != (name, self._least_width):
            self._fitted = name, self._least_width
            self.updateGeometry()
        self.show()
        panel.refresh(frame, theme)

    def minimumSizeHint(self) -> QSize:
        """Only the open panel counts."""
        panel = self.currentWidget()
        return QSize(max(self._least_width, panel.minimumWidth() if panel else 0), 0)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    @contained
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()
