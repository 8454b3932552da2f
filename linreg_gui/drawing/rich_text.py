"""Phrases set in lines: plain, bold, italic or maths. All of it is drawn as vectors."""

import re
from dataclasses import dataclass
from functools import lru_cache
from xml.etree import ElementTree

from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgRenderer

from linreg_core.base.wide_text import has_wide, may_break, unbreakable
from linreg_core.playhead.captions import Phrase

EM = 100  # the size that formulas are set at
MATHS_SIZE = 1.14  # its letters are smaller than a sans-serif's


@dataclass(frozen=True)
class _Piece:
    phrase: Phrase
    font: QFont
    box: QRectF  # about its baseline's start

    def joins(self, following: "_Piece") -> bool:
        """Whether the two are drawn as one, so that Chinese can be found and copied in a PDF or an SVG."""
        is_text = not (self.phrase.maths or following.phrase.maths or following.phrase.text == "\n")
        return is_text and self.font == following.font and not self.phrase.text[-1].isspace()


class RichText:
    def __init__(self, phrases: list[Phrase], font: QFont, width: float, centred: bool = False) -> None:
        self.text = "".join(phrase.text for phrase in phrases)
        self.placed: list[tuple[_Piece, QPointF]] = []
        self.height = 0.0
        for line in _lines([piece for phrase in phrases for piece in _pieces(phrase, font)], width):
            left = (width - sum(piece.box.width() for piece in line)) / 2 if centred else 0.0
            baseline = self.height - min(piece.box.top() for piece in line)
            for piece in _joined(line):
                self.placed.append((piece, QPointF(left, baseline)))
                left += piece.box.width()
            self.height = baseline + max(piece.box.bottom() for piece in line) + 0.12 * font.pixelSize()

    def draw(self, painter: QPainter, corner: QPointF, colour: str) -> None:
        painter.setPen(QColor(colour))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for piece, place in self.placed:
            if piece.phrase.maths and (formula := _formula(piece.phrase.text, colour)):
                painter.save()
                formula.render(painter, piece.box.translated(corner + place))
                painter.restore()
            elif piece.phrase.text != "\n":
                painter.setFont(piece.font)
                painter.drawText(corner + place, piece.phrase.text)


def _pieces(phrase: Phrase, plain: QFont) -> list[_Piece]:
    font = QFont(plain)
    font.setBold(phrase.bold or plain.bold())
    font.setItalic(phrase.italic)
    if phrase.maths and (formula := _formula(phrase.text, "#000000")):
        box, scale = formula.viewBoxF(), MATHS_SIZE * font.pixelSize() / EM
        return [_Piece(phrase, font, QRectF(0, box.top() * scale, box.width() * scale, box.height() * scale))]
    metrics = QFontMetricsF(font)
    return [
        _Piece(
            Phrase(word),
            font,
            QRectF(0, -metrics.ascent(), metrics.horizontalAdvance(word), metrics.height()),
        )
        for line in re.split("(\n)", f"${phrase.text}$" if phrase.maths else phrase.text)
        for word in unbreakable(line)
    ]


def _lines(pieces: list[_Piece], width: float) -> list[list[_Piece]]:
    lines: list[list[_Piece]] = [[]]
    word: list[_Piece] = []
    for index, piece in enumerate(pieces, 1):
        word.append(piece)
        if index == len(pieces) or _may_part(piece, pieces[index]):
            if lines[-1] and sum(each.box.width() for each in (*lines[-1], *word)) > width:
                lines.append([])
            lines[-1], word = [*lines[-1], *word], []
            lines += [[]] * (piece.phrase.text == "\n")
    return [line for line in lines if line]


def _may_part(first: _Piece, second: _Piece) -> bool:
    """Not within λ = 0.1."""
    before, after = _ends(first), _ends(second)
    at_equals = "=" in (before.strip(), after.strip()) and "\n" not in (before, after)
    return may_break(before[-1], after[0]) and not at_equals


def _ends(piece: _Piece) -> str:
    return "x" if piece.phrase.maths else piece.phrase.text  # a formula breaks as a word does


def _joined(line: list[_Piece]) -> list[_Piece]:
    joined = line[:1]
    for piece in line[1:]:
        if (last := joined[-1]).joins(piece):
            text, box = last.phrase.text + piece.phrase.text, last.box.adjusted(0, 0, piece.box.width(), 0)
            joined[-1] = _Piece(Phrase(text), last.font, box)
        else:
            joined.append(piece)
    return joined


@lru_cache(maxsize=256)
def _formula(latex: str, colour: str) -> QSvgRenderer | None:
    outlines = formula_svg(latex, colour)
    return None if outlines is None else QSvgRenderer(QByteArray(ElementTree.tostring(outlines)))


def formula_svg(latex: str, colour: str) -> ElementTree.Element | None:
    """None if it is not LaTeX that can be set. Only outlines are kept, so nothing in it can name a file."""
    if has_wide(latex):  # the maths font has no Chinese
        return None
    import ziamath

    ziamath.config.svg2, ziamath.config.precision = False, 2
    try:
        drawn = ziamath.Latex(latex, size=EM, inline=True, color=colour).svgxml()
    except Exception:  # it raises whatever its parser meets
        return None
    outlines = ElementTree.Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=drawn.attrib["viewBox"])
    for shape in drawn.iter():
        if shape.tag in ("path", "rect"):
            kept = {
                name: value
                for name, value in shape.attrib.items()
                if name in ("d", "x", "y", "width", "height")
            }
            ElementTree.SubElement(outlines, shape.tag, kept, fill=colour)
    return outlines
