"""Choosing a start: a kind from the list, or typed numbers in either system of units."""

from PySide6.QtCore import Qt

from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.setup.start import STARTS, DataStart, Start, parse_start, spell_start
from linreg_gui.widgets.basic import label, named
from linreg_gui.widgets.fields import Choice, Form

TIP = N_("Where descent begins. Choose, type numbers (the intercept first), or drag it on the contours")
UNITS = {False: N_("θ, scaled"), True: N_("data's units")}


class StartForm(Form):
    def __init__(self, name: str, caption: str, shared: bool) -> None:
        super().__init__()
        self._kinds: list[tuple[Start | None, str]] = [
            *([] if shared else [(None, tr("The shared one"))]),
            *((start, tr(text)) for start, text in STARTS.items()),
        ]
        self._name, self._box = name, Choice(self._kinds)
        self._start: Start | None = None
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
        self._units = Choice((in_data, tr(text)) for in_data, text in UNITS.items())
        named(
            self._units,
            f"{name}_units",
            tr("The start's units"),
            tr("Whether typed numbers are θ, or an intercept and slopes as in the equation"),
        )
        self._units.edited.connect(self._reinterpret)
        self.rows.addRow(label(tr("typed as"), "field"), self._units)

    def show_start(self, start: Start | None, scaled: bool) -> None:
        values = start.values if isinstance(start, DataStart) else start
        text = spell_start(values) if isinstance(values, tuple) else dict(self._kinds)[values]
        if start != self._start and isinstance(values, tuple):
            self._units.show_value(isinstance(start, DataStart))
        self._start = start
        self.rows.setRowVisible(self._units, scaled)
        if text != self._line.text() and not self._line.isModified():
            self._box.show_value(values)
            self._line.setText(text)
            self._line.setCursorPosition(0)

    def _reinterpret(self) -> None:
        if not isinstance(self._start, str | None):
            self._enter(self._line.text())

    def _typed(self) -> None:
        if self._line.isModified():
            self._line.setModified(False)
            self._enter(self._line.text())

    def _enter(self, text: str) -> None:
        try:
            start = parse_start(text)
        except InputError as error:
            self.refused.emit(error)
        else:
            self.edited.emit(
                self._name,
                DataStart(start) if isinstance(start, tuple) and self._units.currentIndex() else start,
            )
