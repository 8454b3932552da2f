"""Keeps what has not moved in pixmaps, so that a frame costs one copy plus the few things that have."""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPixmap

from linreg_core.base.arrays import Floats
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import Stroke
from linreg_gui.drawing.primitives import HAIRLINE
from linreg_gui.widgets.theme import mix


@dataclass(frozen=True, eq=False)
class Trail:
    """A run's whole curve: faint ahead of the playhead, bold behind it."""

    run_id: int
    stroke: Stroke
    width: float = 2.0
    paleness: float = 0.0
    opacity: float = 1.0  # below 1, what it covers shows through
    steps: Floats | None = None  # points to mark one by one, from the first on

    def draw_ahead(self, canvas: Canvas, visibly: bool) -> None:
        """Labels keep off it even while it is hidden."""
        alpha = 0.18 if self.stroke.tangled else 0.5
        width = HAIRLINE if self.stroke.tangled or canvas.theme.scale < 1.2 else 1
        if visibly:
            canvas.lines(
                self.stroke.segments,
                canvas.theme.run_colour(self.run_id),
                width,
                alpha * (1 - self.paleness) * self.opacity,
            )
        canvas.inked.add_segments(self.stroke.segments)
        if self.steps is not None:
            canvas.inked.add_points(self.steps, 3 * canvas.theme.scale)

    def draw_passed(self, canvas: Canvas, before: int, now: int) -> None:
        """Extend it from `before` points passed to `now`."""
        colour = mix(canvas.theme.run_colour(self.run_id), canvas.theme.paper, self.paleness).name()
        width = HAIRLINE if self.stroke.tangled else self.width
        canvas.lines(self.stroke.between(before - 1, now - 1), colour, width, self.opacity)
        if self.steps is not None and before < len(self.steps):
            canvas.dots(self.steps[before:now], colour, 2.8)


class PixmapCache:
    """Four pixmaps, each drawn over a copy of the one before: axes, backdrop, trails ahead with marks, trails passed.

    The third is only made when the playhead first goes back, since a drag brings new trails with every move.
    """

    def __init__(
        self, canvas_on: Callable[[QPainter], Canvas], draw_ahead: Callable[[Canvas, Sequence[Trail]], None]
    ) -> None:
        self._canvas_on, self._draw_ahead = canvas_on, draw_ahead
        self._axes = self._backdrop = self._passed = QPixmap()
        self._ahead: QPixmap | None = None
        self._axes_key: object = None
        self._backdrop_key: object = None
        self._trails_key: object = None
        self._trails: Sequence[Trail] = ()
        self._counts: list[int] = []

    def keep_axes(self, key: object, size: QSize, ratio: float, draw: Callable[[Canvas], None]) -> None:
        if (key, size, ratio) != self._axes_key:
            if (self._axes.size(), self._axes.devicePixelRatio()) != (size * ratio, ratio):
                self._axes, self._backdrop, self._passed = (_blank(size, ratio) for _ in range(3))
            with self._drawing_on(self._axes, None) as canvas, canvas.unconfined():
                draw(canvas)
            self._axes_key, self._backdrop_key = (key, size, ratio), None

    def keep_backdrop(self, key: object, draw: Callable[[Canvas], None]) -> None:
        if key != self._backdrop_key:
            with self._drawing_on(self._backdrop, self._axes) as canvas, canvas.unconfined():
                draw(canvas)
            self._backdrop_key, self._trails_key = key, None

    def keep_trails(self, key: object, make: Callable[[], Sequence[Trail]]) -> None:
        if key != self._trails_key:
            self._trails, self._trails_key, self._ahead = make(), key, None
            self._counts = [0] * len(self._trails)
            with self._drawing_on(self._passed, self._backdrop) as canvas:
                self._draw_ahead(canvas, self._trails)

    def showing(self, passed: dict[int, int]) -> QPixmap:
        """With each run's trail drawn up to so many points. Going forwards, only the new part is added."""
        drawn, counts = self._counts, [passed[trail.run_id] for trail in self._trails]
        if counts != drawn:
            goes_back = any(map(operator.lt, counts, drawn))
            with self._drawing_on(self._passed, self._before_any() if goes_back else None) as canvas:
                for trail, before, now in zip(
                    self._trails, [0] * len(drawn) if goes_back else drawn, counts, strict=True
                ):
                    if now > before:
                        trail.draw_passed(canvas, before, now)
            self._counts = counts
        return self._passed

    def _before_any(self) -> QPixmap:
        if self._ahead is None:
            self._ahead = self._backdrop.copy()
            with self._drawing_on(self._ahead, None) as canvas:
                self._draw_ahead(canvas, self._trails)
        return self._ahead

    @contextmanager
    def _drawing_on(self, pixmap: QPixmap, copied: QPixmap | None) -> Iterator[Canvas]:
        with QPainter(pixmap) as painter:
            if copied is not None:
                painter.drawPixmap(0, 0, copied)
            canvas = self._canvas_on(painter)
            painter.setClipRect(canvas.area)
            yield canvas


def _blank(size: QSize, ratio: float) -> QPixmap:
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap
