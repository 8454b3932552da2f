"""What views draw on: the primitives, and labels that find their own room."""

import math
from itertools import product
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from linreg_core.base.arrays import Floats
from linreg_gui.drawing.geometry import crosses
from linreg_gui.drawing.primitives import CENTRED, Primitives, colour_of
from linreg_gui.widgets.theme import Theme

SIDES = ((1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (0, 1), (1, 0), (-1, 0))


class Canvas(Primitives):
    def __init__(self, painter: QPainter, theme: Theme, area: QRectF, vector: bool = False) -> None:
        super().__init__(painter, theme, area, vector)
        self.taken: list[QRectF] = []  # by labels
        self._notes = 0

    def label(
        self,
        text: str,
        point: Floats,
        colour: str,
        gap: float = 9,
        size: float = 0.92,
        backing: QColor | None = None,
        towards: Floats | tuple[float, float] = (1, -1),
        clear_of: Floats | None = None,
    ) -> bool:
        """Beside the point (on it, if `gap` is 0), as near that direction as there is room. False if there is none."""
        metrics, gap = self.theme.metrics(size), 0.7 * gap * self.theme.scale
        width = min(metrics.horizontalAdvance(text) + 6 * self.theme.scale, self.area.width() - 2)
        box = QRectF(0, 0, width, metrics.height())
        sides = (
            sorted(SIDES, key=lambda side: -np.dot(side, towards) / math.hypot(*side)) if gap else [(0, 0)]
        )
        for right, down in sides:
            room = gap * (1 if right and down else 1.4)
            box.moveCenter(
                QPointF(point[0] + right * (width / 2 + room), point[1] + down * (box.height() / 2 + room))
            )
            free = self.area.contains(box) and not any(box.intersects(other) for other in self.taken)
            if free and (clear_of is None or not crosses(clear_of, box)):
                self._backed(text, box, colour, size, backing)
                return True
        return False

    def label_clear_of(self, segments: Floats, text: str, places: Floats, colour: str, **style: Any) -> None:
        """At the first place where it covers none of these lines, or else at the first where it fits."""
        for clear_of, place in product((segments, None), places):
            if self.label(text, place, colour, clear_of=clear_of, **style):
                return

    def keep_clear(self, points: Floats, radius: float = 4) -> None:
        """No label will cover these."""
        size = 2 * radius * self.theme.scale
        self.taken += [QRectF(x - size / 2, y - size / 2, size, size) for x, y in points.tolist()]

    def note(self, text: str, colour: str, right: bool = False) -> None:
        """In a top corner, under any earlier notes."""
        metrics, margin = self.theme.metrics(0.92), 6 * self.theme.scale
        width = min(metrics.horizontalAdvance(text) + margin, self.area.width() - 2 * margin)
        left = self.area.right() - margin - width if right else self.area.left() + margin
        box = QRectF(left, self.area.top() + margin, width, metrics.height())
        box.translate(0, self._notes * metrics.height())
        self._notes += 1
        self._backed(text, box, colour, 0.92, QColor(self.theme.paper))

    def _backed(self, text: str, box: QRectF, colour: str, size: float, backing: QColor | None) -> None:
        self.taken.append(box)
        self.painter.fillRect(box, colour_of(self.theme.paper, 0.78) if backing is None else backing)
        self.text(text, box, colour, size, CENTRED)
