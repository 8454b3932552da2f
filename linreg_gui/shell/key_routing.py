"""Space and the arrows drive the transport, except inside a control that was reached with Tab."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QWidget

CONTROL_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End)


class KeyRouter(QObject):
    def __init__(self, window: QWidget, stage: QWidget, background: QWidget) -> None:
        super().__init__(window)
        self._window, self._stage, self._background = window, stage, background
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() != QEvent.Type.ShortcutOverride
            or not isinstance(event, QKeyEvent)
            or event.key() not in CONTROL_KEYS
        ):
            return False
        if (
            isinstance(watched, QAbstractSpinBox) and event.key() == Qt.Key.Key_Space
        ):  # no number has a space in it
            self._stage.setFocus()
            event.ignore()
        else:
            event.accept()
        return True

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new is self._background:
            self._stage.setFocus()
        elif new and new not in (self._stage, self._window) and new.window() is self._window:
            new.installEventFilter(self)
