"""Starts Qt: for the window, or to paint an export without one."""

import ctypes
import os
import signal
import sys
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Any

import shiboken6
from PySide6.QtCore import QDir, QEvent, QSize, QStandardPaths, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from linreg_core.base.packaged import IS_APPLICATION
from linreg_core.base.translation import tr, use_language
from linreg_core.base.wide_text import sentences
from linreg_core.errors import InputError
from linreg_gui.export.formats import ExportJob, Format
from linreg_gui.export.hidden_stage import HiddenStage
from linreg_gui.shell.languages import remark_on_fonts, remembered, set_qt_language
from linreg_gui.shell.window import Window
from linreg_gui.state.preferences import Preferences
from linreg_gui.widgets.theme import THEMES

M_ARENA_MAX = -8


class Application(QApplication):
    file_opened = Signal(Path)  # from the Finder or the Dock, which give no argument

    def event(self, event: QEvent) -> bool:
        # macOS announces the command line's own words in the same way.
        if isinstance(event, QFileOpenEvent) and event.file() and event.file() not in sys.orig_argv:
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def lacks_display() -> bool:
    return sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    )


def run_window(options: dict[str, Any]) -> int:
    if lacks_display():
        raise InputError(tr("There is no display to open a window on; use --report or --export."))
    application = make_application()
    assert isinstance(application, Application)
    if IS_APPLICATION and not any(options.values()):
        # A double-click starts it in its own folder, or at the root: no place to offer for saving.
        QDir.setCurrent(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppConfigLocation))
    use_language(options.get("language") or remembered(Preferences(folder)))
    window = Window(folder)

    def report_fault(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        window.banner.fail(error)
        sys.__excepthook__(kind, error, trace)

    sys.excepthook = report_fault
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    start(window, options)
    # Queued behind what the launch opens, since the newest request wins.
    application.file_opened.connect(
        lambda path: QTimer.singleShot(0, window, lambda: window.files.open(path))
    )
    return application.exec()


def make_application(*arguments: str) -> QApplication:
    _share_one_heap()
    application = QApplication.instance() or Application(["linreg", *arguments])
    assert isinstance(application, QApplication)
    application.setApplicationName("linreg")
    application.setStyle("Fusion")
    # Painting gives up the interpreter lock at many Qt calls, and would wait 5 ms for it each time a job runs.
    sys.setswitchinterval(0.0002)
    return application


def _share_one_heap() -> None:
    """glibc would keep what each worker frees for that worker alone: as much again as a large table takes."""
    if sys.platform == "linux" and (tune := getattr(ctypes.CDLL(None), "mallopt", None)):
        tune(M_ARENA_MAX, 1)


def start(window: Window, options: dict[str, Any]) -> None:
    def opened() -> None:
        if "step" in options:
            window.playback.go_to_update(options["step"])
        elif "check" in options:
            window.playback.go_to_departure()

    if "theme" in options:
        window.appearance.colours = options["theme"]
        window.appearance.follow()
    if "present" in options:  # before it is shown, or a window manager may first report it as not full screen
        window.appearance.present(True)
    window.show()
    window.recovery.offer()
    # After the first paint, since reading imports pandas.
    QTimer.singleShot(0, window, lambda: window.files.start(options, opened))


def show_error(message: str) -> None:
    """For a launch that has neither a console nor a window."""
    make_application()
    set_qt_language()
    box = QMessageBox(QMessageBox.Icon.Warning, "linreg", message)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


def prepare_to_draw() -> str | None:
    make_application(*(("-platform", "offscreen") if sys.platform == "linux" else ()))
    return set_qt_language()


def export_without_window(job: ExportJob, form: Format, path: Path, theme: str | None) -> str | None:
    remarks = [prepare_to_draw(), remark_on_fonts(job.document)]
    holder = QWidget()
    try:
        stage = HiddenStage(THEMES[theme or "light"], QSize(job.options.width, job.options.height), holder)
        remarks.append(form.write(replace(job, stage=stage), path))
        return sentences(filter(None, remarks))
    finally:
        shiboken6.delete(holder)  # now, rather than in pieces whenever Python collects it
