"""Every column against the target, strongest first, each under its summary and its histogram."""

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt

from linreg_core.analyses.columns_analysis import Profile, Profiles
from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number
from linreg_core.base.translation import tr, trn
from linreg_core.playhead.drawn_rows import Places
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.spans import Span
from linreg_core.playhead.table_rows import values_at
from linreg_core.tables.table import Column
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import inside
from linreg_gui.drawing.primitives import RIGHT
from linreg_gui.drawing.wrapping import wrapped
from linreg_gui.views.base.picking_plot import Locator, Placed
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.base.rows_plot import RowsPlot
from linreg_gui.views.gestures import Gesture, ToggleFeature
from linreg_gui.widgets.key_names import control_key
from linreg_gui.widgets.theme import mix

NAME, SUMMARY, BARS = 22, 18, 26  # heights
GOLDEN = 0.6180339887  # its multiples spread evenly, and a row always gets the same place


class ColumnPlot(RowsPlot):
    stands_still = True
    least_size = QSizeF(225, 195)

    @property
    def headroom(self) -> float:
        return self.theme.px(NAME + SUMMARY + BARS * (not self.is_target))

    @property
    def profiles(self) -> Profiles | None:
        found: Profiles | None = self.frame.analyses.get("columns")
        return found if found and found.table is self.frame.data.table else None

    @property
    def profile(self) -> Profile | None:
        found = self.profiles
        return found.ranked[self.index] if found and self.index < len(found.ranked) else None

    @property
    def is_target(self) -> bool:
        """Its panel is all histogram."""
        return bool(self.profiles and self.column_across() is self.profiles.target)

    @property
    def is_feature(self) -> bool:
        return bool(
            self.profile and self.profile.column.name in (self.frame.outcome.experiment.features or ())
        )

    def column_across(self) -> Column | None:
        return self.profile.column if self.profile else None

    def subject(self) -> object:
        return self.profile

    def backdrop_key(self) -> object:
        return self.is_feature

    def subtitle(self) -> list[str]:
        if self.is_target:
            return []
        remarks = [tr("up: {target}", target=self.frame.outcome.experiment.target), tr("strongest first")]
        return remarks + [tr("click one to make it a feature ✓")] * self.offers_hints

    def click_hint(self) -> str:
        return tr("{ctrl}+click to select, Shift+drag for many", ctrl=control_key())

    def home(self) -> tuple[Axis, Axis]:
        if not (self.profiles and (profile := self.profile)):
            return Axis("", Span(0.1, 0.9), whole=True), Axis("", Span(0.1, 0.9), whole=True)
        missing = trn("{count:,} missing", "{count:,} missing", profile.missing)
        across = Axis(
            missing if profile.missing else tr("none missing"), profile.span.padded(), column=profile.column
        )
        if profile.names_rows:
            across = Axis(across.name, Span(0.1, 0.9), whole=True)
        if self.is_target:
            return across, Axis(tr("rows"), Span(0, 1.05 * max(profile.counts.max(), 1)), whole=True)
        return across, Axis("", self.profiles.target_span.padded(), column=self.profiles.target)

    def locator(self) -> Locator | None:
        if not (self.profiles and (profile := self.profile)) or profile.names_rows or self.is_target:
            return None
        plane, column, target = self.plane, profile.column, self.profiles.target
        spread = 0.6 if column.kind == "text" else 0
        return lambda rows: plane.pixels(
            values_at(column, rows) + spread * (rows * GOLDEN % 1 - 0.5), values_at(target, rows)
        )

    def placed_rows(self) -> Placed:
        locate, profile = self.locator(), self.profile
        return [(profile.drawn, locate(profile.drawn))] if locate and profile else []

    def every_row(self) -> Places:
        return np.arange(self.frame.data.table.row_count)

    def takes_click(self, pixel: Floats) -> bool:
        return True

    def click_at(self, pixel: Floats, button: Qt.MouseButton) -> Gesture | None:
        if self.profile and not self.is_target and button == Qt.MouseButton.LeftButton and not self.modifiers:
            return ToggleFeature(self.profile.column.name)
        return super().click_at(pixel, button)

    def draw_backdrop(self, canvas: Canvas) -> None:
        if not (profile := self.profile):
            return
        with canvas.unconfined():
            self._draw_heading(canvas, profile)
            if not profile.names_rows:
                self._draw_bars(canvas, profile)
        if profile.names_rows:
            canvas.note(tr("it names the rows"), self.theme.muted)
        for _, points in self.placed_rows():
            self.draw_rows(canvas, points, False, size=0.85)
            if not self.zoomed:
                self.point_at_hidden(canvas, points[~inside(points, canvas.area)])

    def _draw_heading(self, canvas: Canvas, profile: Profile) -> None:
        theme, chosen = self.theme, self.is_feature
        band = QRectF(theme.px(4), theme.px(3), self.width() - theme.px(10), theme.px(NAME - 2))
        canvas.painter.fillRect(band, mix(theme.panel, theme.accent, 0.2 * chosen))
        box = band.adjusted(theme.px(5), 0, -theme.px(5), 0)
        figure = "" if profile.strength is None else f"{profile.strength:.2f}"
        figure = figure and (f"η {figure}" if profile.column.kind == "text" else f"|r| {figure}")
        figure = tr("target") if self.is_target else figure
        canvas.text(figure, box, theme.ink, 0.95, RIGHT)
        room = box.adjusted(0, 0, -theme.metrics(0.95).horizontalAdvance(f" {figure}"), 0)
        name = "✓ " * chosen + profile.column.label
        size = next(
            (s for s in (1, 0.9) if theme.metrics(s, True).horizontalAdvance(name) <= room.width()), 0.8
        )
        canvas.text(name, room, theme.accent if chosen else theme.ink, size, bold=True)
        below = QRectF(box.left(), band.bottom(), box.width(), theme.px(SUMMARY))
        for line in wrapped(_summary(profile), " · ", theme.metrics(0.88), below.width())[:1]:
            canvas.text(line, below, theme.muted, 0.88)

    def _draw_bars(self, canvas: Canvas, profile: Profile) -> None:
        area, counts = canvas.area, profile.counts
        edges = np.clip(self.plane.pixels(profile.edges, profile.edges)[:, 0], area.left(), area.right())
        heights = np.maximum(counts / max(counts.max(), 1) * self.theme.px(BARS), 1)
        base = area.top() - 3
        if self.is_target:
            base, tops = area.bottom(), self.plane.pixels(counts, counts)[:, 1]
            heights = np.clip(base - tops, 0, area.height())
        colour = mix(self.theme.points, self.theme.paper, 0.25)
        for place in np.flatnonzero((counts > 0) & (np.diff(edges) > 0))[:500]:
            width, height = edges[place + 1] - edges[place], heights[place]
            bar = QRectF(edges[place], base - height, max(width - 1, 1), height)
            canvas.painter.fillRect(bar, colour)


def _summary(profile: Profile) -> list[str]:
    column, centre = profile.column, profile.centre
    if centre is None:
        return [tr("no values")]
    if column.kind == "text":
        commonest = [tr("commonest: {level}", level=column.spell(centre))] * (not profile.names_rows)
        return [trn("{count:,} category", "{count:,} categories", profile.distinct), *commonest]
    if column.kind == "date":
        return [
            tr("mean {value}", value=column.spell(round(centre))),
            tr("sd {value} days", value=number(profile.deviation, 3)),
        ]
    mean = number(centre) if column.notation == "decimal" else column.spell(round(centre, 2))
    return [tr("mean {value}", value=mean), tr("sd {value}", value=number(profile.deviation, 3))]


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [ColumnPlot] * len(frame.data.table.columns)
