"""Presenter mode, lessons, keyboard access, saved work and recovery."""

import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QTextBrowser, QWidget

from linreg_core.files import linreg_file
from linreg_core.files.lessons import LESSONS, open_lesson
from linreg_core.playhead.captions import phrases_of
from linreg_core.setup.view_list import PANELS


@pytest.mark.parametrize("name", LESSONS)
def test_a_clicker_takes_every_lesson_through(launch, name):
    app, scenes = launch("--lesson", name, "--present"), open_lesson(name).scenes
    assert app.window.isFullScreen() and not (
        app.window.sidebar.isVisible() or app.window.menuBar().isVisible()
    )
    caption = app.window.caption.caption
    for index, scene in enumerate(scenes):
        for shown, words in [(scene.asked(), scene.question)] * bool(scene.question) + [
            (scene, scene.caption)
        ]:
            app.wait(lambda shown=shown: app.frame.display == shown.display and not app.playback.turning)
            assert (app.window.scenes.index, app.frame.views) == (index, scene.display.views)
            assert caption.text()[:3] == words[:3]
            assert not [each for each in phrases_of(words, app.frame) if "{" in each.text and not each.maths]
            app.window.grab()
            app.press("PgDown")
    app.press("PgUp", "PgUp")
    assert app.window.scenes.index < len(scenes) - 1 and not app.workspace.unsaved


def test_an_answer_never_shows_on_the_way_to_its_question(launch):
    app, seen = launch("--lesson", "solvers", "--scene", 2, "--present"), set()
    app.workspace.changed.connect(lambda: seen.add(app.window.caption.caption.text()[:10]))
    app.press("PgDown", settle=False)
    app.wait(lambda: seen.add(app.window.caption.caption.text()[:10]) or not app.playback.turning)
    assert seen == {"Stochastic", "That makes"} and app.frame.display.hide_answers


def test_without_a_lesson_the_clicker_steps_and_escape_leaves(app):
    app.press("F5", "PgDown", "PgDown", "PgDown", "PgUp")
    assert (
        app.run.update == 2 and app.stage.theme.scale > 1 and "Converged" in app.window.caption.caption.text()
    )
    app.press("Esc")
    assert not app.window.isFullScreen() and app.window.sidebar.isVisible() and app.stage.theme.scale == 1


def test_the_gallery_opens_a_lesson(app):
    app.press("Ctrl+L")
    app.click("lesson_learning-rate")
    assert app.workspace.document.title == "The learning rate"


def test_making_saving_and_reopening_a_lesson(launch, csv, tmp_path):
    app = launch(csv)
    for caption, solver in (("First", "Batch"), ("Second", "Stochastic")):
        app.choose("solver", solver)
        app.press("Esc", "Right", "Ctrl+K")
        QTest.keyClicks(app.find("scene_caption"), caption)
    app.click("scene_up")
    app.press("Esc", "4", "Ctrl+S")
    app.give_file(tmp_path / "mine")
    figures = app.figures
    assert not app.workspace.unsaved

    csv.unlink()
    again = launch(tmp_path / "mine.linreg")
    assert again.window.scenes.index == 0 and "surface" not in again.stage.panes
    again.menu("as_saved")
    assert not again.workspace.unsaved and again.figures == figures and "surface" in again.stage.panes
    assert [(each.caption, each.experiment.runs[0].solver) for each in again.window.scenes.all] == [
        ("Second", "sgd"),
        ("First", "batch"),
    ]


def test_unsaved_edits_are_asked_about(app, tmp_path):
    def answer(choice):
        app.click(app.dialog(QMessageBox).button(choice))

    app.press("E")
    app.click_at("fit", app.plot("fit").plane.pixel((20, 2)))
    app.menu("sample_boston")
    answer(QMessageBox.StandardButton.Cancel)
    assert len(app.frame.data.train) == 81
    app.window.close()
    answer(QMessageBox.StandardButton.Save)
    app.give_file(tmp_path / "kept.linreg")
    assert (
        not app.window.isVisible()
        and len(linreg_file.load(tmp_path / "kept.linreg").current.experiment.edits) == 1
    )


CRASH = """
import os, sys
from pathlib import Path
from linreg_gui.shell.application import make_application
from tests.gui.driver import Driver

application = make_application()
app = Driver(Path(sys.argv[1]))
app.press("Ctrl+R")
app.wait(app.window.recovery.path.exists)
os._exit(9)
"""


def test_work_is_offered_back_after_a_crash(launch, tmp_path, request):
    assert (
        subprocess.run(
            [sys.executable, "-c", CRASH, tmp_path / "preferences"], cwd=request.config.rootpath
        ).returncode
        == 9
    )
    app = launch()
    assert "unsaved work" in app.message
    app.click("offer_0")
    assert len(app.frame.runs) == 4 and app.workspace.unsaved
    assert not launch().message  # a window that is still open has lost nothing


def test_layout_theme_and_recent_files_are_remembered(launch, csv):
    app = launch(csv)
    app.press("3", "5", "Ctrl++")
    app.menu("theme_dark")
    app.click("maximize_contour")
    assert list(app.stage.panes) == ["contour"] and app.pixels(app.stage)[2, 2].max() < 50
    app.window.close()
    again = launch()
    assert again.frame.display.views == ("fit", "contour", "residuals")
    assert (
        again.stage.theme.dark and again.stage.theme.scale == 1.1 and again.window.preferences.recent == [csv]
    )


def test_every_control_has_a_name_and_takes_the_tab_key(app):
    app.click("more_model")
    app.click("more_run")
    kinds = (
        "QAbstractButton",
        "QComboBox",
        "QAbstractSpinBox",
        "QAbstractSlider",
        "QListWidget",
        "QTextEdit",
    )
    for panel in PANELS:
        app.menu(f"panel_{panel}")
        app.window.appearance.show_sidebar()
        controls = [
            each
            for each in app.window.findChildren(QWidget)
            if each.isVisible() and any(map(each.inherits, kinds))
        ]
        ours = [
            each
            for each in controls
            if not each.inherits("QScrollBar") and not each.inherits("QTableCornerButton")
        ]
        assert len(ours) > 30
        assert not [
            each
            for each in ours
            if not (each.accessibleName() and each.focusPolicy() & Qt.FocusPolicy.TabFocus)
        ]


def test_keys_go_to_a_tabbed_control_and_otherwise_to_the_transport(launch):
    app = launch("--solver", "sgd")
    app.click("shuffle")
    app.press("Right")
    assert not app.workspace.run.shuffle and app.run.update == 1
    app.find("shuffle").setFocus(Qt.FocusReason.TabFocusReason)
    app.press("Space")
    assert app.workspace.run.shuffle and not app.playback.playing
    app.find("epochs").setFocus(Qt.FocusReason.MouseFocusReason)
    app.press("Space", settle=False)
    assert app.playback.playing


def test_one_key_shows_the_shortcuts_and_no_two_clash(app):
    keys = [key for command in app.window.menus.commands for key in command.keys]
    assert len(keys) == len(set(keys))
    app.press("F1")
    assert "Shift+Right" in app.dialog().findChild(QTextBrowser).toPlainText()


def test_copy_as_command_line(app):
    app.type("learning_rate", "0.5")
    app.menu("copy_command")
    assert (
        QApplication.clipboard()
        .text()
        .startswith("linreg --sample restaurants --target Profit --features Population")
    )
