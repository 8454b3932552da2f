"""Where an arrow or a note is tied, and how it looks."""

from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from linreg_core.base.arrays import Floats
from linreg_core.base.wide_text import broken
from linreg_core.playhead.frame import RunFrame
from linreg_core.setup.marks import AtData, AtRow, AtUpdate, Mark
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import inside, nearest, pinned
from linreg_gui.drawing.primitives import CENTRED
from linreg_gui.widgets.theme import Theme

NOTE_TEXT = 1.1
NOTE_WIDTH = 230  # pixels, past which its words wrap


def anchor_at(plot: Any, pixel: Floats) -> AtData | AtRow | AtUpdate:
    """A row or an update within reach, or else the place itself."""
    for rows, points in plot.placed_rows() if hasattr(plot, "placed_rows") else ():
        if (index := nearest(points, pixel, plot.reach)) is not None:
            return AtRow(int(rows[index]))
    for run in reversed(_runs_with_paths(plot)):
        track = run.trajectory.track
        if (index := nearest(np.round(plot.path_of(run, track)), pixel, plot.reach)) is not None:
            return AtUpdate(run.run.id, int(track.updates[index]))
    return AtData(*plot.plane.rounded(pixel))


def place_of(plot: Any, mark: Mark) -> Floats | None:
    """In pixels. None if what it is tied to is not there, or not to be shown."""
    at, display = mark.at, plot.frame.display
    if (mark.view, mark.index) != (plot.view, plot.index) or (
        display.hide_answers and not mark.with_question
    ):
        return None
    found = []
    if isinstance(at, AtData):
        found = [plot.plane.pixel((at.x, at.y))]
    elif isinstance(at, AtRow):
        found = [
            point
            for rows, points in (plot.placed_rows() if hasattr(plot, "placed_rows") else ())
            for point in points[rows == at.row]
        ]
    else:
        for run in _runs_with_paths(plot):
            track = run.trajectory.track
            if run.run.id == at.run and at.update <= (
                run.update if display.hide_answers else run.trajectory.updates
            ):
                found = list(plot.path_of(run, track[np.searchsorted(track.updates, [at.update])]))
    return next((place for place in found if inside(place[None], plot.plane.area, 1)[0]), None)


def note_box(mark: Mark, place: Floats, theme: Theme, area: QRectF) -> tuple[QRectF, list[str]]:
    """Beyond the arrow's tail, and inside the plot."""
    metrics = theme.metrics(NOTE_TEXT)
    lines = broken(mark.text, min(theme.px(NOTE_WIDTH), 0.8 * area.width()), metrics.horizontalAdvance)
    size = np.array(
        [
            max(map(metrics.horizontalAdvance, lines), default=0) + theme.px(8),
            len(lines) * metrics.height() + theme.px(4),
        ]
    )
    offset = np.array(mark.offset) * theme.scale
    middle = place + offset + offset / (np.abs(offset / size).max() or 1) / 2
    corner = np.maximum(
        np.minimum(middle - size / 2, [area.right(), area.bottom()] - size), [area.left(), area.top()]
    )
    return QRectF(*corner, *size), lines


def draw_notes(plot: Any, canvas: Canvas) -> None:
    theme = canvas.theme
    for mark in plot.frame.display.marks:
        if (place := place_of(plot, mark)) is None:
            continue
        box, lines = note_box(mark, place, theme, canvas.area)
        tail = (
            pinned(place, box, 0)
            if lines
            else pinned(place + np.array(mark.offset) * theme.scale, canvas.area, 2)
        )
        if (length := float(np.hypot(*(place - tail)))) > theme.px(16):
            canvas.arrow(tail, place - (place - tail) / length * theme.px(6), theme.ink, 1.8)
        if lines:
            canvas.boxes(np.array([[box.left(), box.top(), box.right(), box.bottom()]]), theme.paper, 0, 0.9)
            canvas.inked.labels.append(box)
        for index, line in enumerate(lines):
            height = theme.metrics(NOTE_TEXT).height()
            canvas.text(
                line,
                QRectF(box.left(), box.top() + theme.px(2) + index * height, box.width(), height),
                theme.ink,
                NOTE_TEXT,
                CENTRED,
            )


def _runs_with_paths(plot: Any) -> list[RunFrame]:
    return (
        [run for run in plot.runs if run.run.descends] if plot.view in ("contour", "loss", "surface") else []
    )
