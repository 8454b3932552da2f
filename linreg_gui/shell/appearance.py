"""Which Theme is in force: the system's colours or the user's choice, the text size, and presenter mode."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QWindowStateChangeEvent
from PySide6.QtWidgets import QWidget

from linreg_gui.state.preferences import Preferences
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.theme import DARK, LIGHT, THEMES, Theme

TEXT_SIZES = (0.8, 0.9, 1.0, 1.1, 1.25, 1.4, 1.6, 1.8, 2.0)
PRESENTED_SIZE = 730, 540  # a presented window is drawn as if it had at least this many pixels


def system_theme() -> Theme:
    return DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT


class Appearance(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self.window, self.preferences = window, preferences
        self.colours = preferences.get("theme", "system")
        self.text_size = min(TEXT_SIZES, key=lambda size: abs(size - preferences.get("text_size", 1.0)))
        self.sidebar = preferences.get("sidebar", True)
        self.presenting = False
        self._crowded = self._giving_way = False
        self.theme = self._wanted()
        self._dress()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.follow)
        window.installEventFilter(self)

    def choose_colours(self, name: str) -> None:
        self.colours = name
        self.preferences.set("theme", name)
        self.follow(always=True)

    def resize_text(self, direction: int) -> None:
        """0 restores the usual size."""
        index = min(max(TEXT_SIZES.index(self.text_size) + direction, 0), len(TEXT_SIZES) - 1)
        self.text_size = TEXT_SIZES[index] if direction else 1.0
        self.preferences.set("text_size", self.text_size)
        self.follow()

    @property
    def sidebar_shown(self) -> bool:
        return self.sidebar and not (self.presenting or self._giving_way)

    def toggle_sidebar(self) -> None:
        self.sidebar, self._giving_way = self._giving_way or not self.sidebar, False
        self.preferences.set("sidebar", self.sidebar)
        self.changed.emit()

    def show_sidebar(self) -> None:
        if not (self.sidebar_shown or self.presenting):
            self.toggle_sidebar()

    def note_crowding(self, crowded: bool) -> None:
        """The sidebar gives way when the views would have too little width beside it, until it is asked for."""
        if crowded != self._crowded:
            self._crowded = self._giving_way = crowded
            self.changed.emit()

    def present(self, presenting: bool) -> None:
        self.presenting, state, full = presenting, self.window.windowState(), Qt.WindowState.WindowFullScreen
        self.follow(always=True)
        self.window.setWindowState(state | full if presenting else state & ~full)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QWindowStateChangeEvent) and event.oldState() & Qt.WindowState.WindowFullScreen:
            self._follow_full_screen()
        return False

    @contained
    def _follow_full_screen(self) -> None:
        """Leaving it by the system's own control ends the presentation."""
        if self.presenting and not (self.window.isFullScreen() or self.window.isMinimized()):
            self.present(False)

    def follow(self, *_: object, always: bool = False) -> None:
        """Call when the system's colours or the window's size may have changed."""
        old, self.theme = self.theme, self._wanted()
        if self.theme != old:
            self._dress()
        if always or self.theme != old:
            self.changed.emit()

    def screen_size(self) -> QSize:
        return self.window.screen().size()

    def _wanted(self) -> Theme:
        scale = self.text_size
        if self.presenting:
            screen = self.screen_size()
            scale *= max(
                1.0, round(min(screen.width() / PRESENTED_SIZE[0], screen.height() / PRESENTED_SIZE[1]), 1)
            )
        return replace(THEMES.get(self.colours, system_theme()), scale=scale, presented=self.presenting)

    def _dress(self) -> None:
        QGuiApplication.setPalette(self.theme.palette())
        self.window.setStyleSheet(self.theme.style_sheet())
