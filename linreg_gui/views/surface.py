"""The cost as a surface that can be turned, painted from back to front. It needs no OpenGL."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number
from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.spans import Span
from linreg_core.runs.trajectory import Track
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.primitives import CLEAR, HAIRLINE, colour_of
from linreg_gui.views.base.parameter_plot import ParameterPlot
from linreg_gui.views.base.plot import Drag, Plot
from linreg_gui.views.gestures import Rotate
from linreg_gui.widgets.theme import mix

CELLS = 22
HEIGHT = 1.5  # of the box, whose floor runs from −1 to 1
CORNERS = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])


class SurfacePlot(ParameterPlot):
    framed_by_axes = False

    def subtitle(self) -> str:
        return " · ".join([*[tr("drag to turn")] * self.isVisible(), super().subtitle()])

    def home(self) -> tuple[Axis, Axis]:
        return Axis("", Span(-1.6, 1.6)), Axis("", Span(-1.55, 1.3))

    def shaped(self, x: Axis, y: Axis, area: QRectF) -> tuple[Axis, Axis]:
        widest = 1.8 * area.height()
        return Axis("", x.span.sized(x.span.size * max(1.0, area.width() / widest))), y

    def backdrop_key(self) -> object:
        return self.section, self.frame.display.camera, self.spans()

    def _floor(self) -> tuple[Floats, Floats]:
        """The parameters at the floor's middle, which is the optimum, and their distance to its edges."""
        centre = self.frame.bowl.best.theta[list(self.pair)]
        return centre, np.array(
            [max(c - s.low, s.high - c) for c, s in zip(centre, self.spans(), strict=True)]
        )

    def _gaps(self, ground: Floats) -> Floats:
        centre, reach = self._floor()
        return self.section.gaps(centre + ground[..., : len(centre)] * reach)

    def _top(self) -> float:
        return float(self._gaps(CORNERS).max()) or 1.0

    def _view(self, ground: Floats, heights: Floats) -> tuple[Floats, Floats]:
        """Pixels, and the distance from the eye."""
        turn, tilt = map(math.radians, self.frame.display.camera)
        with np.errstate(all="ignore"):
            right = ground[:, 0] * math.cos(turn) - ground[:, 1] * math.sin(turn)
            depth = ground[:, 0] * math.sin(turn) + ground[:, 1] * math.cos(turn)
            up = depth * math.sin(tilt) + (heights - 0.45) * HEIGHT * math.cos(tilt)
        return self.plane.pixels(right, up), depth

    def _lifted(self, thetas: Floats) -> Floats:
        centre, reach = self._floor()
        ground = np.zeros((len(thetas), 2))
        with np.errstate(all="ignore"):
            ground[:, : len(centre)] = (thetas[:, list(self.pair)] - centre) / reach
            return self._view(ground, self._gaps(ground) / self._top())[0]

    def project(self, track: Track) -> Floats:
        return self._lifted(track.thetas)

    def draw_backdrop(self, canvas: Canvas) -> None:
        theme, (floor, depths) = self.theme, self._view(CORNERS, np.zeros(4))
        canvas.polygon(floor, colour_of(theme.panel), colour_of(theme.rule))
        leftmost = int(np.argmin(floor[:, 0]))
        post = self._view(CORNERS[[leftmost, leftmost]], np.array([0.0, 1.0]))[0]
        canvas.curve(post, theme.muted, HAIRLINE)

        steps = np.linspace(-1, 1, CELLS + 1)
        ground = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
        heights = self._gaps(ground) / self._top()
        points, depth = self._view(ground, heights)
        firsts = np.arange(len(ground)).reshape(CELLS + 1, -1)[:-1, :-1].reshape(-1, 1)
        cells = firsts + np.array([0, 1, CELLS + 2, CELLS + 1])
        shades = [
            mix(mix(theme.valley, theme.accent, 0.35).name(), theme.ridge, share / 32) for share in range(33)
        ]
        cells = cells[np.argsort(-depth[cells].sum(axis=1))]
        darkness = np.rint(28 * np.sqrt(np.fmin(heights[cells].mean(axis=1), 1))).astype(int)
        canvas.polygons(
            np.clip(points[cells], -1e5, 1e5),
            [shades[each] for each in darkness],
            colour_of(theme.points, 0.5),
        )

        canvas.label(f"J = {number(self.section.floor + self._top(), 3)}", post[1], theme.muted, gap=4)
        centre, reach = self._floor()
        for axis, name in enumerate(self.names(short=self.width() < 700 * theme.scale)):
            edge = min(
                ([0, 1], [3, 2]) if axis == 0 else ([1, 2], [0, 3]), key=lambda ends: depths[ends].sum()
            )
            outwards = CORNERS[edge].mean(axis=0)
            ground = np.array([0 * outwards, outwards, *(0.7 * CORNERS[edge] + 0.3 * outwards)])
            middle, side, *ends = self._view(ground, np.zeros(4))[0]
            for place, share in zip(ends, (-0.7, 0.7), strict=True):
                text = number(centre[axis] + share * reach[axis], 3)
                canvas.label(text, place, theme.muted, 3, 0.82, CLEAR, towards=side - middle)
            for gap in (22, 40, 10):
                if canvas.label(name, side, theme.ink, gap, backing=CLEAR, towards=side - middle):
                    break

    def draw_moving(self, canvas: Canvas) -> None:
        canvas.dot(self._lifted(self.section.base[None])[0], self.theme.ink, 4.5, "cross")
        for each in self.frame.visible:
            self.draw_head(canvas, each)

    def drag_at(self, pixel: Floats) -> Drag | None:
        turn, tilt = self.frame.display.camera

        def rotate(place: Floats) -> Rotate:
            right, down = ((place - pixel) * 0.4 / self.theme.scale).tolist()
            return Rotate(((turn + right + 180) % 360 - 180, min(max(tilt + down, 3.0), 89.0)))

        return rotate


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [SurfacePlot]
