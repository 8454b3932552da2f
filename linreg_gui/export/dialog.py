"""Asks what a picture or a video should show, and how large."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from linreg_core.base.settings import Setting
from linreg_core.base.translation import N_, tr
from linreg_core.output.figure_options import FigureOptions
from linreg_core.setup.view_list import VIEWS
from linreg_gui.widgets.basic import column, label
from linreg_gui.widgets.fields import Choice, Form


class FigureDialog(QDialog):
    """For a video, `updates` is the length of the run."""

    def __init__(
        self,
        parent: QWidget,
        options: FigureOptions,
        updates: int | None,
        chosen: Callable[[FigureOptions], object],
    ) -> None:
        super().__init__(parent)
        is_handout = options.scene == "all"
        self.setWindowTitle(
            tr("Export a handout")
            if is_handout
            else tr("Export a picture")
            if updates is None
            else tr("Export a video")
        )
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.options = options
        self.form, self.problem = (
            Form(
                FigureOptions,
                *(
                    ["answers"]
                    if is_handout
                    else ["width", "height"]
                    if updates is None
                    else ["width", "height", "seconds"]
                ),
            ),
            label("", "bad", True),
        )
        if not is_handout:
            self.form.add(
                "view",
                tr("View"),
                Choice(
                    [
                        ("all", tr("All that are open")),
                        *((name, tr(view.title)) for name, view in VIEWS.items()),
                    ]
                ),
            )
        if updates is not None:
            self.form.add_setting("first_step", Setting(N_("From update"), "", int, low=0, high=updates))
            self.form.add_setting(
                "step", Setting(N_("To update"), N_("auto is the end"), int, low=1, high=updates, auto=True)
            )
        self.form.edited.connect(self._edit)
        self.form.refused.connect(lambda error: self.problem.setText(str(error)))
        self.form.show_values(options)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(tr("Export…"), QDialogButtonBox.ButtonRole.AcceptRole).setObjectName("export")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(lambda: chosen(self.options))
        self.setLayout(column(self.form, self.problem, buttons, margin=14))
        self.setMinimumWidth(22 * self.fontMetrics().height())

    def _edit(self, name: str, value: Any) -> None:
        self.options = replace(self.options, **{name: value})
        self.problem.clear()
        self.form.show_values(self.options)
