"""The equation beside the exact one, the counters, and a key to the runs' colours."""

import math

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from linreg_core.bowl import Fit
from linreg_core.frame import Frame
from linreg_core.wording import equation, number
from linreg_gui.faults import contained
from linreg_gui.theme import Theme
from linreg_gui.views.canvas import Canvas

ROW = 46
KEY_ROW = 22
MOST_TERMS = 16
CLOSE_ENOUGH = 1e-24  # of the target's variance: an error that is nothing but rounding


class Readout(QWidget):
    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.theme = theme
        self.frame: Frame | None = None
        self.equation = self.exact = ""
        self._still: object = None
        self._widths: tuple[object, list[float]] = None, []
        self.figures: dict[str, str] = {}
        self.setAccessibleName("Readout")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_frame(self, frame: Frame) -> None:
        self.frame, run = frame, frame.selected
        fit, negligible = run.fit, CLOSE_ENOUGH * frame.bowl.problem.target_size**2
        self.equation = _equation(frame, fit)
        self.figures = {
            "Update": f"{run.update:,}",
            "Epoch": f"{float(run.epochs):,.{2 if run.trajectory.clock.stochastic else 0}f}",
            "Cost J": number(fit.cost * (fit.cost > negligible), 5),
            "MSE": number(fit.train_mse * (fit.train_mse > negligible), 5),
            **({} if fit.test_mse is None else {"Test MSE": number(fit.test_mse, 5)}),
            "R²": number(fit.r2, 4),
        }
        self.setAccessibleDescription(", ".join([self.equation, *map(" ".join, self.figures.items())]))
        if (still := (frame.outcome, frame.display, self.theme)) != self._still:
            self._still, self.exact = still, _equation(frame, frame.bowl.best)
            self.update()
        self.update(
            0, 0, self.width(), int(self.theme.px(ROW) * (1.55 if self._stacked(self.width()) else 0.55))
        )

    def height_for(self, width: int) -> int:
        return self.theme.px(ROW * (2 if self._stacked(width) else 1) + KEY_ROW * len(self._key_rows(width)))

    def draw(self, painter: QPainter, down_to: float = math.inf) -> None:
        theme, bounds = self.theme, QRectF(self.rect())
        painter.fillRect(bounds, QColor(theme.paper))
        if self.frame is None:
            return
        canvas, row, stacked = Canvas(painter, theme, bounds), theme.px(ROW), self._stacked(self.width())
        widths = self._figure_widths()
        left, top = (0.0, row) if stacked else (bounds.width() - sum(widths), 0)
        room = bounds.width() if stacked else left - theme.px(12)
        size = 1.3 if self._equation_width(1.3) <= room else 1.0
        canvas.text(
            self.equation,
            QRectF(0, 0, room, 0.55 * row),
            theme.run_colour(self.frame.selected.run.id),
            size,
            bold=True,
        )
        if down_to > 0.55 * row:
            exact = f"{self.exact}   (exact)" if len(self.exact) < 60 else f"Exact: {self.exact}"
            canvas.text(exact, QRectF(0, 0.55 * row, room, 0.42 * row), theme.muted)
        squeeze = min(1.0, bounds.width() / sum(widths))
        for (name, value), width in zip(self.figures.items(), widths, strict=True):
            canvas.text(value, QRectF(left, top, width * squeeze, 0.55 * row), theme.ink, 1.15 * squeeze)
            if down_to > top + 0.55 * row:
                canvas.text(
                    name, QRectF(left, top + 0.55 * row, width * squeeze, 0.42 * row), theme.muted, 0.88
                )
            left += width * squeeze
        for index, entries in enumerate(self._key_rows(self.width()) if down_to > top + row else []):
            middle = top + row + theme.px(KEY_ROW) * (index + 0.55)
            for run_id, label, start, width in entries:
                sample = np.array([[start + 2, middle], [start + theme.px(30), middle]])
                canvas.curve(sample, theme.run_colour(run_id), 2.6, theme.run_dashes(run_id))
                box = QRectF(start + theme.px(36), middle - row / 4, width - theme.px(36), row / 2)
                canvas.text(label, box, theme.ink, 0.95, bold=run_id == self.frame.selected.run.id)

    @contained
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter, event.rect().bottom())

    def _figure_widths(self) -> list[float]:
        key = self._still, self.theme
        if self._widths[0] != key:
            self._widths = key, self._measure_figures()
        return self._widths[1]

    def _measure_figures(self) -> list[float]:
        """Set by the longest value that can come, so that nothing shifts while playing."""
        if self.frame is None:
            return []
        trajectory, width_of = self.frame.selected.trajectory, self.theme.metrics(1.15).horizontalAdvance
        longest = {
            "Update": max(f"{trajectory.updates:,}", "00000", key=len),
            "Epoch": max(
                f"{float(trajectory.epochs):,.2f}"[: None if trajectory.clock.stochastic else -3],
                "0000",
                key=len,
            ),
        }
        wild = trajectory.verdict.status == "diverged" or not 0.1 < trajectory.bowl.least < 1e5
        usual = "−0.000e−00" if wild else "−0.00000"
        return [
            width_of(longest.get(name, usual)) + self.theme.px(14 if name in longest else 6)
            for name in self.figures
        ]

    def _equation_width(self, size: float) -> float:
        """Judged by the exact one, which holds still."""
        return self.theme.metrics(size, bold=True).horizontalAdvance(self.exact + "000")

    def _stacked(self, width: int) -> bool:
        return self.frame is not None and width - sum(self._figure_widths()) < self._equation_width(
            1.0
        ) + self.theme.px(30)

    def _key_rows(self, width: int) -> list[list[tuple[int, str, float, float]]]:
        """Each visible run's id, label, left edge and width, wrapped into rows."""
        runs = (
            [each for each in self.frame.runs if each.run.visible]
            if self.frame and len(self.frame.runs) > 1
            else []
        )
        rows: list[list[tuple[int, str, float, float]]] = []
        left = float(width)
        for each in runs:
            needed = min(
                self.theme.metrics(0.95, bold=True).horizontalAdvance(each.label) + self.theme.px(46), width
            )
            if left + needed > width:
                rows.append([])
                left = 0
            rows[-1].append((each.run.id, each.label, left, needed))
            left += needed
        return rows


def _equation(frame: Frame, fit: Fit) -> str:
    data = frame.data
    text = equation(
        data.target.name, fit.intercept, fit.slopes[:MOST_TERMS].tolist(), data.term_names[:MOST_TERMS]
    )
    return text + " + …" * (len(data.terms) > MOST_TERMS)
