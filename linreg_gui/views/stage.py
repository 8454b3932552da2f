"""The readout above the tiled views. The window shows one; an export draws a hidden one."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_gui.views.gestures import Show
from linreg_gui.views.pane import Pane
from linreg_gui.views.readout.readout import Readout
from linreg_gui.views.tiling import Divider, Tiling, tiling_of
from linreg_gui.views.waiting_views import WaitingViews
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.theme import Theme

if TYPE_CHECKING:
    from linreg_gui.views.base.plot import Plot

MARGIN = 14
LEGIBLE = QSizeF(240, 150)  # inside a plot's axes
AROUND = QSizeF(100, 84)  # its ticks, titles and remarks, at their usual largest


class Stage(QWidget):
    """With `shows_all`, as for an export, no view waits, however little room there is."""

    gesture = Signal(object)
    pane_added = Signal(object)
    resized = Signal()

    def __init__(self, theme: Theme, parent: QWidget | None = None, shows_all: bool = False) -> None:
        super().__init__(parent)
        self.theme, self._shows_all = theme, shows_all
        self.frame: Frame | None = None
        self.readout, self.waiting = Readout(theme, self), WaitingViews(self)
        self.waiting.chosen.connect(lambda view: self.gesture.emit(Show("front", view)))
        self.panes: dict[str, Pane] = {}
        self.tiling: Tiling | None = None
        self._arrangement: object = None
        self._held: tuple[Tiling, Divider, QPointF] | None = None
        self.setAccessibleName(tr("Views"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setMinimumSize(320, 240)

    @property
    def plots(self) -> list[Plot]:
        return [plot for pane in self.panes.values() for plot in pane.plots]

    @property
    def least_tile(self) -> QSizeF:
        """Enlarged text needs more room around a plot than inside it."""
        scale = self.theme.scale
        return (
            LEGIBLE * (min(scale, 1) if scale < 1 and self._shows_all else max(1, 0.66 * scale))
            + AROUND * scale
        )

    def width_for(self, tiles: int) -> int:
        return round(tiles * (self.least_tile.width() + self.theme.px(MARGIN)) + self.theme.px(MARGIN))

    def show_frame(self, frame: Frame) -> None:
        self.frame = frame
        self.readout.show_frame(frame)
        for view in self.panes.keys() & frame.views:
            self.panes[view].show_frame(frame)
        self.arrange()

    def set_theme(self, theme: Theme) -> None:
        self.theme = self.readout.theme = theme
        self.arrange()
        self.update()

    def show_hovered(self, theta: Floats | None) -> None:
        for plot in self.panes["fit"].plots if "fit" in self.panes else []:
            if theta is not None or plot.hovered is not None:
                plot.hovered = theta
                plot.viewport().update()

    def draw(self, painter: QPainter, vector: bool = False) -> None:
        painter.fillRect(self.rect(), QColor(self.theme.paper))
        painter.translate(self.readout.pos())
        self.readout.draw(painter)
        painter.translate(-self.readout.pos())
        for pane in self.panes.values():
            painter.translate(pane.pos())
            pane.draw(painter, vector)
            painter.translate(-pane.pos())

    def arrange(self) -> None:
        if (frame := self.frame) is None:
            return
        margin, display = self.theme.px(MARGIN), frame.display
        area = QRectF(self.rect()).adjusted(margin, margin / 2, -margin, -margin / 4)
        readout_height = self.readout.lay_out(int(area.width()))
        tall_first = frame.views[0] == "fit" and len(frame.data.features) > 1
        arrangement = (
            frame.views,
            display.front,
            display.shares,
            tall_first,
            self.size(),
            self.theme,
            readout_height,
        )
        if arrangement == self._arrangement:
            return
        self._arrangement = arrangement
        self.readout.setGeometry(int(area.left()), int(area.top()), int(area.width()), readout_height)
        area.setTop(area.top() + readout_height + margin / 4)
        tiling = partial(tiling_of, least=self.least_tile, gap=margin * 0.7, tall_first=tall_first)
        views, sharing = frame.views, tuple[str, ...]()
        if not self._shows_all and len(views) > 1 and not tiling(len(views), area).fits:
            area.setBottom(area.bottom() - self.theme.px(WaitingViews.HEIGHT))
            count = next((count for count in range(len(views) - 1, 1, -1) if tiling(count, area).fits), 1)
            sharing = views[count - 1 :]
            views = (
                *views[: count - 1],
                display.front if display.front and display.front in sharing else sharing[0],
            )
        self.waiting.offer(sharing, views[-1], area, self.theme)
        self.tiling = tiling(len(views), area).preferring(display.shares)
        self._place_panes(frame, dict(zip(views, self.tiling.tiles(), strict=True)))

    def _place_panes(self, frame: Frame, tiles: dict[str, QRectF]) -> None:
        for view in self.panes.keys() - tiles.keys():
            self.panes[view].hide()
            self.panes.pop(view).deleteLater()
        for view, tile in tiles.items():
            if is_new := view not in self.panes:
                pane = self.panes[view] = Pane(view, self.theme, self)
                pane.gesture.connect(self.gesture)
                self.pane_added.emit(pane)
                pane.show()
            self.panes[view].place(tile.toAlignedRect(), self.theme)
            if is_new:
                self.panes[view].show_frame(frame)

    def _divider_at(self, place: QPointF) -> Divider | None:
        return next(
            (each for each in (self.tiling.dividers() if self.tiling else ()) if each.box.contains(place)),
            None,
        )

    @contained
    def mousePressEvent(self, event: QMouseEvent) -> None:
        divider = self._divider_at(event.position())
        self._held = (self.tiling, divider, event.position()) if self.tiling and divider else None

    @contained
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held and event.buttons():
            tiling, divider, first = self._held
            moved = event.position() - first
            self.gesture.emit(
                Show("shares", tiling.dragged(divider, moved.x() if divider.upright else moved.y()))
            )
        elif hovered := self._divider_at(event.position()):
            self.setCursor(Qt.CursorShape.SplitHCursor if hovered.upright else Qt.CursorShape.SplitVCursor)
        else:
            self.unsetCursor()

    @contained
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._held = None
        if self._divider_at(event.position()):
            self.gesture.emit(Show("shares", ()))

    @contained
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
        self.resized.emit()

    @contained
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(self.theme.paper))
