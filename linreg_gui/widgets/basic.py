"""Small ready-made widgets. None takes the focus from a click, so the transport keys keep working."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

Item = QWidget | QLayout | None
"""None is a stretch."""


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text, wordWrap=wrap)
    made.setTextFormat(Qt.TextFormat.PlainText)  # a column may be named <b>
    made.setProperty("role", role)
    return made


def named(widget: QWidget, name: str, description: str, tip: str = "") -> None:
    widget.setObjectName(name)
    widget.setAccessibleName(description)
    widget.setToolTip(f"<p>{tip}</p>" if tip else "")  # as a paragraph, it wraps
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)


def button(text: str, name: str, clicked: Callable[[], object], tip: str = "") -> QPushButton:
    made = QPushButton(text)
    named(made, name, text, tip)
    made.clicked.connect(lambda: clicked())
    return made


def tool_button(text: str, name: str, description: str, tip: str = "", role: str = "") -> QToolButton:
    made = QToolButton()
    made.setText(text)
    named(made, name, description, tip)
    made.setProperty("role", role)
    return made


def action_button(action: QAction, role: str = "") -> QToolButton:
    made = tool_button("", action.objectName(), action.text(), role=role)
    made.setDefaultAction(action)
    return made


def row(*items: Item, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def plain_menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")


class Fold(QWidget):
    """Rare settings, folded away."""

    def __init__(self, title: str, name: str, *items: Item, role: str = "fold") -> None:
        super().__init__()
        self._title, self._body, self._header = title, QWidget(), tool_button("", name, title, role=role)
        self._body.setLayout(column(*items))
        self._header.setCheckable(True)
        self._header.toggled.connect(self._unfold)
        self.setLayout(column(self._header, self._body))
        self._unfold(False)

    def _unfold(self, unfolded: bool) -> None:
        self._header.setText(f"{'▾' if unfolded else '▸'} {self._title}")
        self._body.setVisible(unfolded)

    def open(self) -> None:
        self._header.setChecked(True)

    def retitle(self, title: str) -> None:
        self._title = title
        self._header.setAccessibleName(title)
        self._unfold(self._header.isChecked())


def _filled(layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout
