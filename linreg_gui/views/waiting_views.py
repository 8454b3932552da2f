"""Views for which there is no room share the last place, and wait under it as tabs."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtWidgets import QTabBar, QWidget

from linreg_core.base.translation import tr
from linreg_core.setup.view_list import VIEWS
from linreg_gui.widgets.basic import named
from linreg_gui.widgets.theme import Theme


class WaitingViews(QTabBar):
    HEIGHT = 24
    chosen = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, shape=QTabBar.Shape.RoundedSouth, drawBase=False, expanding=False)
        self.views: tuple[str, ...] = ()
        named(
            self,
            "waiting_views",
            tr("Views that share the last place"),
            tr("There is room for only one of these"),
        )
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.currentChanged.connect(lambda index: self.chosen.emit(self.views[index]))
        self.hide()

    def offer(self, views: tuple[str, ...], shown: str, above: QRectF, theme: Theme) -> None:
        self.blockSignals(True)
        if views != self.views:
            self.views = views
            while self.count():
                self.removeTab(0)
            for view in views:
                self.addTab(tr(VIEWS[view].title))
        if views:
            self.setCurrentIndex(views.index(shown))
            width = min(self.sizeHint().width(), round(above.width()))
            self.setGeometry(
                round(above.right()) - width, round(above.bottom()), width, theme.px(self.HEIGHT)
            )
        self.blockSignals(False)
        self.setVisible(bool(views))
