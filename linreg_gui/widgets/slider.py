"""A slider from 0 to 1 that jumps to where it is clicked, and can carry marks."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy

from linreg_gui.widgets.faults import contained

STEPS = 1_000_000


class Slider(QAbstractSlider):
    moved = Signal(float)  # by the user

    def __init__(self) -> None:
        super().__init__()
        self.marks: Sequence[tuple[float, str]] = ()  # share and colour
        self._look: tuple[object, tuple[QPen, QPen, QPen]] | None = None
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setRange(0, STEPS)
        self.setSingleStep(STEPS // 100)
        self.setPageStep(STEPS // 10)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.actionTriggered.connect(self._moved)

    def show_share(self, share: float, marks: Sequence[tuple[float, str]] = ()) -> None:
        if not self.isSliderDown():
            self.setValue(round(min(max(share, 0), 1) * STEPS))
        if marks != self.marks:
            self.marks = marks
            self.update()

    def x_of(self, share: float) -> float:
        return self.height() / 2 + share * max(self.width() - self.height(), 1)

    def sizeHint(self) -> QSize:
        return QSize(5 * self.fontMetrics().height(), round(1.35 * self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    @contained
    def paintEvent(self, event: QPaintEvent) -> None:
        middle, (groove, passed, rim) = self.height() / 2, self._pens()
        first, handle, last = (QPointF(self.x_of(share), middle) for share in (0, self.value() / STEPS, 1))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for pen, end in ((groove, last), (passed, first)):
                painter.setPen(pen)
                painter.drawLine(handle, end)
            painter.setPen(rim)
            painter.setBrush(passed.brush())
            painter.drawEllipse(handle, 0.72 * middle, 0.72 * middle)
            # Alternately above and below, as they can be close.
            for index, (share, mark) in enumerate(self.marks):
                painter.setPen(QPen(QColor(mark), 0.25 * middle))
                painter.drawLine(
                    QPointF(self.x_of(share), middle), QPointF(self.x_of(share), 2 * middle * (index % 2))
                )

    @contained
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    @contained
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.setSliderPosition(
                round((event.position().x() - self.x_of(0)) / (self.x_of(1) - self.x_of(0)) * STEPS)
            )

    @contained
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    @contained
    def hideEvent(self, event: QHideEvent) -> None:
        self.setSliderDown(False)  # no release will come

    @contained
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _pens(self) -> tuple[QPen, QPen, QPen]:
        """For the groove, the part that has been passed, and the handle's rim. The timeline needs them every frame."""
        palette = self.palette()
        key = palette.cacheKey(), self.height(), self.isEnabled(), self.hasFocus()
        if self._look is None or self._look[0] != key:
            faint = QColor(palette.placeholderText().color())
            faint.setAlphaF(0.3)
            accent = palette.highlight().color() if self.isEnabled() else palette.mid().color()
            groove, passed = (
                QPen(each, 0.2 * self.height(), c=Qt.PenCapStyle.RoundCap) for each in (faint, accent)
            )
            self._look = (
                key,
                (groove, passed, QPen(palette.text() if self.hasFocus() else palette.base(), 1.5)),
            )
        return self._look[1]

    def _moved(self) -> None:
        self.moved.emit(self.sliderPosition() / STEPS)
