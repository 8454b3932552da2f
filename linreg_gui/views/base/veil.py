"""Stands in for a view that is itself an answer, while the answers are hidden."""

from PySide6.QtGui import QColor

from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.primitives import CENTRED
from linreg_gui.views.base.bare_plot import BarePlot


class Veil(BarePlot):
    def draw_backdrop(self, canvas: Canvas) -> None:
        canvas.painter.fillRect(canvas.area, QColor(self.theme.panel))
        canvas.text("?", canvas.area, self.theme.muted, 3, CENTRED)
