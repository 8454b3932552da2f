"""Where a plot has ink, so that a label can keep off it."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from linreg_core.base.arrays import Floats
from linreg_gui.drawing.geometry import clipped, clipped_to, those_inside
from linreg_gui.drawing.qt_arrays import as_qt

CELL = 3  # pixels
LINES = None  # names their grid, as a radius names that of marks


class Occupancy:
    """Marks are only noted as they are drawn, and put on grids when a label first asks."""

    def __init__(self, area: QRectF, under: "Occupancy | None" = None) -> None:
        self.area, self._under = area, under
        self.labels: list[QRectF] = []
        self._points: list[tuple[Floats, float]] = []
        self._segments: list[Floats] = []
        # Of the marks' middles, by their radius in cells.
        self._grids: dict[int | None, NDArray[np.uint32]] = {}

    def add_points(self, points: Floats, radius: float) -> None:
        self._points.append((points, radius))

    def add_segments(self, segments: Floats) -> None:
        self._segments.append(segments)

    def is_free(self, box: QRectF, but_for_lines: bool = False) -> bool:
        own = box.translated(-self.area.topLeft())
        left, top, right, bottom = (
            int(edge / CELL) for edge in (own.left(), own.top(), own.right(), own.bottom())
        )
        for layer in self._layers:
            if any(map(box.intersects, layer.labels)):
                return False
            for reach, grid in layer._marked().items():
                near = reach or 0
                cells = grid[max(top - near, 0) : bottom + near + 1, max(left - near, 0) : right + near + 1]
                if not (but_for_lines and reach is LINES) and np.count_nonzero(cells):
                    return False
        return True

    def crosses_a_label(self, segment: Floats) -> bool:
        return any(len(clipped_to(segment, box)[0]) for layer in self._layers for box in layer.labels)

    @property
    def _layers(self) -> list["Occupancy"]:
        return [self, *(self._under._layers if self._under else ())]

    def _marked(self) -> dict[int | None, NDArray[np.uint32]]:
        if self._segments:
            self._mark_segments()
        while self._points:
            self._mark_points(*self._points.pop())
        return self._grids

    def _grid(self, reach: int | None) -> NDArray[np.uint32]:
        if reach not in self._grids:
            shape = int(self.area.height() / CELL) + 1, int(self.area.width() / CELL) + 1
            self._grids[reach] = np.zeros(shape, np.uint32)
        return self._grids[reach]

    def _mark_points(self, points: Floats, radius: float) -> None:
        x, y = ((those_inside(points, self.area) - self.area.topLeft().toTuple()) / CELL).astype(np.intp).T
        self._grid(round(radius / CELL))[y, x] = 1

    def _mark_segments(self) -> None:
        """Qt draws them, on the grid as a picture."""
        grid, segments = self._grid(LINES), clipped(np.concatenate(self._segments), self.area)[0]
        self._segments.clear()
        if len(segments):
            picture = QImage(grid.data, grid.shape[1], grid.shape[0], QImage.Format.Format_RGB32)
            with QPainter(picture) as painter:
                painter.setPen(QPen(QColor("white"), 0))
                painter.drawLines(*as_qt(QLineF, (segments - 2 * self.area.topLeft().toTuple()) / CELL))
