"""Stands in for a view that is itself an answer, while the answers are hidden."""

from PySide6.QtGui import QColor

from linreg_core.playhead.spans import Span
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.primitives import CENTRED
from linreg_gui.views.base.plot import Plot


class Veil(Plot):
    framed_by_axes = False

    def subject(self) -> object:
        return None

    def home(self) -> tuple[Axis, Axis]:
        return Axis("", Span(0, 1)), Axis("", Span(0, 1))

    def draw_backdrop(self, canvas: Canvas) -> None:
        canvas.painter.fillRect(canvas.area, QColor(self.theme.panel))
        canvas.text("?", canvas.area, self.theme.muted, 3, CENTRED)
