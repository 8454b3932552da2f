"""Two features and the target in a box that can be turned: the points, and each run's moving plane or surface."""

import numpy as np
from PySide6.QtCore import QRectF

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr
from linreg_core.model.dataset import Dataset
from linreg_core.model.rows import Rows
from linreg_core.playhead.frame import Frame, RunFrame
from linreg_core.playhead.spans import Span
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.primitives import CLEAR, HAIRLINE, colour_of
from linreg_gui.drawing.turntable import Turntable
from linreg_gui.views.base.bare_plot import BarePlot
from linreg_gui.views.base.plot import Drag, Plot
from linreg_gui.views.base.rows_plot import RowsPlot
from linreg_gui.views.fit import LinePlot
from linreg_gui.views.gestures import Show

CELLS, RULED_EVERY = 24, 4  # along each side of a surface
MOST_STICKS = 400
HALF = np.array([1.0, 1.0, 0.8])  # of the box's width, depth and height
FLOOR = np.array([(-1.0, -1.0, -1.0), (1.0, -1.0, -1.0), (1.0, 1.0, -1.0), (-1.0, 1.0, -1.0)])
UP = np.array([0.0, 0.0, 2.0])
FURTHEST = 1.6  # half-heights from the box's middle, beyond which a surface is cut off


def _space_of(frame: Frame) -> Dataset | None:
    """The data whose two features span the floor: the selected run's, or else another's that takes them in."""
    own = set(frame.data.features)
    for each in (frame.selected, *frame.visible):
        features = each.data.features
        if len(features) == 2 and own <= set(features) and all(column.kind != "text" for column in features):
            return each.data
    return None


class NoPlanePlot(BarePlot):
    def draw_backdrop(self, canvas: Canvas) -> None:
        middle = self.plane.pixels([0.5], [0.5])
        canvas.label(tr("Tick exactly two numeric features"), middle, self.theme.muted, gap=0)


class EdgeOnPlot(LinePlot):
    """With one feature, the plane is a line."""

    def subtitle(self) -> list[str]:
        return [tr("tick a second feature for a plane"), *super().subtitle()]


class PlanePlot(RowsPlot):
    framed_by_axes = boxes = False
    _axes: tuple[object, list[Axis]] | None = None

    @property
    def owner(self) -> RunFrame:
        """The run whose rows are drawn."""
        space = _space_of(self.frame)
        return next(each for each in (self.frame.selected, *self.frame.visible) if each.data is space)

    @property
    def runs(self) -> list[RunFrame]:
        floor = set(self.owner.data.features)
        return [each for each in self.frame.visible if floor.issuperset(each.data.features)]

    @property
    def camera(self) -> Turntable:
        return Turntable(*self.frame.display.plane_camera)

    def subject(self) -> object:
        return self.owner.data.features, self.owner.data.target

    def subtitle(self) -> list[str]:
        some = [tr("only the runs on these two features")] * (len(self.runs) < len(self.frame.visible))
        return [*some, *self.sets_legend(), *[tr("drag to turn")] * self.offers_hints]

    def home(self) -> tuple[Axis, Axis]:
        return Axis("", Span(-2.0, 1.75)), Axis("", Span(-1.75, 1.45))

    def shaped(self, x: Axis, y: Axis, area: QRectF) -> tuple[Axis, Axis]:
        ratio = area.width() / area.height()
        across, up = x.span.size * max(1.0, ratio / 1.6), y.span.size * max(1.0, 1.0 / ratio)
        return Axis("", x.span.sized(across)), Axis("", y.span.sized(up))

    @property
    def axes(self) -> list[Axis]:
        """Of the two features, then of the target."""
        data = self.owner.data
        if self._axes is None or self._axes[0] is not data:
            sets = [(*rows.features, rows.target) for rows in (data.train, data.test)]
            x, y, z = (Span.of_bulk(np.concatenate(parts)) for parts in zip(*sets, strict=True))
            z = (
                Span.of([z.low, z.high, 0]) if -0.5 * z.size < -z.low < 1.5 * z.size else z
            )  # for a start at zero
            columns = zip((*data.features, data.target), (x, y, z), strict=True)
            self._axes = data, [Axis(column.label, span, column=column) for column, span in columns]
        return self._axes[1]

    def in_box(self, *values: Floats) -> Floats:
        """From the data's units to −1 … 1 along each side."""
        with np.errstate(all="ignore"):
            return (
                2 * np.stack([axis.shares(each) for axis, each in zip(self.axes, values, strict=True)], -1)
                - 1
            )

    def pixels(self, boxed: Floats) -> Floats:
        right, up, _ = self.camera.seen(boxed.reshape(-1, 3) * HALF).T
        return np.clip(self.plane.pixels(right, up), -1e5, 1e5).reshape(*boxed.shape[:-1], 2)

    def backdrop_key(self) -> object:
        return self.owner.data, self.camera

    def draw_backdrop(self, canvas: Canvas) -> None:
        theme, (right, _, away) = self.theme, self.camera.seen(FLOOR).T
        far, near = int(np.argmax(away)), int(np.argmin(away))
        walls = [FLOOR[[far, (far + side) % 4]] for side in (1, -1)]
        for side in (FLOOR, *(np.vstack([ends, ends[::-1] + UP]) for ends in walls)):
            canvas.polygon(self.pixels(side), colour_of(theme.rule, 0.18), colour_of(theme.rule))
        post = FLOOR[int(np.argmin(right))]
        edges = {
            int(FLOOR[near, 0] == FLOOR[other % 4, 0]): FLOOR[other % 4] for other in (near + 1, near - 1)
        }
        for index, edge in (
            (2, (post, post + UP)),
            *((index, (FLOOR[near], end)) for index, end in edges.items()),
        ):
            self._draw_axis(canvas, index, np.array(edge), walls)

    def _draw_axis(self, canvas: Canvas, index: int, edge: Floats, walls: list[Floats]) -> None:
        theme, ends = self.theme, self.pixels(edge)
        length = float(np.hypot(*(ends[1] - ends[0])))
        if length < theme.px(30):  # seen end on
            return
        outwards = np.array([ends[0, 1] - ends[1, 1], ends[1, 0] - ends[0, 0]]) / length
        outwards *= 1 if outwards @ (ends.mean(axis=0) - self.pixels(np.zeros(3))) > 0 else -1
        ticks, title = self.axes[index].ticks(max(length / theme.px(30 if index == 2 else 46), 5))
        canvas.curve(ends, theme.muted, HAIRLINE)
        widest = max((theme.metrics(0.82).horizontalAdvance(text) for _, text in ticks), default=0)
        clearance = theme.px(8) + abs(outwards[0]) * widest + abs(outwards[1]) * theme.px(14)
        if index == 2:
            canvas.label(
                title, ends[1] - [0, theme.px(8)], theme.ink, 3, backing=CLEAR, towards=(0, -1), reaches=(0,)
            )
        else:
            place = ends.mean(axis=0) + clearance * outwards
            canvas.label(title, place, theme.ink, 3, backing=CLEAR, towards=outwards, reaches=(0,))
        for share, text in ticks:
            rules = np.array(walls if index == 2 else [[edge[0], -edge[0] * [1, 1, -1]]])
            rules[..., index] = 2 * share - 1
            canvas.lines(self.pixels(rules).reshape(-1, 4), theme.rule, HAIRLINE)
            tick = self.pixels(np.where(np.arange(3) == index, 2 * share - 1, edge[0]))
            canvas.label(
                text, tick + theme.px(3) * outwards, theme.muted, 3, 0.82, CLEAR, outwards, reaches=(0,)
            )

    def draw_moving(self, canvas: Canvas) -> None:
        """The points that the selected run's surface veils, then the surfaces, then the points before them."""
        selected, in_front = self.frame.selected, []
        for part in self.shown_sets():
            rows = self.owner.predicted[part].rows
            points, fitted = self.in_box(*rows.features, rows.target), self.on_surface(selected, rows)
            within = (np.abs(points) <= 1 + 1e-9).all(axis=1)
            pixels, veiled = self.pixels(points), self._veiled(rows, points, fitted)
            if len(rows) <= MOST_STICKS and selected.run.visible and not part:
                sticks = np.hstack([pixels, self.pixels(np.clip(fitted, -FURTHEST, FURTHEST))])[within]
                canvas.lines(sticks, self.theme.run_colour(selected.run.id), HAIRLINE, 0.45)
            self.draw_rows(canvas, pixels[within & veiled], bool(part), size=0.8)
            in_front.append((pixels[within & ~veiled], bool(part)))
            if not (part or self.zoomed):
                self.point_at_hidden(canvas, pixels[~within])
        for each in self.runs:
            self._draw_surface(canvas, each)
        for pixels, is_test in in_front:
            self.draw_rows(canvas, pixels, is_test, size=0.8)

    def on_surface(self, run: RunFrame, rows: Rows) -> Floats:
        floor = dict(zip(self.owner.data.features, rows.features, strict=True))
        heights = run.data.predict(
            run.moving.line, [floor[column] for column in run.data.features], len(rows)
        )
        return self.in_box(*rows.features, heights)

    def _veiled(self, rows: Rows, points: Floats, fitted: Floats) -> np.ndarray:
        """Whether a small step towards the eye brings a point nearer to the surface."""
        step = -1e-3 * self.camera.seen(np.eye(3))[:, 2] / HALF
        moved = tuple(
            values + axis.span.size * along / 2
            for values, axis, along in zip(rows.features, self.axes, step, strict=False)
        )
        ahead = self.on_surface(self.frame.selected, Rows(rows.source, moved, rows.target))
        with np.errstate(all="ignore"):
            return np.asarray((points[:, 2] - fitted[:, 2]) * (step[2] - ahead[:, 2] + fitted[:, 2]) < 0)

    def _draw_surface(self, canvas: Canvas, run: RunFrame) -> None:
        sides = (np.linspace(axis.span.low, axis.span.high, CELLS + 1) for axis in self.axes[:2])
        x, y = (each.ravel() for each in np.meshgrid(*sides))
        grid = self.on_surface(run, Rows(np.arange(len(x)), (x, y), x)).reshape(CELLS + 1, CELLS + 1, 3)
        shown, colour = np.abs(grid[..., 2]) <= FURTHEST, self.theme.run_colour(run.run.id)
        if not shown.any() and run is self.frame.selected:
            canvas.note(tr("ŷ is off the chart"), colour)
        fill = colour_of(colour, 0.3 if run is self.frame.selected else 0.14)
        cells, kept = _corners(grid), _corners(shown)
        whole, partly = kept.all(axis=2), kept.any(axis=2) & np.isfinite(cells).all(axis=(2, 3))
        canvas.polygons(self.pixels(cells[whole]), [fill] * int(whole.sum()), None, smooth=False)
        for cell in cells[partly & ~whole]:
            outline = _cut_off(np.vstack([cell, cell[:1]])).reshape(1, -1, 3)
            canvas.polygons(self.pixels(outline), [fill], None, smooth=False)
        for lines in (grid, grid.swapaxes(0, 1)):
            for every, width, alpha in ((RULED_EVERY, HAIRLINE, 0.6), (CELLS, 1.8, 1.0)):
                canvas.lines(self.pixels(_cut_off(lines[::every])).reshape(-1, 4), colour, width, alpha)

    def drag_at(self, pixel: Floats) -> Drag | None:
        camera = self.camera
        return lambda place: Show("plane_camera", camera.dragged((place - pixel) / self.theme.scale))


def _corners(grid: np.ndarray) -> np.ndarray:
    return np.stack([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]], axis=2)


def _cut_off(lines: Floats) -> Floats:
    """The two ends of each of their segments, as far as it lies within FURTHEST."""
    ends = np.stack([lines[..., :-1, :], lines[..., 1:, :]], axis=-2).reshape(-1, 2, 3)
    ends = ends[np.isfinite(ends).all(axis=(1, 2)) & (np.abs(ends[..., 2]) <= FURTHEST).any(axis=1)]
    heights, others = ends[..., 2:], ends[:, ::-1]
    beyond = heights - np.clip(heights, -FURTHEST, FURTHEST)
    kept = 1 - np.divide(beyond, heights - others[..., 2:], out=np.zeros_like(beyond), where=beyond != 0)
    return np.asarray(others + kept * (ends - others))


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [PlanePlot if _space_of(frame) else EdgeOnPlot if frame.data.editable else NoPlanePlot]
