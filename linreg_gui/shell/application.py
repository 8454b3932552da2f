"""Starts Qt: for the window, or to paint an export without one."""

import os
import signal
import sys
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Any

import shiboken6
from PySide6.QtCore import QSize, QStandardPaths, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_gui.export.formats import ExportJob, format_of
from linreg_gui.export.hidden_stage import HiddenStage
from linreg_gui.shell.window import Window
from linreg_gui.widgets.theme import THEMES


def run_window(options: dict[str, Any]) -> int:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise InputError(tr("There is no display to open a window on; use --report or --export."))
    application = make_application()
    window = Window(Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppConfigLocation)))

    def report_fault(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        window.banner.fail(error)
        sys.__excepthook__(kind, error, trace)

    sys.excepthook = report_fault
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    start(window, options)
    return application.exec()


def make_application(*arguments: str) -> QApplication:
    application = QApplication.instance() or QApplication(["linreg", *arguments])
    assert isinstance(application, QApplication)
    application.setApplicationName("linreg")
    application.setStyle("Fusion")
    # Painting gives up the interpreter lock at many Qt calls, and would wait 5 ms for it each time a job runs.
    sys.setswitchinterval(0.0002)
    return application


def start(window: Window, options: dict[str, Any]) -> None:
    def opened() -> None:
        if "step" in options:
            window.playback.go_to_update(options["step"])

    if "theme" in options:
        window.appearance.colours = options["theme"]
        window.appearance.follow()
    window.show()
    if "present" in options:
        window.appearance.present(True)
    window.recovery.offer()
    # After the first paint, since reading imports pandas.
    QTimer.singleShot(0, window, lambda: window.files.start(options, opened))


def export_without_window(job: ExportJob, path: Path, theme: str | None) -> str | None:
    make_application(*(("-platform", "offscreen") if sys.platform == "linux" else ()))
    holder = QWidget()
    try:
        stage = HiddenStage(THEMES[theme or "light"], QSize(job.options.width, job.options.height), holder)
        return format_of(path).write(replace(job, stage=stage), path)
    finally:
        shiboken6.delete(holder)  # now, rather than in pieces whenever Python collects it
