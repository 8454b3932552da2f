"""Every run's figures at its end, side by side."""

import math
import textwrap
from typing import Any

from PySide6.QtWidgets import QWidget

from linreg_core.base.numerals import number
from linreg_core.output.report import report
from linreg_core.playhead.frame import Frame
from linreg_core.runs.advice import STATUS_WORDS
from linreg_core.runs.solve import Outcome
from linreg_gui.state.worker import Worker
from linreg_gui.widgets.basic import column, label
from linreg_gui.widgets.grid import Grid, TextModel
from linreg_gui.widgets.theme import Theme


class ResultsPanel(QWidget):
    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.worker = worker
        self._shown: object = None
        self.grid = Grid("results", "Results")
        remark = label(
            "At the end of each run. Coefficients are in the data's own units.", "muted", wrap=True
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

        rows = [("Status", [STATUS_WORDS[status] for status in of("status")])]
        rows += [
            ("Updates", [f"{count:,}" for count in of("updates")]),
            ("Epochs", [f"{count:,.2f}".removesuffix(".00") for count in of("epochs")]),
        ]
        rows.append(("Learning rate", numbers(of("learning_rate"))))
        for part in ("train", "test") if figures["test_rows"] else ("train",):
            rows.append((f"{part.title()} MSE", numbers(of(f"{part}_mse"))))
            rows.append(
                (f"{part.title()} RMSE", numbers(mse and math.sqrt(mse) for mse in of(f"{part}_mse")))
            )
            rows.append((f"{part.title()} MAE", numbers(of(f"{part}_mae"))))
            rows.append((f"{part.title()} R²", numbers(of("r2" if part == "train" else "test_r2"))))
        rows += [
            ("From optimum", numbers(of("distance"))),
            ("Condition no.", numbers(of("condition_number"))),
        ]
        names = [name if len(name) < 24 else f"{name[:22]}…" for name in problem.names]
        first_coefficient = len(rows)
        thetas = [[run["intercept"]] * problem.intercept + run["coefficients"] for run in runs]
        rows += zip(names, map(numbers, zip(*thetas, strict=True)), strict=True)
        if outcome.experiment.scaling != "none":
            scaled = zip(*of("scaled_theta"), strict=True)
            rows += zip((f"{name}, scaled" for name in names), map(numbers, scaled), strict=True)
        titles = [textwrap.fill(name, 11, max_lines=3, placeholder="…") for name in of("name")]
        if errors := next(filter(None, of("std_errors")), None):
            titles.append("Standard\nerror")
            texts = dict(enumerate(numbers(errors), first_coefficient))
            rows = [(name, [*cells, texts.get(index, "")]) for index, (name, cells) in enumerate(rows)]
        self.grid.show_model(TextModel(titles, rows))
        self.setMinimumWidth(min(self.grid.sizeHint().width() + 20, self.window().width() // 2))
