"""How every plot is framed, zoomed and drawn."""

import importlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from types import ModuleType

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from linreg_core.base.arrays import Floats
from linreg_core.errors import InputError
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.spans import Span
from linreg_core.setup.viewport import Viewport
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.graticule import Graticule
from linreg_gui.drawing.occupancy import Occupancy
from linreg_gui.drawing.pixmap_cache import PixmapCache, Trail
from linreg_gui.drawing.projection import Plane
from linreg_gui.views.base.mark_drawing import draw_notes
from linreg_gui.views.gestures import Zoom
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.theme import Theme

WHOLE = QRectF(0, 0, 1, 1)

pg.setConfigOptions(mouseRateLimit=0)  # or a quick pan stops short of the mouse


class FramedPlot(pg.GraphicsView):
    """The ViewBox pans and zooms over the unit square, which stands for `home`. So no range is too small or far."""

    gesture = Signal(object)
    framed_by_axes = True
    stands_still = False  # nothing in it depends on the playhead

    frame: Frame
    framed_for: Frame  # the one that `home` was last taken from
    plane: Plane
    _overlays: tuple[object, list[ModuleType]] | None = None

    def __init__(self, view: str, index: int, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent, background=None)
        self.view, self.theme = view, theme
        self.index = index  # among the view's panels
        self.hovered: Floats | None = None  # a θ that the mouse is over, in any view
        self.box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        self.box.setLimits(
            minXRange=1e-7,
            minYRange=1e-7,
            maxXRange=1e3,
            maxYRange=1e3,
            xMin=-1e3,
            xMax=1e3,
            yMin=-1e3,
            yMax=1e3,
        )
        self.box.setRange(WHOLE)
        self.box.sigRangeChanged.connect(self._zoomed)
        self.addItem(self.box)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._home: tuple[Axis, Axis] | None = None
        self._subject: object = None
        self._shown: object = None
        self._layout_key: object = None
        self._pixmaps = PixmapCache(self._canvas_on, self._draw_ahead)
        self._still_ink = self._marked_ink = Occupancy(WHOLE)
        self._obeyed: Viewport | None = None  # the Display's zoom, as last seen
        self._sent: list[Viewport] = []  # zooms made here that are on their way to the Display
        self._given = False  # the home is a saved zoom
        self._held = False  # by a drag

    # What a plot fills in.

    def subject(self) -> object:
        """When this changes, the plot is framed afresh."""
        raise NotImplementedError

    def home(self) -> tuple[Axis, Axis]:
        """The framing that suits the current frame."""
        raise NotImplementedError

    @property
    def follows_playhead(self) -> bool:
        """Whether `home` does; it should then move only in jumps."""
        return False

    @property
    def headroom(self) -> float:
        """Pixels kept free above the axes."""
        return 0

    def subtitle(self) -> list[str]:
        """Short remarks for beside the title. If there is no room for all, the last ones go."""
        return []

    def trails_key(self) -> object:
        """What `trails` and `draw_marks` depend on, apart from the backdrop and the runs."""
        return None

    def backdrop_key(self) -> object:
        """Everything that `draw_backdrop` depends on, apart from the subject, the layers, the framing and the theme."""
        return None

    def draw_backdrop(self, canvas: Canvas) -> None:
        pass

    def trails(self) -> Sequence[Trail]:
        return ()

    def draw_marks(self, canvas: Canvas) -> None:
        """What depends on the runs but not on the playhead."""

    def draw_moving(self, canvas: Canvas) -> None:
        pass

    def draw_on_top(self, canvas: Canvas) -> None:
        """Marks for what the user has singled out."""

    # Framing and drawing.

    @property
    def zoomed(self) -> bool:
        return bool(self._obeyed or self.box.viewRect() != WHOLE)

    @property
    def offers_hints(self) -> bool:
        """What the mouse can do is not for an export, nor for an audience."""
        return self.isVisible() and not self.theme.presented

    def overlays(self) -> list[ModuleType]:
        """All but the guess are made from the answers."""
        display = self.frame.display
        if self._overlays is None or self._overlays[0] is not display:
            names = [
                name
                for name in display.overlays_on(self.view)
                if name == "guessing" or not display.hide_answers
            ]
            modules = [importlib.import_module(f"linreg_gui.views.overlays.{name}_overlay") for name in names]
            self._overlays = display, modules
        return self._overlays[1]

    def remarks(self) -> list[str]:
        return [*(remark for each in self.overlays() for remark in each.remarks(self)), *self.subtitle()]

    def viewport_shown(self, locked: bool = False) -> Viewport | None:
        """None if it is so far in or out that floats cannot tell its ends apart."""
        x, y = ((axis.value(0), axis.value(1)) for axis in (self.plane.x, self.plane.y))
        with suppress(InputError):
            return Viewport(self.view, x, y, self.index, locked)
        return None

    def report_zoom(self) -> None:
        """After a pan or a turn of the wheel."""
        if self.box.viewRect() != WHOLE and (
            shown := self.viewport_shown(bool(self._obeyed and self._obeyed.locked))
        ):
            self._sent.append(shown)
            self.gesture.emit(Zoom(self.view, self.index, shown))

    def show_frame(self, frame: Frame) -> None:
        self.frame, shown = frame, (frame.outcome, frame.display, id(frame.analyses), self.index)
        if self.follows_playhead or shown != self._shown:
            self._shown = shown
            self._reframe()
        elif self.stands_still:
            return
        self.viewport().update()

    def place(self, bounds: QRect) -> None:
        self.setGeometry(bounds)
        self._lay_out()

    def draw(self, painter: QPainter, vector: bool = False) -> None:
        """As vectors, nothing comes from a pixmap."""
        passed = {each.run.id: each.passed for each in self.frame.runs}
        if vector:
            self.draw_passed(painter, self.draw_still_as_vectors(painter), {}, passed)
        else:
            backdrop, trails = self.still_keys()
            self._pixmaps.keep_axes(
                self._layout_key, self.size(), painter.deviceTransform().m11(), self._draw_axes
            )
            self._pixmaps.keep_backdrop(backdrop, self._draw_still)
            self._pixmaps.keep_trails(trails, self.trails)
            painter.drawPixmap(0, 0, self._pixmaps.showing(passed))
        self.draw_what_moves(painter, vector)

    def still_keys(self) -> tuple[object, object]:
        """All that the backdrop depends on, and all else that the trails do."""
        layers, overlays = (
            self.frame.display.layers_key(self.view),
            [each.key(self) for each in self.overlays()],
        )
        runs = [(each.run.id, each.trajectory) for each in (*self.frame.visible, self.frame.selected)]
        return (
            self._subject,
            self._layout_key,
            layers,
            self.frame.display.colour_by,
            self.backdrop_key(),
            overlays,
        ), (
            runs,
            self.trails_key(),
        )

    def draw_still_as_vectors(self, painter: QPainter) -> Sequence[Trail]:
        canvas = Canvas(painter, self.theme, self.plane.area, vector=True)
        self._draw_axes(canvas)
        self._draw_still(canvas)
        with canvas.confined():
            self._draw_ahead(canvas, trails := self.trails())
        return trails

    def draw_passed(
        self, painter: QPainter, trails: Sequence[Trail], before: dict[int, int], now: dict[int, int]
    ) -> None:
        """As vectors: the part of each run's trail that lies between these counts of points."""
        canvas = Canvas(painter, self.theme, self.plane.area, vector=True)
        with canvas.confined():
            for trail in trails:
                trail.draw_passed(canvas, before.get(trail.run_id, 0), now[trail.run_id])

    def draw_what_moves(self, painter: QPainter, vector: bool) -> None:
        canvas = Canvas(painter, self.theme, self.plane.area, vector)
        canvas.over(self._marked_ink)
        with canvas.confined():
            self.draw_moving(canvas)
            self.draw_on_top(canvas)
            draw_notes(self, canvas)

    @contained
    def paintEvent(self, event: QPaintEvent) -> None:
        """The scene holds only the ViewBox, which shows nothing."""
        with QPainter(self.viewport()) as painter:
            if self._home:
                self.draw(painter)
            else:
                painter.fillRect(self.rect(), QColor(self.theme.paper))

    def _canvas_on(self, painter: QPainter) -> Canvas:
        return Canvas(painter, self.theme, self.plane.area)

    def _draw_axes(self, canvas: Canvas) -> None:
        canvas.painter.fillRect(self.rect().adjusted(0, 0, 1, 1), QColor(self.theme.paper))
        if self.framed_by_axes:
            self._graticule.draw_grid(canvas)
            self._graticule.draw_margins(canvas)

    def _draw_still(self, canvas: Canvas) -> None:
        with canvas.confined():
            self.draw_backdrop(canvas)
            for overlay in self.overlays():
                overlay.draw(self, canvas)
        self._still_ink = canvas.inked
        if self.framed_by_axes:
            self._graticule.draw_edges(canvas)

    def _draw_ahead(self, canvas: Canvas, trails: Sequence[Trail]) -> None:
        canvas.over(self._still_ink)
        for trail in trails:
            trail.draw_ahead(canvas, visibly=not self.frame.display.hide_answers)
        self.draw_marks(canvas)
        self._marked_ink = canvas.inked

    def _reframe(self) -> None:
        """The framing holds still during a drag or a zoom, and otherwise for as long as it suits."""
        subject, zoom = self.subject(), self.frame.display.zoom_of(self.view, self.index)
        if zoom in self._sent:
            self._obeyed = zoom
            del self._sent[: self._sent.index(zoom) + 1]
        if subject != self._subject or zoom != self._obeyed or self._home is None:
            self._subject, self._obeyed, self._home, self._sent = subject, zoom, None, []
            self.box.setRange(WHOLE)
            self._given = zoom is not None
            if zoom:
                x, y = self.home()
                self._home, self.framed_for = (_between(x, zoom.x), _between(y, zoom.y)), self.frame
        if self._home is None or not (self._held or self.zoomed):
            wanted = self.home()
            if (
                self._home is None
                or self.follows_playhead
                or not all(old.span.suits(new.span) for old, new in zip(self._home, wanted, strict=True))
            ):
                self._home, self.framed_for = wanted, self.frame
        self._lay_out()

    def shaped(self, x: Axis, y: Axis, area: QRectF) -> tuple[Axis, Axis]:
        """A plot whose proportions matter widens its home to fill the area."""
        return x, y

    @property
    def reshapes(self) -> bool:
        """A saved zoom is shown exactly, unless that would distort the picture."""
        return not self._given or not self.framed_by_axes

    def _lay_out(self) -> None:
        key = self._home, self.box.viewRect(), self.size(), self.theme
        if self._home is None or key == self._layout_key:
            return
        self._layout_key, bounds = key, QRectF(0, 0, max(self.width(), 1), max(self.height(), 1))
        area = (
            Graticule(*self._home, bounds, self.theme, self.headroom).area if self.framed_by_axes else bounds
        )
        for _ in range(2):  # the tick labels' width decides the area, and the area the ticks
            x, y = (
                replace(axis, span=axis.span.part(*shown))
                for axis, shown in zip(
                    self.shaped(*self._home, area) if self.reshapes else self._home,
                    self.box.viewRange(),
                    strict=True,
                )
            )
            self._graticule = Graticule(x, y, bounds, self.theme, self.headroom)
            area = self._graticule.area if self.framed_by_axes else bounds
        self.plane = Plane(x, y, area)
        self.box.setGeometry(area)
        self.box.updateMatrix()  # which it would leave until the scene is painted

    def _zoomed(self) -> None:
        self._lay_out()
        self.viewport().update()

    @contained
    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if hasattr(self, "_pixmaps"):  # pyqtgraph resizes while it is being built
            self._lay_out()


def _between(axis: Axis, ends: tuple[float, float]) -> Axis:
    return replace(
        axis, span=Span.of(np.log10(np.maximum(np.array(ends, float), 1e-300)) if axis.log else ends)
    )
