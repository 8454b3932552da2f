"""The cost as a lit bowl that can be turned, above its own contours. Painted from back to front, with no OpenGL."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number
from linreg_core.base.translation import tr
from linreg_core.playhead.bowl_mesh import BowlMesh, bowl_mesh
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.spans import Span
from linreg_core.runs.trajectory import Track
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import stroke_of
from linreg_gui.drawing.primitives import CLEAR, HAIRLINE, colour_of
from linreg_gui.views.base.parameter_plot import ParameterPlot
from linreg_gui.views.base.plot import Drag, Plot
from linreg_gui.views.gestures import Show
from linreg_gui.widgets.theme import mix

LIFT, HEIGHT = 0.55, 1.25  # of the bowl's bottom above the floor, and of its rim above that
TILT = 28.0  # degrees
ASIDE = 40.0  # degrees to the left of straight ahead, where the start is put
LIGHT = np.array([0.55, -0.35, 0.76])  # right, away and up, from the eye
FLOOR = 1.08 * np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])


class SurfacePlot(ParameterPlot):
    framed_by_axes = False
    _mesh: tuple[object, BowlMesh] | None = None

    def subtitle(self) -> list[str]:
        return [*super().subtitle(), *[tr("drag to turn")] * self.offers_hints]

    def home(self) -> tuple[Axis, Axis]:
        return Axis("", Span(-1.9, 1.9)), Axis("", Span(-0.95, 2.25))

    def shaped(self, x: Axis, y: Axis, area: QRectF) -> tuple[Axis, Axis]:
        ratio = area.width() / area.height()
        return Axis("", x.span.sized(x.span.size * max(1.0, ratio / 1.7))), Axis(
            "", y.span.sized(y.span.size * max(1.0, 1.1 / ratio))
        )

    @property
    def mesh(self) -> BowlMesh:
        runs = [each.trajectory for each in self.frame.sharing]
        if self._mesh is None or self._mesh[0] != (self.section, runs):
            starts = np.array([each.first.theta[list(self.pair)] for each in runs if each.run.descends])
            self._mesh = (
                (self.section, runs),
                bowl_mesh(self.section, starts.reshape(-1, len(self.pair)), self.spans()),
            )
        return self._mesh[1]

    @property
    def camera(self) -> tuple[float, float]:
        """Until it is turned, it has the start on the far wall, so that descent comes down towards the eye."""
        if self.frame.display.camera:
            return self.frame.display.camera
        x, y = self.mesh.on_ground(self.frame.selected.trajectory.first.theta[None, list(self.pair)])[0]
        turn = (90 + ASIDE - math.degrees(math.atan2(y, x))) % 360
        # Never square on to the floor, where one of its axes would shrink to nothing.
        return (turn // 90 * 90 + min(max(turn % 90, 20), 70) + 180) % 360 - 180, TILT

    def backdrop_key(self) -> object:
        return self.mesh, self.camera

    def _space(self, ground: Floats, heights: Floats | None = None) -> Floats:
        """Right, away and up from the eye. With no heights, on the floor."""
        turn = math.radians(self.camera[0])
        with np.errstate(all="ignore"):
            turned = ground @ np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
            up = np.zeros(ground.shape[:-1]) if heights is None else LIFT + HEIGHT * heights
        return np.concatenate([turned, up[..., None]], axis=-1)

    def _pixels(self, space: Floats) -> Floats:
        tilt, (right, away, up) = math.radians(self.camera[1]), space.reshape(-1, 3).T
        with np.errstate(all="ignore"):
            rise = (away * math.sin(tilt) + up * math.cos(tilt)) + 0.65 * (1 - math.cos(tilt))
        return self.plane.pixels(right, rise).reshape(*space.shape[:-1], 2)

    def _lifted(self, thetas: Floats, on_floor: bool = False) -> Floats:
        points = thetas[:, list(self.pair)]
        return self._pixels(
            self._space(self.mesh.on_ground(points), None if on_floor else self.mesh.height_of(points))
        )

    def project(self, track: Track) -> Floats:
        return self._lifted(track.thetas)

    def draw_backdrop(self, canvas: Canvas) -> None:
        theme, mesh = self.theme, self.mesh
        canvas.polygon(self._pixels(self._space(FLOOR)), colour_of(theme.ridge), colour_of(theme.rule))
        for ring in self._pixels(self._space(mesh.ground[:0:-2])):
            canvas.polygon(ring, colour_of(theme.valley, 0.25), colour_of(theme.contours, 0.6))
        for each in self.frame.sharing * self.frame.answers:  # each path's shadow
            shadow = stroke_of(self._lifted(each.trajectory.track.thetas, on_floor=True), canvas.area)
            canvas.lines(
                shadow.segments, theme.run_colour(each.run.id), HAIRLINE if shadow.tangled else 1.2, 0.4
            )
        self._draw_bowl(canvas)

    def _draw_bowl(self, canvas: Canvas) -> None:
        """The inside is lit and solid. The near wall is glass, or it would hide the bottom."""
        theme, space = self.theme, self._space(self.mesh.ground, self.mesh.heights)
        cells = np.stack([space[:-1, :-1], space[1:, :-1], space[1:, 1:], space[:-1, 1:]], axis=2).reshape(
            -1, 4, 3
        )
        normals = np.cross(cells[:, 2] - cells[:, 0], cells[:, 3] - cells[:, 1])
        normals *= np.where(normals[:, 2:] < 0, -1, 1) / np.maximum(
            np.linalg.norm(normals, axis=1, keepdims=True), 1e-30
        )
        tilt = math.radians(self.camera[1])
        facing = normals @ [0, -math.cos(tilt), math.sin(tilt)] > 0
        dark, bright = (
            mix(theme.valley, "#000000", 0.35),
            mix(theme.valley, "#ffffff", 0.26 if theme.dark else 0.85),
        )
        shades = [mix(dark.name(), bright.name(), level / 47) for level in range(48)]
        lit = np.rint(47 * np.clip(0.35 + 0.65 * normals @ LIGHT, 0, 1)).astype(int)
        pixels = np.clip(self._pixels(cells), -1e5, 1e5)
        canvas.polygons(pixels[facing], [shades[level] for level in lit[facing]], None, smooth=False)
        canvas.polygons(
            pixels[~facing], [colour_of(theme.valley, 0.3)] * int((~facing).sum()), None, smooth=False
        )
        rings = np.clip(self._pixels(space[2::2]), -1e5, 1e5)
        for ring in rings[:-1]:
            canvas.polygon(ring, None, colour_of(theme.contours, 0.45))
        canvas.curve(rings[-1], theme.contours, 1.4)

    def draw_marks(self, canvas: Canvas) -> None:
        theme, mesh, floor = self.theme, self.mesh, self._space(FLOOR)
        corner = FLOOR[[int(np.argmin(floor[:, 0]))] * 2]
        post = self._pixels(self._space(corner, np.array([0.0, 1.0])))
        canvas.curve(np.vstack([self._pixels(self._space(corner[:1])), post]), theme.muted, HAIRLINE)
        for place, cost in zip(post, (self.section.floor, self.section.floor + mesh.depth), strict=True):
            canvas.lines(np.array([[place[0] - theme.px(3), place[1], *place]]), theme.muted, 1)
            text = number(cost, 3) if self.frame.answers else "?"
            canvas.label(f"J = {text}", place, theme.muted, 7, 0.82, CLEAR, (-1, 0), reaches=(0,))
        names = zip(self.names(), self.names(short=True), strict=True)
        for axis, (name, symbol) in enumerate(names):
            edge = min(
                ([0, 1], [3, 2]) if axis == 0 else ([1, 2], [0, 3]), key=lambda ends: floor[ends, 1].sum()
            )
            outwards = FLOOR[edge].mean(axis=0)
            reach = 0.95 * mesh.reach[axis]
            ticks, offset = Axis("", Span(mesh.middle[axis] - reach, mesh.middle[axis] + reach)).ticks(8)
            # At a corner, a number could belong to either axis.
            ticks = [tick for tick in ticks if 0.12 < tick[0] < 0.88 and not offset]
            ticks = ticks[:: max(1, len(ticks) - 1)]
            ground = np.array([0 * outwards, *[outwards] * (1 + len(ticks))])
            ground[2:, axis] = [0.95 * (2 * share - 1) for share, _ in ticks]
            middle, side, *ends = self._pixels(self._space(ground))
            for place, (_, text) in zip(ends, ticks, strict=True):
                canvas.label(text, place, theme.muted, 3, 0.82, CLEAR, side - middle, reaches=(0,))
            for text in (name, symbol):
                if canvas.label(
                    text,
                    side + np.array([theme.px(12), theme.px(20)]) * np.sign(side - middle),
                    theme.ink,
                    3,
                    backing=CLEAR,
                    towards=side - middle,
                    reaches=(0,),
                ):
                    break

    def draw_moving(self, canvas: Canvas) -> None:
        for each in self.frame.sharing:
            now, colour = each.recent.thetas[-1:], self.theme.run_colour(each.run.id)
            below = self._lifted(now, on_floor=True)
            canvas.lines(np.hstack([below, self._lifted(now)]), colour, HAIRLINE, 0.6)
            canvas.dots(below, colour, 2.6, alpha=0.6)
            self.draw_head(canvas, each)
        if self.frame.answers:
            canvas.dot(self._lifted(self.section.base[None])[0], self.theme.ink, 3.6, "cross")

    def drag_at(self, pixel: Floats) -> Drag | None:
        turn, tilt = self.camera

        def rotate(place: Floats) -> Show:
            right, down = ((place - pixel) * 0.4 / self.theme.scale).tolist()
            return Show("camera", ((turn + right + 180) % 360 - 180, min(max(tilt + down, 3.0), 89.0)))

        return rotate


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [SurfacePlot]
