"""A hidden Stage that paints Frames for export: the same views at any size, with a scene's words and its panel."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPixmap,
    QTextDocument,
    QTextOption,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from linreg_core.base.translation import language, tr
from linreg_core.output.slides import Slide
from linreg_core.playhead.captions import escaped, phrases_of
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.phases import phase_caption
from linreg_core.playhead.sliders import pinnable, spelt, value_of
from linreg_gui.export.side_panel import panel_html
from linreg_gui.views.scene_words import caption_of, draw_title_card
from linreg_gui.views.stage import Stage
from linreg_gui.widgets.theme import Theme

DOTS_PER_INCH = 96
PANEL_SHARE = 0.36  # of the width

Page = tuple[Frame, Slide | None]
"""With a slide, its words are painted too."""


class HiddenStage:
    """Lives on the GUI thread. Its stage has a parent, so that no other thread can be the one to destroy it."""

    def __init__(
        self,
        theme: Theme,
        size: QSize,
        parent: QWidget,
        on_gui_thread: Callable[[Callable[[], Any]], Any] = lambda call: call(),
    ) -> None:
        self.size, self.on_gui_thread, self.plain_theme = size, on_gui_thread, theme.scaled(1)
        self.stage = Stage(
            theme.scaled(max(0.7, min(size.width() / 1150, size.height() / 620))), parent, shows_all=True
        )
        self.stage.hide()
        self.stage.setMinimumSize(1, 1)
        self._caption_room: tuple[Slide | None, int] = None, 0

    def image(
        self, frame: Frame, slide: Slide | None = None, size: QSize | None = None, with_words: bool = True
    ) -> QImage:
        image = QImage(size or self.size, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self._draw(painter, (frame, slide), image.size(), False, with_words)
        return image

    def svg(self, page: Page) -> bytes:
        content = drawn_as_svg(self.size, lambda painter: self._draw(painter, page, self.size, vector=True))
        content = content.replace(b"<svg ", f'<svg xml:lang="{language().replace("_", "-")}" '.encode(), 1)
        # A browser that lacks the font would fall back on a serif one.
        return re.sub(rb'(<[^<>]* font-family="[^"]*)', rb"\1, sans-serif", content)

    def pdf(self, pages: list[Page], title: str) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        device, inches = QPdfWriter(buffer), QSizeF(self.size) / DOTS_PER_INCH
        device.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
        device.setPageMargins(QMarginsF())
        device.setResolution(DOTS_PER_INCH)
        device.setTitle(title)
        with QPainter(device) as painter:
            for number, page in enumerate(pages):
                if number:
                    device.newPage()
                self._draw(painter, page, self.size, vector=True)
        return bytes(buffer.data().data())

    def put_away(self) -> None:
        self.stage.deleteLater()

    def _draw(
        self, painter: QPainter, page: Page, size: QSize, vector: bool, with_words: bool = True
    ) -> None:
        (frame, slide), theme, room = page, self.stage.theme, QRectF(0, 0, size.width(), size.height())
        painter.fillRect(room, QColor(theme.paper))
        if slide and slide.scene.title:
            draw_title_card(painter, room, slide.scene, frame, theme)
            return
        if slide and with_words:
            room.setBottom(room.bottom() - self._draw_caption(painter, room, frame, slide))
        if slide and slide.words and (html := panel_html(frame, theme)):  # the caption may speak of it
            room.setWidth((1 - PANEL_SHARE) * size.width())
            self._draw_panel(
                painter,
                QRectF(
                    room.right(),
                    theme.px(8),
                    size.width() - room.right() - theme.px(14),
                    room.height() - theme.px(8),
                ),
                html,
            )
        self.stage.resize(room.size().toSize())
        self.stage.show_frame(frame)
        self.stage.draw(painter, vector)

    def _draw_caption(self, painter: QPainter, room: QRectF, frame: Frame, slide: Slide) -> int:
        """Returns its height, which never shrinks within a slide: a video would shake."""
        theme = self.stage.theme
        words = "\n".join(filter(None, (escaped("   ".join(stage_lines(frame))), slide.words)))
        caption = caption_of(phrases_of(words, frame), theme, room.width() - theme.px(36))
        earlier = self._caption_room[1] if self._caption_room[0] is slide else 0
        height = max(
            earlier, min(math.ceil(caption.height) + theme.px(12), round(room.height() / 2)) * bool(words)
        )
        self._caption_room = slide, height
        caption.draw(painter, QPointF(theme.px(18), room.bottom() - height + theme.px(3)), theme.ink)
        return height

    def _draw_panel(self, painter: QPainter, room: QRectF, html: str) -> None:
        """Shrunk until it fits."""
        theme, document = self.stage.theme, QTextDocument()
        document.setDefaultFont(theme.font())
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WordWrap)  # never inside a number
        document.setDefaultTextOption(option)
        document.setHtml(html)
        for shrinking in (1.0, 1.15, 1.3, 1.5, 1.8, 2.2, 3.0):
            document.setTextWidth(room.width() * shrinking)
            if (
                document.size().height() <= room.height() * shrinking
                and document.size().width() <= room.width() * shrinking + 1
            ):
                break
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = theme.palette()
        painter.save()
        painter.setClipRect(room)
        painter.translate(room.topLeft())
        painter.scale(1 / shrinking, 1 / shrinking)
        document.documentLayout().draw(painter, context)
        painter.restore()


def stage_lines(frame: Frame) -> list[str]:
    """What the window has above a caption: the pinned settings, and a slow-motion phase."""
    names = (name for name in frame.display.pinned if name in pinnable())
    lines = [spelt(name, value_of(name, frame.outcome, frame.selected.run.id)) for name in names]
    return lines + (
        [phase_caption(frame.step, frame.phase)] if frame.step and frame.phase is not None else []
    )


def drawn_as_svg(size: QSize, draw: Callable[[QPainter], object]) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny has no clipping
    device.setOutputDevice(buffer)
    device.setSize(size)
    device.setViewBox(QRect(0, 0, size.width(), size.height()))
    device.setResolution(DOTS_PER_INCH)
    device.setTitle(tr("Linear regression"))
    with QPainter(device) as painter:
        draw(painter)
    return bytes(buffer.data().data())


def thumbnail(frame: Frame, theme: Theme, size: QSize, parent: QWidget) -> QPixmap:
    """The first view alone, without its words."""
    view, hidden, ratio = (
        frame.views[0],
        HiddenStage(theme, size * 2 + QSize(theme.px(100), theme.px(160)), parent),
        parent.devicePixelRatioF(),
    )
    image = hidden.image(replace(frame, views=(view,), display=replace(frame.display, panel=None, marks=())))
    pane = hidden.stage.panes[view]
    area = pane.plots[0].plane.area.toRect().translated(pane.pos() + pane.plots[0].pos())
    mode = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    picture = QPixmap.fromImage(
        image.copy(area if len(pane.plots) == 1 else pane.geometry()).scaled(size * ratio, *mode)
    )
    picture.setDevicePixelRatio(ratio)
    hidden.put_away()
    return picture
