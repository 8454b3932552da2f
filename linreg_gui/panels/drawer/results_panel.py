"""What the selected run's optimum says; then every run's figures at its end, side by side."""

import textwrap
from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from linreg_core.base.numerals import number
from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.base.wide_text import broken, has_wide
from linreg_core.output.ending import Endings
from linreg_core.output.figure_table import FIGURES, Values, in_groups, values_of
from linreg_core.playhead.frame import Frame
from linreg_core.runs.solve import Outcome
from linreg_core.setup.run import Run
from linreg_gui.panels.drawer.coefficient_tables import CoefficientTables, shortened
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import column, label
from linreg_gui.widgets.grid import Grid, TextModel
from linreg_gui.widgets.theme import Theme

DIGITS, MARGIN = 5, 6
Row = tuple[str, list[str]]


class ResultsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.worker = workspace.worker
        self._shown: tuple[object, ...] = ()
        self.coefficients, self.grid = CoefficientTables(), Grid("results", tr("Results"))
        heading = label(tr("At the end of each run"), "heading", wrap=True)
        self.setLayout(layout := column(*self.coefficients.parts, heading, self.grid, margin=MARGIN))
        for grid in (self.coefficients.tests, self.coefficients.intervals, self.grid):
            layout.setStretchFactor(grid, 1)
            grid.refused.connect(workspace.refuse)

    def refresh(self, frame: Frame, theme: Theme) -> None:
        outcome, selected = frame.outcome, frame.selected.run
        if (outcome, selected.id, theme) != self._shown:
            if theme not in self._shown:
                self.coefficients.set_theme(theme)
            self._shown = outcome, selected.id, theme
            self.worker.submit(
                "results", partial(_quick_figures, outcome, selected), partial(self._show, outcome, selected)
            )

    def _show(self, outcome: Outcome, selected: Run, runs: dict[int, Values]) -> None:
        titles = [_title(run["name"]) for run in runs.values()]
        self.grid.show_model(TextModel(titles, _rows(outcome, list(runs.values()))))
        values = runs[selected.id]
        heading = (
            tr("Coefficients at the optimum of {run}", run=values["name"])
            if len({each.bowl for each in outcome.trajectories.values()}) > 1
            else tr("Coefficients at the optimum")
        )

        def show(more: Values) -> None:
            self.coefficients.show_values({**values, **more}, heading)
            self.updateGeometry()

        show({})
        if not values["why_no_inference"] and self._shown[:2] == (outcome, selected.id):
            slow = [each for each in in_groups("term") if each.slow]
            self.worker.submit(
                "results",
                lambda progress: values_of(Endings(outcome, {}, progress).of(selected), slow),
                show,
                label=tr("Finding the robust errors"),
            )

    def width_needed(self, theme: Theme) -> int:
        return max(self.grid.sizeHint().width(), self.coefficients.width_needed) + 2 * MARGIN


def _title(name: str) -> str:
    if not has_wide(name):
        return textwrap.fill(name, 11, max_lines=3, placeholder="…")
    lines = broken(name, 14)
    return "\n".join(lines[:3]) + "…" * (len(lines) > 3)


def _quick_figures(outcome: Outcome, selected: Run, progress: Progress) -> dict[int, Values]:
    """Inference is for the selected run only, and what needs every row's influence comes later."""
    endings = Endings(outcome, {}, progress)
    quick = [each for each in FIGURES if not each.slow and each.key != "cv_mse"]  # which Compare shows
    return {
        run.id: values_of(
            endings.of(run),
            (each for each in quick if run.id == selected.id or not each.inferred),
        )
        for run in outcome.experiment.runs
    }


def _rows(outcome: Outcome, runs: Sequence[Values]) -> list[Row]:
    descends = any(run.descends for run in outcome.experiment.runs)
    rows = [
        (tr(each.label), [each.spell(run[each.key], DIGITS) for run in runs])
        for each in in_groups("fit", *["descent"] * descends)
        if any(run[each.key] is not None for run in runs)
    ]
    problems = [outcome.trajectories[run.id].bowl.problem for run in outcome.experiment.runs]
    pairs = list(zip(problems, runs, strict=True))
    rows += _by_name(
        [(own.names, [run["intercept"]] * own.intercept + run["coefficients"]) for own, run in pairs]
    )
    if any(own.scaling_method != "none" for own in problems):
        scaled = _by_name([(own.names, run["scaled_theta"]) for own, run in pairs])
        rows += [(tr("{name}, scaled", name=name), cells) for name, cells in scaled]
    return rows


def _by_name(columns: Sequence[tuple[list[str], list[float | None]]]) -> list[Row]:
    """A row for each term of any run, empty for the runs that lack it. A column may be called "intercept" too."""
    runs = [
        {(name, name in names[:place]): values[place] for place, name in enumerate(names)}
        for names, values in columns
    ]
    return [
        (shortened(term[0]), [number(run[term], DIGITS) if term in run else "" for run in runs])
        for term in dict.fromkeys(term for run in runs for term in run)
    ]
