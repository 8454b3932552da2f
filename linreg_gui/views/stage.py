"""The readout above the tiled views. The window shows one; an export draws a hidden one."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.pane import Pane
from linreg_gui.views.readout import Readout
from linreg_gui.views.tiling import tiles
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.theme import Theme

MARGIN = 14


class Stage(QWidget):
    gesture = Signal(object)
    pane_added = Signal(object)

    def __init__(self, theme: Theme, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.theme = theme
        self.frame: Frame | None = None
        self.readout = Readout(theme, self)
        self.panes: dict[str, Pane] = {}
        self._arrangement: object = None
        self.setAccessibleName(tr("Views"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(320, 240)

    @property
    def plots(self) -> list[Plot]:
        return [plot for pane in self.panes.values() for plot in pane.plots]

    @property
    def least_width(self) -> int:
        """Any narrower, and the views are hard to read."""
        return self.theme.px(480 + 100 * max(0, len(self.panes) - 3) + 140 * self._has_many_panels)

    @property
    def _has_many_panels(self) -> bool:
        return bool(
            self.frame and "fit" in self.panes and len(self.panes) > 1 and len(self.frame.data.features) > 2
        )

    def show_frame(self, frame: Frame) -> None:
        self.frame, views = frame, frame.display.shown_views
        self.readout.show_frame(frame)
        for view in set(self.panes) - set(views):
            self.panes[view].hide()
            self.panes.pop(view).deleteLater()
        for view in views:
            if view not in self.panes:
                pane = self.panes[view] = Pane(view, self.theme, self)
                pane.gesture.connect(self.gesture)
                self.pane_added.emit(pane)
                pane.show()
        self.arrange()
        for pane in self.panes.values():
            pane.show_frame(frame)

    def set_theme(self, theme: Theme) -> None:
        self.theme = self.readout.theme = theme
        self.arrange()
        self.update()

    def show_hovered(self, theta: Floats | None) -> None:
        for plot in self.panes["fit"].plots if "fit" in self.panes else []:
            if theta is not None or plot.hovered is not None:
                plot.hovered = theta
                plot.viewport().update()

    def reset_zoom(self) -> None:
        for plot in self.plots:
            plot.reset_zoom()

    def copy_zoom(self, other: "Stage") -> None:
        for view in self.panes.keys() & other.panes.keys():
            for plot, model in zip(self.panes[view].plots, other.panes[view].plots, strict=False):
                plot.copy_zoom(model)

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
        margin, views = self.theme.px(MARGIN), self.frame.display.shown_views if self.frame else ()
        area = QRectF(self.rect()).adjusted(margin, margin * 0.7, -margin, -margin / 2)
        readout_height = self.readout.lay_out(int(area.width()), self.height())
        crowded = self._has_many_panels
        arrangement = views, crowded, self.size(), self.theme, readout_height
        if arrangement == self._arrangement:
            return
        self._arrangement = arrangement
        self.readout.setGeometry(int(area.left()), int(area.top()), int(area.width()), readout_height)
        area.setTop(area.top() + readout_height + margin / 2)
        if crowded:  # a panel for each of many features needs the full height
            left = QRectF(area.left(), area.top(), 0.6 * area.width(), area.height())
            area.setLeft(left.right() + margin)
            self.panes["fit"].place(left.toRect(), self.theme)
            views = tuple(view for view in views if view != "fit")
        for view, tile in zip(views, tiles(len(views), area, margin, shape=1.5), strict=True):
            self.panes[view].place(tile.toRect(), self.theme)

    @contained
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    @contained
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(self.theme.paper))
