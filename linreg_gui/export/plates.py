"""A write-up's figures: the window's own views, without the readout, at the sizes of a page."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QWidget

from linreg_core.output.write_up import Plate
from linreg_core.playhead.frame import Frame
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.views.pane import Pane
from linreg_gui.widgets.theme import LIGHT, Theme

WIDTH, GAP, HEIGHT, ALONE = 820, 20, 310, 250  # pixels; the last is the height of a view that fills the width
AROUND_TERMS, TERM = 110, 19  # the heights in the coefficients' plot
KEYS_ABREAST, KEY_ROW = 3, 21


class _Paper(Theme):
    def font(self, size: float = 1.0, bold: bool = False) -> QFont:
        """A PDF would hold “fi” as one character, and a search for “fit” would miss it."""
        font = QFont(super().font(size, bold))
        font.setFeature(QFont.Tag("liga"), 0)
        return font


PAPER = _Paper(**vars(LIGHT))


class Illustration(NamedTuple):
    box: QRect  # within its plate
    draw: Callable[[QPainter], object]  # from its own corner, on the GUI thread


def illustrations_of(plate: Plate, parent: QWidget) -> list[Illustration]:
    frame, pitch = plate.frame, (WIDTH + GAP) // len(plate.views)
    size = QSize(pitch - GAP, HEIGHT if len(plate.views) > 1 else ALONE)
    if plate.views == ("coefficients",):
        size.setHeight(AROUND_TERMS + TERM * len(frame.data.terms))
    figures = [
        Illustration(QRect(QPoint(index * pitch, 0), size), partial(_draw_view, frame, view, size, parent))
        for index, view in enumerate(plate.views)
    ]
    if len(frame.visible) > 1:
        rows = -(-len(frame.visible) // KEYS_ABREAST)
        figures.append(
            Illustration(QRect(0, size.height(), WIDTH, rows * KEY_ROW), partial(_draw_key, frame))
        )
    return figures


def _draw_view(frame: Frame, view: str, size: QSize, parent: QWidget, painter: QPainter) -> None:
    pane = Pane(view, PAPER, parent)
    pane.place(QRect(QPoint(), size), PAPER)
    pane.show_frame(frame)
    pane.draw(painter, vector=True)
    pane.deleteLater()


def _draw_key(frame: Frame, painter: QPainter) -> None:
    canvas, width = Canvas(painter, PAPER, QRectF(0, 0, WIDTH, HEIGHT)), WIDTH / KEYS_ABREAST
    for index, each in enumerate(sorted(frame.visible, key=frame.runs.index)):
        box = QRectF(index % KEYS_ABREAST * width, index // KEYS_ABREAST * KEY_ROW, width, KEY_ROW)
        sample = np.array([[box.left() + 2, box.center().y()], [box.left() + 30, box.center().y()]])
        canvas.curve(sample, PAPER.run_colour(each.run.id), 2.6, PAPER.run_dashes(each.run.id))
        canvas.text(each.label, box.adjusted(36, 0, -6, 0), PAPER.ink, 0.95)
