"""What a right-click on a column offers."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QMenu, QWidget

from linreg_core.base.translation import tr
from linreg_core.files.document import renamed
from linreg_core.tables.table import Column
from linreg_gui.panels.sidebar.term_choices import TermChoices
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import column, named
from linreg_gui.widgets.fields import Choice, Form


class ColumnMenu(QMenu):
    def __init__(self, workspace: Workspace, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        TermChoices(workspace, name, self)
        self.addSeparator()
        self.addAction(
            tr("Rename…"), lambda: RenameDialog(workspace, parent.window(), name).open()
        ).setObjectName("rename")


class RenameDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget, name: str | None = None) -> None:
        super().__init__(parent)
        assert workspace.document is not None
        self.setWindowTitle(tr("Rename a column"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.workspace, table = workspace, workspace.document.table
        self.choice, self.text, form = (
            Choice((each.name, each.name) for each in table.columns),
            QLineEdit(),
            Form(),
        )
        form.add("renamed_column", tr("Column"), self.choice)
        named(self.text, "new_name", tr("New name"), tr("With its unit, if you like: Price (€1,000)"))
        self.text.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        form.rows.addRow(tr("New name"), self.text)
        self.choice.edited.connect(lambda chosen: self._offer(table.find(chosen)))
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(self._rename)
        self.setLayout(column(form, buttons, margin=14))
        self.setMinimumWidth(24 * self.fontMetrics().height())
        self._offer(table.find(name or workspace.experiment.target or "#1"))

    def _offer(self, chosen: Column) -> None:
        self.choice.show_value(chosen.name)
        self.text.setText(chosen.label)
        self.text.selectAll()
        self.text.setFocus()

    def _rename(self) -> None:
        old, new = self.choice.currentText(), self.text.text()
        if new != old:
            self.workspace.revise_table(lambda document: renamed(document, [(old, new)]))
