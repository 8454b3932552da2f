"""What the plots of rows share: how training rows, test rows, categories and the current batch look."""

import math
from collections.abc import Callable

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr, trn
from linreg_core.model.groups import Groups, groups_of
from linreg_core.model.rows import Rows
from linreg_core.playhead.drawn_rows import MOST_MOVING_ROWS, Places
from linreg_core.playhead.table_rows import fitted_at
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import inside, those_inside
from linreg_gui.drawing.primitives import DENSITY_ABOVE
from linreg_gui.drawing.swatches import Swatch, level_colour
from linreg_gui.views.base.picking_plot import Locator, PickingPlot

# Up to so many points per pixel: their radius and opacity.
LOOKS = ((1e-3, (4.4, 0.9)), (6e-3, (3.0, 0.75)), (2e-2, (2.1, 0.7)), (math.inf, (1.6, 0.7)))


class RowsPlot(PickingPlot):
    shows_rows = marks_hidden_predictions = True

    @property
    def groups(self) -> Groups | None:
        return groups_of(self.frame.data.table, self.frame.display.colour_by)

    def remarks(self) -> list[str]:
        legend: list[str] = []
        if groups := self.groups:
            first, *others = groups.labels or ("",)
            texts = [tr("{column}: {level}", column=groups.name, level=first), *others]
            legend = [
                *map(Swatch, texts, range(len(groups.labels))),
                *[Swatch(tr("other"))] * groups.has_rest,
            ]
            if self.marks_hidden_predictions and len(self.frame.visible) > 1 and self.view != "columns":
                legend.append(tr("{run} only", run=self.frame.selected.label))
        is_offered = self.offers_hints and self.boxes and self.view != "fit" and not self.frame.display.picked
        return [*legend, *self.row_remarks(), *super().remarks(), *[tr("Shift+drag selects")] * is_offered]

    def every_row(self) -> Places:
        return np.concatenate(
            [np.zeros(0, np.intp), *(self.frame.drawn[part].every.source for part in self.shown_sets())]
        )

    def locator_by_fit(self, place: Callable[[Floats, Floats], tuple[Floats, Floats]]) -> Locator:
        """For a plot whose x and y follow from a row's target and its fitted value."""
        frame, plane = self.frame, self.plane
        return lambda rows: plane.pixels(*place(*fitted_at(frame, rows, frame.selected.moving.line)))

    def shown_sets(self) -> list[int]:
        """Of those that are not hidden or empty: 0 for training, 1 for test."""
        shown = self.frame.display.train_points, self.frame.display.test_points
        return [part for part, drawn in enumerate(self.frame.drawn) if shown[part] and len(drawn.every)]

    def draw_rows(
        self, canvas: Canvas, points: Floats, is_test: bool, colour: str | None = None, size: float = 1.0
    ) -> None:
        """A set that `placed_rows` gives takes the colours of its categories, if those are asked for."""
        groups = self.groups
        placed = (
            (rows for rows, pixels in self.placed_rows() if np.array_equal(pixels, points))
            if groups
            else None
        )
        if not (groups and placed) or (rows := next(placed, None)) is None:
            self._draw_marks_of(canvas, points, is_test, colour, size)
            return
        within = inside(points, canvas.area)
        points, codes = points[within], groups.of(rows[within])
        colours = [level_colour(self.theme, level) for level in (*range(len(groups.labels)), None)]
        if len(points) > DENSITY_ABOVE:
            canvas.inked.add_points(points, 2 * self.theme.scale)
            lonely = canvas.density(points, colours, codes)
            points, codes = points[lonely], codes[lonely]
        for code in np.argsort(-np.bincount(codes), kind="stable").tolist():  # the rarest on top
            self._draw_marks_of(canvas, points[codes == code], is_test, colours[code], size)

    def _draw_marks_of(
        self, canvas: Canvas, points: Floats, is_test: bool, colour: str | None, size: float
    ) -> None:
        crowding = len(self.frame.data.train) / (
            canvas.area.width() * canvas.area.height() / self.theme.scale**2
        )
        radius, alpha = next(look for limit, look in LOOKS if crowding < limit)
        points = those_inside(points, canvas.area)
        with canvas.unconfined():
            if is_test:
                canvas.dots(points, colour or self.theme.ink, size * radius * 1.35, "diamond")
            else:
                canvas.dots(
                    points, colour or self.theme.points, size * radius, alpha=1 if alpha > 0.8 else alpha
                )

    def draw_predicted(
        self, canvas: Canvas, place: Callable[[Rows, Floats], Floats], size: float = 1.0
    ) -> None:
        """Each run's predictions, at the pixels that `place` gives them."""
        # Colour cannot tell both runs and categories apart.
        for each in (
            [self.frame.selected] if self.groups and self.marks_hidden_predictions else self.frame.visible
        ):
            colour = self.theme.run_colour(each.run.id)
            for part in self.shown_sets():
                points = place(each.predicted[part].rows, each.predicted[part].fitted)
                self.draw_rows(canvas, points, bool(part), colour, size)
                if each is self.frame.selected and not (part or self.zoomed):
                    self._point_out(canvas, points, colour)

    def point_at_hidden(self, canvas: Canvas, hidden: Floats) -> None:
        if len(hidden):
            tips = [canvas.pointer(point, self.theme.warning) for point in hidden[:: 1 + len(hidden) // 50]]
            text = trn("{count:,} outlier off the chart", "{count:,} outliers off the chart", len(hidden))
            canvas.label(text, tips[0], self.theme.warning, gap=14)

    def batch(self) -> Rows | None:
        """The rows of the update being explained, if they are to light up."""
        step, train = self.frame.step, self.frame.drawn[0].moving
        if step and step.batch is not None:
            return self.frame.data.train[step.batch[:MOST_MOVING_ROWS]]
        return train if self.frame.phase is not None else None

    def sets_legend(self) -> list[str]:
        data = self.frame.data
        return [tr("● training   ◇ test")] * bool(len(data.test)) + [tr("shaded by density")] * (
            len(data.train) > DENSITY_ABOVE
        )

    def _point_out(self, canvas: Canvas, points: Floats, colour: str) -> None:
        within = inside(points, canvas.area, 1)
        share = np.count_nonzero(within) / len(points)
        if share < 0.1 and not self.index:
            canvas.note(tr("ŷ is off the chart"), colour)
        elif 0.8 < share < 1 and self.marks_hidden_predictions:
            self.point_at_hidden(canvas, points[~within])
