"""The sidebar's upper half: the data, the columns and the model."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QListWidgetItem, QSizePolicy, QWidget

from linreg_core.base.settings import settings_in
from linreg_core.base.translation import N_, tr, trn
from linreg_core.setup.experiment import Experiment
from linreg_core.tables.table import Table
from linreg_gui.panels.sidebar.start_form import StartForm
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import Fold, action_button, button, column, label, row
from linreg_gui.widgets.fields import Choice, Form
from linreg_gui.widgets.ticklist import TickList, state

KIND_MARKS = {"date": N_("{name}  (date)"), "text": N_("{name}  (categories)")}


class FeatureList(TickList):
    """A click anywhere on a row ticks it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("features", tr("Features"), most_rows=5.5)
        self.workspace = workspace
        self.names: list[str] = []
        self._shown: object = None
        self.setSelectionMode(self.SelectionMode.MultiSelection)
        self.itemSelectionChanged.connect(self._ticked)

    def refresh(self, table: Table, experiment: Experiment) -> None:
        self.blockSignals(True)
        if (table, experiment.target) != self._shown:
            self._shown = table, experiment.target
            columns = [each for each in table.columns if each.name != experiment.target]
            self.names = [each.name for each in columns]
            self.clear()
            for each in columns:
                item = QListWidgetItem(
                    tr(KIND_MARKS[each.kind], name=each.name) if each.kind in KIND_MARKS else each.name, self
                )
                item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
                item.setCheckState(state(False))
            self.updateGeometry()
        for index, name in enumerate(self.names):
            item, ticked = self.item(index), name in (experiment.features or ())
            if item.checkState() != state(ticked) or item.isSelected() != ticked:
                if ticked and not self.selectedItems():
                    self.scrollToItem(item, self.ScrollHint.PositionAtCenter)
                item.setCheckState(state(ticked))
                item.setSelected(ticked)
        self.blockSignals(False)

    def _ticked(self) -> None:
        self.workspace.set(
            features=tuple(name for index, name in enumerate(self.names) if self.item(index).isSelected())
        )


class ModelPanel(QWidget):
    def __init__(self, workspace: Workspace, actions: dict[str, QAction]) -> None:
        super().__init__()
        self.workspace = workspace
        self.title, self.rows, self.notes = (
            label(tr("Opening…"), "heading", True),
            label(role="muted"),
            label("", "warning", True),
        )
        for text in (self.title, self.rows, self.notes):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.target, target_form = Choice(), Form()
        target_form.add("target", tr("Target"), self.target, tr("The column to predict"))
        self.target.edited.connect(self._choose_target)
        self.features = FeatureList(workspace)
        everything = button(
            tr("All numeric"), "all_features", self._tick_all, tr("Tick every numeric column")
        )
        everything.setProperty("role", "link")
        self.start = StartForm("start", tr("Start"), shared=True)
        self.forms = [Form(Experiment, *settings_in(Experiment, group)) for group in ("main", "rare")]
        for form in (*self.forms, self.start):
            form.edited.connect(lambda name, value: workspace.set(**{name: value}))
            form.refused.connect(workspace.refuse)
        heading = row(self.title, action_button(actions["open"]))
        heading.setStretch(0, 1)
        features = column(row(label(tr("Features")), None, everything), self.features, spacing=2)
        more = Fold(tr("Start, test set and model"), "more_model", self.start, self.forms[1])
        self.setLayout(
            column(
                column(heading, self.rows, spacing=0), self.notes, target_form, features, self.forms[0], more
            )
        )

    def refresh(self) -> None:
        outcome, experiment = self.workspace.outcome, self.workspace.experiment
        if outcome is None:
            return
        data, table = outcome.data, outcome.table
        self.title.setText(table.name)
        split = trn(
            "{training:,} training, {count:,} test row",
            "{training:,} training, {count:,} test rows",
            len(data.test),
            training=len(data.train),
        )
        self.rows.setText(
            split if len(data.test) else trn("{count:,} row", "{count:,} rows", len(data.train))
        )
        self.notes.setText("\n".join(outcome.notes))
        self.notes.setVisible(bool(outcome.notes))
        self.target.set_choices((each.name, each.name) for each in table.columns if each.kind != "text")
        self.target.show_value(experiment.target)
        self.features.refresh(table, experiment)
        self.start.show_start(experiment.start)
        for form in self.forms:
            form.show_values(experiment)

    def _choose_target(self, target: str) -> None:
        features = tuple(name for name in self.workspace.experiment.features or () if name != target)
        self.workspace.set(target=target, features=features or None)

    def _tick_all(self) -> None:
        if outcome := self.workspace.outcome:
            usable = [
                each
                for each in outcome.table.columns
                if each.kind == "number" and not (each.is_index or each.refusal)
            ]
            self.workspace.set(
                features=tuple(each.name for each in usable if each.name != self.workspace.experiment.target)
            )
