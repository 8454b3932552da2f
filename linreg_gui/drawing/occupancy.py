"""Where a plot has ink, so that a label can keep off it."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from linreg_core.base.arrays import Floats
from linreg_gui.drawing.geometry import clipped, those_inside
from linreg_gui.drawing.qt_arrays import as_qt

CELL = 3  # pixels


class Occupancy:
    """Marks are only noted as they are drawn, and put on grids when a label first asks."""

    def __init__(self, area: QRectF, under: "Occupancy | None" = None) -> None:
        self.area, self._under = area, under
        self.labels: list[QRectF] = []
        self._points: list[tuple[Floats, float]] = []
        self._segments: list[Floats] = []
        self._grids: dict[int, NDArray[np.uint32]] = {}  # of the marks' middles, by their radius in cells

    def add_points(self, points: Floats, radius: float) -> None:
        self._points.append((points, radius))

    def add_segments(self, segments: Floats) -> None:
        self._segments.append(segments)

    def is_free(self, box: QRectF) -> bool:
        own = box.translated(-self.area.topLeft())
        return self._has_room(
            box, *(int(edge / CELL) for edge in (own.left(), own.top(), own.right(), own.bottom()))
        )

    def _has_room(self, box: QRectF, left: int, top: int, right: int, bottom: int) -> bool:
        if any(map(box.intersects, self.labels)) or (
            self._under and not self._under._has_room(box, left, top, right, bottom)
        ):
            return False
        if self._segments:
            self._mark_segments()
        while self._points:
            self._mark_points(*self._points.pop())
        return not any(
            np.count_nonzero(
                grid[max(top - reach, 0) : bottom + reach + 1, max(left - reach, 0) : right + reach + 1]
            )
            for reach, grid in self._grids.items()
        )

    def _grid(self, reach: int) -> NDArray[np.uint32]:
        if reach not in self._grids:
            shape = int(self.area.height() / CELL) + 1, int(self.area.width() / CELL) + 1
            self._grids[reach] = np.zeros(shape, np.uint32)
        return self._grids[reach]

    def _mark_points(self, points: Floats, radius: float) -> None:
        x, y = ((those_inside(points, self.area) - self.area.topLeft().toTuple()) / CELL).astype(np.intp).T
        self._grid(round(radius / CELL))[y, x] = 1

    def _mark_segments(self) -> None:
        """Qt draws them, on the grid as a picture."""
        grid, segments = self._grid(0), clipped(np.concatenate(self._segments), self.area)[0]
        self._segments.clear()
        if len(segments):
            picture = QImage(grid.data, grid.shape[1], grid.shape[0], QImage.Format.Format_RGB32)
            with QPainter(picture) as painter:
                painter.setPen(QPen(QColor("white"), 0))
                painter.drawLines(*as_qt(QLineF, (segments - 2 * self.area.topLeft().toTuple()) / CELL))
