"""On the first launch only: a few words beside Play, the start and the lessons, until the user does anything."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QWidget

from linreg_gui.state.preferences import Preferences
from linreg_gui.widgets.basic import label

Hint = tuple[str, Callable[[], QPoint | None], str]
"""Its words, where in the window it points, and its arrow: ◀ or ▶."""


EDGE = 10  # pixels


class Welcome(QObject):
    def __init__(self, window: QWidget, preferences: Preferences, hints: Sequence[Hint]) -> None:
        super().__init__(window)
        self._hints = () if preferences.get("welcomed", False) else hints
        self.callouts = [
            label(f"{text}  ▶" if arrow == "▶" else f"{arrow}  {text}", "callout")
            for text, _, arrow in self._hints
        ]
        for callout in self.callouts:
            callout.setParent(window)
            callout.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            callout.hide()
        preferences.set("welcomed", True)

    def place(self) -> None:
        for callout, (_, target, arrow) in zip(self.callouts, self._hints, strict=False):
            if point := target():
                callout.adjustSize()
                if arrow == "▶":  # from the window's edge, so that no stub of a box shows behind it
                    callout.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                    callout.resize(max(callout.width(), point.x() - EDGE), callout.height() + EDGE // 2)
                callout.move(point - QPoint(callout.width() if arrow == "▶" else 0, callout.height() // 2))
                callout.raise_()
            callout.setVisible(point is not None)

    def end(self) -> None:
        while self.callouts:
            self.callouts.pop().deleteLater()
