"""Above the views: the search box, the tabs, and the panels' buttons."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QToolButton, QWidget

from linreg_core.base.translation import tr
from linreg_core.setup.view_list import PANELS, TABS
from linreg_gui.panels.sidebar.sidebar import SIDEBAR_WIDTH
from linreg_gui.widgets.basic import action_button, row, tool_button
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.search_box import Commands, SearchBox
from linreg_gui.widgets.theme import Theme

USUAL_PANELS = ("inspector", "results", "predict", "table", "lesson")


class TopBar(QFrame):
    def __init__(self, actions: dict[str, QAction], commands: Callable[[], Commands]) -> None:
        super().__init__()
        self.setProperty("role", "top")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # never widens the window
        self.search, self.lessons = SearchBox(commands), action_button(actions["gallery"], "tab")
        self.left, self.tabs, self.panels = QWidget(), QWidget(), QWidget()
        self.left.setLayout(row(self.search, self.lessons))
        self.tabs.setLayout(row(*(action_button(actions[f"tab_{name}"], "page") for name in TABS), spacing=2))
        toggles = [actions[f"panel_{name}"] for name in PANELS]
        usual = [actions[f"panel_{name}"] for name in USUAL_PANELS]
        more = _menu_button(tr("More ▾"), "other_panels", [each for each in toggles if each not in usual])
        self.panels.setLayout(row(*(action_button(action, "tab") for action in usual), more, spacing=0))
        self.folded = _menu_button(tr("Panels ▾"), "panels", toggles)
        layout = row(self.left, self.tabs, None, self.panels, self.folded, spacing=14)
        layout.setContentsMargins(12, 2, 8, 0)
        self.setLayout(layout)
        self._left_width = 0

    def refresh(self, theme: Theme) -> None:
        self._left_width = theme.px(SIDEBAR_WIDTH) - 24
        self._fit()

    @contained
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """When room runs short the panels fold into a menu, and then the search box shrinks."""
        room = self.width() - self.tabs.sizeHint().width() - 64
        roomy = room >= self._left_width + self.panels.sizeHint().width()
        self.panels.setVisible(roomy)
        self.folded.setVisible(not roomy)
        width = self._left_width if roomy else min(self._left_width, room - self.folded.sizeHint().width())
        self.left.setFixedWidth(max(width, 40))
        self.lessons.setVisible(width > 0.8 * self._left_width)


def _menu_button(text: str, name: str, actions: list[QAction]) -> QToolButton:
    made = tool_button(text, name, tr("Panels"), role="tab")
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    made.setMenu(QMenu(made))
    made.menu().addActions(actions)
    return made
