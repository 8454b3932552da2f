"""The ghost of the best fit before rows were excluded."""

import numpy as np

from linreg_core.analyses.all_rows_analysis import AllRowsFit
from linreg_core.base.numerals import number
from linreg_core.base.translation import tr
from linreg_core.model.dataset import Dataset
from linreg_core.model.slices import along, slope_of
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.views.base.plot import Plot

GHOST_WIDTH, GHOST_OPACITY = 5, 0.4


def _ghost(plot: Plot) -> AllRowsFit | None:
    """Not that of other columns, which a frame may still carry."""
    found: AllRowsFit | None = plot.frame.analyses.get("all_rows")
    return found if found and _columns(found.data) == _columns(plot.frame.data) else None


def _columns(data: Dataset) -> object:
    return data.table, [each.name for each in (*data.features, data.target)]


def key(plot: Plot) -> object:
    return _ghost(plot)


def remarks(plot: Plot) -> list[str]:
    if not _ghost(plot):
        return []
    if plot.view == "actual":
        return [tr("grey: the best fit of all rows")]
    if len(plot.frame.data.features) <= 1:
        return [tr("ghost: the best fit of all rows")]
    return [tr("ghost: the best fit of all rows"), tr("╌╌ now"), tr("other features at typical values")]


def draw(plot: Plot, canvas: Canvas) -> None:
    if not (ghost := _ghost(plot)):
        return
    frame, theme, plane = plot.frame, plot.theme, plot.plane
    if plot.view == "actual":
        canvas.dots(plane.pixels(ghost.actual, ghost.fitted), theme.points, 3.4, alpha=0.7)
        return
    levels = frame.data.levels[plot.index] if frame.data.features else ()
    xs = np.array(levels, float) if levels else np.linspace(plane.x.span.low, plane.x.span.high, 120)
    before = along(ghost.data, ghost.best.line, ghost.held, plot.index, xs)
    now = along(frame.data, frame.bowl.best.line, ghost.held, plot.index, xs)
    stretches = [(xs, before, now)]
    if levels:  # a short stretch over each category
        stretches = [
            (x + np.array([-0.3, 0.3]), *np.full((2, 2), ys).T)
            for x, *ys in zip(xs, before, now, strict=True)
        ]
    for across, old, new in stretches:
        canvas.curve(plane.pixels(across, old), theme.muted, GHOST_WIDTH, alpha=GHOST_OPACITY)
        if not frame.data.editable:  # or else the view draws it
            canvas.curve(
                plane.pixels(across, new), theme.ink, 1.3, (6 * theme.scale, 4 * theme.scale), alpha=0.8
            )
    was, slope = (
        (None, None) if levels or not frame.data.features else (slope_of(xs, before), slope_of(xs, now))
    )
    if was is not None and slope is not None:
        canvas.note(tr("best slope {before} → {now}", before=number(was), now=number(slope)), theme.muted)
