"""The settings, down the left of the window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QScrollArea, QWidget

from linreg_gui.panels.sidebar.model_panel import ModelPanel
from linreg_gui.panels.sidebar.runs_panel import RunsPanel
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import column
from linreg_gui.widgets.theme import Theme


class Sidebar(QScrollArea):
    def __init__(self, workspace: Workspace, actions: dict[str, QAction]) -> None:
        super().__init__(widgetResizable=True)
        self.model, self.runs = ModelPanel(workspace, actions), RunsPanel(workspace, actions)
        content = QWidget()
        content.setLayout(column(self.model, self.runs, None, spacing=16, margin=12))
        self.setWidget(content)
        self.setFrameShape(self.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def refresh(self, theme: Theme) -> None:
        self.setFixedWidth(theme.px(284))
        self.model.refresh()
        self.runs.refresh(theme)
