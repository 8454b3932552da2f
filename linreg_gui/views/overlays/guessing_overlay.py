"""The class's guess: a line on the fit, and the same θ as a point on the contours."""

from typing import Any

import numpy as np

from linreg_core.base.numerals import number
from linreg_core.base.translation import tr
from linreg_core.cost.fitted_line import Fit
from linreg_gui.drawing.canvas import Canvas


def key(plot: Any) -> Fit | None:
    guess: Fit | None = plot.frame.analyses.get("guess")
    return guess


def takes_line(plot: Any) -> bool:
    data = plot.frame.data
    return bool(plot.view == "fit" and data.editable and len(data.terms) == 1)


def remarks(plot: Any) -> list[str]:
    if guess := key(plot):
        return [tr("guess: J = {cost}", cost=number(guess.cost))] * (not plot.frame.display.hide_answers)
    if not (plot.frame.display.hide_answers and plot.isVisible()):
        return []
    return [tr("click your guess")] if plot.view == "contour" else [tr("drag your guess")] * takes_line(plot)


def draw(plot: Any, canvas: Canvas) -> None:
    guess, theme = key(plot), canvas.theme
    if guess and plot.view == "contour":
        canvas.dot(place := plot.place_of(guess.theta), theme.ink, 8, "diamond")
        canvas.dot(place, theme.ink, 3.5)
        canvas.label(tr("guess"), place, theme.ink, gap=14)
    elif guess and plot.frame.data.editable:
        curve = plot.curve(guess.line)
        canvas.curve(curve, theme.ink, 2.4)
        xs = canvas.area.left() + canvas.area.width() * np.linspace(0.9, 0.1, 9)
        canvas.label(tr("guess"), np.column_stack([xs, np.interp(xs, *curve.T)]), theme.ink)
