"""Fonts for Chinese, and what is drawn for a character that no font has."""

import io
import unicodedata
from collections.abc import Iterable

from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QFontMetricsF, QPainterPath
from PySide6.QtWidgets import QApplication

from linreg_core.base.translation import tr
from linreg_gui.widgets.theme import forget_fonts

# Left to itself, Qt may take a Japanese font, which shapes many characters differently.
FAMILIES = {"zh": ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC")}
EM = 1000

_stood_in_for: set[str] = set()


def prefer_fonts_of(language: str) -> None:
    _fall_back_on(next(filter(QFontDatabase.hasFamily, FAMILIES.get(language, ())), None))


def without_font(text: str) -> set[str]:
    metrics = QFontMetricsF(QApplication.font())
    return {
        each
        for each in set(text)
        if not each.isascii()
        and unicodedata.category(each)[0] in "LNP"
        and (each in _stood_in_for or not metrics.inFontUcs4(ord(each)))
    }


def stand_in_for_missing(texts: Iterable[str]) -> str | None:
    """From now on, what no font has is drawn as a question mark and not a box. Returns a sentence that says so."""
    if not (missing := without_font("".join(texts))):
        return None
    if new := missing - _stood_in_for:
        _stood_in_for.update(new)
        family = f"Stand-in {len(_stood_in_for)}"
        QFontDatabase.addApplicationFontFromData(_question_marks(new, family))
        _fall_back_on(family)
    return tr(
        "No font here has some of these characters, so they are drawn as “?”. "
        "Install one that has them, such as Noto Sans CJK for Chinese."
    )


def _fall_back_on(family: str | None) -> None:
    font = QApplication.font()
    if family and family not in font.families():
        # By its real name: Qt would pass over an alias such as Sans Serif.
        font.setFamilies([QFontInfo(font).family(), *font.families()[1:], family])
        QApplication.setFont(font)
        forget_fonts()


def _question_marks(characters: set[str], family: str) -> bytes:
    """A font, so that every widget and every export is served, and the text itself stays as it is."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    font, outline, pen = QFont(QApplication.font()), QPainterPath(), TTGlyphPen(None)
    font.setPixelSize(EM)
    outline.addText(0, 0, font, "?")
    for polygon in outline.toSubpathPolygons():
        for index, point in enumerate(polygon.toList()):
            (pen.lineTo if index else pen.moveTo)((point.x(), -point.y()))
        pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "mark": pen.glyph()}
    builder = FontBuilder(EM)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(dict.fromkeys(map(ord, characters), "mark"))
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (EM * 6 // 10, EM // 15)))
    builder.setupHorizontalHeader(ascent=EM * 8 // 10, descent=-EM // 5)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(content := io.BytesIO())
    return content.getvalue()
