"""A write-up on A4 pages. Everything is cut into strips, and a page ends only between two of them."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QIODevice, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QWidget

from linreg_core.output.prose import Listing, Part, Passage
from linreg_core.output.write_up import Plate
from linreg_gui.drawing.primitives import LEFT, RIGHT
from linreg_gui.export.plates import PAPER, WIDTH, illustrations_of

DOTS_PER_INCH = 120  # so that the views are drawn at their size on screen
TOP, BOTTOM, FOOT = 84, 1310, 1345
LEADING, PADDING, GUTTER = 1.25, 8, 24
MOST_LINES_IN_CELL = 12
KEPT_WHOLE = 16  # a table with no more rows is never cut


class Style(NamedTuple):
    size: float
    colour: str = PAPER.ink
    bold: bool = False
    above: int = 7
    inset: int = 0  # within a shaded box


STYLES = {
    "title": Style(2.2, bold=True),
    "heading": Style(1.5, bold=True, above=30),
    "subheading": Style(1.15, bold=True, above=18),
    "body": Style(1.15),
    "remark": Style(1.08, PAPER.muted),
    "lead": Style(1.08, PAPER.muted),
    "warning": Style(1.15, PAPER.bad),
    "equation": Style(1.25, above=10, inset=10),
    "command": Style(1.05, above=10, inset=10),
}


@dataclass(frozen=True)
class Strip:
    height: float
    draw: Callable[[QPainter], object] | None = None  # None: space, which no page begins with
    holds_next: bool = False
    header: "Strip | None" = None  # drawn first, if it begins a page


def write_pages(
    file: QIODevice, parts: Sequence[Part | Plate], title: str, parent: QWidget
) -> Generator[float, None, None]:
    """On the GUI thread, a little at a time. It yields the share that is done."""
    device = QPdfWriter(file)
    device.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    device.setPageMargins(QMarginsF())
    device.setResolution(DOTS_PER_INCH)
    device.setTitle(title)
    with QPainter(device) as painter:
        pen, held = _Pen(device, painter, title), []
        for index, part in enumerate(parts):
            for strip in _strips(part, parent):
                held.append(strip)
                if not strip.holds_next:
                    turned = pen.write(held)
                    held = []
                    if turned:
                        yield index / len(parts)
            yield index / len(parts)


class _Pen:
    def __init__(self, device: QPdfWriter, painter: QPainter, title: str) -> None:
        self.device, self.painter, self.title = device, painter, title
        self.left, self.page, self.top = (device.width() - WIDTH) // 2, 1, float(TOP)
        self._write_foot()

    def write(self, strips: list[Strip]) -> bool:
        """On one page, if any has room for them. Returns whether a page was begun."""
        page = self.page
        if self.top > TOP and self.top + sum(each.height for each in strips) > BOTTOM:
            self._turn(strips[0])
        for strip in strips:
            if self.top + strip.height > BOTTOM:
                self._turn(strip)
            self._draw(strip)
        return self.page > page

    def _turn(self, first: Strip) -> None:
        self.device.newPage()
        self.page, self.top = self.page + 1, TOP
        self._write_foot()
        if first.header:
            self._draw(first.header)

    def _draw(self, strip: Strip) -> None:
        if strip.draw:
            self.painter.save()
            self.painter.translate(self.left, round(self.top))
            strip.draw(self.painter)
            self.painter.restore()
        if strip.draw or self.top > TOP:
            self.top += strip.height

    def _write_foot(self) -> None:
        box, font = QRectF(self.left, FOOT, WIDTH, 20), PAPER.font(0.92)
        title = QFontMetricsF(font).elidedText(self.title, Qt.TextElideMode.ElideRight, WIDTH - 60)
        _write(self.painter, [title], box, font, PAPER.muted)
        _write(self.painter, [str(self.page)], box, font, PAPER.muted, RIGHT)


def _strips(part: Part | Plate, parent: QWidget) -> Iterator[Strip]:
    if isinstance(part, Plate):
        return _plate(part, parent)
    return _passage(part) if isinstance(part, Passage) else _listing(part)


def _passage(passage: Passage) -> Iterator[Strip]:
    style, is_heading = STYLES[passage.role], passage.role in ("title", "heading", "subheading")
    font = PAPER.font(style.size, style.bold)
    if passage.role == "command":
        font.setFamily(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family())
    box = QRectF(style.inset, 0, WIDTH - 2 * style.inset, _line_height(font))

    def draw(painter: QPainter, lines: list[str], height: float) -> None:
        if style.inset:
            painter.fillRect(QRectF(0, 0, WIDTH, height + 1), QColor(PAPER.panel))
        _write(painter, lines, box, font, style.colour)

    lines = [each for line in passage.lines for each in _wrapped(line, font, box.width())]
    edge = Strip(style.inset * 0.7, partial(draw, lines=[], height=style.inset * 0.7), holds_next=True)
    yield Strip(style.above, holds_next=True)
    yield edge
    for index, line in enumerate(lines):
        holds = is_heading or len(lines) <= 6 or index == 0 or index >= len(lines) - 2
        yield Strip(box.height(), partial(draw, lines=[line], height=box.height()), holds)
    yield replace(edge, holds_next=is_heading or passage.role in ("lead", "equation", "warning"))


def _listing(listing: Listing) -> Iterator[Strip]:
    plain, bold, widths = _fitted(listing)
    lefts = [sum(widths[:index]) + index // 2 * GUTTER * listing.of_pairs for index in range(len(widths))]

    def strip(cells: Sequence[str], font: QFont, rule: str) -> Strip:
        wrapped = [
            _wrapped(cell, font, width - 2 * PADDING + 1)[:MOST_LINES_IN_CELL]
            for cell, width in zip(cells, widths, strict=True)
        ]
        height = max(map(len, wrapped)) * _line_height(font) + 5

        def draw(painter: QPainter) -> None:
            for index, lines in enumerate(wrapped):
                box = QRectF(lefts[index] + PADDING, 2, widths[index] - 2 * PADDING, height)
                _write(painter, lines, box, font, PAPER.ink, LEFT if listing.names_rows(index) else RIGHT)
                painter.fillRect(QRectF(lefts[index], height - 1, widths[index], 1), QColor(rule))

        return Strip(height, draw)

    header, count = strip(listing.titles, bold, PAPER.muted), len(listing.rows)
    yield Strip(10, holds_next=True)
    yield replace(header, holds_next=True)
    for index, row in enumerate(listing.rows):
        holds = count <= KEPT_WHOLE or index < 2 or index >= count - 3
        yield replace(strip(row, plain, PAPER.grid), header=header, holds_next=holds)
    yield Strip(4)


def _fitted(listing: Listing) -> tuple[QFont, QFont, list[float]]:
    """The cells' and the titles' fonts, and the columns' widths. Smaller type comes before wrapping."""
    room = WIDTH - (len(listing.titles) // 2 - 1) * GUTTER * listing.of_pairs
    for size in (1.08, 1.0, 0.92):
        plain, bold = PAPER.font(size), PAPER.font(size, bold=True)
        of_cell, of_title = QFontMetricsF(plain).horizontalAdvance, QFontMetricsF(bold).horizontalAdvance
        widths = [
            max([of_title(title), *map(of_cell, cells)]) + 2 * PADDING + 2
            for title, *cells in zip(listing.titles, *listing.rows, strict=True)
        ]
        if sum(widths) <= room:
            spare = min((room - sum(widths)) / len(widths), 36)
            return plain, bold, [width + spare for width in widths]
    # Only the widest give way, so that no number is cut.
    ranked = sorted(widths)
    most = max((room - sum(ranked[:kept])) / (len(ranked) - kept) for kept in range(len(ranked)))
    return plain, bold, [min(width, most) for width in widths]


def _plate(plate: Plate, parent: QWidget) -> Iterator[Strip]:
    figures = illustrations_of(plate, parent)

    def draw(painter: QPainter) -> None:
        for figure in figures:
            painter.save()
            painter.translate(figure.box.topLeft())
            figure.draw(painter)
            painter.restore()

    yield Strip(14, holds_next=True)
    yield Strip(figures[-1].box.bottom() + 1, draw)


def _line_height(font: QFont) -> int:
    return round(font.pixelSize() * 1.16 * LEADING)


def _wrapped(text: str, font: QFont, width: float) -> list[str]:
    if QFontMetricsF(font).horizontalAdvance(text) <= width:
        return [text]
    layout, option = QTextLayout(text, font), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    units, lines = text.encode("utf-16-le"), []  # which Qt counts in
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        piece = units[2 * line.textStart() : 2 * (line.textStart() + line.textLength())]
        lines.append(piece.decode("utf-16-le").rstrip())
    layout.endLayout()
    return lines


def _write(
    painter: QPainter,
    lines: Sequence[str],
    box: QRectF,
    font: QFont,
    colour: str,
    side: Qt.AlignmentFlag = LEFT,
) -> None:
    metrics, height = QFontMetricsF(font), _line_height(font)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    baseline = box.top() + (height - metrics.height()) / 2 + metrics.ascent()
    for index, line in enumerate(lines):
        left = box.right() - metrics.horizontalAdvance(line) if side == RIGHT else box.left()
        painter.drawText(QPointF(left, baseline + index * height), line)
