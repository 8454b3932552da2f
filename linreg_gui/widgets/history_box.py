"""A box for a program's output, which may be far longer than is worth laying out."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtWidgets import QPlainTextEdit

from linreg_gui.widgets.faults import contained

MOST_SHOWN = 20_000  # characters


class HistoryBox(QPlainTextEdit):
    pasted = Signal()
    file_dropped = Signal(Path)

    def __init__(self, example: str) -> None:
        super().__init__(placeholderText=example, tabChangesFocus=True)
        self.setLineWrapMode(self.LineWrapMode.NoWrap)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._whole = ""

    def history(self) -> str:
        """All of a long one, unless what is shown of it has been edited."""
        return self.toPlainText() if self.document().isModified() else self._whole

    def show_history(self, text: str) -> None:
        self._whole = text
        self.setPlainText(text if len(text) <= MOST_SHOWN else text[:MOST_SHOWN].rpartition("\n")[0] + "\n…")
        self.document().setModified(False)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasUrls()

    @contained
    def insertFromMimeData(self, source: QMimeData) -> None:
        """Several lines are a new history; less is an edit."""
        text = source.text()
        if source.hasUrls() and source.urls()[0].isLocalFile():
            self.file_dropped.emit(Path(source.urls()[0].toLocalFile()))
        elif "\n" in text.strip() or len(text) > MOST_SHOWN:
            self.show_history(text)
            self.pasted.emit()
        else:
            self.insertPlainText(text)
