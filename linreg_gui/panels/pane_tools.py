"""The buttons in a view's title: its layers and options, and maximise."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from linreg_core.base.settings import settings_of
from linreg_core.base.translation import tr
from linreg_core.explain.symbols import parameter_name
from linreg_core.setup.display import Display, layers_of
from linreg_core.setup.view_list import VIEWS
from linreg_gui.export.exporter import Exporter
from linreg_gui.panels.colour_choices import add_colour_menu
from linreg_gui.panels.sweep_chooser import SweepChooser
from linreg_gui.state.workspace import Workspace
from linreg_gui.views.pane import Pane
from linreg_gui.widgets.basic import plain_menu_text, row, tool_button


class PaneTools(QWidget):
    def __init__(
        self, pane: Pane, workspace: Workspace, actions: dict[str, QAction], exporter: Exporter
    ) -> None:
        super().__init__(pane)
        self.view, self.workspace, self._actions, self.exporter = pane.view, workspace, actions, exporter
        self._pane = pane
        self.menu = QMenu(self, toolTipsVisible=True)
        self.menu.aboutToShow.connect(self._fill)
        title, tip = pane.title, tr("Maximise this view, or bring the others back")
        options = tool_button(
            tr("Options ▾"), f"options_{self.view}", tr("{title} options", title=title), role="quiet"
        )
        options.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        options.setMenu(self.menu)
        maximize = tool_button(
            "⤢", f"maximize_{self.view}", tr("Maximise {title}", title=title), tip, "quiet"
        )
        maximize.clicked.connect(self._maximize)
        choosers = [SweepChooser(workspace)] if self.view == "sweep" else []
        self.setLayout(row(*choosers, options, maximize, spacing=0))
        pane.tools = self

    def _maximize(self) -> None:
        if self.view in self.workspace.display.views:
            self.workspace.show(maximized=None if self.workspace.display.maximized else self.view)

    def _fill(self) -> None:
        menu, workspace, view = self.menu, self.workspace, self.view
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        many = workspace.outcome is not None and workspace.outcome.problem_of(workspace.run.id).size > 2
        for name in layers_of(view):
            if settings_of(Display)[name].group == "lessons":
                continue
            actions = [self._actions[f"{name}_{value}"] for value in settings_of(Display)[name].choices]
            if actions:
                menu.addSeparator()
            menu.addActions([each for each in actions or [self._actions[name]] if each.isEnabled()])
        if any(plot.shows_rows for plot in self._pane.plots):
            add_colour_menu(menu, workspace)
            on_rows = (self._actions[name] for name in ("exclude_rows", "include_rows", "select_none"))
            menu.addActions([each for each in on_rows if each.isEnabled()])
        if many and "section" in VIEWS[view].needs:
            for axis, title in enumerate((tr("Horizontal axis"), tr("Vertical axis"))):
                self._fill_axis(menu.addMenu(title), axis)
        menu.addSeparator()
        menu.addActions([self._actions["reset_zoom"], self._actions["lock_axes"]])
        menu.addAction(tr("Copy picture"), lambda: self.exporter.copy_picture(view))
        menu.addAction(tr("Export picture…"), lambda: self.exporter.ask("picture", view))
        menu.addSeparator()
        menu.addAction(tr("Move earlier"), lambda: workspace.set_display(workspace.display.moving(view, -1)))
        menu.addAction(tr("Move later"), lambda: workspace.set_display(workspace.display.moving(view, 1)))
        menu.addAction(tr("Close"), self._actions[f"view_{view}"].trigger)

    def _fill_axis(self, menu: QMenu, axis: int) -> None:
        assert self.workspace.outcome is not None
        problem, display = self.workspace.outcome.problem_of(self.workspace.run.id), self.workspace.display
        pair = display.pair_within(problem.size)
        for index in range(problem.size):
            other = pair[axis] if pair[1 - axis] == index else pair[1 - axis]
            chosen = (other, index) if axis else (index, other)
            text = plain_menu_text(parameter_name(problem, index, display.notation))
            action = menu.addAction(text, partial(self.workspace.show, pair=chosen))
            action.setCheckable(True)
            action.setChecked(pair[axis] == index)
