"""The base of every view: a framed plot that turns the mouse into gestures."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip

from linreg_core.base.arrays import Floats
from linreg_gui.views.base.framed_plot import FramedPlot
from linreg_gui.views.gestures import Dragging, Gesture, Zoom
from linreg_gui.widgets.faults import contained

Drag = Callable[[Floats], Gesture]
"""From the mouse's place in pixels to what that means."""

REACH = 12  # pixels within which the mouse can take hold of something


class Plot(FramedPlot):
    scrolls = False
    least_size = QSizeF(165, 120)  # as one of a view's many panels, with its axes
    shows_rows = False  # so that its menu offers colours and exclusion
    boxes = False  # Shift+drag draws a box
    box_drawn: QRectF | None = None
    modifiers = Qt.KeyboardModifier.NoModifier  # as the mouse was pressed
    _drag: Drag | None = None
    _pressed: Floats | None = None

    def drag_at(self, pixel: Floats) -> Drag | None:
        """What a drag from here would do, other than pan."""
        return None

    def click_at(self, pixel: Floats, button: Qt.MouseButton) -> Gesture | None:
        return None

    def hover_at(self, pixel: Floats | None) -> Gesture | None:
        return None

    def boxed(self, box: QRectF) -> Gesture | None:
        return None

    def takes_click(self, pixel: Floats) -> bool:
        return self.plane.area.contains(*pixel)

    def show_tip(self, text: str, pixel: Floats | None) -> None:
        """Rich text beside the mouse. None hides it."""
        if text and pixel is not None:
            QToolTip.showText(
                self.mapToGlobal(QPoint(*pixel.astype(int).tolist())), text, self, msecShowTime=10**6
            )
        else:
            QToolTip.hideText()

    @property
    def reach(self) -> float:
        return REACH * self.theme.scale

    @contained
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._home is None or self._drag:
            return
        pixel = self._pressed = _place(event)
        self.modifiers, is_left = event.modifiers(), event.button() == Qt.MouseButton.LeftButton
        if is_left and self.boxes and self.modifiers & Qt.KeyboardModifier.ShiftModifier:
            self.box_drawn = QRectF(event.position(), event.position())
            self._emit(self.hover_at(None))  # or a row at its corner would stay ringed, as if selected
            return
        if is_left and self.plane.area.contains(event.position()) and not (self.boxes and self.modifiers):
            self._drag = self.drag_at(pixel)
        if self._drag:
            self._held = True
            self.gesture.emit(Dragging(begun=True))
            self.gesture.emit(self._drag(pixel))
        elif event.button() != Qt.MouseButton.RightButton:
            super().mousePressEvent(event)

    @contained
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = _place(event)
        if self._drag:
            self.gesture.emit(self._drag(pixel))
        elif self.box_drawn is not None and self._pressed is not None:
            self.box_drawn = QRectF(QPointF(*self._pressed), event.position()).normalized()
            self.viewport().update()
        elif event.buttons():
            super().mouseMoveEvent(event)
        elif self._home:
            within = self.plane.area.contains(event.position())
            movable = within and self.drag_at(pixel)
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if movable else Qt.CursorShape.ArrowCursor
            )
            self._emit(self.hover_at(pixel if within and (self.boxes or not movable) else None))

    @contained
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pixel, pressed, self._pressed = _place(event), self._pressed, None
        if self._drag:
            self._end_drag()
            return
        box, self.box_drawn = self.box_drawn, None
        if box is None and event.button() != Qt.MouseButton.RightButton:
            super().mouseReleaseEvent(event)
            self.report_zoom()
        if pressed is not None and np.hypot(*(pixel - pressed)) < 4:
            self._emit(self.click_at(pixel, event.button()) if self.takes_click(pixel) else None)
        elif box is not None:
            self._emit(self.boxed(box.intersected(self.plane.area)))
        self.viewport().update()

    @contained
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._home and self.zoomed:
            self.gesture.emit(Zoom(self.view, self.index, None))
        else:
            self.mousePressEvent(event)

    @contained
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Over an axis, only that axis zooms. Among panels that scroll, zooming takes Ctrl."""
        if self.scrolls and not event.modifiers():
            event.ignore()
            return
        if (
            self._home is None
            or self.plane.area.contains(event.position())
            or self.frame.display.equal_aspect
        ):
            super().wheelEvent(event)
        else:
            axis = "y" if event.position().x() < self.plane.area.left() else "x"
            self.box.scaleBy(**{axis: 0.998 ** event.angleDelta().y()})
        if self._home:
            self.report_zoom()

    @contained
    def leaveEvent(self, event: QEvent) -> None:
        self._emit(self.hover_at(None))

    @contained
    def hideEvent(self, event: QEvent) -> None:
        if self._drag:
            self._end_drag()

    def _end_drag(self) -> None:
        self._drag, self._shown, self._held = None, None, False
        self.gesture.emit(Dragging(begun=False))

    def _emit(self, gesture: Gesture | None) -> None:
        if gesture:
            self.gesture.emit(gesture)


def _place(event: QMouseEvent) -> Floats:
    return np.array([event.position().x(), event.position().y()])
