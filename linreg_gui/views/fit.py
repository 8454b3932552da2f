"""The fit: a moving line through the data if there is one feature, or else a panel for each."""

import math

import numpy as np
from PySide6.QtCore import Qt

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number
from linreg_core.base.translation import tr
from linreg_core.model.dataset import Dataset
from linreg_core.playhead.frame import Frame
from linreg_core.setup.display import MOST_ERRORS_DRAWN
from linreg_core.setup.experiment import PointEdit
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import apart, nearest, pinned
from linreg_gui.drawing.primitives import HAIRLINE
from linreg_gui.views.base.feature_plot import FeaturePlot
from linreg_gui.views.base.level_lines import draw_level_lines, line_remarks
from linreg_gui.views.base.plot import Drag, Plot
from linreg_gui.views.gestures import Gesture, MoveStart

CURVE_POINTS = 240
MOST_SHADED = 30  # squares


class LinePlot(FeaturePlot):
    def subtitle(self) -> list[str]:
        frame, parts = self.frame, line_remarks(self.frame)
        if self.handles_offered:
            start = frame.selected.trajectory.first
            parts += [tr("your line: J = {cost}", cost=number(start.cost))]
            parts += [tr("best line: J = {cost}", cost=number(frame.bowl.least))] * frame.answers
        if frame.display.squares and self._shades_some:
            parts.append(tr("the largest squares are shaded"))
        parts += [tr("╌╌ exact fit")] * self._hints_at_exact() + self.sets_legend()
        if self.editing and self.offers_hints:
            parts += [tr("drag a point"), tr("click to add one"), tr("right-click to delete")]
        return parts

    @property
    def handles_offered(self) -> bool:
        data = self.frame.data
        return (
            self.frame.display.handles
            and len(data.terms) == 1
            and len(data.train) > 0
            and not self.frame.is_secret
        )

    @property
    def _shades_some(self) -> bool:
        return (
            self.frame.bowl.loss.name == "squared"
            and MOST_SHADED < len(self.frame.data.train) <= MOST_ERRORS_DRAWN
        )

    @property
    def editing(self) -> bool:
        data = self.frame.data
        can_be_placed = data.target is data.own_target or data.has_own_units
        return (
            self.frame.display.editing and data.editable and len(data.chosen.features) == 1 and can_be_placed
        )

    def curve(self, line: Floats, data: Dataset | None = None) -> Floats:
        """Not finite where a term has no value."""
        data, span = data or self.frame.data, self.plane.x.span
        xs = np.array([span.low, span.high])
        if not data.is_straight:  # a log bends most where the data is crowded
            own = self.frame.drawn[0].moving.features[0]
            own = np.concatenate([own[:: 1 + len(own) // CURVE_POINTS], self.frame.data.feature_ranges[0]])
            xs = np.union1d(
                np.linspace(span.low, span.high, CURVE_POINTS), own[(span.low < own) & (own < span.high)]
            )
        ys = data.predict(line, [xs], len(xs))
        return np.where(np.isfinite(ys)[:, None], self.plane.pixels(xs, ys), np.nan)

    def draw_curve(
        self,
        canvas: Canvas,
        curve: Floats,
        colour: str,
        width: float,
        dashes: tuple[float, ...] = (),
        alpha: float = 1,
    ) -> None:
        """In pieces, where it has no value or leaps from one infinity to the other."""
        if len(curve) == 2 and not math.isnan(curve.sum()):
            canvas.curve(curve, colour, width, dashes, alpha)
            return
        heights, area = curve[:, 1], canvas.area
        side = (heights > area.bottom()).astype(int) - (heights < area.top())
        steps = np.sign(np.diff(heights))
        leaps = (side[:-1] * side[1:] < 0) & (steps != np.roll(steps, 1)) & (steps != np.roll(steps, -1))
        for piece in np.split(curve, 1 + np.flatnonzero(leaps | np.isnan(steps))):
            if len(piece) > 1:
                canvas.curve(piece, colour, width, dashes, alpha)

    def backdrop_key(self) -> object:
        return super().backdrop_key(), self.frame.bowl, self._hints_at_exact()

    def _hints_at_exact(self) -> bool:
        """Not if a run draws that line itself, nor while it is being guessed by hand."""
        frame = self.frame
        drawn = any(not each.run.descends and each.trajectory.bowl is frame.bowl for each in frame.visible)
        guessed = frame.display.handles and not frame.playhead
        return bool(len(frame.data.train)) and frame.answers and not drawn and not guessed

    def draw_backdrop(self, canvas: Canvas) -> None:
        if self._hints_at_exact():
            theme, exact = self.theme, self.curve(self.frame.bowl.solution.line)
            self.draw_curve(canvas, exact, theme.ink, 1.3, (6 * theme.scale, 4 * theme.scale), alpha=0.6)
        super().draw_backdrop(canvas)

    def draw_moving(self, canvas: Canvas) -> None:
        frame, theme = self.frame, self.theme
        if not len(frame.data.train):
            canvas.note(tr("Click anywhere to add a point"), theme.muted)
            return
        if frame.selected in frame.visible and frame.display.train_points:
            self._draw_errors(canvas)
        curved = [each for each in frame.visible if each.data.features in (frame.data.features, ())]
        self.draw_dots(canvas, [each for each in frame.visible if each not in curved])
        for each in curved:
            curve, colour = self.curve(each.moving.line, each.data), theme.run_colour(each.run.id)
            width = 2.8 if each is frame.selected else 2.2
            self.draw_curve(canvas, curve, colour, width, theme.run_dashes(each.run.id))
            if each is frame.selected:
                self._point_at_curve(canvas, curve[:, 1], colour)
        draw_level_lines(self, canvas)
        if self.hovered is not None and len(self.hovered) == frame.bowl.problem.size:
            fit = frame.bowl.fit(self.hovered - frame.bowl.problem.anchor)
            self.draw_curve(canvas, self.curve(fit.line), theme.ink, 1.6)
            canvas.note(tr("θ under the mouse: J = {cost}", cost=number(fit.cost)), theme.ink, always=True)
        self.draw_batch(canvas)
        self.draw_prediction(canvas)
        self._draw_handles(canvas)

    def _point_at_curve(self, canvas: Canvas, heights: Floats, colour: str) -> None:
        """If all of it is out of view."""
        above, below = (
            np.fmax.reduce(heights) < canvas.area.top(),
            np.fmin.reduce(heights) > canvas.area.bottom(),
        )
        if above or below:
            tip = canvas.pointer(np.array([canvas.area.center().x(), np.nanmin(heights)]), colour)
            canvas.label(
                tr("the fit is above the chart") if above else tr("the fit is below the chart"),
                tip,
                colour,
                gap=12,
            )

    def _draw_errors(self, canvas: Canvas) -> None:
        frame, rows = self.frame, self.frame.data.train
        if len(rows) > MOST_ERRORS_DRAWN:
            return
        colour, sticks = self.theme.run_colour(frame.selected.run.id), self.sticks(rows)
        if frame.display.squares and frame.bowl.loss.name == "squared":
            self._draw_squares(canvas, sticks.copy(), colour)
        if frame.display.sticks and frame.phase is None:
            width = 1 if len(rows) < 100 and self.theme.scale > 1.2 else HAIRLINE
            canvas.lines(
                sticks,
                colour,
                width,
                0.4 if len(rows) < 150 else 0.2 if len(rows) < 800 else 0.1,
                smooth=False,
            )

    def _draw_squares(self, canvas: Canvas, corners: Floats, colour: str) -> None:
        """Each is outlined. Where there are many, only the largest of a pile is shaded, or all would be one blot."""
        sides = np.abs(corners[:, 3] - corners[:, 1])
        corners[:, 2] += np.where(corners[:, 0] + sides > canvas.area.right(), -sides, sides)
        corners = corners[sides < 1.5 * canvas.area.height()]  # larger ones would flood the plot
        if len(corners) > MOST_SHADED / 2:
            canvas.boxes(corners, colour, min(0.2, 14 / len(corners)), 0)
            corners = corners[apart(corners, MOST_SHADED)]
        canvas.boxes(corners, colour, 0.85, 0.16)

    def handles(self) -> Floats | None:
        """Two points of the starting line, in the data's units. They are drawn at the edge if out of view."""
        data = self.frame.data
        if not self.handles_offered:
            return None
        xs = np.array([self.plane.x.span.at(0.15), self.plane.x.span.at(0.85)])
        if not data.is_straight:  # only the rows are sure to be within the term's domain
            own = self.frame.drawn[0].moving.features[0]
            xs = own[np.abs(own - xs[:, None]).argmin(axis=1)]
        return np.column_stack([xs, data.predict(self.frame.selected.trajectory.first.line, [xs], 2)])

    def handle_pixels(self, handles: Floats) -> Floats:
        points = pinned(self.plane.pixels(*handles.T), self.plane.area, 8 * self.theme.scale)
        return points if self.frame.bowl.problem.intercept else points[1:]

    def _draw_handles(self, canvas: Canvas) -> None:
        if (handles := self.handles()) is not None:
            start, colour = (
                self.frame.selected.trajectory.first,
                self.theme.run_colour(self.frame.selected.run.id),
            )
            if self.frame.selected.update or not self.frame.selected.run.descends:
                self.draw_curve(canvas, self.curve(start.line), colour, 1.6)
            shown = self.handle_pixels(handles)
            for handle, true in zip(shown, self.plane.pixels(*handles.T)[-len(shown) :], strict=True):
                if canvas.area.adjusted(-4, -4, 4, 4).contains(*true):
                    canvas.dot(handle, colour, 8)
                else:  # the line is out of view here
                    canvas.dot(handle, colour, 8, "ring")
                    canvas.pointer(true, colour)

    def drag_at(self, pixel: Floats) -> Drag | None:
        handles, plane, problem = self.handles(), self.plane, self.frame.bowl.problem
        if (
            handles is not None
            and (held := nearest(self.handle_pixels(handles), pixel, self.reach)) is not None
        ):
            ends = np.array(
                [plane.values(point) for point in pinned(plane.pixels(*handles.T), plane.area, 0)]
            )

            if not problem.data.is_straight:
                ends[:, 0] = problem.data.terms[0].of([handles[:, 0]])

            def move_handle(place: Floats) -> Gesture:
                ends[held + 1 - problem.first_weight, 1] = plane.values(place)[1]
                return MoveStart(problem.theta_through(*ends))

            return move_handle
        if not self.editing:
            return None
        grabbed = self._point_at(pixel)
        row, offset = grabbed or (self.frame.outcome.next_row, np.zeros(2))

        def move_point(place: Floats) -> Gesture:
            """Edits are kept in the column's own units."""
            x, y = plane.rounded(place + offset)
            own = problem.data.in_own_units(np.array([y]))
            return PointEdit(row, (x, float(own[0])) if own is not None and np.isfinite(own[0]) else None)

        return move_point

    def click_at(self, pixel: Floats, button: Qt.MouseButton) -> Gesture | None:
        grabbed = self._point_at(pixel) if self.editing and button == Qt.MouseButton.RightButton else None
        return PointEdit(grabbed[0], None) if grabbed else super().click_at(pixel, button)

    def _point_at(self, pixel: Floats) -> tuple[int, Floats] | None:
        """A point's source row, and how far its middle is from the mouse."""
        for rows, points in self.placed_rows():
            if (index := nearest(points, pixel, self.reach)) is not None:
                return int(rows[index]), points[index] - pixel
        return None


def plots_for(frame: Frame) -> list[type[Plot]]:
    features = frame.data.features
    return [LinePlot] if frame.data.editable else [FeaturePlot] * max(len(features), 1)
