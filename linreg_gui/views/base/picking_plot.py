"""Rows that matter: named under the mouse, selected by a click or a box, and marked when selected or excluded."""

import html
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr, trn
from linreg_core.playhead.drawn_rows import Places
from linreg_core.playhead.table_rows import excluded_of, in_blocks, row_card
from linreg_core.tables.table import Column
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import FAR, inside, nearest
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.gestures import Gesture, Pick, Show
from linreg_gui.widgets.key_names import control_key

Placed = list[tuple[Places, Floats]]
Locator = Callable[[Places], Floats]
"""From any rows of the table to their pixels. It is safe on any thread."""
Finder = Callable[[Progress], list[Places]]
"""Gives the rows in a box, drawn or not, on the worker."""

MOST_LOCATED = 3_000  # rows that are placed afresh for a frame
MOST_RINGED, MOST_NUMBERED = 60, 6


class PickingPlot(Plot):
    boxes = True
    rows_stand_still = False  # while a run plays; then a large selection is drawn once, not in every frame
    _pointed: int | None = None  # the row under the mouse
    _known: tuple[object, Placed, Placed] | None = None

    # What a plot fills in.

    def placed_rows(self) -> Placed:
        """The table's rows and their pixels, for each set that is drawn."""
        return []

    def locator(self) -> Locator | None:
        """With one, rows that are not drawn have places too: the excluded, and those that a sample stands for."""
        return None

    def every_row(self) -> Places:
        """All those that the drawn ones stand for."""
        raise NotImplementedError

    def column_across(self) -> Column | None:
        return None

    def click_hint(self) -> str:
        return tr("Click to select, {ctrl}+click to add, Shift+drag for many", ctrl=control_key())

    # The mouse.

    def hover_at(self, pixel: Floats | None) -> Gesture | None:
        row = None if pixel is None else self._row_at(pixel)
        if row != self._pointed:
            self._pointed = row
            self.show_tip("" if row is None else self._card(row), pixel)
            self.viewport().update()
        return None

    def click_at(self, pixel: Floats, button: Qt.MouseButton) -> Gesture | None:
        if button != Qt.MouseButton.LeftButton:
            return None
        row = self._row_at(pixel)
        rows = np.array([] if row is None else [row], np.intp)
        if not self.modifiers:
            return Pick(lambda _: rows)
        picked = self.frame.display.picked
        return Show("picked", picked.without(rows) if picked.holds(rows).any() else picked.adding(rows))

    def finder(self, box: QRectF) -> Finder:
        if (locate := self.locator()) is None:
            hits = [rows[inside(points, box)] for rows, points in self._places()[0]]
            return lambda _: hits
        every = self.every_row()
        return lambda progress: [each[inside(locate(each), box)] for each in in_blocks(every, progress)]

    def boxed(self, box: QRectF) -> Gesture | None:
        find, locate, excluded = self.finder(box), self.locator(), excluded_of(self.frame.outcome).rows

        def with_excluded(progress: Progress) -> Places:
            return np.concatenate(
                [*find(progress), excluded[inside(locate(excluded), box)] if locate else excluded[:0]]
            )

        return Pick(with_excluded, adding=bool(self.modifiers & Qt.KeyboardModifier.ControlModifier))

    # The marks.

    def row_remarks(self) -> list[str]:
        count, remarks = len(self.frame.display.picked), []
        if count:
            remarks.append(trn("{count:,} selected", "{count:,} selected", count))
            remarks += [tr("press X to exclude")] * self.offers_hints
        return remarks + [tr("✕ excluded")] * bool(self.frame.outcome.experiment.excluded and self.locator())

    def trails_key(self) -> object:
        picked = self.frame.display.picked
        return picked if self.rows_stand_still and len(picked) > MOST_LOCATED else None

    def draw_marks(self, canvas: Canvas) -> None:
        if self.rows_stand_still:
            self._draw_large_selection(canvas)

    def draw_on_top(self, canvas: Canvas) -> None:
        theme, picked = self.theme, self.frame.display.picked
        if self.frame.outcome.experiment.excluded:
            self._draw_excluded(canvas, *self._places()[1][0])
        if not self.rows_stand_still:
            self._draw_large_selection(canvas)
        if 0 < len(picked) <= MOST_LOCATED:
            rows, points = self._located(picked.rows)
            if len(picked) <= MOST_RINGED:
                canvas.dots(points, theme.ink, 7.5, "ring")
                self._number(canvas, rows[~excluded_of(self.frame.outcome).holds(rows)], theme.ink)
            else:
                canvas.dots(points, theme.ink, 3.2)
        if self._pointed is not None:
            canvas.dots(self._located(np.array([self._pointed]))[1], theme.muted, 7.5, "ring")
        if self.box_drawn is not None:
            canvas.boxes(np.array([self.box_drawn.getCoords()]), theme.ink, 0.8, 0.08)

    def _draw_large_selection(self, canvas: Canvas) -> None:
        if len(picked := self.frame.display.picked) > MOST_LOCATED:
            canvas.dots(self._among_drawn(picked.holds)[1], self.theme.ink, 1.8)

    def _draw_excluded(self, canvas: Canvas, rows: Places, points: Floats) -> None:
        within, colour = inside(points, canvas.area), self.theme.bad
        canvas.dots(points[within], colour, 4.2 if len(rows) <= MOST_RINGED else 2.2, "cross")
        if len(rows) <= MOST_NUMBERED and not self.zoomed:
            for row, point in zip(rows[~within], points[~within], strict=True):
                canvas.label(f"✕ {row + 1:,}", canvas.pointer(point, colour), colour, gap=14)
        self._number(canvas, rows, colour)

    def _number(self, canvas: Canvas, rows: Places, colour: str) -> None:
        if 0 < len(rows) <= MOST_NUMBERED:
            for row, point in zip(*self._located(rows), strict=True):
                if canvas.area.contains(QPointF(*point)):
                    canvas.label(f"{row + 1:,}", point, colour, gap=13)

    def _places(self) -> tuple[Placed, Placed]:
        """Of the rows that are drawn, and of the excluded ones. They hold while the mouse moves."""
        if self._known is None or self._known[0] != (self.frame, self.plane):
            excluded, marked = excluded_of(self.frame.outcome).rows, (np.zeros(0, np.intp), np.zeros((0, 2)))
            if len(excluded) and self.locator():
                marked = self._located(excluded[:: 1 + len(excluded) // MOST_LOCATED])
            self._known = (self.frame, self.plane), self.placed_rows(), [marked]
        return self._known[1:]

    def _located(self, rows: Places) -> tuple[Places, Floats]:
        """Without those that have no place here."""
        if locate := self.locator():
            points = locate(rows)
            placed = (np.abs(points) < FAR).all(axis=1)
            return rows[placed], points[placed]
        return self._among_drawn(lambda drawn: np.isin(drawn, rows))

    def _among_drawn(self, wanted: Callable[[Places], np.ndarray]) -> tuple[Places, Floats]:
        drawn, excluded = self._places()
        found = [
            (rows.take(kept), points.T.take(kept, axis=1))
            for rows, points in (*drawn, *excluded)
            for kept in [np.flatnonzero(wanted(rows))]
        ]
        return np.concatenate([rows for rows, _ in found]), np.hstack([points for _, points in found]).T

    def _row_at(self, pixel: Floats) -> int | None:
        drawn, excluded = self._places()
        found = [
            (np.hypot(*(points[index] - pixel)), int(rows[index]))
            for rows, points in (*drawn, *excluded)
            if (index := nearest(points, pixel, self.reach)) is not None
        ]
        return min(found)[1] if found else None

    def _card(self, row: int) -> str:
        title, lines = row_card(self.frame, row, self.column_across())
        cells = "".join(
            f"<tr><td>{html.escape(name)}&nbsp;&nbsp;</td><td align=right>{html.escape(value)}</td></tr>"
            for name, value in lines
        )
        hint = f"<small style='color: {self.theme.muted}'>{html.escape(self.click_hint())}</small>"
        return f"<b>{html.escape(title)}</b><table style='white-space: pre'>{cells}</table>{hint}"
