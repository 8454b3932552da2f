"""A hidden Stage that paints Frames for export: the same views, at any size."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter, QPixmap
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_gui.views.stage import Stage
from linreg_gui.widgets.theme import Theme

DOTS_PER_INCH = 96


class HiddenStage:
    """Lives on the GUI thread. Its stage has a parent, so that no other thread can be the one to destroy it."""

    def __init__(
        self,
        theme: Theme,
        size: QSize,
        parent: QWidget,
        on_gui_thread: Callable[[Callable[[], Any]], Any] = lambda call: call(),
    ) -> None:
        self.on_gui_thread = on_gui_thread
        self.size = size
        self.stage = Stage(
            theme.scaled(max(0.7, min(size.width() / 1150, size.height() / 620))), parent, shows_all=True
        )
        self.stage.hide()
        self.stage.setMinimumSize(1, 1)
        self.stage.resize(size)

    def image(self, frame: Frame) -> QImage:
        image = QImage(self.size, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self._draw(painter, frame, vector=False)
        return image

    def drawing(self, frame: Frame, suffix: str) -> bytes:
        """An SVG or a PDF, with real lines and text."""
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        device: QSvgGenerator | QPdfWriter
        if suffix == ".svg":
            device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny has no clipping
            device.setOutputDevice(buffer)
            device.setSize(self.size)
            device.setViewBox(QRect(0, 0, self.size.width(), self.size.height()))
        else:
            device = QPdfWriter(buffer)
            device.setPageSize(
                QPageSize(
                    QSizeF(self.size) / DOTS_PER_INCH,
                    QPageSize.Unit.Inch,
                    "",
                    QPageSize.SizeMatchPolicy.ExactMatch,
                )
            )
            device.setPageMargins(QMarginsF())
        device.setResolution(DOTS_PER_INCH)
        device.setTitle(tr("Linear regression"))
        with QPainter(device) as painter:
            self._draw(painter, frame, vector=True)
        content = bytes(buffer.data().data())
        # A browser that lacks the font would fall back on a serif one.
        return (
            re.sub(rb'(<[^<>]* font-family="[^"]*)', rb"\1, sans-serif", content)
            if suffix == ".svg"
            else content
        )

    def put_away(self) -> None:
        self.stage.deleteLater()

    def _draw(self, painter: QPainter, frame: Frame, vector: bool) -> None:
        self.stage.show_frame(frame)

        self.stage.draw(painter, vector)


def thumbnail(frame: Frame, theme: Theme, size: QSize, parent: QWidget) -> QPixmap:
    """The first view alone, without its words."""
    view = frame.views[0]
    hidden, ratio = HiddenStage(theme, size * 3, parent), parent.devicePixelRatioF()
    image = hidden.image(replace(frame, views=(view,)))
    pane = hidden.stage.panes[view]
    area = pane.plots[0].plane.area.toRect().translated(pane.pos() + pane.plots[0].pos())
    mode = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    picture = QPixmap.fromImage(
        image.copy(area if len(pane.plots) == 1 else pane.geometry()).scaled(size * ratio, *mode)
    )
    picture.setDevicePixelRatio(ratio)
    hidden.put_away()
    return picture
