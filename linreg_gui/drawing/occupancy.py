"""Where a plot has ink, so that a label can keep off it."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from linreg_core.base.arrays import Floats
from linreg_gui.drawing.geometry import clipped, inside

CELL = 3  # pixels
MOST_SAMPLES = 200_000


class Occupancy:
    """Marks are only noted as they are drawn, and put on the grid when a label first asks."""

    def __init__(self, area: QRectF, under: "Occupancy | None" = None) -> None:
        self.area, self._under = area, under
        self.labels: list[QRectF] = []
        self._points: list[tuple[Floats, float]] = []
        self._segments: list[Floats] = []
        self._grid: NDArray[np.bool_] | None = None

    def add_points(self, points: Floats, radius: float) -> None:
        self._points.append((points, radius))

    def add_segments(self, segments: Floats) -> None:
        self._segments.append(segments)

    def is_free(self, box: QRectF) -> bool:
        if any(map(box.intersects, self.labels)) or (self._under and not self._under.is_free(box)):
            return False
        left, top = (
            max(0, int(each / CELL)) for each in (box.left() - self.area.left(), box.top() - self.area.top())
        )
        right, bottom = (
            int((box.right() - self.area.left()) / CELL),
            int((box.bottom() - self.area.top()) / CELL),
        )
        return not self._filled()[top : bottom + 1, left : right + 1].any()

    def _filled(self) -> NDArray[np.bool_]:
        if self._grid is None:
            self._grid = np.zeros(
                (int(self.area.height() / CELL) + 1, int(self.area.width() / CELL) + 1), bool
            )
        if self._segments:
            self._points.append((_along(clipped(np.vstack(self._segments), self.area)[0]), 0))
            self._segments.clear()
        while self._points:
            self._mark(self._grid, *self._points.pop())
        return self._grid

    def _mark(self, grid: NDArray[np.bool_], points: Floats, radius: float) -> None:
        x, y = (
            ((points[inside(points, self.area)] - [self.area.left(), self.area.top()]) / CELL)
            .astype(np.intp)
            .T
        )
        around = np.arange(-round(radius / CELL), round(radius / CELL) + 1)
        if len(x) * len(around) ** 2 > grid.size:  # most share a cell
            y, x = np.divmod(np.flatnonzero(np.bincount(y * grid.shape[1] + x)), grid.shape[1])
        rows = np.clip(y[:, None, None] + around[:, None], 0, grid.shape[0] - 1)
        grid[rows, np.clip(x[:, None, None] + around, 0, grid.shape[1] - 1)] = True


def _along(segments: Floats) -> Floats:
    """Points about a cell apart. A path too long for that is so tangled that fewer fill its cells anyway."""
    runs = segments[:, 2:] - segments[:, :2]
    lengths = np.abs(runs).max(axis=1, initial=0)
    counts = (lengths / max(CELL, lengths.sum() / MOST_SAMPLES)).astype(np.intp) + 2
    owners = np.repeat(np.arange(len(segments)), counts)
    steps = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
    return np.asarray(segments[owners, :2] + runs[owners] * (steps / (counts[owners] - 1))[:, None])
