"""The sidebar's lower half: the list of runs, and the selected one's solver."""

import math

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QLineEdit, QListWidgetItem, QSizePolicy, QWidget

from linreg_core.base.settings import settings_in, settings_of
from linreg_core.base.translation import tr
from linreg_core.setup.combinations import allows
from linreg_core.setup.experiment import MAX_RUNS
from linreg_core.setup.run import Run
from linreg_core.setup.run_names import run_labels
from linreg_core.setup.solvers import solver_label
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.panels.sidebar.own_model import OwnModel
from linreg_gui.panels.sidebar.penalty_slider import PenaltySlider
from linreg_gui.panels.sidebar.rate_slider import RateSlider
from linreg_gui.panels.sidebar.start_form import StartForm
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import Fold, action_button, column, label, row
from linreg_gui.widgets.fields import Choice, Form
from linreg_gui.widgets.theme import Theme
from linreg_gui.widgets.ticklist import TickList, state


class RunList(TickList):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("runs", tr("Runs"), most_rows=MAX_RUNS)
        self.workspace = workspace
        self._shown: object = None
        self._ids: list[int] = []
        self.setToolTip(
            tr("Click a run to follow and edit it, untick it to hide it, double-click to rename it")
        )
        self.currentRowChanged.connect(self._selected)
        self.itemChanged.connect(self._edited, Qt.ConnectionType.QueuedConnection)

    def refresh(self, theme: Theme) -> None:
        experiment = self.workspace.experiment
        labels = run_labels(experiment)
        shown = labels, [run.visible for run in experiment.runs], self.workspace.run.id, theme
        if shown == self._shown:
            return
        self._shown, self._ids = shown, list(labels)
        self.blockSignals(True)
        while self.count() > len(labels):
            self.takeItem(self.count() - 1)
        self.setIconSize(QSize(theme.px(30), theme.px(16)))
        for index, run in enumerate(experiment.runs):
            item = self.item(index) or QListWidgetItem(self)
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setText(labels[run.id])
            item.setIcon(self._swatch(run.id, theme))
            item.setCheckState(state(run.visible))
        self.setCurrentRow(self._ids.index(self.workspace.run.id))
        self.blockSignals(False)
        self.updateGeometry()

    def rename(self) -> None:
        if self.isVisible() and not any(editor.isVisible() for editor in self.findChildren(QLineEdit)):
            self.editItem(self.currentItem())

    def _swatch(self, run_id: int, theme: Theme) -> QIcon:
        size = self.iconSize()
        swatch = QPixmap(size * self.devicePixelRatioF())
        swatch.setDevicePixelRatio(self.devicePixelRatioF())
        swatch.fill(Qt.GlobalColor.transparent)
        with QPainter(swatch) as painter:
            ends = np.array([[2, size.height() / 2], [size.width() - 2, size.height() / 2]])
            Canvas(painter, theme, QRectF(swatch.rect())).curve(
                ends, theme.run_colour(run_id), 2.6, theme.run_dashes(run_id)
            )
        icon = QIcon(swatch)
        icon.addPixmap(swatch, QIcon.Mode.Selected)  # or Qt would tint it
        return icon

    def _selected(self, index: int) -> None:
        if index >= 0:
            self.workspace.show(selected=self._ids[index])

    def _edited(self, item: QListWidgetItem) -> None:
        run, self._shown = self.workspace.experiment.run(self._ids[self.row(item)]), None
        name = (
            run.name if item.text() == run_labels(self.workspace.experiment)[run.id] else item.text().strip()
        )
        visible = item.checkState() == Qt.CheckState.Checked
        self.workspace.change(lambda experiment: experiment.with_run(run.id, name=name, visible=visible))


class RunsPanel(QWidget):
    def __init__(self, workspace: Workspace, actions: dict[str, QAction]) -> None:
        super().__init__()
        self.workspace = workspace
        self.runs, self.rate = RunList(workspace), RateSlider(workspace)
        self.start = StartForm("run_start", tr("Own start"), shared=False)
        self.own_model = OwnModel(workspace)
        self.forms = [Form(Run, *settings_in(Run, group)) for group in ("main", "length", "rare")]
        for form in (*self.forms, self.start):
            form.edited.connect(lambda name, value: workspace.set_run(**{name.removeprefix("run_"): value}))
            form.refused.connect(workspace.refuse)
        self.penalties = [
            PenaltySlider(workspace, "l2", tr("L2 penalty slider")),
            PenaltySlider(workspace, "l1", tr("L1 penalty slider")),
        ]
        rows = self.forms[2].rows
        for slider in reversed(self.penalties):
            rows.insertRow(list(self.forms[2].fields).index(slider.setting) + 1, slider)
        buttons = [
            action_button(actions[name]) for name in ("add_run", "duplicate_run", "branch", "remove_run")
        ]
        for each in buttons:
            each.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        heading = row(label(tr("Runs"), "heading"), None, action_button(actions["race"]))
        self.more = Fold(tr("Optimiser, schedule and penalty"), "more_run", self.forms[2], self.start)
        self.setLayout(
            column(
                heading,
                self.runs,
                row(*buttons, spacing=4),
                self.forms[0],
                self.rate,
                self.forms[1],
                self.more,
                self.own_model,
            )
        )

    def refresh(self, theme: Theme) -> None:
        run, outcome = self.workspace.run, self.workspace.outcome
        trajectory = outcome.trajectories.get(run.id) if outcome else None
        rate, epochs = (trajectory.rate, math.ceil(trajectory.epochs)) if trajectory else (None, None)
        epochs = None if self.workspace.display.hide_answers else epochs
        if self.workspace.document:
            self.runs.refresh(theme)
        for form in self.forms:
            if not self.workspace.dragging:
                self._offer_choices(form)
            form.show_values(run, self._offers, learning_rate=rate, epochs=epochs)
        for slider in self.penalties:
            if slider.isHidden() == (used := getattr(run, slider.setting) > 0):
                self.forms[2].rows.setRowVisible(slider, used)
            if trajectory:
                slider.refresh(trajectory.bowl)
        self.own_model.refresh()
        self.more.setVisible(not run.history)
        self.start.show_start(run.start, (run.own_scaling or self.workspace.experiment.scaling) != "none")
        self.start.setVisible(run.descends and not run.fork and not run.history)
        self.rate.setVisible(run.uses("learning_rate"))
        if trajectory:
            self.rate.refresh(trajectory, theme)

    def _offers(self, name: str) -> bool:
        run, loss = self.workspace.run, self.workspace.experiment.loss
        if name == "optimizer" and run.search:
            return False
        return run.uses(name) and (name != "l1" or allows(run, loss, l1=1.0))

    def _offer_choices(self, form: Form) -> None:
        """Those that have a meaning beside the other settings."""
        run, loss = self.workspace.run, self.workspace.experiment.loss
        for name, field in form.fields.items():
            if isinstance(field, Choice):
                field.set_choices(
                    (value, tr(solver_label(value, loss, run.l1) if name == "solver" else caption))
                    for value, caption in settings_of(Run)[name].choices.items()
                    if value == getattr(run, name) or allows(run, loss, **{name: value})
                )
