"""A fan of fits on the fit view, and a cloud of optima on the contours."""

import numpy as np

from linreg_core.analyses.resampling_analysis import resamples_in
from linreg_core.base.numerals import number
from linreg_core.base.translation import tr, trn
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import inside, segments_of
from linreg_gui.drawing.primitives import HAIRLINE
from linreg_gui.views.base.plot import Plot

MOST_CURVES = 200


def key(plot: Plot) -> object:
    return resamples_in(plot.frame), plot.frame.selected.run.id


def draw(plot: Plot, canvas: Canvas) -> None:
    frame, plane = plot.frame, plot.plane
    if not (found := resamples_in(frame)):
        return
    colour, count = plot.theme.run_colour(frame.selected.run.id), len(found.thetas)
    if plot.view == "contour":
        across, *up = found.thetas[:, list(frame.display.pair_within(frame.bowl.problem.size))].T
        points = plane.pixels(
            across, up[0] if up else found.bowl.costs(found.thetas - found.bowl.problem.anchor)
        )
        canvas.dots(points, colour, 2.6 if count < 150 else 1.8, alpha=0.7 if count < 150 else 0.45)
        if hidden := int((~inside(points, canvas.area)).sum()):
            text = trn("{count:,} optimum off the chart", "{count:,} optima off the chart", hidden)
            canvas.note(text, colour)
    elif frame.data.editable:
        xs = np.linspace(plane.x.span.low, plane.x.span.high, 90)
        curves = found.curves(xs, MOST_CURVES)
        segments = np.vstack([segments_of(plane.pixels(xs, curve)) for curve in curves])
        canvas.lines(segments, colour, HAIRLINE, max(0.12, 0.8 / len(curves) ** 0.4))


def remarks(plot: Plot) -> list[str]:
    if not (found := resamples_in(plot.frame)):
        return []
    count = len(found.thetas)
    if plot.view == "contour":
        return [
            trn(
                "dot: the optimum of {count:,} other sample", "dots: optima of {count:,} other samples", count
            )
        ]
    if not plot.frame.data.editable:
        return []
    if count > MOST_CURVES:
        parts = [tr("fits to the last {shown} of {count:,} other samples", shown=MOST_CURVES, count=count)]
    else:
        parts = [trn("the fit to {count:,} other sample", "fits to {count:,} other samples", count)]
    if found.bias_squared is not None and count > 1:
        bias, variance = number(found.bias_squared, 3), number(found.variance, 3)
        parts.append(tr("bias² {bias}, variance {variance}", bias=bias, variance=variance))
    return parts
