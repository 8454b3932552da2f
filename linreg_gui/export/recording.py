"""A view's frames as pieces of SVG for the web page. What does not move is recorded once, and shared."""

import re
import zlib
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from linreg_core.playhead.frame import Frame
from linreg_gui.drawing.pixmap_cache import Trail
from linreg_gui.export.hidden_stage import drawn_as_svg
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.pane import Pane
from linreg_gui.widgets.theme import Theme

BODY = re.compile(r"</desc>\s*(.*)</svg>", re.DOTALL)
UNUSED = re.compile(
    r"<defs>\s*</defs>|<g [^>]*>\s*</g>|"
    r'\s(?:vector-effect|font-family|xml:space|font-style="normal"|stroke-linejoin)(?:="[^"]*")?'
)
LINES = re.compile(r'(?:<polyline fill="none" points="[^"]*" />\s*)+')
CLIP = re.compile(r'<clipPath id="([^"]+)">(.*?)</clipPath>', re.DOTALL)
GEOMETRY = re.compile(r' (d|points|cx|cy)="([^"]*)"')
LONG_NUMBER = re.compile(r"(\.\d)\d+(?![\de])")


class Pieces:
    """Each different piece once, by number."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def add(self, text: str) -> int:
        return self.numbers.setdefault(text, len(self.numbers))


class ViewRecorder:
    def __init__(self, view: str, size: QSize, theme: Theme, parent: QWidget, pieces: Pieces) -> None:
        self.pane, self.size, self.pieces = Pane(view, theme, parent), size, pieces
        self.pane.place(QRect(0, 0, size.width(), size.height()), theme)
        self._kept: dict[Plot, tuple[object, Sequence[Trail], dict[int, int], list[int]]] = {}

    def record(self, frame: Frame) -> list[int]:
        """The pieces to lay one over another."""
        self.pane.show_frame(frame)
        shown = [self._piece(None, self.pane.draw_title)]
        for plot in self.pane.plots:
            shown += [
                *self._still_and_passed(plot, frame),
                self._piece(plot, partial(plot.draw_what_moves, vector=True)),
            ]
        return shown

    def _still_and_passed(self, plot: Plot, frame: Frame) -> list[int]:
        """Going forwards, only the new part of each trail is added."""
        now, kept = {each.run.id: each.passed for each in frame.runs}, self._kept.get(plot)
        if (
            kept is None
            or kept[0] != plot.still_keys()
            or any(now[run] < count for run, count in kept[2].items())
        ):
            trails: list[Trail] = []
            still = self._piece(plot, lambda painter: trails.extend(plot.draw_still_as_vectors(painter)))
            kept = plot.still_keys(), trails, {}, [still]
        key, known, before, shown = kept
        if known and now != before:
            shown = [*shown, self._piece(plot, lambda painter: plot.draw_passed(painter, known, before, now))]
        self._kept[plot] = key, known, now, shown
        return shown

    def _piece(self, plot: Plot | None, draw: Callable[[QPainter], object]) -> int:
        def in_place(painter: QPainter) -> None:
            if plot:
                painter.translate(plot.pos())
            draw(painter)

        return self.pieces.add(compacted(drawn_as_svg(self.size, in_place).decode()))


def compacted(document: str) -> str:
    """What is inside Qt's SVG, to a tenth of a pixel, with each run of lines as one path."""
    match = BODY.search(document)
    text = UNUSED.sub("", match[1] if match else "")
    text = LINES.sub(
        lambda lines: '<path fill="none" d="M{}"/>'.format(
            "M".join(re.findall(r'points="([^"]*?) ?"', lines[0]))
        ),
        text,
    )
    for name, shape in CLIP.findall(
        text
    ):  # pieces meet in one page, so the same name must mean the same shape
        own = f"c{zlib.crc32(shape.encode()):x}"
        text = text.replace(f'id="{name}"', f'id="{own}"').replace(f"url(#{name})", f"url(#{own})")
    return GEOMETRY.sub(
        lambda found: ' {}="{}"'.format(found[1], LONG_NUMBER.sub(r"\1", found[2])), text
    ).replace("\n", " ")
