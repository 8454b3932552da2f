"""Python source to read: coloured, with the lines that have just changed lit and in view."""

import keyword
import re
from difflib import SequenceMatcher
from typing import Any

from PySide6.QtGui import QColor, QFontDatabase, QSyntaxHighlighter, QTextCursor, QTextDocument, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from linreg_gui.widgets.basic import named
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.theme import LIGHT, Theme, mix

PIXELS, LEAST_PIXELS = 12, 10
CHARACTER_WIDTH = 0.61  # of the size of a fixed font
# Each group is named after its colour in a Theme.
TOKENS = re.compile(
    r"(?P<muted>#.*)"
    r"""|(?P<good>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""
    rf"|(?P<accent>\b(?:{'|'.join(keyword.kwlist)})\b)"
    r"|(?P<warning>\b\d(?:e-|[\w.])*)"
)


class _Colouring(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.theme = LIGHT

    @contained
    def highlightBlock(self, text: str) -> None:
        text = re.sub("[\U00010000-\U0010ffff]", "__", text)  # Qt counts these twice
        for token in TOKENS.finditer(text):
            self.setFormat(token.start(), len(token[0]), QColor(getattr(self.theme, str(token.lastgroup))))


class CodePage(QPlainTextEdit):
    def __init__(self, name: str, description: str, characters: int) -> None:
        super().__init__(readOnly=True)
        named(self, name, description)
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.changed_lines: list[int] = []
        self._colouring = _Colouring(self.document())
        self._characters = characters  # in a line
        self._style: object = None

    def set_theme(self, theme: Theme, room: int) -> None:
        """The text shrinks a little, if its lines then fit in `room` pixels."""
        fitting = int((room - self._margins) / self._characters / CHARACTER_WIDTH)
        pixels = min(theme.px(PIXELS), max(fitting, theme.px(LEAST_PIXELS)))
        if (theme, pixels) != self._style:
            self._style, self._colouring.theme = (theme, pixels), theme
            self.setStyleSheet(f"QPlainTextEdit {{ font-size: {pixels}px; }}")
            self.ensurePolished()
            self._colouring.rehighlight()
            self._light()

    @property
    def width_needed(self) -> int:
        return self.fontMetrics().horizontalAdvance("0" * self._characters) + self._margins

    @property
    def _margins(self) -> int:
        return self.verticalScrollBar().sizeHint().width() + 16

    def show_reason(self, reason: str) -> None:
        """In place of the code."""
        self.setPlaceholderText(reason)
        self.show_code("")

    def show_code(self, code: str) -> None:
        before, lines = self.toPlainText().splitlines(), code.splitlines()
        if before == lines:
            return
        edits = SequenceMatcher(None, before, lines).get_opcodes() if before else []
        changed = [line for kind, _, _, first, end in edits if kind != "equal" for line in range(first, end)]
        # Where most is new, lighting it would point at nothing.
        self.changed_lines = (
            [line for line in changed if lines[line]] if 2 * len(changed) < len(lines) else []
        )
        bar, position = self.verticalScrollBar(), self.verticalScrollBar().value()
        self.setPlainText(code.rstrip("\n"))
        bar.setValue(position)
        if self.changed_lines and not any(
            0 <= line - bar.value() < bar.pageStep() for line in self.changed_lines
        ):
            bar.setValue(self.changed_lines[0] - 2)
        self._light()

    def _light(self) -> None:
        theme, selections = self._colouring.theme, []
        for line in self.changed_lines:
            selection: Any = QTextEdit.ExtraSelection()
            selection.cursor = QTextCursor(self.document().findBlockByNumber(line))
            selection.format.setBackground(mix(theme.paper, theme.accent, 0.12))
            selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            selections.append(selection)
        self.setExtraSelections(selections)
