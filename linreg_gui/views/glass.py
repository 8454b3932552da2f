"""A sheet of glass over the stage, for the lecturer's tools. With no tool in hand, the mouse goes through it."""

from __future__ import annotations

import time
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLineEdit, QWidget

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import N_, tr
from linreg_core.setup.marks import Mark
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import nearest
from linreg_gui.drawing.primitives import colour_of
from linreg_gui.views.base.mark_drawing import anchor_at, note_box, place_of
from linreg_gui.views.overlays.guessing_overlay import takes_line
from linreg_gui.views.stage import Stage
from linreg_gui.widgets.basic import named
from linreg_gui.widgets.faults import contained

if TYPE_CHECKING:
    from linreg_gui.views.base.plot import Plot

TOOLS = {"pointer": N_("Pointer"), "pen": N_("Pen"), "arrow": N_("Add arrows and notes")}
LIFETIMES = {"pointer": 0.35, "pen": 6.0}  # seconds; the pen's ink fades in its last two


class Glass(QWidget):
    marked = Signal(object, bool)  # all the marks, and whether this only finishes the last change
    guessed = Signal(object)  # a θ

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.stage = stage
        self.tool: str | None = None
        self.ink: list[list[tuple[float, QPointF]]] = []  # strokes, each point with when it will be gone
        self._mouse: QPointF | None = None
        self._pressed: tuple[Plot, QPointF] | None = None
        self._unworded: Mark | None = None
        self._fading = QTimer(self, interval=30)
        self._fading.timeout.connect(self._fade)
        self.words = QLineEdit(self, placeholderText=tr("A note, or nothing"))
        named(self.words, "note_text", tr("The arrow's note"))
        self.words.editingFinished.connect(self._word)
        self.words.hide()
        self.setMouseTracking(True)
        self.hide()

    @property
    def _guessing(self) -> bool:
        frame = self.stage.frame
        return bool(frame and frame.display.guessing and frame.display.hide_answers and not self.tool)

    def take(self, tool: str | None) -> None:
        self._word()
        self.tool, self._mouse = tool, None
        self.refresh()

    def wipe(self) -> None:
        self.ink = []
        self.update()

    def refresh(self) -> None:
        if active := bool(self.tool or self.ink or self._guessing):
            self.setGeometry(self.stage.rect())
            self.setAttribute(
                Qt.WidgetAttribute.WA_TransparentForMouseEvents, not (self.tool or self._guessing)
            )
            self.setCursor(
                Qt.CursorShape.BlankCursor if self.tool == "pointer" else Qt.CursorShape.CrossCursor
            )
            self.raise_()
        self.setVisible(active)

    @contained
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._word()
        place = event.position()
        plot = next(
            (each for each in self.stage.plots if each.plane.area.contains(each.mapFrom(self.stage, place))),
            None,
        )
        self._pressed = (plot, place) if plot and event.button() == Qt.MouseButton.LeftButton else None
        if self.tool == "pen":
            self.ink.append([])
        elif self.tool == "arrow" and plot and event.button() == Qt.MouseButton.RightButton:
            self._remove_mark(plot, self._within(plot, place))
        self.mouseMoveEvent(event)

    @contained
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._mouse = event.position()
        if self.tool == "pointer" or (self.tool == "pen" and event.buttons()):
            self.ink = self.ink or [[]]
            self.ink[-1].append((time.perf_counter() + LIFETIMES[self.tool], self._mouse))
            self._fading.start()
        elif self._guessing and self._pressed and self._pressed[0] in self.stage.plots:
            self._guess(*self._pressed, self._mouse)
        self.update()

    @contained
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if self.tool == "arrow" and pressed and pressed[0] in self.stage.plots:
            self._add_mark(*pressed, event.position())
        self.update()

    @contained
    def leaveEvent(self, event: QEvent) -> None:
        self._mouse = None
        self.update()

    @contained
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, now = self.stage.theme, time.perf_counter()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for (_, start), (end_of_life, end) in (pair for stroke in self.ink for pair in pairwise(stroke)):
                colour = colour_of(theme.bad, min(max((end_of_life - now) / 2, 0), 1))
                painter.setPen(QPen(colour, theme.px(3.5), c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(start, end)
            canvas = Canvas(painter, theme, QRectF(self.rect()))
            if self._mouse and self.tool == "pointer":
                canvas.dots(_pixel(self._mouse)[None], theme.bad, 13, alpha=0.25)
                canvas.dot(_pixel(self._mouse), theme.bad, 6, "disc")
            elif self._mouse and self._pressed and self.tool == "arrow":
                canvas.arrow(_pixel(self._pressed[1]), _pixel(self._mouse), theme.ink, 1.8)

    def _within(self, plot: Plot, place: QPointF) -> Floats:
        return _pixel(plot.mapFrom(self.stage, place))

    def _guess(self, plot: Any, first: QPointF, last: QPointF) -> None:
        frame, ends = plot.frame, [plot.plane.values(self._within(plot, each)) for each in (first, last)]
        if plot.view == "contour":
            self.guessed.emit(plot.section.theta_at(ends[1][: len(plot.pair)]))
        elif takes_line(plot) and abs(last.x() - first.x()) > 3:
            term = frame.data.terms[0]
            theta = frame.bowl.problem.theta_through(
                *(np.array([term.of([end[:1]])[0], end[1]]) for end in ends)
            )
            if np.isfinite(theta).all():
                self.guessed.emit(theta)

    def _add_mark(self, plot: Plot, tail: QPointF, tip: QPointF) -> None:
        """A click with no drag gets an arrow of the usual length."""
        display, (across, down) = (
            plot.frame.display,
            ((_pixel(tail) - _pixel(tip)) / plot.theme.scale).round().tolist(),
        )
        offset = (across, down) if max(abs(across), abs(down)) > 8 else Mark.offset
        self._unworded = Mark(
            plot.view, anchor_at(plot, self._within(plot, tip)), offset, "", plot.index, display.hide_answers
        )
        self.marked.emit((*display.marks, self._unworded), False)
        self.words.clear()
        self.words.resize(self.stage.theme.px(190), self.words.sizeHint().height())
        self.words.move(
            min(round(tail.x()), self.width() - self.words.width()),
            max(round(tail.y()) - self.words.height(), 0),
        )
        self.words.show()
        self.words.setFocus()

    def _word(self) -> None:
        mark, self._unworded, frame = self._unworded, None, self.stage.frame
        if mark and frame:
            self.words.hide()
            self.stage.setFocus()
            if text := self.words.text().strip():
                self.marked.emit(
                    (*(each for each in frame.display.marks if each != mark), replace(mark, text=text)), True
                )

    def _remove_mark(self, plot: Plot, pixel: Floats) -> None:
        marks = plot.frame.display.marks
        for mark in marks:
            if (place := place_of(plot, mark)) is not None:
                shaft = place + np.outer(np.linspace(0, 1, 30), mark.offset) * plot.theme.scale
                if nearest(shaft, pixel, plot.reach) is not None or note_box(
                    mark, place, plot.theme, plot.plane.area
                )[0].contains(*pixel):
                    self.marked.emit(tuple(each for each in marks if each is not mark), False)
                    return

    def _fade(self) -> None:
        now = time.perf_counter()
        strokes = [[point for point in stroke if point[0] > now] for stroke in self.ink]
        self.ink = [stroke for stroke in strokes[:-1] if stroke] + strokes[-1:] * any(strokes)
        if not self.ink:
            self._fading.stop()
            self.refresh()
        self.update()


def _pixel(point: QPointF) -> Floats:
    return np.array([point.x(), point.y()])
