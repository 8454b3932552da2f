"""What would embarrass a lecturer, on stage or in a handout."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QFontMetricsF
from PySide6.QtTest import QTest

from linreg_core.playhead.captions import Phrase
from linreg_gui.cli import main
from linreg_gui.drawing.rich_text import RichText
from linreg_gui.export.maths_as_text import maths_runs
from linreg_gui.views.plane import FURTHEST, _cut_off
from linreg_gui.widgets.theme import LIGHT
from tests.gui.driver import LEFT
from tests.gui.test_handouts import pages_of


def test_a_click_on_a_blank_screen_only_brings_the_picture_back(launch):
    app = launch("--lesson", "robust")
    app.press("B", "PgDown")
    assert not app.window.lectern.blank.isVisible() and app.frame.display.hide_answers
    app.press("PgDown")
    assert app.frame.answers


def test_ink_goes_with_its_scene(launch):
    app = launch("--lesson", "lasso")
    app.press("D")
    glass = app.window.lectern.glass
    QTest.mousePress(glass, LEFT, pos=QPoint(700, 12))
    QTest.mouseMove(glass, QPoint(760, 12))
    QTest.mouseRelease(glass, LEFT, pos=QPoint(760, 12))
    assert app.painted(app.stage, (730, 12), app.stage.theme.bad)
    app.press("PgDown")
    assert not app.painted(app.stage, (730, 12), app.stage.theme.bad)


def test_hints_are_not_for_the_audience_nor_for_views_that_cannot_select(launch):
    app = launch("--lesson", "residuals", "--scene", "3")
    plane, residuals = app.stage.panes["plane"], app.stage.panes["residuals"]
    assert plane.subtitle == "drag to turn" and "Shift+drag" in residuals.subtitle
    app.press("F5")
    assert not any("drag" in pane.subtitle for pane in app.stage.panes.values())
    app.press("F5")
    assert app.stage.panes["plane"].subtitle == "drag to turn"


def test_the_views_hold_still_when_the_answers_are_shown(launch):
    app = launch("--lesson", "learning-rate")
    shown = app.stage.panes["contour"].geometry()
    app.press("R")
    assert not app.frame.answers and app.stage.panes["contour"].geometry() == shown


def test_the_loss_axis_does_not_foretell_a_divergence(launch):
    safe, wild = (launch("--learning-rate", rate) for rate in (0.5, 2.2))
    for app in (safe, wild):
        app.press("R")
    assert wild.run.trajectory.verdict.status == "diverged"
    assert wild.plot("loss").plane.y.span == safe.plot("loss").plane.y.span
    wild.press("Right", "Right", "Right")
    assert wild.plot("loss").plane.y.span.high > wild.run.fit.cost > safe.plot("loss").plane.y.span.high


def test_a_short_table_has_the_figures_in_one_row(launch):
    app = launch("--lesson", "overfitting", "--scene", "4", size=(1024, 768))
    assert len({box.top() for box in app.stage.readout._layout.figures}) == 1 < len(app.figures)


def test_the_editor_fits_a_projector_and_says_when_changes_would_be_lost(launch):
    app = launch(size=(1024, 710))
    app.press("Ctrl+K")
    app.click("more_scene")
    panel = app.find("scenes").parentWidget().parentWidget().parentWidget()
    assert not (panel.horizontalScrollBar().isVisible() or panel.verticalScrollBar().isVisible())
    app.type("scene_question", "Where?")
    app.press("Esc", "R", "End")
    assert not panel.unkept.isVisible()
    app.menu("guessing")
    assert panel.unkept.isVisible()
    app.click("update_scene")
    assert not panel.unkept.isVisible() and app.window.scenes.current.display.guessing


def test_the_normal_equation_is_not_solved_before_it_is_asked(launch, written):
    app = launch("--lesson", "normal-equation")
    assert "1.5" not in " ".join(written(app.stage.readout))


def test_large_contours_have_short_labels(launch, tmp_path, written):
    (tmp_path / "big.csv").write_text("x,y\n" + "\n".join(f"{i},{900 * i + i % 3 * 2000}" for i in range(20)))
    texts = written(launch(tmp_path / "big.csv").plot("contour"), True)
    assert any(re.fullmatch(r"[\d.]+e7", each) for each in texts)
    assert not any(re.fullmatch(r"\d{7,}", each) for each in texts)


def test_a_bar_that_is_not_to_scale_is_broken(launch):
    app = launch("--lesson", "cross-validation", "--scene", "3")
    pixels = app.pixels(app.plot(app.frame.views[0]))
    coloured = np.ptp(pixels, axis=2) > 60
    bars = coloured[coloured.mean(axis=1) > 0.5, : round(0.85 * pixels.shape[1])]
    pieces = (np.diff(bars.astype(int)) == 1).sum(axis=1)
    assert pieces[2] == 1 and pieces[-2] == 3


def test_a_surface_is_cut_off_along_a_level_edge():
    line = np.array([[0, 0, 0], [1, 0, 1], [2, 0, 3], [3, 0, 4], [4, 0, np.nan]]) * [1, 1, FURTHEST / 2]
    assert _cut_off(line) == pytest.approx(np.array([line[:2], [line[1], [1.5, 0, FURTHEST]]]))


def test_a_line_never_breaks_at_an_equals_sign(qapp):
    font = LIGHT.font()
    width = QFontMetricsF(font).horizontalAdvance("the penalty λ = 0")
    placed = RichText([Phrase("the penalty λ = "), Phrase("0.001")], font, width).placed
    assert "".join(piece.phrase.text for piece, at in placed if at.y() > placed[0][1].y()) == "λ = 0.001"


@pytest.mark.parametrize(
    ("latex", "text"), [(r"\frac{1}{m}X", "(1/m)X"), (r"\frac{1}{m} + X", "1/m+X"), (r"\frac{a}{b}", "a/b")]
)
def test_a_factor_after_a_fraction_is_not_in_its_denominator(latex, text):
    assert "".join(run[0] for run in maths_runs(latex)).replace(" ", "") == text


def test_a_handout_keeps_a_minus_with_its_number(qtbot, tmp_path):
    assert main(["--lesson", "normal-equation", "--export", str(tmp_path / "one.pdf")]) == 0
    assert "−3 −3 −6" in pages_of(tmp_path / "one.pdf")[0]


def test_the_questions_keep_a_page_for_each_scene(qtbot, tmp_path):
    path = tmp_path / "questions.pdf"
    assert main(["--lesson", "residuals", "--scene", "all", "--no-answers", "--export", str(path)]) == 0
    assert len(pages_of(path)) == 5 and "what shape" in pages_of(path)[0]
