"""Every run's figures at its end, side by side."""

import math
import textwrap
from typing import Any

from PySide6.QtWidgets import QWidget

from linreg_core.base.numerals import number
from linreg_core.base.translation import N_, tr
from linreg_core.output.report import report
from linreg_core.playhead.frame import Frame
from linreg_core.runs.advice import STATUS_WORDS
from linreg_core.runs.solve import Outcome
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import column, label
from linreg_gui.widgets.grid import Grid, TextModel
from linreg_gui.widgets.theme import Theme

MEASURES = {
    "train": (N_("Train MSE"), N_("Train RMSE"), N_("Train MAE"), N_("Train R²")),
    "test": (N_("Test MSE"), N_("Test RMSE"), N_("Test MAE"), N_("Test R²")),
}


class ResultsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.worker = workspace.worker
        self._shown: object = None
        self.grid = Grid("results", tr("Results"))
        self.grid.refused.connect(workspace.refuse)
        remark = label(
            tr("At the end of each run. Coefficients are in the data's own units."), "muted", wrap=True
        )
        self.setLayout(column(remark, self.grid, margin=10))

    def refresh(self, frame: Frame, theme: Theme) -> None:
        outcome = frame.outcome
        if (outcome, theme) != self._shown:
            self._shown = outcome, theme
            self.worker.submit(
                "results",
                lambda progress: report(outcome, progress=progress),
                lambda figures: self._show(outcome, figures),
            )

    def _show(self, outcome: Outcome, figures: dict[str, Any]) -> None:
        runs, problem = figures["runs"], outcome.problem

        def numbers(values: Any) -> list[str]:
            return [number(value, 5) for value in values]

        def of(key: str) -> list[Any]:
            return [run[key] for run in runs]

        rows = [(tr("Status"), [tr(STATUS_WORDS[status]) for status in of("status")])]
        rows += [
            (tr("Updates"), [f"{count:,}" for count in of("updates")]),
            (tr("Epochs"), [f"{count:,.2f}".removesuffix(".00") for count in of("epochs")]),
        ]
        rows.append((tr("Learning rate"), numbers(of("learning_rate"))))
        if not any(run.descends for run in outcome.experiment.runs):
            rows.clear()
        for part in ("train", "test") if figures["test_rows"] else ("train",):
            errors = of(f"{part}_mse")
            measures = (
                errors,
                [mse and math.sqrt(mse) for mse in errors],
                of(f"{part}_mae"),
                of("r2" if part == "train" else "test_r2"),
            )
            rows += zip(map(tr, MEASURES[part]), map(numbers, measures), strict=True)
        rows += [
            (tr("From optimum"), numbers(of("distance"))),
            (tr("Condition no."), numbers(of("condition_number"))),
        ]
        names = [name if len(name) < 24 else f"{name[:22]}…" for name in problem.names]
        first_coefficient = len(rows)
        thetas = [[run["intercept"]] * problem.intercept + run["coefficients"] for run in runs]
        rows += zip(names, map(numbers, zip(*thetas, strict=True)), strict=True)
        if outcome.experiment.scaling != "none":
            scaled = zip(*of("scaled_theta"), strict=True)
            rows += zip(
                (tr("{name}, scaled", name=name) for name in names), map(numbers, scaled), strict=True
            )
        titles = [textwrap.fill(name, 11, max_lines=3, placeholder="…") for name in of("name")]
        if std_errors := next(filter(None, of("std_errors")), None):
            titles.append(textwrap.fill(tr("Standard error"), 11))
            texts = dict(enumerate(numbers(std_errors), first_coefficient))
            rows = [(name, [*cells, texts.get(index, "")]) for index, (name, cells) in enumerate(rows)]
        self.grid.show_model(TextModel(titles, rows))
        self.updateGeometry()

    def width_needed(self, theme: Theme) -> int:
        return self.grid.sizeHint().width() + 20
