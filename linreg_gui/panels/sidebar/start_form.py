"""Choosing a start: a kind from the list, or typed numbers."""

from PySide6.QtCore import Qt

from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.setup.experiment import STARTS, Start, parse_start, spell_start
from linreg_gui.widgets.fields import Choice, Form

TIP = N_(
    "Where descent begins, in scaled coordinates. Choose, type numbers (intercept first), "
    "or drag it on the contours"
)


class StartForm(Form):
    def __init__(self, name: str, caption: str, shared: bool) -> None:
        super().__init__()
        self._kinds: list[tuple[Start | None, str]] = [
            *([] if shared else [(None, tr("The shared one"))]),
            *((start, tr(text)) for start, text in STARTS.items()),
        ]
        self._name, self._box = name, Choice(self._kinds)
        self._box.setEditable(True)
        self._box.setCompleter(None)  # type: ignore[arg-type]
        self._box.setInsertPolicy(Choice.InsertPolicy.NoInsert)
        self.add(name, caption, self._box, tr(TIP))
        self._box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._box.activated.connect(self._box.clearFocus)
        line = self._box.lineEdit()
        assert line is not None
        self._line = line
        self._line.editingFinished.connect(self._typed)

    def show_start(self, start: Start | None) -> None:
        text = spell_start(start) if isinstance(start, tuple) else dict(self._kinds)[start]
        if text != self._line.text() and not self._line.isModified():
            self._box.show_value(start)
            self._line.setText(text)
            self._line.setCursorPosition(0)

    def _typed(self) -> None:
        if self._line.isModified():
            self._line.setModified(False)
            try:
                self.edited.emit(self._name, parse_start(self._line.text()))
            except InputError as error:
                self.refused.emit(error)
