"""The main window. It only assembles the parts and connects them."""

from pathlib import Path

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from linreg_core.files.bundled import resource
from linreg_core.setup.scene import PANELS
from linreg_gui.export.exporter import Exporter
from linreg_gui.panels.caption_strip import CaptionStrip
from linreg_gui.panels.drawer.data_panel import TablePanel
from linreg_gui.panels.drawer.drawer import Drawer
from linreg_gui.panels.drawer.import_panel import ImportPanel
from linreg_gui.panels.drawer.inspector import Inspector
from linreg_gui.panels.drawer.lesson_panel import LessonPanel
from linreg_gui.panels.drawer.predict_panel import PredictPanel
from linreg_gui.panels.drawer.results_panel import ResultsPanel
from linreg_gui.panels.gallery import Gallery
from linreg_gui.panels.pane_tools import PaneTools
from linreg_gui.panels.sidebar.sidebar import Sidebar
from linreg_gui.panels.status_strip import StatusStrip
from linreg_gui.panels.transport import Transport
from linreg_gui.shell.actions import commands
from linreg_gui.shell.appearance import Appearance
from linreg_gui.shell.gesture_handling import steer
from linreg_gui.shell.key_routing import KeyRouter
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
from linreg_gui.widgets.basic import action_button, column, row
from linreg_gui.widgets.faults import contained

SMALL_WINDOW = 1400  # pixels across


class Window(QMainWindow):
    def __init__(self, preferences_folder: Path) -> None:
        super().__init__()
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
        panels = {
            "inspector": lambda: Inspector(workspace),
            "results": lambda: ResultsPanel(self.worker),
            "predict": lambda: PredictPanel(workspace, actions),
            "table": TablePanel,
            "import": lambda: ImportPanel(self.files),
            "lesson": lambda: LessonPanel(self.scenes, actions),
        }
        self.drawer = Drawer(panels)
        tabs = QWidget(self)
        tabs.setLayout(row(*(action_button(actions[f"panel_{name}"], "tab") for name in PANELS), spacing=0))
        self.menuBar().setCornerWidget(tabs)

        middle, body = QWidget(), QWidget()
        middle.setLayout(stacked := column(self.stage, self.status, spacing=0))
        stacked.setStretch(0, 1)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        for part, stretch in ((middle, 1), (self.drawer, 0)):
            self.splitter.addWidget(part)
            self.splitter.setStretchFactor(self.splitter.indexOf(part), stretch)
        right = column(self.banner, self.splitter, self.caption, self.transport, spacing=0)
        right.setStretch(1, 1)
        body.setLayout(row(self.sidebar, right, spacing=0))
        body.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # a click beside a box leaves it
        self.setCentralWidget(body)
        KeyRouter(self, self.stage, body)
        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
        self.resize(self.screen().availableSize() * 0.88)
        restored = self.restoreGeometry(self.preferences.get("geometry", QByteArray()))
        if not restored and self.width() < SMALL_WINDOW:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.splitter.restoreState(self.preferences.get("splitter", QByteArray()))
        self.stage.setFocus()

    def _connect(self) -> None:
        for failed in (self.worker.failed, self.workspace.failed):
            failed.connect(self.banner.fail)
        for moved_on in (self.workspace.opened, self.workspace.edited):
            moved_on.connect(self.banner.clear_error)
        self.workspace.opened.connect(self.banner.clear_notice)
        self.drawer.resized.connect(self._share_width)
        self.workspace.changed.connect(self._show_settings)
        self.playback.framed.connect(self._show_frame)
        self.playback.changed.connect(self._show_transport)
        self.appearance.changed.connect(self._restyle)
        self.stage.gesture.connect(lambda gesture: steer(self.playback, self.stage, gesture))
        self.stage.pane_added.connect(self._equip)

    def escape(self) -> None:
        self.stage.setFocus()
        if self.appearance.presenting:
            self.appearance.present(False)
        else:
            self.workspace.show(maximized=None)

    def show_gallery(self) -> None:
        Gallery(self, self.worker, self.appearance.theme, self.files.open_lesson).open()

    def show_shortcuts(self) -> None:
        dialogs.show_shortcuts(self, self.menus.shortcuts())

    def _equip(self, pane: Pane) -> None:
        PaneTools(pane, self.workspace, self.menus.actions, self.exporter).setVisible(
            not self.appearance.presenting
        )

    def _restyle(self) -> None:
        presenting = self.appearance.presenting
        self.sidebar.setVisible(self.appearance.sidebar_shown)
        for part in (self.menuBar(), self.transport, self.status, *self.stage.findChildren(PaneTools)):
            part.setVisible(not presenting)
        self.stage.set_theme(self.appearance.theme)
        self._show_settings()
        self._show_frame()

    def _show_settings(self) -> None:
        document = self.workspace.document
        name = document and (document.path.name if document.path else document.title or document.table.name)
        self.setWindowTitle(f"{name}{' •' * self.workspace.unsaved} — linreg" if name else "linreg")
        self.menus.refresh()
        self.sidebar.refresh(self.appearance.theme)
        self._show_panels()

    def _show_frame(self) -> None:
        if frame := self.playback.frame:
            self.stage.show_frame(frame)
        self.status.refresh(frame, self.appearance.theme)
        self._show_panels()
        self._show_transport()

    def _show_panels(self) -> None:
        self.caption.refresh(self.playback.frame, self.appearance.presenting)
        self.drawer.refresh(self.playback.frame, self.appearance.theme, self.appearance.presenting)
        self._share_width()

    def _share_width(self) -> None:
        drawer = 0 if self.drawer.isHidden() else self.drawer.minimumSizeHint().width()
        room = self.width() - self.sidebar.maximumWidth() - drawer
        # With no panel to blame, the sidebar stays for all but the narrowest views: it is being used.
        self.appearance.note_crowding(room < self.stage.least_width * (1 if drawer else 0.6))

    def _show_transport(self) -> None:
        self.transport.refresh(self.appearance.theme)

    @contained
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.follow()
        self._share_width()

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
        if self.workspace.unsaved and not self._leaving:
            event.ignore()
            self.files.guard(self.leave)
            return
        if not self.appearance.presenting:
            self.preferences.set("geometry", self.saveGeometry())
            self.preferences.set("splitter", self.splitter.saveState())
        self.playback.pause()
        self.hide()  # at once, even if a job takes a moment to notice
        self.worker.close()
        self.recovery.close()

    def leave(self) -> None:
        """Close without asking."""
        self._leaving = True
        self.close()
