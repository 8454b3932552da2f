"""Closing asks first if an export is under way."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from linreg_core.base.translation import tr
from linreg_gui.state.worker import Worker


def ask_about_export(parent: QWidget, worker: Worker, close: Callable[[], object]) -> None:
    roles = QMessageBox.ButtonRole
    box = QMessageBox(
        QMessageBox.Icon.NoIcon,
        tr("Still exporting"),
        tr("An export is not finished yet."),
        QMessageBox.StandardButton.Cancel,
        parent,
    )
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    finish, stop = (
        box.addButton(tr("Finish it, then close"), roles.AcceptRole),
        box.addButton(tr("Stop it and close"), roles.DestructiveRole),
    )
    finish.setObjectName("finish_export")
    stop.setObjectName("stop_export")
    box.setDefaultButton(finish)
    # Exports run in turn, so this one's comes after the last.
    finish.clicked.connect(lambda: worker.submit("export", lambda _: None, lambda _: close()))
    stop.clicked.connect(lambda: worker.cancel("export"))
    stop.clicked.connect(lambda: QTimer.singleShot(0, parent, close))
    box.open()
