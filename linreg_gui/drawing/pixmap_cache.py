"""Keeps what has not moved in pixmaps, so that a frame costs one copy plus the few things that have."""

from collections.abc import Callable, Sequence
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
        if self.steps is not None:
            canvas.dots(self.steps[before:now], colour, 2.8)


class PixmapCache:
    """Three pixmaps, each drawn over a copy of the one before: backdrop, trails ahead with marks, trails passed."""

    def __init__(self, canvas_on: Callable[[QPainter], Canvas]) -> None:
        self._canvas_on = canvas_on
        self._backdrop = self._ahead = self._passed = QPixmap()
        self._backdrop_key: object = None
        self._trails_key: object = None
        self._trails: Sequence[Trail] = ()
        self._counts: list[int] | None = None

    def keep_backdrop(self, key: object, size: QSize, ratio: float, draw: Callable[[Canvas], None]) -> None:
        if (key, size, ratio) != self._backdrop_key:
            self._backdrop = QPixmap(size * ratio)
            self._backdrop.setDevicePixelRatio(ratio)
            with QPainter(self._backdrop) as painter:
                draw(self._canvas_on(painter))
            self._backdrop_key, self._trails_key = (key, size, ratio), None

    def keep_trails(
        self,
        key: object,
        make: Callable[[], Sequence[Trail]],
        draw: Callable[[Canvas, Sequence[Trail]], None],
    ) -> None:
        if key != self._trails_key:
            self._trails, self._trails_key, self._counts = make(), key, None
            self._ahead = QPixmap(self._backdrop)
            self._draw_on(self._ahead, draw, self._trails)

    def showing(self, passed: dict[int, int]) -> QPixmap:
        """With each run's trail drawn up to so many points. Going forwards, only the new part is added."""
        if not self._trails:
            return self._ahead
        counts = [passed[trail.run_id] for trail in self._trails]
        if self._counts is None or any(
            now < before for now, before in zip(counts, self._counts, strict=True)
        ):
            self._passed, self._counts = self._ahead.copy(), [0] * len(counts)
        for trail, before, now in zip(self._trails, self._counts, counts, strict=True):
            if now > before:
                self._draw_on(self._passed, trail.draw_passed, before, now)
        self._counts = counts
        return self._passed

    def _draw_on(self, pixmap: QPixmap, draw: Callable[..., None], *arguments: object) -> None:
        with QPainter(pixmap) as painter:
            canvas = self._canvas_on(painter)
            painter.setClipRect(canvas.area)
            draw(canvas, *arguments)
