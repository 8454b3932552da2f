"""One view on the stage: a title with remarks, and one plot or a panel for each of many things."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QWidget

from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_core.setup.view_list import VIEWS
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.swatches import colour_swatches
from linreg_gui.drawing.wrapping import wrapped
from linreg_gui.views.gestures import Show
from linreg_gui.views.tiling import grid_of
from linreg_gui.views.veiling import is_veiled
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.theme import Theme

if TYPE_CHECKING:
    from linreg_gui.views.base.plot import Plot

TITLE, REMARKS = 26, 14  # heights
REMARK_TEXT, JOINT = 0.88, " · "


class Pane(QWidget):
    gesture = Signal(object)

    def __init__(self, view: str, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.view, self.theme, self.title = view, theme, tr(VIEWS[view].title)
        self._plots_for = importlib.import_module(f"linreg_gui.views.{view}").plots_for
        self.plots: list[Plot] = []  # those in sight
        self.tools: QWidget | None = None  # buttons at the right of the title
        self._frame: Frame | None = None
        self._kinds: list[type[Plot]] = []
        self._remarks: list[str] = []
        self._remarks_below = False
        self._first, self._columns = 0, 1
        self.bar = QScrollBar(self)
        self.bar.setAccessibleName(tr("More panels"))
        self.bar.hide()
        self.bar.actionTriggered.connect(lambda: self._scroll_to(self.bar.sliderPosition()))
        self.setAccessibleName(self.title)
        self.setCursor(Qt.CursorShape.ArrowCursor)  # not a divider's

    @property
    def subtitle(self) -> str:
        return JOINT.join(self._remarks)

    def show_frame(self, frame: Frame) -> None:
        old, self._frame = self._frame, frame
        kinds = [_veil()] if is_veiled(self.view, frame) else self._plots_for(frame)
        if kinds != self._kinds or not old or old.display.scrolled != frame.display.scrolled:
            self._kinds = kinds
            self._arrange()
        for plot in self.plots:
            plot.show_frame(frame)
        # Of what the playhead decides, remarks tell only of the start and of a step that is shown.
        if not (old and frame.only_moved_from(old) and old.playhead and frame.playhead) or frame.step:
            self._note_remarks()

    def place(self, bounds: QRect, theme: Theme) -> None:
        self.theme, self._remarks_below = theme, False
        self.setGeometry(bounds)
        if self.tools:
            self.tools.resize(self.tools.sizeHint().width(), theme.px(TITLE))
            self.tools.move(self.width() - self.tools.width(), 0)
        self._remarks_below = not self._fit_beside_title()
        self._arrange()

    def draw(self, painter: QPainter, vector: bool) -> None:
        self.draw_title(painter)
        for plot in self.plots:
            painter.translate(plot.pos())
            plot.draw(painter, vector)
            painter.translate(-plot.pos())

    @contained
    def paintEvent(self, event: QPaintEvent) -> None:
        if event.rect().top() < self._title_height():
            with QPainter(self) as painter:
                self.draw_title(painter)

    @contained
    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.bar.isVisible() and abs(turn := event.angleDelta().y()) >= 30:
            self._scroll_to(min(max(self.bar.value() + (1 if turn < 0 else -1), 0), self.bar.maximum()))

    def _scroll_to(self, row: int) -> None:
        self.gesture.emit(Show("scrolled", row * self._columns))

    def _note_remarks(self) -> None:
        remarks = self.plots[0].remarks()
        if len(self.plots) < len(self._kinds):
            last = self._first + len(self.plots)
            remarks.insert(
                0, tr("{first}–{last} of {count}", first=self._first + 1, last=last, count=len(self._kinds))
            )
        if remarks != self._remarks:
            self._remarks = remarks
            self.setAccessibleDescription(self.subtitle)
            if not self._remarks_below and not self._fit_beside_title():
                self.place(self.geometry(), self.theme)
            self.update()

    def _arrange(self) -> None:
        """Only the panels in sight exist, so that eighty cost no more than nine."""
        if self._frame is None:
            return
        theme, count = self.theme, len(self._kinds)
        area = QRectF(self.rect()).adjusted(0, self._title_height(), 0, 0)
        columns, rows = grid_of(count, area, self._kinds[0].least_size * theme.scale)
        self.bar.setRange(0, -(-count // columns) - rows)
        self.bar.setPageStep(rows)
        self.bar.setValue(self._frame.display.scrolled // columns)
        self.bar.setVisible(self.bar.maximum() > 0)
        if self.bar.maximum():
            self.bar.setGeometry(
                self.width() - theme.px(12), round(area.top()), theme.px(12), round(area.height())
            )
            area.setRight(area.right() - theme.px(14))
        self._first, self._columns = self.bar.value() * columns, columns
        self._make_plots(self._kinds[self._first : self._first + columns * rows])
        width, height = area.width() / columns, area.height() / rows
        for place, plot in enumerate(self.plots):
            plot.theme = theme.scaled(theme.scale * (0.85 if count > 4 else 1))
            plot.index, plot.scrolls = self._first + place, self.bar.maximum() > 0
            plot.place(
                QRectF(
                    place % columns * width, area.top() + place // columns * height, width, height
                ).toRect()
            )
            plot.show_frame(self._frame)
        self._note_remarks()
        self.update()

    def _make_plots(self, kinds: list[type[Plot]]) -> None:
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

    def _title_height(self) -> int:
        return self.theme.px(TITLE + REMARKS * self._remarks_below)

    def _beside_title(self) -> QRectF:
        left = self.theme.metrics(bold=True).horizontalAdvance(self.title) + self.theme.px(10)
        right = self.width() - (self.tools.width() if self.tools and not self.tools.isHidden() else 0)
        return QRectF(left, 0, right - left, self.theme.px(TITLE))

    def _fit_beside_title(self) -> bool:
        return (
            not self._remarks
            or self.theme.metrics(REMARK_TEXT).horizontalAdvance(self.subtitle)
            <= self._beside_title().width()
        )

    def draw_title(self, painter: QPainter) -> None:
        theme, beside = self.theme, self._beside_title()
        painter.fillRect(0, 0, self.width(), self._title_height(), QColor(theme.paper))
        canvas, metrics = Canvas(painter, theme, QRectF(self.rect())), theme.metrics(REMARK_TEXT)
        canvas.text(self.title, QRectF(0, 0, beside.right(), beside.height()), theme.ink, bold=True)
        remarks = self._remarks
        if self._remarks_below:
            below = QRectF(0, theme.px(TITLE - 3), self.width(), theme.px(REMARKS))
            if (
                metrics.horizontalAdvance(self.subtitle) > below.width()
                and metrics.horizontalAdvance(remarks[0]) <= beside.width()
            ):
                canvas.text(remarks[0], beside, theme.muted, REMARK_TEXT)
                colour_swatches(canvas, remarks[0], remarks, beside, REMARK_TEXT)
                remarks = remarks[1:]
            beside = below
        for line in wrapped(remarks, JOINT, metrics, beside.width())[:1]:
            canvas.text(line, beside, theme.muted, REMARK_TEXT)
            colour_swatches(canvas, line, remarks, beside, REMARK_TEXT)


def _veil() -> type[Plot]:
    from linreg_gui.views.base.veil import Veil  # and so pyqtgraph, which waits for the first paint

    return Veil
