"""The curve that synthetic data was made from."""

import numpy as np

from linreg_core.base.translation import tr
from linreg_core.statistics.resampling import truth_of
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.views.base.plot import Plot


def key(plot: Plot) -> object:
    return truth_of(plot.frame.data)


def draw(plot: Plot, canvas: Canvas) -> None:
    if truth := truth_of(plot.frame.data):
        theme, xs = plot.theme, np.linspace(plot.plane.x.span.low, plot.plane.x.span.high, 400)
        points = plot.plane.pixels(xs, truth.at(xs))
        canvas.curve(points, theme.ink, 1.8)
        canvas.label(tr("truth"), points[[370, 30, 300, 100, 200]], theme.ink)


def remarks(plot: Plot) -> list[str]:
    truth = truth_of(plot.frame.data)
    return [tr("truth: {formula}", formula=truth.formula)] if truth else []
