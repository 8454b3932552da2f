"""What views draw on: the primitives, and labels that cover no mark, no curve and no other label."""

import math
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from linreg_core.base.arrays import Floats
from linreg_gui.drawing.geometry import segments_of
from linreg_gui.drawing.occupancy import Occupancy
from linreg_gui.drawing.primitives import CENTRED, HAIRLINE, Primitives, colour_of
from linreg_gui.widgets.theme import Theme

SIDES = ((1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (0, 1), (1, 0), (-1, 0))
REACHES = (0, 14, 32, 56)  # pixels further out that a label may go, on a leader line


class Canvas(Primitives):
    def __init__(self, painter: QPainter, theme: Theme, area: QRectF, vector: bool = False) -> None:
        super().__init__(painter, theme, area, vector)
        self.inked = Occupancy(area)

    def over(self, earlier: Occupancy) -> None:
        """Take account of what an earlier layer drew."""
        self.inked = Occupancy(self.area, earlier)

    def curve(
        self, points: Floats, colour: str, width: float, dashes: tuple[float, ...] = (), alpha: float = 1.0
    ) -> None:
        super().curve(points, colour, width, dashes, alpha)
        self.inked.add_segments(segments_of(points))

    def dots(
        self, points: Floats, colour: str, radius: float, shape: str = "disc", alpha: float = 1.0
    ) -> None:
        super().dots(points, colour, radius, shape, alpha)
        self.inked.add_points(points, radius * self.theme.scale)

    def dot(self, point: Floats, colour: str, radius: float, shape: str = "bead") -> None:
        super().dot(point, colour, radius, shape)
        self.inked.add_points(point[None], radius * self.theme.scale)

    def arrow(self, start: Floats, end: Floats, colour: str, width: float = 2.2) -> None:
        super().arrow(start, end, colour, width)
        self.inked.add_points(end[None], 6 * self.theme.scale)

    def label(
        self,
        text: str,
        places: Floats,
        colour: str,
        gap: float = 9,
        size: float = 0.92,
        backing: QColor | None = None,
        towards: Floats | tuple[float, float] = (1, -1),
        reaches: tuple[float, ...] = REACHES,
        over_lines: bool = False,
    ) -> bool:
        """Beside a point, or the first of several with room; on it if `gap` is 0. With no room it is left out."""
        box, scale = self._box_for(text, size), self.theme.scale
        across, up = map(float, towards)
        sides = (
            sorted(SIDES, key=lambda side: -(side[0] * across + side[1] * up) / math.hypot(*side))
            if gap
            else [(0, 0)]
        )
        for reach, (x, y), (right, down) in product(
            reaches if gap else (0,), np.reshape(places, (-1, 2)).tolist(), sides
        ):
            room = (gap + reach) * scale * (0.7 if right and down else 1)
            box.moveCenter(
                QPointF(x + right * (box.width() / 2 + room), y + down * (box.height() / 2 + room))
            )
            if self.area.contains(box) and self.inked.is_free(box, over_lines):
                if reach:
                    shares = np.array([[gap / (gap + reach)], [1]]) * room
                    leader = (np.array([x, y]) + shares * [right, down]).reshape(1, 4)
                    if self.inked.crosses_a_label(leader):
                        continue
                    self.lines(leader, colour, HAIRLINE, 0.6)
                    self.inked.add_segments(leader)
                self._backed(text, box, colour, size, backing)
                return True
        return False

    def note(self, text: str, colour: str, always: bool = False) -> None:
        """In the first corner or edge with room."""
        box, margin = self._box_for(text, 0.92), 5 * self.theme.scale
        inner = self.area.adjusted(margin, margin, -margin - box.width(), -margin - box.height())
        tops = inner.top(), inner.top() + box.height(), inner.bottom(), inner.center().y()
        for top, left in product(tops, (inner.left(), inner.right(), inner.center().x())):
            box.moveTo(left, top)
            if self.area.contains(box) and self.inked.is_free(box):
                break
        else:
            box.moveTo(inner.topLeft())
            if not always:
                return
        self._backed(text, box, colour, 0.92, None)

    def _box_for(self, text: str, size: float) -> QRectF:
        return QRectF(
            0, 0, self.width_of(text, size) + 4 * self.theme.scale, self.theme.metrics(size).height()
        )

    def _backed(self, text: str, box: QRectF, colour: str, size: float, backing: QColor | None) -> None:
        self.inked.labels.append(box)
        self.painter.fillRect(box, colour_of(self.theme.paper, 0.72) if backing is None else backing)
        self.text(text, box, colour, size, CENTRED)
