"""A slider from 0 to 1 that jumps to where it is clicked, and can carry marks."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy

from linreg_gui.widgets.faults import contained

STEPS = 1_000_000


class Slider(QAbstractSlider):
    moved = Signal(float)  # by the user

    def __init__(self) -> None:
        super().__init__()
        self.marks: Sequence[tuple[float, str]] = ()  # share and colour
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
        middle, palette = self.height() / 2, self.palette()
        handle = QPointF(self.x_of(self.value() / STEPS), middle)
        accent = palette.highlight().color() if self.isEnabled() else palette.mid().color()
        groove = QColor(palette.placeholderText().color())
        groove.setAlphaF(0.3)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for colour, end in ((groove, QPointF(self.x_of(1), middle)), (accent, handle)):
                painter.setPen(QPen(colour, 0.4 * middle, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(QPointF(self.x_of(0), middle), end)
            painter.setPen(QPen(palette.text() if self.hasFocus() else palette.base(), 1.5))
            painter.setBrush(accent)
            painter.drawEllipse(handle, 0.72 * middle, 0.72 * middle)
            for index, (share, mark) in enumerate(
                self.marks
            ):  # alternately above and below, as they can be close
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
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _moved(self) -> None:
        self.moved.emit(self.sliderPosition() / STEPS)
