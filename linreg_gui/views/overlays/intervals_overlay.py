"""Around the best line: where the true line lies, and where a new row does, with 95% confidence."""

import numpy as np

from linreg_core.analyses.inference_analysis import arrived, reason_in
from linreg_core.base.translation import tr
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import pinned
from linreg_gui.drawing.primitives import colour_of
from linreg_gui.views.base.framed_plot import FramedPlot


def key(plot: FramedPlot) -> object:
    return arrived(plot.frame, "inference") if plot.frame.data.editable else None


def remarks(plot: FramedPlot) -> list[str]:
    if not plot.frame.data.editable:
        return []
    reason = reason_in(plot.frame)
    return [reason.remark] if reason else [tr("95% bands: inner for the line, outer for a new row")]


def draw(plot: FramedPlot, canvas: Canvas) -> None:
    if not key(plot):
        return
    xs = np.linspace(plot.plane.x.span.low, plot.plane.x.span.high, 240)
    for band, opacity in zip(
        arrived(plot.frame, "inference").bands([xs], len(xs)), (0.18, 0.07), strict=True
    ):
        known = np.isfinite(band).all(axis=1)
        low, high = (plot.plane.pixels(xs[known], ends) for ends in band[known].T)
        outline = pinned(np.vstack([low, high[::-1]]), canvas.area, -4 * canvas.area.height())
        canvas.polygon(outline, colour_of(plot.theme.ink, opacity), colour_of(plot.theme.ink, 0.2))
