"""The main window. It only assembles the parts and connects them."""

import pkgutil
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QPoint, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from linreg_core.base.translation import tr
from linreg_core.files.bundled import resource
from linreg_gui.export.exporter import Exporter
from linreg_gui.panels.caption_strip import CaptionStrip
from linreg_gui.panels.colour_choices import colour_commands
from linreg_gui.panels.drawer.drawer import Drawer
from linreg_gui.panels.gallery import Gallery
from linreg_gui.panels.manual import Manual
from linreg_gui.panels.pane_tools import PaneTools
from linreg_gui.panels.sidebar.sidebar import Sidebar
from linreg_gui.panels.status_strip import StatusStrip
from linreg_gui.panels.top_bar import TopBar
from linreg_gui.panels.transport import Transport
from linreg_gui.panels.welcome import Hint, Welcome
from linreg_gui.shell.actions import commands
from linreg_gui.shell.appearance import Appearance
from linreg_gui.shell.closing import ask_about_export
from linreg_gui.shell.gesture_handling import steer
from linreg_gui.shell.key_routing import KeyRouter
from linreg_gui.shell.languages import remark_on_fonts, set_qt_language, show_own_names
from linreg_gui.shell.lectern import Lectern
from linreg_gui.shell.menus import Menus
from linreg_gui.state.open_save import Files
from linreg_gui.state.playback import Playback
from linreg_gui.state.preferences import Preferences
from linreg_gui.state.recovery import Recovery
from linreg_gui.state.scenes import Scenes
from linreg_gui.state.worker import Worker
from linreg_gui.state.workspace import Workspace
from linreg_gui.views.pane import Pane
from linreg_gui.views.stage import Stage
from linreg_gui.widgets import dialogs
from linreg_gui.widgets.banner import Banner
from linreg_gui.widgets.basic import column
from linreg_gui.widgets.faults import contained

SMALL_WINDOW = 1400  # pixels across


class Window(QMainWindow):
    def __init__(self, preferences_folder: Path) -> None:
        super().__init__()
        self._no_font = set_qt_language()
        self.setAcceptDrops(True)
        self._leaving = False
        self.preferences = Preferences(preferences_folder)
        self.appearance = Appearance(self, self.preferences)
        self.worker = Worker(self)
        self.workspace = Workspace(self.worker, self)
        self.playback = Playback(self.workspace, self)
        self.scenes = Scenes(self.playback)
        self.banner = Banner()
        self.stage = Stage(self.appearance.theme)
        self.files = Files(self, self.playback, self.banner, self.preferences)
        self.exporter = Exporter(self.files, self.stage)
        self.recovery = Recovery(self.files, self)
        self.lectern = Lectern(self, self.stage, self.scenes)
        self.menus = Menus(self, commands(self), self.files)
        self._build()
        self._connect()
        self._restyle()

    def _build(self) -> None:
        actions, workspace = self.menus.actions, self.workspace
        self.sidebar = Sidebar(workspace, actions)
        self.status = StatusStrip(workspace)
        self.caption = CaptionStrip(self.scenes, actions)
        self.transport = Transport(self.playback, actions)
        self.drawer = Drawer(self._make_panel)
        self.top_bar = TopBar(
            actions, lambda: self.menus.searchable() | self.sidebar.searchable() | colour_commands(workspace)
        )

        middle, right, body = QWidget(), QWidget(), QWidget()
        middle.setLayout(stacked := column(self.stage, self.status, spacing=0))
        stacked.setStretch(0, 1)
        self.splitter = _split(middle, self.drawer, stretching=0)
        right.setLayout(
            stacked := column(self.banner, self.splitter, self.caption, self.transport, spacing=0)
        )
        stacked.setStretch(1, 1)
        self.outer_splitter = _split(self.sidebar, right, stretching=1)
        body.setLayout(column(self.top_bar, self.outer_splitter, spacing=0))
        body.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # a click beside a box leaves it
        self.setCentralWidget(body)
        self.welcome = Welcome(self, self.preferences, self._hints())
        KeyRouter(self, self.stage, body)
        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
        self.resize(self.screen().availableSize() * 0.88)
        restored = self.restoreGeometry(self.preferences.get("geometry", QByteArray()))
        if not restored and self.width() < SMALL_WINDOW:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.outer_splitter.setSizes([self.preferences.get("sidebar_width", 1), self.width()])
        self.stage.setFocus()

    def _make_panel(self, name: str) -> Any:
        """Each is imported when it is first opened, to keep the launch short."""
        workspace, actions = self.workspace, self.menus.actions
        maker, *arguments = {
            "inspector": ("inspector:Inspector", workspace),
            "results": ("results_panel:ResultsPanel", workspace),
            "predict": ("predict_panel:PredictPanel", workspace, actions),
            "table": ("data_panel:TablePanel", workspace),
            "import": ("import_panel:ImportPanel", self.files),
            "sampling": ("sampling_panel:SamplingPanel", self.files),
            "check": ("check_panel:CheckPanel", self.files),
            "code": ("code_panel:CodePanel", self.exporter),
            "lesson": ("lesson_panel:LessonPanel", self.scenes, actions),
        }[name]
        return pkgutil.resolve_name(f"linreg_gui.panels.drawer.{maker}")(*arguments)

    def _connect(self) -> None:
        for failed in (self.worker.failed, self.workspace.failed):
            failed.connect(self.banner.fail)
        for moved_on in (self.workspace.opened, self.workspace.edited):
            moved_on.connect(self.banner.clear_error)
        self.workspace.replaced.connect(self.banner.clear_notice)
        self.workspace.opened.connect(self._check_fonts, Qt.ConnectionType.QueuedConnection)
        show_own_names(self.menus.actions)
        self.drawer.refitted.connect(self._fit_drawer)
        self.sidebar.wanted.connect(self.appearance.show_sidebar)
        for acted in (self.workspace.edited, self.workspace.replaced, self.playback.changed, self.menus.used):
            acted.connect(self.welcome.end)
        self.workspace.changed.connect(self._show_settings)
        self.playback.framed.connect(self._show_frame)
        self.playback.changed.connect(self._show_transport)
        self.appearance.changed.connect(self._restyle)
        self.stage.gesture.connect(lambda gesture: steer(self.playback, self.stage, gesture))
        self.stage.pane_added.connect(self._equip)

    def escape(self) -> None:
        self.stage.setFocus()
        if self.lectern.put_down():
            return
        if self.appearance.presenting:
            self.appearance.present(False)
        else:
            self.workspace.show(maximized=None)

    def show_gallery(self) -> None:
        Gallery(self, self.worker, self.appearance.theme, self.files.open_lesson).open()

    def show_manual(self) -> None:
        Manual(self).show()

    def toggle_lock(self) -> None:
        """Lock the axes as they are now, or set them free."""
        locked = any(zoom.locked for zoom in self.workspace.display.zooms)
        plots = [plot for plot in self.stage.plots if plot.framed_by_axes and not locked]
        self.scenes.lock_axes(tuple(filter(None, (plot.viewport_shown(locked=True) for plot in plots))))

    def show_shortcuts(self) -> None:
        dialogs.show_shortcuts(self, self.menus.shortcuts())

    def _check_fonts(self) -> None:
        assert self.workspace.document is not None
        of_the_work = remark_on_fonts(self.workspace.document)
        if remark := self._no_font or of_the_work:
            self._no_font = None
            self.setStyleSheet(self.styleSheet())  # which takes up the stand-in font
            self.banner.notify(remark, lasting=True)

    def _equip(self, pane: Pane) -> None:
        PaneTools(pane, self.workspace, self.menus.actions, self.exporter).setVisible(
            not self.appearance.presenting
        )

    def _restyle(self) -> None:
        presenting = self.appearance.presenting
        self.sidebar.setVisible(self.appearance.sidebar_shown)
        for part in (self.menuBar(), self.top_bar, self.status, *self.stage.findChildren(PaneTools)):
            part.setVisible(not presenting)
        self.stage.set_theme(self.appearance.theme)
        self.top_bar.refresh(self.appearance.theme)
        self._show_settings()
        self._show_frame()

    def _show_settings(self) -> None:
        document = self.workspace.document
        name = document and (document.path.name if document.path else document.title or document.table.name)
        self.setWindowTitle(f"{name}{' •' * self.workspace.unsaved} — linreg" if name else "linreg")
        if not self.workspace.dragging:  # no menu can be opened meanwhile
            self.menus.refresh()
        self.sidebar.refresh(self.appearance.theme)
        self._show_panels()

    def _show_frame(self) -> None:
        old, frame = self.stage.frame, self.playback.frame
        if frame:
            self.stage.show_frame(frame)
        self.status.refresh(frame, self.appearance.theme)
        follows_playhead = self.scenes.all or self.caption.isVisible() or self.drawer.isVisible()
        if follows_playhead or not (old and frame and frame.only_moved_from(old)):
            self._show_panels()
        self._show_transport()
        if frame and (frame.display.tab != "descent" or self.scenes.all):
            self.welcome.end()
        self.welcome.place()

    def _show_panels(self) -> None:
        if not self.playback.turning:
            self.caption.refresh(self.playback.frame, self.appearance.theme, self.appearance.presenting)
            self.lectern.refresh()
        self.drawer.refresh(self.playback.frame, self.appearance.theme, self.appearance.presenting)
        self._share_width()

    def _share_width(self) -> None:
        drawer = self.drawer.wanted_width
        room = self.width() - self.sidebar.minimumWidth() - drawer
        # With no panel to blame, the sidebar stays for all but the narrowest views: it is being used.
        display = self.workspace.display  # and the Code panel is there to be watched as the settings change
        beside = min(len(display.shown_views), 2) if drawer and display.panel != "code" else 1
        self.appearance.note_crowding(room < self.stage.width_for(beside))

    def _fit_drawer(self) -> None:
        self._share_width()
        self.splitter.setSizes(
            [self.splitter.width() - self.drawer.wanted_width - 1, self.drawer.wanted_width]
        )

    def _hints(self) -> list[Hint]:
        def at(widget: QWidget, x: float, y: float) -> QPoint | None:
            return widget.mapTo(self, QPoint(round(x), round(y))) if widget.isVisible() else None

        def start() -> QPoint | None:
            for plot in self.stage.panes["contour"].plots if "contour" in self.stage.panes else ():
                if (place := plot.start()) is not None and plot.plane.area.contains(*place):
                    return at(plot, place[0] + 14, place[1])
            return None

        play, lessons = self.transport.buttons["to_end"], self.top_bar.lessons
        return [
            (tr("Press Play, or Space"), lambda: at(play, play.width() + 4, play.height() / 2), "◀"),
            (tr("Drag the start anywhere"), start, "◀"),
            (tr("Ready-made lessons"), lambda: at(lessons, -2, lessons.height() / 2), "▶"),
        ]

    def _show_transport(self) -> None:
        frame = self.playback.frame
        has_updates = frame is None or any(each.run.descends for each in (*frame.visible, frame.selected))
        self.transport.setVisible(has_updates and not self.appearance.presenting)
        self.transport.refresh(self.appearance.theme)

    @contained
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.follow()
        self._show_panels()
        QTimer.singleShot(0, self, self.welcome.place)

    @contained
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    @contained
    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open_data(event.mimeData())

    @contained
    def closeEvent(self, event: QCloseEvent) -> None:
        if self.worker.busy_with("export") and not self._leaving:
            event.ignore()
            ask_about_export(self, self.worker, self.close)
            return
        if self.workspace.unsaved and not self._leaving:
            event.ignore()
            self.files.guard(self.leave)
            return
        if not self.appearance.presenting:
            self.preferences.set("geometry", self.saveGeometry())
            self.preferences.set("sidebar_width", self.sidebar.width())
        self.playback.pause()
        self.hide()  # at once, even if a job takes a moment to notice
        self.worker.close()
        self.recovery.close()

    def leave(self) -> None:
        """Close without asking."""
        self._leaving = True
        self.close()


def _split(first: QWidget, second: QWidget, stretching: int) -> QSplitter:
    splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
    for index, part in enumerate((first, second)):
        splitter.addWidget(part)
        splitter.setStretchFactor(index, index == stretching)
    return splitter
