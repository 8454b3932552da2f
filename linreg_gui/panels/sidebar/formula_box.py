"""A box to type a formula in. It wraps, and keeps what was typed if that is refused."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import named
from linreg_gui.widgets.faults import contained

TIP = N_(
    "Such as y ~ a + log(b) + a^2. a:b is a product, a*b is a + b + a:b, C(a) takes codes as categories, "
    "and I(…) holds arithmetic. Enter applies it, and Escape takes it back"
)
MOST_LINES = 5


class FormulaBox(QPlainTextEdit):
    def __init__(self, workspace: Workspace, name: str, caption: str, enter: Callable[[str], str]) -> None:
        """`enter` applies a text, and returns it as it will be shown."""
        super().__init__()
        self.workspace, self._enter, self._shown = workspace, enter, ""
        named(self, name, caption, tr(TIP))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self._fit_text)
        self._fit_text()

    def show_formula(self, text: str, afresh: bool = False) -> None:
        if afresh or text != self._shown:
            self._shown = text
            self.setPlainText(text)
            self.document().setModified(False)

    def event(self, event: QEvent) -> bool:
        """Escape is also a shortcut of the window's."""
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.key() == Qt.Key.Key_Escape
        ):
            event.accept()
            return True
        return super().event(event)

    @contained
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.show_formula(self._shown, afresh=True)
            self.clearFocus()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self._apply():
            self.clearFocus()

    @contained
    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        is_left = event.reason() not in (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.ActiveWindowFocusReason,
        )
        if is_left and self.document().isModified():
            self._apply()

    @contained
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_text()

    def _apply(self) -> bool:
        self.document().setModified(False)
        try:
            text = self._enter(self.toPlainText().strip())
        except InputError as error:
            self.workspace.refuse(error)
            return False
        if text == self._shown:
            self.show_formula(text, afresh=True)
        return True

    def _fit_text(self) -> None:
        lines = min(max(int(self.document().size().height()), 1), MOST_LINES)
        margins = self.contentsMargins()
        around = 2 * self.document().documentMargin() + margins.top() + margins.bottom() + 2
        self.setFixedHeight(round(lines * self.fontMetrics().lineSpacing() + around))
