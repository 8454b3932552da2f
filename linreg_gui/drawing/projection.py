"""From values to pixels, and back."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from linreg_core.base.arrays import Floats
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.geometry import FAR, pinned


class Plane:
    """Two axes laid over a rectangle of pixels."""

    def __init__(self, x: Axis, y: Axis, area: QRectF) -> None:
        self.x, self.y, self.area = x, y, area
        self._placings = (
            (area.left(), area.width() / float(x.span.size or 1)),
            (area.bottom(), -area.height() / float(y.span.size or 1)),
        )

    @np.errstate(all="ignore")
    def pixels(self, x: Floats | list[float], y: Floats | list[float]) -> Floats:
        """Each coordinate lies together in memory, since most work is on one at a time."""
        if len(x) == 1:
            return self.pixel((x[0], y[0]))[None]
        points = np.empty((2, len(x)))
        for row, values, axis, (first, per_unit) in zip(
            points, (x, y), (self.x, self.y), self._placings, strict=True
        ):
            np.subtract(axis.placed(values), axis.span.low, out=row)
            row *= per_unit
            row += first
        return np.fmax(np.fmin(points, FAR, out=points), -FAR, out=points).T  # NaN goes far away too

    def pixel(self, point: Floats | tuple[float, float]) -> Floats:
        """As `pixels`, in plain floats: for one point numpy would take five times as long."""
        places = (
            first + per_unit * (float(axis.placed(value)) - float(axis.span.low))
            for value, axis, (first, per_unit) in zip(point, (self.x, self.y), self._placings, strict=True)
        )
        return np.array([max(place, -FAR) if place < FAR else FAR for place in places])

    def values(self, pixel: Floats) -> Floats:
        area = self.area
        shares = (pixel[0] - area.left()) / area.width(), (area.bottom() - pixel[1]) / area.height()
        return np.array([self.x.value(float(shares[0])), self.y.value(float(shares[1]))])

    def rounded(self, pixel: Floats) -> tuple[float, float]:
        """The values at a pixel inside the area, with no more digits than a mouse can mean."""
        values = self.values(pinned(pixel, self.area, 0)).tolist()
        x, y = (
            round(v, -math.floor(math.log10(abs(size))))
            for v, size in zip(values, self.per_pixel(), strict=True)
        )
        return x, y

    def per_pixel(self) -> Floats:
        return np.array([self.x.span.size / self.area.width(), -self.y.span.size / self.area.height()])
