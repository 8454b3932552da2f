"""A box that finds a command by any words of its name, and runs it."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QStringListModel, Qt, QTimer
from PySide6.QtWidgets import QCompleter, QLineEdit

from linreg_core.base.translation import tr
from linreg_gui.widgets.basic import named

Commands = Mapping[str, Callable[[], object]]


class SearchBox(QLineEdit):
    def __init__(self, commands: Callable[[], Commands]) -> None:
        super().__init__(placeholderText=tr("Find a command"), clearButtonEnabled=False)
        named(self, "search", self.placeholderText(), tr("Type part of the name of any command or setting"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._commands, self.matches = commands, QStringListModel(self)
        self._completer = QCompleter(
            self.matches,
            self,
            completionMode=QCompleter.CompletionMode.UnfilteredPopupCompletion,
            maxVisibleItems=12,
        )
        self._completer.setWidget(self)
        self._completer.activated.connect(self._run)
        self.textEdited.connect(self._offer)
        self.returnPressed.connect(self._run_chosen)

    def begin(self) -> None:
        self.setFocus()
        self.selectAll()

    def _offer(self, text: str) -> None:
        """Names that have the words come before those whose menus do, and submenus last."""
        words, popup = text.casefold().split(), self._completer.popup()
        found = [
            name for name in self._commands() if words and all(word in name.casefold() for word in words)
        ]
        self.matches.setStringList(
            sorted(found, key=lambda name: (name.casefold().index(words[0]), " › " in name))
        )
        assert popup is not None
        if found:
            width = max(map(self.fontMetrics().horizontalAdvance, found)) + 3 * self.fontMetrics().height()
            self._completer.complete(self.rect().adjusted(0, 0, max(0, width - self.width()), 0))
            popup.setCurrentIndex(self._completer.completionModel().index(0, 0))
        else:
            popup.hide()

    def _run_chosen(self) -> None:
        if (popup := self._completer.popup()) and self.text():
            row = max(popup.currentIndex().row(), 0)
            popup.hide()
            for name in self.matches.stringList()[row : row + 1]:
                self._run(name)

    def _run(self, name: str) -> None:
        if self.text():
            self.clear()
            self.clearFocus()
            if command := self._commands().get(name):
                QTimer.singleShot(0, self, command)  # once the list has closed, and handed back the focus
