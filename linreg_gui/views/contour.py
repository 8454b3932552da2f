"""The cost seen from above, with each run's path. With one parameter, the cost is a curve."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from linreg_core.analyses.resampling_analysis import resamples_in
from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number
from linreg_core.base.translation import N_, tr
from linreg_core.cost.cross_section import Section
from linreg_core.explain.opened_update import Step
from linreg_core.explain.symbols import symbol
from linreg_core.playhead.cost_map import AnySection
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.grid_section import GridSection
from linreg_core.playhead.penalty_picture import PenaltyPicture
from linreg_core.playhead.phases import DIRECTION_PHASE, GRADIENT_PHASE, LINE_PHASE, SEARCH_GRADIENT_PHASE
from linreg_core.playhead.spans import Span, shaped
from linreg_core.runs.trajectory import Track
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import ellipses, inside, segments_of, trimmed
from linreg_gui.drawing.primitives import colour_of
from linreg_gui.views.base.cost_map_plot import CostMapPlot
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.base.search_marks import draw_profile, draw_searched_line
from linreg_gui.widgets.theme import Theme, mix

ARROW_PIXELS = 85
RING_CLEARANCE = 44  # pixels that a ring's label keeps from the optimum
RING_TRIES = 6


class ParabolaPlot(CostMapPlot):
    def home(self) -> tuple[Axis, Axis]:
        span, centre = self.spans()[0], self.section.centre[0]
        reach = max(centre - span.low, span.high - centre)
        top = self._costs(np.array([centre - reach, centre + reach])).max()
        return Axis(self.names()[0], Span(centre - reach, centre + reach)), Axis(
            "J", Span.of([0, top]).padded()
        )

    def _costs(self, values: Floats) -> Floats:
        return self.cost_map.contoured.floor + self.cost_map.contoured.gaps(values[:, None])

    def place_of(self, theta: Floats) -> Floats:
        return np.asarray(self.plane.pixels(theta, self._costs(theta))[0])

    def project(self, track: Track) -> Floats:
        return self.plane.pixels(track.thetas[:, 0], self._costs(track.thetas[:, 0]))

    def draw_backdrop(self, canvas: Canvas) -> None:
        values = np.linspace(
            self.plane.x.span.low, self.plane.x.span.high, 160 if self.frame.bowl.quadratic else 800
        )
        canvas.curve(self.plane.pixels(values, self._costs(values)), self.theme.contours, 2)


class ContourPlot(CostMapPlot):
    def subject(self) -> object:
        return super().subject(), self.frame.display.equal_aspect, self.frame.display.follow

    @property
    def follows_playhead(self) -> bool:
        return self.frame.display.follow

    @property
    def reshapes(self) -> bool:
        return super().reshapes or self.frame.display.equal_aspect

    def home(self) -> tuple[Axis, Axis]:
        spans = self.cost_map.contour_spans
        if (cloud := resamples_in(self.frame)) and not self.frame.display.follow:
            spans = [
                Span.of([span.low, span.high], cloud.bulk(index))
                for span, index in zip(spans, self.pair, strict=True)
            ]
        x, y = map(Axis, self.names(), spans)
        return x, y

    def shaped(self, x: Axis, y: Axis, area: QRectF) -> tuple[Axis, Axis]:
        spans = shaped(
            self.framed_for.bowl.stiffness[list(self.pair)],
            [x.span, y.span],
            area.width(),
            area.height(),
            self.frame.display.equal_aspect,
        )
        return replace(x, span=spans[0]), replace(y, span=spans[1])

    def subtitle(self) -> list[str]:
        across, up = np.abs(self.plane.per_pixel())
        parts = [*super().subtitle(), *[tr("unequal axes")] * (not 0.95 < across / up < 1.05)]
        if self.cost_map.penalty:
            parts = [
                tr("contours: the data's cost alone"),
                *[tr("dotted: the optimum as λ grows")]
                * (self.frame.answers and len(self.cost_map.penalty.path) > 0),
                *parts,
            ]
        if self.frame.display.principal_axes and not self._has_axes:
            parts.insert(0, tr("only a quadratic cost has principal axes"))
        if self.frame.display.batch_contours and self.frame.step:
            parts.insert(
                0,
                tr("colour: this batch's own cost")
                if self.frame.batch_section
                else tr("this batch is all the rows"),
            )
        return parts

    def place_of(self, theta: Floats) -> Floats:
        return self.plane.pixel(theta[list(self.pair)])

    def project(self, track: Track) -> Floats:
        return self.plane.pixels(track.thetas[:, self.pair[0]], track.thetas[:, self.pair[1]])

    @property
    def others_at_their_best(self) -> bool:
        if self.cost_map.penalty:  # only the intercept follows
            return not self.frame.bowl.pricing_work and len(self.frame.data.terms) == 2
        return super().others_at_their_best

    @property
    def shows_the_bowl(self) -> bool:
        return super().shows_the_bowl and not self.cost_map.penalty

    @property
    def _has_axes(self) -> bool:
        return isinstance(self.cost_map.contoured, Section)

    def _pixels(self, points: Floats) -> Floats:
        return self.plane.pixels(*points.T).clip(-1e5, 1e5)

    def rings(self, section: AnySection, count: int) -> list[tuple[float, Floats]]:
        """Each level's gap and outline, the innermost first."""
        if isinstance(section, GridSection):
            if not section.rings:
                return []
            gaps, outlines = zip(*section.rings, strict=True)
            corners = self._pixels(np.concatenate(outlines))
            return list(zip(gaps, trimmed(corners, [*map(len, outlines)], self.plane.area), strict=True))
        x, y = self.plane.x.span, self.plane.y.span
        highest = section.gaps(np.array([(a, b) for a in (x.low, x.high) for b in (y.low, y.high)])).max()
        levels = section.levels(highest, count)
        return list(zip(levels, self._ellipses(section, *levels), strict=True))

    def _ellipses(self, section: Section, *gaps: float) -> list[Floats]:
        factor = section.factor * self.plane.per_pixel()
        return ellipses(
            self.plane.pixel(section.centre), factor, np.sqrt(2 * np.array(gaps)), self.plane.area
        )

    def draw_backdrop(self, canvas: Canvas) -> None:
        theme, section = self.theme, self.cost_map.contoured
        self._rings = self.rings(section, 14)
        self._steepest = np.linalg.svd(section.factor * self.plane.per_pixel())[2][0]
        self._ring_labels: dict[int, list[tuple[str, list[list[float]], QColor]]] = {}  # by the side
        canvas.painter.fillRect(canvas.area, colour_of(theme.ridge))
        canvas.nested([outline for _, outline in self._rings], self._fills())
        for _, outline in self._rings:
            canvas.polygon(outline, None, colour_of(theme.contours, 0.6))
        if not self.frame.answers:
            return
        if isinstance(section, Section):
            self._draw_floor(canvas, section, theme.contours)
            for _, direction in section.principal_axes() if self.frame.display.principal_axes else ():
                canvas.curve(self._line_along(section.centre, direction)[0], theme.ink, 1.2, (7, 5), 0.7)
        if self.cost_map.penalty:
            self._draw_penalty(canvas, self.cost_map.penalty)

    def _draw_penalty(self, canvas: Canvas, picture: PenaltyPicture) -> None:
        theme, section, origin = self.theme, self.cost_map.contoured, np.zeros(2)
        for direction in np.eye(2):  # on these, a weight is zero
            canvas.lines(self._line_along(origin, direction)[0].reshape(1, 4), theme.muted, 1, 0.7)
        if picture.data_gap:
            touching = (
                self._ellipses(section, picture.data_gap)[0]
                if isinstance(section, Section)
                else self._pixels(section.grid.outlines([section.floor + picture.data_gap])[0])
            )
            canvas.curve(np.vstack([touching, touching[:1]]), theme.contours, 1.8)
        border = self._pixels(picture.border)
        canvas.polygon(border, colour_of(theme.ink, 0.1))
        canvas.curve(border, theme.ink, 1.6)
        canvas.curve(self._pixels(picture.path), theme.ink, 1.8, (1.5 * theme.scale, 3.5 * theme.scale), 0.9)
        canvas.dots(self._pixels(picture.path[:1]), theme.ink, 3)

    def _label_penalty(self, canvas: Canvas, picture: PenaltyPicture) -> None:
        ink, path, border = self.theme.ink, self._pixels(picture.path), self._pixels(picture.border)
        optimum = self.place_of(self.section.base)
        if len(path):
            name = "λ₁ = 0" if self.frame.bowl.l1 else "λ = 0"
            canvas.label(name, path[0], ink, towards=path[0] - optimum, reaches=(0, 14))
        if np.ptp(border, axis=0).max() > 20:
            far = border[np.argsort(-np.hypot(*(border - optimum).T))[:48:8]]
            canvas.label(tr("equal penalty"), far, ink, towards=far[0] - optimum, reaches=(0, 14))

    def draw_marks(self, canvas: Canvas) -> None:
        super().draw_marks(canvas)
        if self.cost_map.penalty and self.frame.answers:
            self._label_penalty(canvas, self.cost_map.penalty)
        if (
            self.frame.display.principal_axes
            and self.frame.answers
            and isinstance(self.cost_map.contoured, Section)
        ):
            self._label_principal_axes(canvas, self.cost_map.contoured)
        if not (
            self.frame.display.arrows or self.frame.display.slow_motion
        ):  # the arrows' labels need the room
            self._label_rings(canvas)

    def _fills(self) -> list[QColor]:
        return _fills_of(self.theme, len(self._rings))

    def _label_rings(self, canvas: Canvas) -> None:
        """Up the steep side that faces away from the start, where the path does not go."""
        section, clear = self.cost_map.contoured, 1.6 * RING_CLEARANCE * self.theme.scale
        start = self.place_of(self.frame.selected.trajectory.first.theta)
        side = 1 if self._steepest @ (self.plane.pixel(section.centre) - start) > 0 else -1
        if side not in self._ring_labels:
            self._ring_labels[side] = list(self._places_on_rings(side * self._steepest))
        for text, places, fill in self._ring_labels[side]:
            if apart := [place for place in places if math.dist(place, start.tolist()) > clear][:RING_TRIES]:
                canvas.label(text, np.array(apart), self.theme.muted, 0, 0.82, fill)

    def _places_on_rings(self, towards: Floats) -> Iterator[tuple[str, list[list[float]], QColor]]:
        """Each ring's cost, the places that suit it from the best on, and the colour there."""
        section, clear = self.cost_map.contoured, RING_CLEARANCE * self.theme.scale
        centre, first = self.plane.pixel(section.centre), 0
        points = np.concatenate([np.zeros((0, 2)), *(outline for _, outline in self._rings)])
        distances = np.hypot(*(points - centre).T)
        usable = inside(points, self.plane.area, -clear / 3) & (distances > clear)
        astray = np.where(usable, (centre - points) @ towards / np.maximum(distances, 1), np.inf)
        for (gap, outline), fill in zip(self._rings, self._fills(), strict=True):
            own, first = slice(first, first + len(outline)), first + len(outline)
            if (count := np.count_nonzero(usable[own])) and distances[own].max() > 2 * clear:
                cost = section.floor + gap
                digits = 2 + max(0, math.floor(math.log10(cost)) - math.floor(math.log10(gap)))
                tried = astray[own].argsort()[: count : max(4, len(outline) // 30)][: 2 * RING_TRIES]
                yield _brief(cost, max(3, min(digits, 12))), outline[tried].tolist(), fill

    def _line_along(self, centre: Floats, direction: Floats) -> tuple[Floats, Floats]:
        """Its two far ends, and its direction, in pixels."""
        along = direction / self.plane.per_pixel()
        along /= np.hypot(*along)
        return self.plane.pixel(centre) + np.outer([-1e6, 1e6], along), along

    def _draw_floor(self, canvas: Canvas, section: Section, colour: str) -> bool:
        """If the cost is least all along a line, as with one row or with dependent columns."""
        (steep, _), (gentle, direction) = section.principal_axes()
        if steep and not gentle:
            canvas.curve(self._line_along(section.centre, direction)[0], colour, 1.8)
        return not gentle

    def _label_principal_axes(self, canvas: Canvas, section: Section) -> None:
        centre = self.plane.pixel(section.centre)
        names = N_("steep: curvature {value}"), N_("gentle: curvature {value}")
        for name, (curvature, direction) in zip(names, section.principal_axes(), strict=True):
            along = self._line_along(section.centre, direction)[1]
            places = centre + self.theme.scale * np.outer([110, -110, 70, -70, 160, -160], along)
            canvas.label(
                tr(name, value=number(curvature, 3)), places, self.theme.ink, towards=(along[1], -along[0])
            )

    def draw_moving(self, canvas: Canvas) -> None:
        colour = self.theme.run_colour(self.frame.selected.run.id)
        if section := self.frame.batch_section:
            for _, outline in self.rings(section, 7):
                canvas.lines(segments_of(np.vstack([outline, outline[:1]])), colour, 1.2, alpha=0.5)
            if isinstance(section, Section) and not self._draw_floor(canvas, section, colour):
                canvas.dot(self.plane.pixel(section.centre), colour, 4.5, "cross")
        super().draw_moving(canvas)

    def draw_step(self, canvas: Canvas) -> None:
        step, display = self.frame.step, self.frame.display
        if step is None:
            return
        phase = self.frame.phase
        if step.search and (phase is None or phase >= DIRECTION_PHASE):
            self._draw_search(canvas, step, phase is None or phase >= LINE_PHASE)
        phases = (
            (SEARCH_GRADIENT_PHASE, DIRECTION_PHASE) if step.search else (GRADIENT_PHASE, GRADIENT_PHASE + 1)
        )
        if (display.arrows or display.slow_motion) and phase in (None, *phases):
            self._draw_arrows(canvas, step)

    def _draw_search(self, canvas: Canvas, step: Step, searched: bool) -> None:
        assert step.search is not None
        colour, pair = self.theme.run_colour(self.frame.selected.run.id), list(self.pair)
        ends = np.array([self.place_of(step.before.theta), self.place_of(step.after.theta)])
        if (local := step.local_section(self.pair)) is not None:
            if through := float(local.gaps(step.before.theta[pair])):
                for outline in self._ellipses(local, through, through * 4 / 9, through / 9):
                    canvas.lines(segments_of(np.vstack([outline, outline[:1]])), colour, 1.4, alpha=0.75)
            canvas.dot(bottom := self.plane.pixel(local.centre), colour, 4.5, "cross")
            if canvas.area.contains(*bottom):
                canvas.label(tr("the local bowl's bottom"), bottom, colour, gap=12)
        if searched or local is None:
            draw_searched_line(canvas, ends[0], step.search.direction[pair] / self.plane.per_pixel(), colour)
        if searched:
            canvas.dot(ends[1], colour, 5, "ring")
            draw_profile(canvas, step, colour, np.vstack([ends, self.place_of(self.section.base)]))
        if (index := step.search.coordinate) is not None and index not in pair:
            name = symbol(self.frame.bowl.problem, index, self.frame.display.notation)
            canvas.note(
                tr("{parameter} moves, which is on neither axis", parameter=name), colour, always=True
            )

    def _draw_arrows(self, canvas: Canvas, step: Step) -> None:
        arrows = [(tr("−∇J, all rows"), step.full_gradient, self.theme.ink)]
        if step.batch is not None:
            arrows.append(
                (
                    tr("−∇J, this batch"),
                    step.gradient + step.thresholds * step.l1_slopes,
                    self.theme.run_colour(self.frame.selected.run.id),
                )
            )
        with np.errstate(all="ignore"):
            downhill = np.array(
                [-gradient[list(self.pair)] / self.plane.per_pixel() for _, gradient, _ in arrows]
            )
            downhill *= ARROW_PIXELS * self.theme.scale / np.hypot(*downhill.T).max()  # one scale for both
        start = self.place_of(step.before.theta)
        if np.isfinite(downhill).all():
            for (_, _, colour), offset in zip(arrows, downhill, strict=True):
                canvas.arrow(start, start + offset, colour)

            for (name, _, colour), offset in zip(arrows, downhill, strict=True):
                canvas.label(name, start + offset, colour, gap=12, towards=offset)


@lru_cache(maxsize=32)
def _fills_of(theme: Theme, count: int) -> list[QColor]:
    return [mix(theme.valley, theme.ridge, (index / count) ** 0.8) for index in range(count)]


def _brief(cost: float, digits: int) -> str:
    """From a million up, with a power of ten."""
    power = math.floor(math.log10(cost))
    return (
        f"{number(cost / 10.0**power, digits)}e{power}" if power >= max(6, digits) else number(cost, digits)
    )


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [ParabolaPlot if frame.bowl.problem.size == 1 else ContourPlot]
