"""Under another loss, the line that least squares would give."""

from linreg_core.base.translation import tr
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.fit import LinePlot


def _shows(plot: Plot) -> bool:
    frame = plot.frame
    return (
        isinstance(plot, LinePlot) and frame.bowl.least_squares_line is not None and len(frame.data.train) > 0
    )


def key(plot: Plot) -> object:
    return _shows(plot) and plot.frame.bowl


def draw(plot: Plot, canvas: Canvas) -> None:
    line = plot.frame.bowl.least_squares_line
    if isinstance(plot, LinePlot) and line is not None and _shows(plot):
        scale = plot.theme.scale
        canvas.curve(plot.curve(line), plot.theme.muted, 2, (1.5 * scale, 4 * scale), alpha=0.9)


def remarks(plot: Plot) -> list[str]:
    return [tr("dotted: least squares")] * _shows(plot)
