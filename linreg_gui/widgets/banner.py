"""Messages appear in the window, never in a box that stops the lecture."""

import traceback
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QSizePolicy

from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_gui.widgets.basic import button, label, row

Offer = tuple[str, Callable[[], object]]
NOTICE_SECONDS = 10


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.text = label(wrap=True)
        self.text.setObjectName("message")
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._offers: Sequence[Offer] = ()
        self._buttons = [
            button(tr("Act on the message"), f"offer_{index}", partial(self._accept, index))
            for index in (0, 1)
        ]
        self._timer = QTimer(self, singleShot=True, interval=1000 * NOTICE_SECONDS)
        self._timer.timeout.connect(self.hide)
        layout = row(self.text, *self._buttons, button(tr("Dismiss"), "dismiss", self.hide), margin=7)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def notify(self, text: str, *offers: Offer, lasting: bool = False) -> None:
        self._show("info", text, *offers)
        if not (offers or lasting):
            self._timer.start()

    def fail(self, error: BaseException, offers: Sequence[Offer] = ()) -> None:
        if isinstance(error, InputError):
            self._show("error", str(error), *offers)
        elif isinstance(error, MemoryError):
            self._show("error", tr("There is not enough memory for that; use fewer rows, columns or terms."))
        else:
            details = "".join(traceback.format_exception(error))
            text = tr(
                "Something went wrong, but your work is still open. {name}: {error}",
                name=type(error).__name__,
                error=error,
            )
            self._show(
                "fault",
                text[:400],
                (tr("Copy details"), lambda: QGuiApplication.clipboard().setText(details)),
            )

    def clear_error(self) -> None:
        if self.property("role") == "error":
            self.hide()

    def clear_notice(self) -> None:
        """For when other work is opened. Only a fault's details are worth keeping then."""
        if self.property("role") != "fault":
            self.hide()

    def _show(self, role: str, text: str, *offers: Offer) -> None:
        self._timer.stop()
        self._offers = offers
        self.text.setText(text)
        for index, each in enumerate(self._buttons):
            each.setText(offers[index][0] if index < len(offers) else "")
            each.setAccessibleName(each.text())
            each.setVisible(index < len(offers))
        self.setProperty("role", role)
        self.style().polish(self)
        self.show()

    def _accept(self, index: int) -> None:
        self._offers[index][1]()
