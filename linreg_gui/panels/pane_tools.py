"""The buttons in a view's title: its layers and options, and maximise."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from linreg_core.explain.symbols import parameter_name
from linreg_core.setup.scene import VIEWS
from linreg_gui.export.exporter import Exporter
from linreg_gui.state.workspace import Workspace
from linreg_gui.views.pane import Pane
from linreg_gui.widgets.basic import plain_menu_text, row, tool_button

_SETS = ("train_points", "test_points")
_OTHERS = ("others_best", "others_current")
OPTIONS = {
    "fit": ("sticks", "squares", "handles", "editing", *_SETS),
    "contour": ("equal_aspect", "arrows", "batch_contours", "principal_axes", *_OTHERS),
    "surface": _OTHERS,
    "loss": ("log_loss", "log_time", "metric_cost", "metric_mse", "align_epochs", "align_updates"),
    "residuals": _SETS,
    "actual": _SETS,
    "sweep": (),
}


class PaneTools(QWidget):
    def __init__(
        self, pane: Pane, workspace: Workspace, actions: dict[str, QAction], exporter: Exporter
    ) -> None:
        super().__init__(pane)
        self.view, self.workspace, self._actions, self.exporter = pane.view, workspace, actions, exporter
        self.menu = QMenu(self, toolTipsVisible=True)
        self.menu.aboutToShow.connect(self._fill)
        title, tip = VIEWS[self.view], "Maximise this view, or bring the others back"
        options = tool_button("Options ▾", f"options_{self.view}", f"{title} options", role="quiet")
        options.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        options.setMenu(self.menu)
        maximize = tool_button("⤢", f"maximize_{self.view}", f"Maximise {title}", tip, "quiet")
        maximize.clicked.connect(self._maximize)
        self.setLayout(row(options, maximize, spacing=0))
        pane.tools = self

    def _maximize(self) -> None:
        if self.view in self.workspace.display.views:
            self.workspace.show(maximized=None if self.workspace.display.maximized else self.view)

    def _fill(self) -> None:
        menu, workspace, view = self.menu, self.workspace, self.view
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        many = workspace.outcome is not None and workspace.outcome.problem.size > 2
        menu.addActions([self._actions[name] for name in OPTIONS[view] if many or name not in _OTHERS])
        if many and view in ("contour", "surface"):
            for axis, title in enumerate(("Horizontal axis", "Vertical axis")):
                self._fill_axis(menu.addMenu(title), axis)
        menu.addSeparator()
        menu.addAction(self._actions["reset_zoom"])
        menu.addAction("Copy picture", lambda: self.exporter.copy_picture(view))
        menu.addAction("Export picture…", lambda: self.exporter.ask_picture(view))
        menu.addSeparator()
        menu.addAction("Move earlier", lambda: workspace.set_display(workspace.display.moving(view, -1)))
        menu.addAction("Move later", lambda: workspace.set_display(workspace.display.moving(view, 1)))
        menu.addAction("Close", self._actions[f"view_{view}"].trigger)

    def _fill_axis(self, menu: QMenu, axis: int) -> None:
        assert self.workspace.outcome is not None
        problem, display = self.workspace.outcome.problem, self.workspace.display
        pair = display.pair_within(problem.size)
        for index in range(problem.size):
            other = pair[axis] if pair[1 - axis] == index else pair[1 - axis]
            chosen = (other, index) if axis else (index, other)
            text = plain_menu_text(parameter_name(problem, index, display.notation))
            action = menu.addAction(text, partial(self.workspace.show, pair=chosen))
            action.setCheckable(True)
            action.setChecked(pair[axis] == index)
