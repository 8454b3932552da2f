"""A scene's words as they are painted: a caption under the views, or a title card in their place."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from linreg_core.playhead.captions import Phrase, phrases_of
from linreg_core.playhead.frame import Frame
from linreg_core.setup.scene import Scene
from linreg_gui.drawing.rich_text import RichText
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.theme import Theme

CAPTION_TEXT, TITLE_TEXT, SUBTITLE_TEXT = 1.25, 3.0, 1.55


def caption_of(phrases: list[Phrase], theme: Theme, width: float) -> RichText:
    return RichText(phrases, theme.font(CAPTION_TEXT), width)


def draw_title_card(painter: QPainter, bounds: QRectF, scene: Scene, frame: Frame, theme: Theme) -> None:
    width = 0.8 * bounds.width()
    title = RichText(phrases_of(scene.title, frame), theme.font(TITLE_TEXT, bold=True), width, centred=True)
    subtitle = RichText(phrases_of(scene.caption, frame), theme.font(SUBTITLE_TEXT), width, centred=True)
    gap = theme.px(22)
    top = bounds.top() + 0.45 * (bounds.height() - title.height - gap - subtitle.height)
    painter.fillRect(bounds, QColor(theme.paper))
    title.draw(painter, QPointF(bounds.center().x() - width / 2, top), theme.ink)
    subtitle.draw(painter, QPointF(bounds.center().x() - width / 2, top + title.height + gap), theme.muted)


class Caption(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._shown: tuple[list[Phrase], Theme] | None = None
        self._source, self._height = "", 0

    def text(self) -> str:
        return "".join(phrase.text for phrase in self._shown[0]) if self._shown else ""

    def show_words(self, source: str, frame: Frame, theme: Theme) -> None:
        self.setVisible(bool(source))
        if (shown := (phrases_of(source, frame), theme)) != self._shown:
            # A live value may lengthen it, but it never shrinks back: the views would shake.
            least = self._height if source == self._source and self._shown and theme == self._shown[1] else 0
            self._shown, self._source = shown, source
            self.setAccessibleName(self.text())
            self._fit(least)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self._height)

    @contained
    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit(0)

    @contained
    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown:
            with QPainter(self) as painter:
                caption_of(*self._shown, self.width()).draw(painter, QPointF(), self._shown[1].ink)

    def _fit(self, least: int) -> None:
        needed = math.ceil(caption_of(*self._shown, self.width()).height) if self._shown else 0
        if (height := min(max(needed, least), self.window().height() // 2)) != self._height:
            self._height = height
            self.updateGeometry()


class TitleCard(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._shown: tuple[Scene, Frame, Theme] | None = None
        self.hide()

    def refresh(self, scene: Scene | None, frame: Frame, theme: Theme) -> None:
        self._shown = (scene, frame, theme) if scene and scene.title else None
        self.setVisible(self._shown is not None)
        if self._shown and (parent := self.parentWidget()):
            self.setAccessibleName(self._shown[0].title)
            self.setGeometry(parent.rect())
            self.raise_()
            self.update()

    @contained
    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown:
            with QPainter(self) as painter:
                draw_title_card(painter, QRectF(self.rect()), *self._shown)
