"""The selected run's own terms and scaling, where they are to differ from the shared ones."""

from typing import Any

from PySide6.QtWidgets import QWidget

from linreg_core.base.settings import settings_of
from linreg_core.base.translation import tr
from linreg_core.model.column_choice import with_columns
from linreg_core.model.table_formula import formula_of, read_formula
from linreg_core.setup.experiment import Experiment
from linreg_gui.panels.sidebar.formula_box import FormulaBox
from linreg_gui.panels.sidebar.term_choices import shared_formula, table_of
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import Fold, column, label
from linreg_gui.widgets.fields import Choice, Form, NumberBox


class OwnModel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, declared, self._run_id = workspace, settings_of(Experiment), 0
        scalings = [(value, tr(caption)) for value, caption in declared["scaling"].choices.items()]
        self.scaling, self.degree = (
            Choice([(None, tr("The shared one")), *scalings]),
            NumberBox(declared["degree"]),
        )
        self.form = Form()
        self.form.add(
            "own_scaling", tr("Own scaling"), self.scaling, tr("Race raw features against scaled ones")
        )
        self.form.add("own_degree", tr("Own degree"), self.degree, tr("Race a line against a curve"))
        self.scaling.edited.connect(lambda value: workspace.set_run(own_scaling=value))
        self.degree.edited.connect(self._choose_degree)
        self.form.refused.connect(workspace.refuse)
        self.formula = FormulaBox(workspace, "own_formula", tr("Own formula"), self._enter)
        self.formula.setPlaceholderText(tr("The shared one"))
        title = label(tr("Own formula"), "field")
        self.setLayout(
            column(Fold(tr("This run's own model"), "more_own_model", self.form, title, self.formula))
        )

    def refresh(self) -> None:
        if (outcome := self.workspace.outcome) is None:
            return
        run, solved = self.workspace.run, outcome.experiment.run(self.workspace.run.id)
        self.scaling.show_value(run.own_scaling)
        self.degree.show_value(outcome.experiment.for_run(solved).written_model.degree)
        self.formula.show_formula(solved.own_formula or "", afresh=run.id != self._run_id)
        self._run_id = run.id
        matters = len(self.workspace.experiment.runs) > 1 or bool(run.own_formula or run.own_scaling)
        matters &= not run.history
        self.setVisible(matters)
        self.form.setVisible(matters)  # or the search box would offer its settings

    def _choose_degree(self, degree: Any) -> None:
        table, model = table_of(self.workspace), self.workspace.experiment.for_run(self.workspace.run)
        formula = formula_of(table, with_columns(table, model.changed(degree=degree)))
        is_shared = formula == shared_formula(self.workspace)
        self.workspace.set_run(own_formula=None if is_shared else formula.text)

    def _enter(self, text: str) -> str:
        table, workspace = table_of(self.workspace), self.workspace
        own = read_formula(table, text).text if text else None
        changed = with_columns(table, workspace.experiment.with_run(self._run_id, own_formula=own))
        workspace.change(lambda _: changed)
        return own or ""
