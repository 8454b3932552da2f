"""The colours of categories, and their legend among a view's remarks."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from linreg_gui.drawing.canvas import Canvas
from linreg_gui.widgets.theme import Theme

# The first two, which most categories need, differ along blue–yellow, which colour-blind viewers keep.
ON_LIGHT = ("#2b6fc4", "#c99700", "#b8327f", "#12907a", "#55b5e0", "#7a4a21", "#6a3fb5", "#7c8a1e")
ON_DARK = ("#5c9df5", "#f2c94c", "#f07ab8", "#35c4a5", "#b3e5fc", "#c99a6b", "#a88bf0", "#b5c94a")
DOT = "●"


def level_colour(theme: Theme, level: int | None) -> str:
    """None is the rest: rare levels and gaps."""
    return theme.points if level is None else (ON_DARK if theme.dark else ON_LIGHT)[level]


class Swatch(str):
    """A remark whose dot has a level's colour."""

    level: int | None

    def __new__(cls, text: str, level: int | None = None) -> "Swatch":
        made = super().__new__(cls, f"{DOT} {' '.join(text.split())}")
        made.level = level
        return made


def colour_swatches(canvas: Canvas, line: str, remarks: Sequence[str], box: QRectF, size: float) -> None:
    """Over a line of these remarks that has just been written."""
    advance, start = canvas.theme.metrics(size).horizontalAdvance, 0
    for remark in remarks:
        if (start := line.find(remark, start)) < 0:
            return
        if isinstance(remark, Swatch):
            middle = np.array([box.left() + advance(line[:start]) + advance(DOT) / 2, box.center().y() + 0.5])
            canvas.dot(middle, level_colour(canvas.theme, remark.level), 6)
        start += len(remark)
