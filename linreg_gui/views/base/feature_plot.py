"""The data against one feature, with each run's moving predictions."""

from itertools import product

import numpy as np
from PySide6.QtCore import QRectF

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number
from linreg_core.base.translation import tr
from linreg_core.model.prediction import point_for, predict_rows
from linreg_core.model.rows import Rows
from linreg_core.playhead.frame import RunFrame
from linreg_core.playhead.spans import Span
from linreg_core.playhead.table_rows import rows_at
from linreg_core.tables.table import Column
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import inside
from linreg_gui.views.base.level_lines import draw_level_lines, line_remarks
from linreg_gui.views.base.picking_plot import Finder, Locator, Placed
from linreg_gui.views.base.rows_plot import RowsPlot


class FeaturePlot(RowsPlot):
    marks_hidden_predictions = False
    rows_stand_still = True
    _spans: tuple[object, Span, Span] | None = None
    _placed: tuple[object, Placed] | None = None

    def xs(self, rows: Rows) -> Floats:
        return rows.features[self.index] if rows.features else (rows.source + 1).astype(float)

    def xs_for(self, run: RunFrame, rows: Rows) -> Floats:
        """Where another run's rows lie along this axis, though its own features may differ."""
        features = self.frame.data.features
        if not features:
            return self.xs(rows)
        column = features[self.index]
        if column in run.data.features:
            return rows.features[run.data.features.index(column)]
        return np.take(column.values, rows.source, mode="clip")

    def subject(self) -> object:
        return self.frame.data.table, self.frame.data.target, self.frame.data.features, self.index

    def home(self) -> tuple[Axis, Axis]:
        data = self.frame.data
        column = data.features[self.index] if data.features else None
        x, y = self.data_spans()
        if column and column.kind == "text":
            x = Span(x.low - 0.4, x.high + 0.4)
        if self.frame.point:
            x = Span.of([x.low, x.high], *self.frame.point[self.index : self.index + 1])
            y = Span.of(
                [y.low, y.high], predict_rows(data, self.frame.bowl.solution.line, self.frame.point, 1)
            )
        # Leave room for a start at zero, unless that would squash the data.
        if data.table.row_count and -0.9 * y.size < -y.low < 1.9 * y.size:
            y = Span.of([y.low, y.high, 0])
        x_axis = Axis(column.label if column else tr("row"), x.padded(), column=column)
        return x_axis, Axis(
            data.target.label if len(data.features) <= 1 else "", y.padded(), column=data.target
        )

    def data_spans(self) -> tuple[Span, Span]:
        key = self.frame.drawn, self.index
        if self._spans is None or self._spans[0] != key:
            canvas = [] if self.frame.data.table.row_count else [np.array([0.0, 10.0])]
            xs, ys = [self.xs(each.moving) for each in key[0]], [each.moving.target for each in key[0]]
            self._spans = (
                key,
                Span.of_bulk(np.concatenate(xs + canvas)),
                Span.of_bulk(np.concatenate(ys + canvas)),
            )
        return self._spans[1:]

    def placed_rows(self) -> Placed:
        sets = [self.frame.drawn[part].still for part in self.shown_sets()]
        if self._placed is None or self._placed[0] != (sets, self.plane, self.index):
            placed = [(rows.source, self.plane.pixels(self.xs(rows), rows.target)) for rows in sets]
            self._placed = (sets, self.plane, self.index), placed
        return self._placed[1]

    def finder(self, box: QRectF) -> Finder:
        """Comparing in the data's units spares finding a million pixels."""
        (left, top), (right, bottom) = (
            self.plane.values(np.array(each.toTuple())) for each in (box.topLeft(), box.bottomRight())
        )
        sets = [self.frame.drawn[part].every for part in self.shown_sets()]
        places = [(rows.source, self.xs(rows), rows.target) for rows in sets]
        return lambda _: [
            source.compress((x >= left) & (x <= right) & (y >= bottom) & (y <= top))
            for source, x, y in places
        ]

    def locator(self) -> Locator:
        frame, plane, index = self.frame, self.plane, self.index

        def locate(source: np.ndarray) -> Floats:
            rows = rows_at(frame, source)
            return plane.pixels(rows.features[index] if rows.features else source + 1.0, rows.target)

        return locate

    def column_across(self) -> Column | None:
        return self.frame.data.features[self.index] if self.frame.data.features else None

    def subtitle(self) -> list[str]:
        if self.groups:
            return [*line_remarks(self.frame), tr("small dots: predicted"), *self.sets_legend()]
        return [
            tr("grey: {target}", target=self.frame.data.target.label),
            tr("colour: predicted"),
            *self.sets_legend(),
        ]

    def backdrop_key(self) -> object:
        return self.frame.drawn

    def draw_backdrop(self, canvas: Canvas) -> None:
        hidden = [np.zeros((0, 2))]
        for part, (rows, points) in zip(self.shown_sets(), self.placed_rows(), strict=True):
            self.draw_rows(canvas, points, bool(part), size=1.6 if len(rows) < 8 else 1)
            hidden.append(points[~inside(points, canvas.area)])
        if not self.zoomed:
            self.point_at_hidden(canvas, np.vstack(hidden))

    def draw_moving(self, canvas: Canvas) -> None:
        if not draw_level_lines(self, canvas):
            self.draw_dots(canvas, self.frame.visible)
        self.draw_batch(canvas)
        self.draw_prediction(canvas)

    def draw_dots(self, canvas: Canvas, runs: list[RunFrame]) -> None:
        """These runs' predictions of each row."""
        for each, part in product(runs, self.shown_sets()):
            predicted, colour = each.predicted[part], self.theme.run_colour(each.run.id)
            points = self.plane.pixels(self.xs_for(each, predicted.rows), predicted.fitted)
            self.draw_rows(canvas, points, bool(part), colour, 0.55 if self.groups else 0.8)
            if each is self.frame.selected and not (part or self.zoomed):
                self._point_out(canvas, points, colour)

    def sticks(self, rows: Rows) -> Floats:
        """From each row's point to its prediction."""
        xs, predictions = self.xs(rows), self.frame.predictions(self.frame.selected.moving, rows)
        ends = self.plane.pixels(np.concatenate([xs, xs]), np.concatenate([rows.target, predictions]))
        return np.concatenate([ends[: len(xs)], ends[len(xs) :]], axis=1)

    def draw_batch(self, canvas: Canvas) -> None:
        if rows := self.batch():
            colour, phase = self.theme.run_colour(self.frame.selected.run.id), self.frame.rows_phase
            sticks = self.sticks(rows)
            if phase is not None and phase >= 2:
                canvas.lines(sticks, colour, 2 if len(rows) < 40 else 1, 0.9)
            if phase is not None and phase >= 1:
                canvas.dots(sticks[:, 2:], self.theme.ink, 3.6, "bead")
            canvas.dots(sticks[:, :2], colour, 7 if len(rows) < 40 else 4.5, "bead")

    def draw_prediction(self, canvas: Canvas) -> None:
        frame = self.frame
        if frame.point:
            for each in reversed(frame.visible):
                own = point_for(each.data, frame.data, frame.point)
                if own is None or not np.isfinite(value := each.data.predict(each.moving.line, own, 1)):
                    continue
                point = self.plane.pixels(frame.point[self.index], value)[0]
                canvas.curve(np.array([[point[0], canvas.area.bottom()], point]), self.theme.muted, 1, (3, 4))
                canvas.dot(point, self.theme.run_colour(each.run.id), 7, "ring")
                if each is frame.selected:
                    printed = frame.data.predict(each.fit.line, frame.point, 1)
                    text = number(printed[0], 5)
                    if frame.data.has_own_units:
                        value = np.asarray(frame.data.in_own_units(printed))
                        text += f"  ({frame.data.own_target.name} = {number(value[0], 5)})"
                    canvas.label(text, point, self.theme.ink, gap=11)
