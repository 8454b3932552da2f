"""In the fit view, a line for each level of the category that colours the rows."""

from linreg_core.analyses.levels_analysis import LevelLines
from linreg_core.base.numerals import number
from linreg_core.base.translation import tr
from linreg_core.model.slices import slope_of
from linreg_core.playhead.frame import Frame
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.swatches import level_colour
from linreg_gui.views.base.plot import Plot
from linreg_gui.widgets.theme import mix


def lines_in(frame: Frame) -> LevelLines | None:
    """Not those of another model, which a frame may still carry."""
    found: LevelLines | None = frame.analyses.get("levels")
    data = frame.data
    if found and (found.data.features, found.data.terms) == (data.features, data.terms):
        return found if found.groups.name == frame.display.colour_by and any(found.lines.values()) else None
    return None


def line_remarks(frame: Frame) -> list[str]:
    if not (found := lines_in(frame)):
        return []
    if found.category is None:
        return [tr("lines: each level's own least squares, not the model")]
    if len(frame.data.features) > 2:
        return [tr("lines: the model, with other features at typical values")]
    return [tr("lines: the model, for each level")]


def draw_level_lines(plot: Plot, canvas: Canvas) -> bool:
    """Returns whether they are the model's."""
    if not (found := lines_in(plot.frame)):
        return False
    run, labels, lines = plot.frame.selected, [], found.lines.get(plot.index, [])
    for each in lines:
        colour, name = level_colour(plot.theme, each.level), found.groups.labels[each.level]
        heights = found.heights(plot.index, each, run.moving.line)
        curve = plot.plane.pixels(each.xs, heights)
        canvas.curve(curve, plot.theme.paper, 5)  # a rim, to stand out from its own points
        canvas.curve(curve, colour, 2.6)
        printed = heights if run.moving is run.fit else found.heights(plot.index, each, run.fit.line)
        slope = slope_of(each.xs, printed)
        text = name if slope is None else tr("{level}: slope {slope}", level=name, slope=number(slope))
        labels.append((text, curve[::-8], mix(colour, plot.theme.ink, 0.25).name()))
    for text, places, ink in labels:
        if not canvas.label(text, places, ink):
            canvas.note(text, ink)
    return bool(lines) and found.category is not None
