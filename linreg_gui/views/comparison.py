"""The runs side by side: a table of their errors, and the same as bars where there is room."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QWheelEvent

from linreg_core.analyses.comparison_analysis import cv_key
from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number
from linreg_core.base.translation import N_, tr
from linreg_core.playhead.frame import Frame, RunFrame
from linreg_core.statistics.cross_validation import fold_count
from linreg_core.statistics.standings import standing_of, winners
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.primitives import RIGHT, colour_of
from linreg_gui.drawing.wrapping import fitted_number
from linreg_gui.views.base.bare_plot import BarePlot
from linreg_gui.views.base.plot import Drag, Plot
from linreg_gui.views.gestures import Show

LINE, SWATCH, PAD = 19, 26, 6  # pixels
SMALL = 0.88


class Heading(NamedTuple):
    figure: str  # of a Standing
    title: str
    of: str


HEADINGS = (
    Heading("terms", N_("Terms"), ""),
    Heading("train_mse", N_("Training"), N_("at end")),
    Heading("test_mse", N_("Test"), N_("at end")),
    Heading("cv_mse", N_("CV"), N_("optimum")),
    Heading("adjusted_r2", N_("Adj. R²"), N_("at end")),
)
BARS = {"train_mse": N_("training"), "test_mse": N_("test"), "cv_mse": N_("cross-validated")}


class ComparisonPlot(BarePlot):
    stands_still = True

    @property
    def runs(self) -> list[RunFrame]:
        return [each for each in self.frame.runs if each.run.visible or each is self.frame.selected]

    @property
    def comparable(self) -> bool:
        return len({each.data.target.name for each in self.runs}) == 1

    def subtitle(self) -> list[str]:
        frame, parts = self.frame, [tr("mean squared errors")]
        if (folds := fold_count(frame.data, frame.outcome.experiment)) > 1:
            parts.append(tr("CV: {folds}-fold cross-validation", folds=folds))
        if not self.comparable:
            return [tr("the targets differ, so no run is best"), *parts]
        return [*parts, tr("bold: the best") if len(self.runs) > 1 else tr("add a run to compare")]

    def backdrop_key(self) -> object:
        frame = self.frame
        return frame.outcome, frame.selected.run.id, frame.analyses.get("comparison")

    def columns(self) -> dict[Heading, list[float | None]]:
        known, experiment = self.frame.analyses.get("comparison", {}), self.frame.outcome.experiment
        rows = [
            standing_of(each.trajectory, known.get(cv_key(each.trajectory, experiment))) for each in self.runs
        ]
        tested = any(len(each.data.test) for each in self.runs)
        return {
            heading: [getattr(row, heading.figure) for row in rows]
            for heading in HEADINGS
            if tested or heading.figure != "test_mse"
        }

    def rows(self) -> list[QRectF]:
        """The heading's box, then each run's."""
        area, scale = self.plane.area, self.theme.scale
        head = (2 * LINE + PAD) * scale
        height = min(
            (2.3 if self.names_above else 1.7) * LINE * scale, (area.height() - head) / len(self.runs)
        )
        tops = head + height * np.arange(len(self.runs))
        return [QRectF(0, 0, area.width(), head), *(QRectF(0, top, area.width(), height) for top in tops)]

    @property
    def names_above(self) -> bool:
        """Long names get a line of their own, if there is the height for it."""
        area, theme = self.plane.area, self.theme
        widest = max(theme.metrics().horizontalAdvance(each.label) for each in self.runs)
        crowded = widest + theme.px(SWATCH + 2 * PAD + 5 * 62) > area.width()
        return crowded and area.height() >= theme.px(2 * LINE + PAD + 1.7 * LINE * len(self.runs))

    def draw_backdrop(self, canvas: Canvas) -> None:
        theme, columns, (head, *rows) = self.theme, self.columns(), self.rows()
        above, pad = self.names_above, theme.px(PAD)
        widest = max(theme.metrics().horizontalAdvance(each.label) for each in self.runs)
        spare = head.width() - theme.px(SWATCH + PAD) - (0 if above else widest + pad)
        width = min(max(spare / len(columns), theme.px(52)), theme.px(110))
        left = head.width() - width * len(columns)
        for each, row in zip(self.runs, rows, strict=True):
            if each is self.frame.selected and len(rows) > 1:
                canvas.painter.fillRect(row, colour_of(theme.ink, 0.05))
            canvas.lines(np.array([[0, row.top(), row.width(), row.top()]]), theme.rule, 1, smooth=False)
            name = (
                row.adjusted(0, 0, 0, -row.height() / 2)
                if above
                else QRectF(0, row.top(), left, row.height())
            )
            self._draw_name(canvas, each, name)
        for place, (heading, values) in enumerate(columns.items()):
            x, line = left + place * width, theme.px(LINE)
            canvas.text(tr(heading.title), QRectF(x - pad, 0, width, line), theme.ink, SMALL, RIGHT)
            if heading.of:
                canvas.text(tr(heading.of), QRectF(x - pad, line, width, line), theme.muted, 0.8, RIGHT)
            won = winners(values, highest=heading.figure == "adjusted_r2")
            for value, best, row in zip(values, won, rows, strict=True):
                best &= self.comparable and heading.figure != "terms"
                box = QRectF(x, row.top(), width - pad, row.height()).adjusted(
                    0, above * row.height() / 2, 0, 0
                )
                text = fitted_number(value, 5, theme.metrics(bold=True), box.width() - 2)
                canvas.text(text, box, theme.good if best else theme.ink, 1, RIGHT, best)
        self._draw_bars(canvas, columns, rows[-1].bottom() + theme.px(LINE))

    def _draw_name(self, canvas: Canvas, run: RunFrame, box: QRectF) -> None:
        theme, level = self.theme, box.center().y()
        swatch = np.array([[theme.px(4), level], [theme.px(SWATCH - 2), level]])
        canvas.curve(swatch, theme.run_colour(run.run.id), 2.6, theme.run_dashes(run.run.id))
        canvas.text(run.label, box.adjusted(theme.px(SWATCH + PAD), 0, 0, 0), theme.ink)

    def _draw_bars(self, canvas: Canvas, columns: dict[Heading, list[float | None]], top: float) -> None:
        """From zero. One that is far longer than the rest is broken, and runs off the edge."""
        theme, area = self.theme, canvas.area
        groups = {tr(BARS[each.figure]): values for each, values in columns.items() if each.figure in BARS}
        known = [value for values in groups.values() for value in values if value and math.isfinite(value)]
        title = theme.px(LINE + PAD)
        step = min(((area.height() - top) / len(groups) - title) / len(self.runs), theme.px(24))
        if not known or not self.comparable or step < theme.px(7):
            return
        longest = max(value for value in known if value <= 50 * min(known))
        for name, values in groups.items():
            canvas.text(name, QRectF(theme.px(4), top, area.width(), title), theme.muted, SMALL)
            top += title
            for each, value in zip(self.runs, values, strict=True):
                if value is not None and math.isfinite(value):
                    length = min(value / longest * (area.width() - theme.px(80)), area.width())
                    bar = QRectF(theme.px(4), top, length, 0.72 * step)
                    canvas.painter.fillRect(bar, colour_of(theme.run_colour(each.run.id), 0.85))
                    for share in (0.7, 0.715) * (length == area.width()):
                        gap = QRectF(share * area.width(), top - 1, theme.px(3), bar.height() + 2)
                        canvas.painter.fillRect(gap, colour_of(theme.paper))
                    if value > longest and step >= theme.px(15):
                        inside = bar.adjusted(0, 0, -theme.px(12), 0)
                        canvas.text(f"{number(value, 4)} ▸", inside, theme.paper, SMALL, RIGHT)
                    elif step >= theme.px(15):
                        beside = QRectF(bar.right() + theme.px(PAD), top, theme.px(70), bar.height())
                        canvas.text(number(value, 4), beside, theme.muted, SMALL)
                top += step

    def drag_at(self, pixel: Floats) -> Drag | None:
        """A press on a run's row selects it. A table does not pan."""
        rows = zip(self.runs, self.rows()[1:], strict=True)
        chosen = next((each for each, row in rows if row.contains(*pixel)), None)
        return (lambda _: Show("selected", chosen.run.id)) if chosen else None

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def report_zoom(self) -> None:
        """Nothing here moves with the axes, so there is no zoom to keep."""


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [ComparisonPlot]
