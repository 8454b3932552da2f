"""What the plots of rows share: how training rows, test rows and the current batch look."""

import math
from collections.abc import Callable

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr
from linreg_core.model.rows import Rows
from linreg_core.playhead.drawn_rows import MOST_MOVING_ROWS
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import inside
from linreg_gui.views.base.plot import Plot

# Up to so many points per pixel: their radius and opacity.
LOOKS = ((1e-3, (4.4, 0.85)), (6e-3, (3.0, 0.65)), (2e-2, (2.1, 0.55)), (math.inf, (1.5, 0.5)))


class RowsPlot(Plot):
    def shown_rows(self, moving: bool) -> list[tuple[Rows, bool]]:
        """The sets that are not hidden, each with whether it is the test set."""
        drawn, display = self.frame.drawn, self.frame.display
        train, test = (drawn.moving_train, drawn.moving_test) if moving else (drawn.train, drawn.test)
        sets = (train, False, display.train_points), (test, True, display.test_points)
        return [(rows, is_test) for rows, is_test, shown in sets if shown and len(rows)]

    def draw_rows(
        self, canvas: Canvas, points: Floats, is_test: bool, colour: str | None = None, size: float = 1.0
    ) -> None:
        crowding = len(self.frame.drawn.train) / (
            canvas.area.width() * canvas.area.height() / self.theme.scale**2
        )
        radius, alpha = next(look for limit, look in LOOKS if crowding < limit)
        points = points[inside(points, canvas.area)]
        with canvas.unconfined():
            if is_test:
                canvas.dots(points, colour or self.theme.ink, size * radius * 1.35, "diamond")
            else:
                alpha = 1 if colour and alpha > 0.8 else alpha
                canvas.dots(points, colour or self.theme.points, size * radius, alpha=alpha)

    def draw_predicted(
        self, canvas: Canvas, place: Callable[[Rows, Floats], Floats], size: float = 1.0
    ) -> None:
        """Each run's predictions, at the pixels that `place` gives them."""
        for each in self.frame.visible:
            colour = self.theme.run_colour(each.run.id)
            for rows, is_test in self.shown_rows(moving=True):
                points = place(rows, self.frame.predictions(each.moving, rows))
                self.draw_rows(canvas, points, is_test, colour, size)
                watched = each is self.frame.selected and not (is_test or self.zoomed or self.index)
                if watched and inside(points, canvas.area).mean() < 0.1:
                    canvas.note(tr("ŷ is off the chart"), colour)

    def batch(self) -> Rows | None:
        """The rows of the update being explained, if they are to light up."""
        step = self.frame.step
        if step and step.batch is not None:
            return self.frame.data.train[step.batch[:MOST_MOVING_ROWS]]
        return self.frame.drawn.moving_train if self.frame.phase is not None else None

    def sets_legend(self, moving: bool) -> str:
        data, drawn = self.frame.data, sum(len(rows) for rows, _ in self.shown_rows(moving))
        both = self.frame.display.train_points and self.frame.display.test_points
        parts = [tr("● training   ◇ test")] if len(data.test) else []
        if both and drawn < len(data.train) + len(data.test):
            parts.append(
                tr("{drawn:,} of {count:,} rows drawn", drawn=drawn, count=len(data.train) + len(data.test))
            )
        return "   ".join(parts)
