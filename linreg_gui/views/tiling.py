"""Sharing a rectangle among views."""

import numpy as np
from PySide6.QtCore import QRectF


def tiles(count: int, area: QRectF, gap: float, shape: float = 1.25) -> list[QRectF]:
    """Rows of tiles that fill the area, each near `shape` (width over height). A short last row is lower."""
    if not count:
        return []

    def misfit(columns: int) -> float:
        rows = -(-count // columns)
        ratio = max(area.width(), 1) / columns / (max(area.height(), 1) / rows)
        return float(abs(np.log(ratio / shape)) + (0.15 if count != 4 else 0.5) * (rows * columns - count))

    columns = min(range(1, count + 1), key=misfit)
    rows = [min(columns, count - first) for first in range(0, count, columns)]
    weights = [1.0 if row == columns or count > 6 else 0.62 for row in rows]
    unit, top, placed = (area.height() - gap * (len(rows) - 1)) / sum(weights), area.top(), []
    for row, weight in zip(rows, weights, strict=True):
        shares = row if count <= 6 else columns
        width = (area.width() - gap * (shares - 1)) / shares
        placed += [
            QRectF(area.left() + index * (width + gap), top, width, unit * weight) for index in range(row)
        ]
        top += unit * weight + gap
    return placed
