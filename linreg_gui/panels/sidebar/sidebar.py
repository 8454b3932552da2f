"""The settings, down the left of the window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QScrollArea, QWidget

from linreg_core.base.translation import tr
from linreg_gui.panels.sidebar.model_panel import ModelPanel
from linreg_gui.panels.sidebar.runs_panel import RunsPanel
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import Fold, column
from linreg_gui.widgets.fields import Form
from linreg_gui.widgets.theme import Theme

SIDEBAR_WIDTH = 284


class Sidebar(QScrollArea):
    wanted = Signal()  # one of its settings was searched for

    def __init__(self, workspace: Workspace, actions: dict[str, QAction]) -> None:
        super().__init__(widgetResizable=True)
        self.workspace = workspace
        self._shown: object = None
        workspace.failed.connect(self._forget)
        self.model, self.runs = ModelPanel(workspace, actions), RunsPanel(workspace, actions)
        content = QWidget()
        layout = column(self.model, self.model.features, self.model.options, self.runs, spacing=6, margin=12)
        layout.setStretch(1, 1000)  # as far as the features can use it
        layout.insertSpacing(3, 8)
        layout.addStretch(1)
        content.setLayout(layout)
        self.setWidget(content)
        self.setFrameShape(self.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def refresh(self, theme: Theme) -> None:
        workspace, display = self.workspace, self.workspace.display
        shown = (
            workspace.history.present,
            workspace.outcome,
            display.selected,
            display.hide_answers,
            workspace.dragging,
            theme,
        )
        if shown != self._shown:
            self._shown = shown
            self.setMinimumWidth(theme.px(SIDEBAR_WIDTH))
            self.model.refresh()
            self.runs.refresh(theme)

    def _forget(self) -> None:
        """A control may show what was refused."""
        self._shown = None

    def searchable(self) -> dict[str, Callable[[], object]]:
        """Each setting that has an effect now, by its name."""
        return {
            tr("{setting}   (setting)", setting=form.captions[name]): partial(self._reveal, field)
            for form in self.findChildren(Form)
            for name, field in form.fields.items()
            if not (field.isHidden() or form.isHidden())
        }

    def _reveal(self, field: QWidget) -> None:
        self.wanted.emit()
        for fold in self.findChildren(Fold):
            if fold.isAncestorOf(field):
                fold.open()
        field.setFocus()
        QTimer.singleShot(0, field, lambda: self.ensureWidgetVisible(field))
