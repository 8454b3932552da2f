"""What Windows, macOS and the application that needs no Python ask of the window."""

import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu

from linreg_gui.cli import main
from linreg_gui.widgets import key_names

ROOT = Path(__file__).parents[2]


def printed_by(script, *arguments):
    """For what needs an interpreter of its own."""
    command = [sys.executable, "-X", "utf8", "-c", script, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=120)


def test_macos_moves_only_quit_out_of_its_menu(launch, tmp_path):
    (tmp_path / "settings.csv").write_text("x,y\n1,2\n2,5\n3,5\n")
    bar = launch(tmp_path / "settings.csv").window.menuBar()
    for menu in bar.findChildren(QMenu):
        menu.aboutToShow.emit()
    items = [item for menu in bar.findChildren(QMenu) for item in menu.actions() if item.text()]
    assert any(item.text().startswith("settings.csv") for item in items)
    roles = {item.text(): item.menuRole() for item in items if item.menuRole() != QAction.MenuRole.NoRole}
    assert roles == {"Quit": QAction.MenuRole.QuitRole}


@pytest.mark.parametrize(("spelled", "name"), [("⌘A", "⌘"), ("Ctrl+A", "Ctrl"), ("Strg+A", "Strg")])
def test_the_control_key_is_named_as_the_system_names_it(monkeypatch, spelled, name):
    monkeypatch.setattr(key_names, "key_name", lambda keys: spelled)
    assert key_names.control_key() == name


@pytest.mark.parametrize("arguments", [(), ("--present",)])
def test_leaving_full_screen_leaves_presenter_mode(launch, arguments):
    app = launch(*arguments)
    window = app.window
    if not arguments:
        app.press("F5")
    window.setWindowState(window.windowState() | Qt.WindowState.WindowMinimized)
    window.showFullScreen()
    assert window.appearance.presenting and not window.top_bar.isVisible()
    window.showNormal()
    app.settle()
    assert window.top_bar.isVisible() and window.appearance.theme.scale == 1
    assert not window.menus.actions["present"].isChecked()
    window.showFullScreen()
    assert not window.appearance.presenting


FINDER = """
import sys
from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtGui import QFileOpenEvent
from linreg_gui.shell.application import make_application, run_window

QStandardPaths.writableLocation = lambda _: sys.argv[1]
application = make_application()
for path in (sys.argv[1] + "/data.csv", sys.argv[2]):
    application.postEvent(application, QFileOpenEvent(path))

def look():
    (window,) = [each for each in application.topLevelWidgets() if hasattr(each, "workspace")]
    if not window.worker.jobs:
        print(window.windowTitle(), window.banner.isVisible())
        window.leave()

QTimer(application, interval=200, timeout=look).start()
run_window({})
"""


def test_a_file_from_the_finder_opens_but_not_the_commands_own_words(csv):
    assert printed_by(FINDER, csv.parent, "main.py").stdout.strip() == "data.csv — linreg False"


def test_with_no_console_an_export_works_and_an_error_is_shown(qtbot, tmp_path, monkeypatch, csv):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main([f"--export={tmp_path}/out.csv"]) == 0 and (tmp_path / "out.csv").exists()
    shown = []

    def read():
        shown.append(QApplication.activeModalWidget().text())
        QApplication.activeModalWidget().accept()

    QTimer.singleShot(0, read)
    assert main([str(csv), str(tmp_path / "out.csv")]) == 2
    assert shown == ["linreg opens one file at a time; choose one of them."]


AS_APPLICATION = """
import sys
sys.frozen = True
from linreg_gui.cli import main
from linreg_gui.export.formats import FORMATS, KINDS
print(KINDS["video"].command[:-1], [each.suffixes for each in FORMATS if "video" in each.kinds])
main(["--epochs", "5", "--export", sys.argv[1] + "/out.mp4"])
main(["--epochs", "5", "--export", sys.argv[1] + "/out.gif", "--seconds", "120"])
"""


def test_the_application_offers_gif_and_speaks_of_no_pip(tmp_path):
    result = printed_by(AS_APPLICATION, tmp_path)
    assert result.stdout.strip() == "Video (GIF) [('.gif',)]" and not list(tmp_path.iterdir())
    assert result.stderr.splitlines() == [
        "linreg: This application does not write MP4; export a GIF.",
        "linreg: That GIF would have over a billion pixels; make it shorter or smaller.",
    ]
