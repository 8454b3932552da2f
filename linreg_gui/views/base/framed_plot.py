"""How every plot is framed, zoomed and drawn."""

from collections.abc import Sequence
from dataclasses import replace

import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from linreg_core.base.arrays import Floats
from linreg_core.playhead.frame import Frame
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.graticule import Graticule
from linreg_gui.drawing.pixmap_cache import PixmapCache, Trail
from linreg_gui.drawing.plane import Plane
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.theme import Theme

WHOLE = QRectF(0, 0, 1, 1)

pg.setConfigOptions(mouseRateLimit=0)  # or a quick pan stops short of the mouse


class FramedPlot(pg.GraphicsView):
    """The ViewBox pans and zooms over the unit square, which stands for `home`. So no range is too small or far."""

    framed_by_axes = True
    follows_playhead = False  # whether `home` does; it should then move only in jumps

    frame: Frame
    framed_for: Frame  # the one that `home` was last taken from
    plane: Plane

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
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._home: tuple[Axis, Axis] | None = None
        self._subject: object = None
        self._shown: object = None
        self._layout_key: object = None
        self._pixmaps = PixmapCache(self._canvas_on)
        self._still_labels: list[QRectF] = []
        self._mark_labels: list[QRectF] = []
        self._held = False  # by a drag

    # What a plot fills in.

    def subject(self) -> object:
        """When this changes, the plot is framed afresh and forgets its zoom."""
        raise NotImplementedError

    def home(self) -> tuple[Axis, Axis]:
        """The framing that suits the current frame."""
        raise NotImplementedError

    def subtitle(self) -> str:
        return ""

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

    # Framing and drawing.

    @property
    def zoomed(self) -> bool:
        return bool(self.box.viewRect() != WHOLE)

    def show_frame(self, frame: Frame) -> None:
        self.frame, shown = frame, (frame.outcome, frame.display, frame.sweep)
        if self.follows_playhead or shown != self._shown:
            self._shown = shown
            self._reframe()
        self.viewport().update()

    def reset_zoom(self) -> None:
        self._subject = None
        self._reframe()
        self.viewport().update()

    def copy_zoom(self, other: "FramedPlot") -> None:
        if other.zoomed and other._subject == self._subject:
            self._home, self.framed_for = other._home, other.framed_for
            self.box.setRange(other.box.viewRect())

    def place(self, bounds: QRect) -> None:
        self.setGeometry(bounds)
        self._lay_out()

    def draw(self, painter: QPainter, vector: bool = False) -> None:
        """As vectors, nothing comes from a pixmap."""
        canvas = Canvas(painter, self.theme, self.plane.area, vector)
        passed = {each.run.id: each.passed for each in self.frame.runs}
        if vector:
            self._draw_still(canvas)
        else:
            key = (
                self._subject,
                self._layout_key,
                self.frame.display.layers_key(self.view),
                self.backdrop_key(),
            )
            self._pixmaps.keep_backdrop(key, self.size(), painter.deviceTransform().m11(), self._draw_still)
            runs = [(each.run.id, each.trajectory) for each in (*self.frame.visible, self.frame.selected)]
            self._pixmaps.keep_trails(runs, self.trails, self._draw_ahead)
            painter.drawPixmap(0, 0, self._pixmaps.showing(passed))
        with canvas.confined():
            if vector:
                self._draw_ahead(canvas, trails := self.trails())
                for trail in trails:
                    trail.draw_passed(canvas, 0, passed[trail.run_id])
            canvas.taken = list(self._mark_labels)
            self.draw_moving(canvas)

    @contained
    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        if self._home:
            self.draw(painter)
        else:
            painter.fillRect(rect, QColor(self.theme.paper))

    def _canvas_on(self, painter: QPainter) -> Canvas:
        return Canvas(painter, self.theme, self.plane.area)

    def _draw_still(self, canvas: Canvas) -> None:
        canvas.painter.fillRect(self.rect().adjusted(0, 0, 1, 1), QColor(self.theme.paper))
        if self.framed_by_axes:
            self._graticule.draw_grid(canvas)
        with canvas.confined():
            self.draw_backdrop(canvas)
        self._still_labels = canvas.taken
        if self.framed_by_axes:
            self._graticule.draw_margins(canvas)

    def _draw_ahead(self, canvas: Canvas, trails: Sequence[Trail]) -> None:
        for trail in trails:
            trail.draw_ahead(canvas)
        canvas.taken = self._mark_labels = list(self._still_labels)
        self.draw_marks(canvas)

    def _reframe(self) -> None:
        """The framing holds still during a drag or a zoom, and otherwise for as long as it suits."""
        subject = self.subject()
        if subject != self._subject or self._home is None:
            self._subject, self._home = subject, None
            self.box.setRange(WHOLE)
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

    def _lay_out(self) -> None:
        key = self._home, self.box.viewRect(), self.size(), self.theme
        if self._home is None or key == self._layout_key:
            return
        self._layout_key, bounds = key, QRectF(0, 0, max(self.width(), 1), max(self.height(), 1))
        area = Graticule(*self._home, bounds, self.theme).area if self.framed_by_axes else bounds
        for _ in range(2):  # the tick labels' width decides the area, and the area the ticks
            x, y = (
                replace(axis, span=axis.span.part(*shown))
                for axis, shown in zip(self.shaped(*self._home, area), self.box.viewRange(), strict=True)
            )
            self._graticule = Graticule(x, y, bounds, self.theme)
            area = self._graticule.area if self.framed_by_axes else bounds
        self.plane = Plane(x, y, area)
        self.box.setGeometry(area)

    def _zoomed(self) -> None:
        self._lay_out()
        self.viewport().update()

    @contained
    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if hasattr(self, "_pixmaps"):  # pyqtgraph resizes while it is being built
            self._lay_out()
