"""The panels at the right of the views, one at a time. Each is built when it is first opened."""

from collections.abc import Callable
from typing import Any, cast

from PySide6.QtCore import QEvent, QSize, Signal
from PySide6.QtWidgets import QStackedWidget

from linreg_core.playhead.frame import Frame
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.theme import Theme

PRESENTABLE = ("inspector", "results", "predict", "check", "code")
ASKING_PANELS = ("inspector", "import", "lesson")  # the others give answers away
USUAL_WIDTH, LEAST_WIDTH = 300, 200


class Drawer(QStackedWidget):
    """A panel has `refresh(frame, theme)`. It may have `width_needed(theme)`, and `tools` that presenting hides."""

    refitted = Signal()  # the width that it wants has changed

    def __init__(self, make: Callable[[str], Any]) -> None:
        super().__init__()
        self._make = make
        self.panels: dict[str, Any] = {}
        self.wanted_width = 0
        self._theme: Theme | None = None
        self.hide()

    def refresh(self, frame: Frame | None, theme: Theme, presenting: bool) -> None:
        name, self._theme = frame.display.panel if frame else None, theme
        if (
            frame is None
            or name is None
            or (presenting and name not in PRESENTABLE)
            or (frame.display.hide_answers and name not in ASKING_PANELS)
        ):
            self.hide()
        else:
            if name not in self.panels:
                self.panels[name] = self._make(name)
                self.addWidget(self.panels[name])
            panel = self.panels[name]
            self.setCurrentWidget(panel)
            if hasattr(panel, "tools"):
                panel.tools.setVisible(not presenting)
            self.show()
            panel.refresh(frame, theme)
        self._refit()

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.wanted_width, LEAST_WIDTH), 0)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # a panel's figures have come from the worker
            self._refit()
        return super().event(event)

    @contained
    def _refit(self) -> None:
        width, panel = 0, cast(Any, self.currentWidget())
        if self._theme and not self.isHidden():
            needed = (
                panel.width_needed(self._theme)
                if hasattr(panel, "width_needed")
                else self._theme.px(USUAL_WIDTH)
            )
            width = min(max(needed, self._theme.px(LEAST_WIDTH)), self.window().width() // 2)
        if width != self.wanted_width:
            self.wanted_width = width
            self.refitted.emit()
