"""The correlation of each pair of columns, as a map."""

import html
import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from linreg_core.analyses.correlations_analysis import Correlations
from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr, trn
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.spans import Span
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import pinned
from linreg_gui.drawing.primitives import CENTRED, RIGHT
from linreg_gui.drawing.projection import Plane
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.gestures import Gesture
from linreg_gui.widgets.theme import DARK, LIGHT, Theme, mix

# For −1 and +1. Brown against blue survives every common kind of colour-blindness.
ENDS = {False: ("#a34a00", "#14549c"), True: ("#f5a04a", "#6db3fa")}
NAME_SIZES = (0.92, 0.8, 0.7)
SCALE_ROOM, LARGEST_CELL = 50, 130


def colour_for(r: float, theme: Theme) -> QColor:
    return QColor(theme.paper) if math.isnan(r) else mix(theme.grid, ENDS[theme.dark][int(r > 0)], abs(r))


def _spelled(r: float, digits: int = 2) -> str:
    return "–" if math.isnan(r) else f"{round(r, digits) + 0.0:.{digits}f}".replace("-", "−")


class CorrelationsPlot(Plot):
    stands_still = True
    framed_by_axes = False
    _pointed: tuple[int, int] | None = None

    @property
    def found(self) -> Correlations | None:
        return self.frame.analyses.get("correlations")

    def subject(self) -> object:
        return self.found

    def subtitle(self) -> list[str]:
        remarks, found = [tr("Pearson's r"), tr("the target first")], self.found
        if found and found.left_out:
            remarks.append(trn("{count:,} column left out", "{count:,} columns left out", found.left_out))
        return remarks + [tr("hover or zoom to read it")] * bool(
            found and len(found.names) > 15 and self.offers_hints
        )

    def home(self) -> tuple[Axis, Axis]:
        count = len(self.found.names) if self.found else 1
        return Axis("", Span(0, count)), Axis("", Span(-count, 0))

    def cells(self, found: Correlations) -> Plane:
        """Column i lies from x = i to i + 1, and row j from y = −j down. The names take the rest."""
        theme, bounds = self.theme, self.plane.area
        size = NAME_SIZES[0 if len(found.names) * theme.px(22) < bounds.height() else 1]
        widest = max(map(theme.metrics(size).horizontalAdvance, found.names)) + theme.px(10)
        left, most = min(widest, 0.35 * bounds.width()), len(found.names) * theme.px(LARGEST_CELL)
        width = min(bounds.width() - left - theme.px(SCALE_ROOM), most)
        below = theme.px(24) if widest <= width / len(found.names) else min(widest, 0.3 * bounds.height())
        height = min(bounds.height() - below - theme.px(8), most)
        left += (bounds.width() - left - theme.px(SCALE_ROOM) - width) / 2
        return Plane(self.plane.x, self.plane.y, QRectF(left, theme.px(8), max(width, 8), max(height, 8)))

    def draw_backdrop(self, canvas: Canvas) -> None:
        if not (found := self.found):
            return
        cells, theme, places = self.cells(found), self.theme, np.arange(len(found.names) + 1.0)
        xs, ys = cells.pixels(places, -places).round().T
        area, width, height = cells.area, xs[1] - xs[0], ys[1] - ys[0]
        gap, needed = float(min(width, height) > 12), theme.metrics(0.85).horizontalAdvance("−0.00 ")
        has_values = width >= needed and height >= theme.metrics(0.85).height()
        for row, line in enumerate(found.r.tolist()):
            for place, r in enumerate(line):
                whole = QRectF(
                    xs[place], ys[row], xs[place + 1] - xs[place] - gap, ys[row + 1] - ys[row] - gap
                )
                if not (box := whole.intersected(area)).isEmpty():
                    canvas.painter.fillRect(box, fill := colour_for(r, theme))
                    if has_values and box.width() >= needed - 2 and box.height() >= 0.8 * min(height, 20):
                        ink = LIGHT.ink if fill.lightnessF() > 0.52 else DARK.ink
                        canvas.text(_spelled(r), box, ink, 1 if width > 1.5 * needed else 0.85, CENTRED)
        self._draw_names(canvas, found.names, cells, (xs[1:] + xs[:-1]) / 2, (ys[1:] + ys[:-1]) / 2)
        self._draw_scale(canvas, area)

    def _draw_names(self, canvas: Canvas, names: list[str], cells: Plane, xs: Floats, ys: Floats) -> None:
        theme, area, (across, down) = self.theme, cells.area, 1 / np.abs(cells.per_pixel())
        for name, y, line, size in self._fitting(names, ys, down, area.top(), area.bottom()):
            box = QRectF(0, y - line / 2, area.left() - theme.px(5), line)
            canvas.text(name, box, theme.ink, size, RIGHT)
        level = max(map(theme.metrics(NAME_SIZES[0]).horizontalAdvance, names)) + theme.px(4) <= across
        top, room = area.bottom() + theme.px(4), self.height() - area.bottom() - theme.px(5)
        canvas.painter.save()
        canvas.painter.rotate(0 if level else -90)
        for name, x, line, size in self._fitting(names, xs, across, area.left(), area.right()):
            if level:
                canvas.text(name, QRectF(x - across / 2, top, across, line), theme.ink, size, CENTRED)
            else:
                box = QRectF(-top - room, x - line / 2, room, line)
                canvas.text(name, box, theme.ink, size, RIGHT)
        canvas.painter.restore()

    def _fitting(
        self, names: list[str], middles: Floats, pitch: float, first: float, last: float
    ) -> list[tuple[str, float, float, float]]:
        """Each name in sight with its place, height and size: every one if they fit, or else every nth."""
        theme = self.theme
        sizes = NAME_SIZES[0 if len(names) * theme.px(22) < self.height() else 1 :]
        size = next((each for each in sizes if theme.metrics(each).height() <= pitch), sizes[-1])
        line = theme.metrics(size).height()
        shown = list(zip(names, middles.tolist(), strict=True))[:: math.ceil(0.85 * line / pitch)]
        return [(name, middle, line, size) for name, middle in shown if first <= middle <= last]

    def _draw_scale(self, canvas: Canvas, area: QRectF) -> None:
        theme, steps = self.theme, 40
        bar = QRectF(area.right() + theme.px(10), area.top(), theme.px(10), min(area.height(), theme.px(200)))
        for step, r in enumerate(np.linspace(1, -1, steps).tolist()):
            part = QRectF(
                bar.left(), bar.top() + step * bar.height() / steps, bar.width(), bar.height() / steps + 1
            )
            canvas.painter.fillRect(part, colour_for(r, theme))
        for text, share in (("+1", 0.03), ("0", 0.5), ("−1", 0.97)):
            middle = bar.top() + share * bar.height()
            box = QRectF(bar.right() + theme.px(4), middle - theme.px(8), theme.px(24), theme.px(16))
            canvas.text(text, box, theme.muted, 0.88)

    def hover_at(self, pixel: Floats | None) -> Gesture | None:
        pointed, tip = None, ""
        if pixel is not None and (found := self.found) and (cells := self.cells(found)).area.contains(*pixel):
            place, row = np.floor(cells.values(pixel) * [1, -1]).astype(int).tolist()
            if min(place, row) >= 0 and max(place, row) < len(found.names):
                pointed = row, place
                pair = tr("{first} and {second}", first=found.names[row], second=found.names[place])
                count, r = int(found.rows[pointed]), _spelled(found.r[pointed], 3)
                figure = trn("r = {r} over {count:,} row", "r = {r} over {count:,} rows", count, r=r)
                tip = f"<p style='white-space: pre'><b>{html.escape(pair)}</b><br>{html.escape(figure)}</p>"
        if pointed != self._pointed:
            self._pointed = pointed
            self.show_tip(tip, pixel)
            self.viewport().update()
        return None

    def draw_moving(self, canvas: Canvas) -> None:
        if self._pointed and self.found:
            (row, place), cells = self._pointed, self.cells(self.found)
            corners = cells.pixels(
                [0, place + 1, place, place + 1], [-row, -row - 1, -row, -len(self.found.names)]
            )
            canvas.boxes(pinned(corners, cells.area, 0).reshape(2, 4), self.theme.ink, 0.9, 0)


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [CorrelationsPlot]
