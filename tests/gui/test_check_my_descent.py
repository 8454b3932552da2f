"""Checking one's own descent in the window."""

import base64
import gzip
import re

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication

from linreg_core.setup.view_list import VIEWS
from linreg_gui.cli import main

X = np.arange(40.0)
Y = 3 + 2 * X + (X % 3 - 1)
RAW = ("--target", "y", "--features", "size", "--scaling", "none", "--learning-rate", "0.001")


def history(factors=(1,) * 6, rate=0.001):
    """As a student would print it, with the gradient multiplied by one of these at each update."""
    b, w, lines = 0.0, 0.0, []
    for index, factor in enumerate(factors):
        errors = b + w * X - Y
        b, w = b - factor * rate * errors.mean(), w - factor * rate * (errors * X).mean()
        lines.append(f"Iteration {index}: w = {w:.6f}, b = {b:.6f}")
    return "\n".join(lines)


def paste(app, text):
    QGuiApplication.clipboard().setText(text)
    app.click(app.find("history").viewport())
    app.press("Ctrl+V")


@pytest.fixture
def checking(launch, csv):
    app = launch(csv, *RAW)
    app.menu("check_descent")
    return app


def test_a_pasted_history_is_drawn_and_explained_where_it_parts(checking):
    app = checking
    QGuiApplication.clipboard().setText(history((1, 1, -3, 1, 1)))
    app.press("Ctrl+V")
    assert "at update 3" in app.find("check_headline").text()
    right, theirs = app.frame.runs
    assert (right.update, theirs.update, theirs.label) == (3, 3, "Yours")
    page = app.find("check_finding").toPlainText()
    assert "not known" in page and "Gradient" in page
    assert f"{right.fit.theta[1]:.7g}" in page and f"{theirs.fit.theta[1]:.7g}" in page
    assert app.painted("contour", app.plot("contour").plane.pixel(theirs.fit.theta), app.colour(1))
    app.workspace.show(views=("weights",))
    app.settle()
    assert app.painted("weights", app.plot("weights").plane.pixel((3, theirs.fit.theta[1])), app.colour(1), 8)
    app.press("Home")
    assert app.run.update == 0
    app.click("go_to_departure")
    assert app.run.update == 3
    app.press("Ctrl+Z")
    assert len(app.frame.runs) == 1 and not app.find("history").toPlainText()
    app.press("Ctrl+Shift+Z")
    assert "at update 3" in app.find("check_headline").text()
    app.click("remove_history")
    assert len(app.frame.runs) == 1


def test_a_file_made_with_another_rate_and_its_settings_adopted(checking, tmp_path):
    app = checking
    (tmp_path / "mine.txt").write_text(history(rate=0.0003))
    app.click("open_history")
    app.give_file(tmp_path / "mine.txt")
    assert "α = 0.0003, not 0.001" in app.find("check_finding").toPlainText()
    app.click("adopt_settings")
    assert app.find("check_headline").text() == "Your descent is right."
    assert app.workspace.run.learning_rate == 0.0003


def test_what_cannot_be_checked_is_refused_and_loses_nothing(checking):
    app = checking
    paste(app, history((2,) * 4))
    before = app.workspace.experiment
    for text, refusal in (("no\nnumbers", "no numbers"), ("0.5\n0.6\n0.7", "does not suit")):
        paste(app, text)
        assert refusal in app.message and app.workspace.experiment == before
        assert "doubled gradient" in app.find("check_finding").toPlainText()


def test_from_the_command_line_in_every_view_and_saved(launch, csv, tmp_path):
    (tmp_path / "mine.txt").write_text(history((-1,) * 4))
    app = launch(csv, *RAW, "--check", tmp_path / "mine.txt")
    assert app.run.update == 1 and "wrong sign" in app.find("check_finding").toPlainText()
    app.window.files.save_to(tmp_path / "work.linreg")
    app.press("Ctrl+Down")
    assert app.run.label == "Yours" and not app.window.menus.actions["branch"].isEnabled()
    app.workspace.show(slow_motion=True, panel="inspector")
    for view in VIEWS:
        app.workspace.show(views=(view,))
        app.settle()
        assert app.frame.views == (view,) and app.pixels(app.stage).std() > 0
    (tmp_path / "mine.txt").unlink()
    assert "wrong sign" in launch(tmp_path / "work.linreg").find("check_finding").toPlainText()


def test_exports_hold_the_history_and_the_finding(qtbot, csv, tmp_path):
    (tmp_path / "mine.txt").write_text(history((2,) * 4))
    exports = [word for name in ("a.svg", "a.html", "a.csv") for word in ("--export", str(tmp_path / name))]
    assert main([str(csv), *RAW, "--epochs", "4", "--check", str(tmp_path / "mine.txt"), *exports]) == 0
    assert "Yours" in (tmp_path / "a.svg").read_text() and "Yours," in (tmp_path / "a.csv").read_text()
    packed = re.search(r'octet-stream">([^<]*)', (tmp_path / "a.html").read_text())[1]
    assert b"doubled gradient" in gzip.decompress(base64.b64decode(packed))


def test_a_bad_history_at_launch_is_not_blamed_on_the_table(launch, csv, tmp_path):
    (tmp_path / "theta.txt").write_text("nothing here")
    app = launch(csv, "--check", tmp_path / "theta.txt")
    assert app.message.startswith("--check: ") and csv.name not in app.message
