"""What a method with no learning rate does in one update: the line that it searches, and J along that line."""

import numpy as np
from PySide6.QtCore import QRectF

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr
from linreg_core.explain.opened_update import Step
from linreg_core.playhead.spans import Span
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.primitives import CENTRED, colour_of
from linreg_gui.drawing.projection import Plane

INSET = (150, 92)  # pixels
MARGIN = 8


def draw_searched_line(canvas: Canvas, start: Floats, along: Floats, colour: str) -> None:
    """Through `start`, right across the plot. Both are in pixels."""
    if (length := float(np.hypot(*along))) and np.isfinite(length):
        scale = canvas.theme.scale
        canvas.curve(start + np.outer([-1e4, 1e4], along / length), colour, 1.3, (7 * scale, 4 * scale), 0.9)


def draw_profile(canvas: Canvas, step: Step, colour: str, avoided: Floats) -> None:
    """A small plot of J against t, in a free corner, or else the one furthest from the `avoided` pixels."""
    if step.profile is None or step.search is None:
        return
    theme, (lengths, costs) = canvas.theme, step.profile
    box = _far_corner(canvas, avoided)
    canvas.inked.labels.append(box)
    corners = np.array([box.topLeft().toTuple(), box.topRight().toTuple(), box.bottomRight().toTuple()])
    outline = np.vstack([corners, [box.left(), box.bottom()]])
    canvas.polygon(outline, colour_of(theme.paper, 0.94), colour_of(theme.muted, 0.6), smooth=False)
    line = theme.metrics(0.8).height()
    canvas.text(
        tr("J along the line"),
        QRectF(box.left(), box.top() + 2, box.width(), line),
        theme.muted,
        0.8,
        CENTRED,
    )
    area = box.adjusted(theme.px(10), line + theme.px(6), -theme.px(10), -theme.px(9))
    plane = Plane(Axis("", Span.of(lengths)), Axis("", Span.of(costs)), area)
    canvas.curve(plane.pixels(lengths, costs), theme.ink, 1.4)
    canvas.dot(plane.pixel((0, step.before.cost)), colour, 4, "ring")
    canvas.dot(plane.pixel((step.search.length, step.after.cost)), colour, 4.5)


def _far_corner(canvas: Canvas, avoided: Floats) -> QRectF:
    area, scale = canvas.area, canvas.theme.scale
    width, height = min(INSET[0] * scale, 0.42 * area.width()), min(INSET[1] * scale, 0.42 * area.height())
    inner = area.adjusted(MARGIN, MARGIN, -MARGIN - width, -MARGIN - height)
    boxes = [
        QRectF(x, y, width, height)
        for y in (inner.top(), inner.bottom())
        for x in (inner.left(), inner.right())
    ]

    def merit(box: QRectF) -> tuple[bool, float]:
        return canvas.inked.is_free(box), float(np.hypot(*(avoided - box.center().toTuple()).T).min())

    return max(boxes, key=merit)
