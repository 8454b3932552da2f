"""One view on the stage: a title, and one plot or a panel for each feature."""

import importlib

from PySide6.QtCore import QRect, QRectF, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_core.setup.scene import VIEWS
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.tiling import tiles
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.theme import Theme

TITLE, SUBTITLE = 26, 13  # heights


class Pane(QWidget):
    gesture = Signal(object)

    def __init__(self, view: str, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.view, self.theme, self.title = view, theme, tr(VIEWS[view].title)
        self._plots_for = importlib.import_module(f"linreg_gui.views.{view}").plots_for
        self.plots: list[Plot] = []
        self.subtitle, self._subtitle_below = "", False
        self.tools: QWidget | None = None  # buttons at the right of the title
        self.setAccessibleName(self.title)

    def show_frame(self, frame: Frame) -> None:
        if [type(plot) for plot in self.plots] != (kinds := self._plots_for(frame)):
            self._rebuild(kinds)
        for plot in self.plots:
            plot.show_frame(frame)
        if (subtitle := self.plots[0].subtitle()) != self.subtitle:
            self.subtitle = subtitle
            self.setAccessibleDescription(subtitle)
            if not self._subtitle_below and not self._subtitle_fits():
                self.place(self.geometry(), self.theme)
            self.update()

    def place(self, bounds: QRect, theme: Theme) -> None:
        self.theme = theme
        self.setGeometry(bounds)
        if self.tools:
            self.tools.resize(self.tools.sizeHint().width(), theme.px(TITLE))
            self.tools.move(self.width() - self.tools.width(), 0)
        self._subtitle_below = not self._subtitle_fits()
        area = QRectF(self.rect()).adjusted(0, self._title_height(), 0, 0)
        panel_theme = theme.scaled(theme.scale * (0.85 if len(self.plots) > 4 else 1))
        for plot, tile in zip(self.plots, tiles(len(self.plots), area, theme.px(4)), strict=True):
            plot.theme = panel_theme
            plot.place(tile.toRect())
        self.update()

    def draw(self, painter: QPainter, vector: bool) -> None:
        self._draw_title(painter)
        for plot in self.plots:
            painter.translate(plot.pos())
            plot.draw(painter, vector)
            painter.translate(-plot.pos())

    @contained
    def paintEvent(self, event: QPaintEvent) -> None:
        if event.rect().top() < self._title_height():
            with QPainter(self) as painter:
                self._draw_title(painter)

    def _title_height(self) -> int:
        return self.theme.px(TITLE + SUBTITLE * self._subtitle_below)

    def _beside_title(self) -> QRectF:
        left = self.theme.metrics(bold=True).horizontalAdvance(self.title) + self.theme.px(10)
        right = self.width() - (self.tools.width() if self.tools and not self.tools.isHidden() else 0)
        return QRectF(left, 0, right - left, self.theme.px(TITLE))

    def _subtitle_fits(self) -> bool:
        return (
            not self.subtitle
            or self.theme.metrics(0.88).horizontalAdvance(self.subtitle) <= self._beside_title().width()
        )

    def _draw_title(self, painter: QPainter) -> None:
        theme, beside = self.theme, self._beside_title()
        painter.fillRect(0, 0, self.width(), self._title_height(), QColor(theme.paper))
        canvas = Canvas(painter, theme, QRectF(self.rect()))
        canvas.text(self.title, QRectF(0, 0, beside.right(), beside.height()), theme.ink, bold=True)
        below = QRectF(0, theme.px(TITLE - 3), self.width(), theme.px(SUBTITLE))
        canvas.text(self.subtitle, below if self._subtitle_below else beside, theme.muted, 0.88)

    def _rebuild(self, kinds: list[type[Plot]]) -> None:
        kept = [plot for plot, kind in zip(self.plots, kinds, strict=False) if type(plot) is kind]
        for plot in self.plots:
            if plot not in kept:
                plot.hide()
                plot.deleteLater()
        self.plots = kept
        for index in range(len(kept), len(kinds)):
            plot = kinds[index](self.view, index, self.theme, self)
            plot.gesture.connect(self.gesture)
            plot.show()
            self.plots.append(plot)
        self.place(self.geometry(), self.theme)
