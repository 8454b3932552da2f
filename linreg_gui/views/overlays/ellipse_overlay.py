"""Where the true pair of parameters lies with 95% confidence. For a single parameter it is an interval."""

import numpy as np

from linreg_core.analyses.inference_analysis import arrived, reason_in
from linreg_core.base.translation import tr
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import ellipses
from linreg_gui.drawing.primitives import colour_of
from linreg_gui.views.base.framed_plot import FramedPlot

FILL = 0.16


def key(plot: FramedPlot) -> object:
    return arrived(plot.frame, "inference"), plot.frame.bowl


def remarks(plot: FramedPlot) -> list[str]:
    reason = reason_in(plot.frame)
    if reason:
        return [reason.remark]
    return [
        tr("bold ring: 95% confidence") if plot.frame.bowl.problem.size > 1 else tr("band: 95% confidence")
    ]


def draw(plot: FramedPlot, canvas: Canvas) -> None:
    inference, bowl, plane = arrived(plot.frame, "inference"), plot.frame.bowl, plot.plane
    if not inference or not inference.sigma:
        return
    pair, ink = list(plot.frame.display.pair_within(bowl.problem.size)), plot.theme.ink
    centre, region = bowl.best.theta[pair], inference.region(bowl.problem, pair)
    if len(pair) == 1:
        ends = centre + abs(region[0, 0]) * np.array([-1, 1])
        corners = plane.pixels(ends, [plane.y.span.high, plane.y.span.low])
        canvas.boxes(corners.reshape(1, 4), ink, 0.4, FILL / 2)
    else:
        (outline,) = ellipses(
            plane.pixel(centre), np.linalg.inv(region) * plane.per_pixel(), np.ones(1), canvas.area
        )
        canvas.polygon(outline, colour_of(ink, FILL))
        canvas.curve(np.vstack([outline, outline[:1]]), ink, 1.4)
