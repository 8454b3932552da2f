"""The sidebar's upper half: the data, the columns and the model."""

import textwrap
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QWidget

from linreg_core.base.settings import settings_in, settings_of
from linreg_core.base.translation import tr, trn
from linreg_core.model.table_formula import formula_of
from linreg_core.runs.solve import Outcome
from linreg_core.setup.combinations import allows
from linreg_core.setup.experiment import Experiment
from linreg_gui.panels.sidebar.column_menu import ColumnMenu
from linreg_gui.panels.sidebar.feature_list import FeaturePicker
from linreg_gui.panels.sidebar.formula_box import FormulaBox
from linreg_gui.panels.sidebar.start_form import StartForm
from linreg_gui.panels.sidebar.term_choices import TermsMenu, enter_formula
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import Fold, action_button, button, column, label, row
from linreg_gui.widgets.fields import Choice, Form


class ModelPanel(QWidget):
    def __init__(self, workspace: Workspace, actions: dict[str, QAction]) -> None:
        super().__init__()
        self.workspace = workspace
        self._formula_of: Outcome | None = None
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
        self.target.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.target.customContextMenuRequested.connect(
            lambda place: ColumnMenu(workspace, self.target.currentText(), self).popup(
                self.target.mapToGlobal(place)
            )
        )
        self.features = FeaturePicker(workspace)
        self.folded_notes = Fold("", "more_notes", self.notes, role="notes")
        self.start = StartForm("start", tr("Start"), shared=True)
        self.forms = [Form(Experiment, *settings_in(Experiment, group)) for group in ("main", "rare")]
        for form in (*self.forms, self.start):
            form.edited.connect(lambda name, value: workspace.set(**{name: value}))
            form.refused.connect(workspace.refuse)
        heading = row(self.title, action_button(actions["open"]))
        heading.setStretch(0, 1)

        self.formula = FormulaBox(workspace, "formula", tr("Formula"), partial(enter_formula, workspace))
        self.terms_link = button(
            tr("Terms…"), "choose_terms", self.offer_terms, tr("Logs, powers, products and categories")
        )
        self.terms_link.setProperty("role", "link")
        typing = column(row(label(tr("Formula"), "field"), None, self.terms_link), self.formula, spacing=2)
        self.more = Fold(tr("Start, test set and model"), "more_model", typing, self.start, self.forms[1])
        self.summary = label("", "muted", True)  # of what the ticks do not show
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(column(column(heading, self.rows, self.folded_notes, spacing=0), target_form))
        self.options = (
            QWidget()
        )  # the sidebar puts the features between these two, where they can take its free height
        self.options.setLayout(column(self.summary, self.forms[0], self.more))

    def refresh(self) -> None:
        outcome, experiment = self.workspace.outcome, self.workspace.experiment
        if outcome is None:
            return
        data, table = outcome.data, self.workspace.history.present.table or outcome.table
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
        notes = [
            *outcome.notes,
            *[tr("The points that you edited will be back when their two columns are chosen again.")]
            * bool(experiment.parked),
        ]
        self.notes.setText("\n".join(notes))
        if data.rows_dropped:
            title = trn(
                "{count:,} note: {rows}",
                "{count:,} notes: {rows}",
                len(notes),
                rows=trn("{count:,} row left out", "{count:,} rows left out", data.rows_dropped),
            )
        else:
            title = trn("{count:,} note on the data", "{count:,} notes on the data", len(notes))
        self.folded_notes.retitle(title)
        self.folded_notes.setVisible(bool(notes))
        self.target.set_choices((each.name, each.name) for each in table.columns if each.kind != "text")
        self.target.show_value(experiment.target)
        self.features.refresh(table, experiment)
        self._show_formula(outcome)
        self.start.show_start(experiment.start, experiment.scaling != "none")
        if not self.workspace.dragging:
            self._offer_losses(experiment)
        for form in self.forms:
            form.show_values(experiment, lambda name: settings_of(Experiment)[name].applies(experiment))

    def _offer_losses(self, experiment: Experiment) -> None:
        losses = self.forms[1].fields["loss"]
        assert isinstance(losses, Choice)
        losses.set_choices(
            (loss, tr(caption))
            for loss, caption in settings_of(Experiment)["loss"].choices.items()
            if loss == experiment.loss or all(allows(run, loss) for run in experiment.runs)
        )

    def offer_terms(self) -> None:
        TermsMenu(self.workspace, self).popup(self.target.mapToGlobal(self.target.rect().bottomLeft()))

    def edit_formula(self) -> None:
        self.more.open()
        self.formula.setFocus()
        self.formula.moveCursor(QTextCursor.MoveOperation.End)

    def _show_formula(self, outcome: Outcome) -> None:
        """The one that was fitted, so that a refused one stays in its box to be put right."""
        if outcome is not self._formula_of:
            is_new = self._formula_of is None or outcome.table is not self._formula_of.table
            self._formula_of = outcome
            self.formula.show_formula(formula_of(outcome.table, outcome.experiment).text, afresh=is_new)
        if own := self.workspace.run.own_formula:
            text = tr("The selected run has its own formula: {formula}", formula=own)
        else:
            text = self.workspace.experiment.formula or ""
        self.summary.setText(textwrap.shorten(text, 120, placeholder=" …"))
        self.summary.setVisible(bool(text))

    def _choose_target(self, target: str) -> None:
        features = tuple(name for name in self.workspace.experiment.features or () if name != target)
        self.workspace.set(target=target, features=features or None)
