"""A plot with no axes, for words or a table."""

from linreg_core.playhead.spans import Span
from linreg_gui.drawing.axes import Axis
from linreg_gui.views.base.plot import Plot


class BarePlot(Plot):
    framed_by_axes = False

    def subject(self) -> object:
        return None

    def home(self) -> tuple[Axis, Axis]:
        return Axis("", Span(0, 1)), Axis("", Span(0, 1))
