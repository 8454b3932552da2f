"""Other losses, the lasso and the methods that search, as the window shows them."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from tests.gui.driver import LEFT


def offered(app, name):
    box = app.find(name)
    return [box.itemText(index) for index in range(box.count())]


def test_a_dragged_outlier_takes_the_ghost_and_leaves_the_robust_line(launch, csv):
    app = launch(csv, "--features", "size", "--solver", "exact")
    app.click("more_model")
    app.choose("loss", "Huber")
    app.press("E")
    plot, before = app.plot("fit"), app.frame.bowl
    rows = app.frame.data.train
    app.drag("fit", plot.plane.pixel((rows.features[0][-1], rows.target[-1])), plot.plane.pixel((39, 5)))
    after = app.frame.bowl
    assert abs(after.solution.line[1] - before.solution.line[1]) < 0.02
    assert after.least_squares_line[1] < before.least_squares_line[1] - 0.2
    first, last = plot.curve(after.least_squares_line)
    places, muted = first + np.linspace(0.8, 0.82, 4)[:, None] * (last - first), app.stage.theme.muted
    assert any(app.painted("fit", place, muted) for place in places)
    app.menu("least_squares")
    assert not any(app.painted("fit", place, muted) for place in places)
    app.press("Ctrl+Z")
    assert app.frame.bowl.least == pytest.approx(before.least)


def test_dragging_the_l1_penalty_snaps_a_weight_to_zero_at_the_diamonds_corner(launch, csv):
    app = launch(csv, "--features", "size", "noise", "--solver", "exact", size=(1400, 1000))
    app.click("more_run")
    app.type("l1", "0.001")
    assert app.frame.bowl.best.slopes.all() and app.frame.display.pair == (1, 2)
    slider = app.find("l1_slider")
    start, end = (QPoint(round(slider.x_of(share)), slider.height() // 2) for share in (0, 0.9))
    QTest.mousePress(slider, LEFT, pos=start)
    QTest.mouseMove(slider, end)
    app.settle()
    QTest.mouseRelease(slider, LEFT, pos=end)
    app.settle()
    _, weight, silenced = app.frame.bowl.best.theta
    assert weight > 0 and silenced == 0
    edge = app.plot("contour").plane.pixel((-weight / 2, weight / 2))
    assert app.painted("contour", edge, app.stage.theme.ink)
    app.press("Ctrl+Z")
    assert app.workspace.run.l1 == 0.001


def test_what_has_no_meaning_is_not_offered(app):
    app.click("more_model")
    app.choose("solver", "Newton")
    assert offered(app, "loss") == ["Squared", "Huber"] and "rate" not in app.figures
    app.choose("solver", "Stochastic")
    app.choose("loss", "Absolute")
    assert offered(app, "solver") == [
        "Batch",
        "Stochastic",
        "Mini-batch",
        "Exact optimum",
        "Coordinate descent",
    ]
    app.click("more_run")
    assert "Line search" not in offered(app, "schedule") and "never settles" in app.status
    assert not app.window.menus.actions["principal_axes"].isEnabled()


def test_a_race_from_a_line_search_has_the_usual_four(launch):
    app = launch("--schedule", "linesearch")
    app.press("Ctrl+R")
    assert [each.label for each in app.frame.runs] == ["Batch", "Stochastic", "Mini-batch", "Normal equation"]


@pytest.mark.parametrize(
    ("solver", "phase", "mark"),
    [("newton", "Fit the local bowl", "the local bowl's bottom"), ("coordinate", "Pick the parameter", None)],
)
def test_slow_motion_has_each_methods_own_phases(launch, written, solver, phase, mark):
    app = launch("--solver", solver, "--loss", "huber", "--delta", "20", size=(1700, 1000))
    app.press("M", "Right", "Right", "Right")
    texts = written(app.plot("contour"))
    assert any(phase in each.text() for each in app.window.findChildren(QLabel))
    assert "J along the line" not in texts and (mark is None or mark in texts)
    app.press("Right")
    assert "J along the line" in written(app.plot("contour"))


def test_the_errors_lie_on_the_loss(launch):
    app = launch("--loss", "quantile", "--quantile", "0.8", "--solver", "exact")
    app.workspace.show(views=("rho",))
    app.settle()
    rows = app.frame.data.train
    errors = app.frame.predictions(app.run.fit, rows) - rows.target
    for place in ((errors.min(), -0.8 * errors.min()), (errors.max(), 0.2 * errors.max())):
        assert app.painted("rho", app.plot("rho").plane.pixel(place), app.colour())


def test_the_step_panel_shows_matrices(launch):
    app = launch(size=(1700, 900))
    app.workspace.show(panel="inspector")
    app.settle()
    app.click("matrices")
    app.wait(lambda: "e = Xθ − y" in app.find("working").toPlainText().replace("\xa0", " "))
    app.choose("solver", "Normal equation")
    app.wait(lambda: "XTX" in app.find("working").toPlainText())
    assert f"{app.frame.data.train.target.sum():.5g}" in app.find("working").toPlainText()


def test_aligning_by_work_keeps_the_update(launch, written):
    app = launch("--solver", "cg", "batch")
    app.press("Right")
    app.menu("align_work")
    assert app.playback.playhead == 2 and [each.update for each in app.frame.runs] == [1, 2]
    assert "work, in passes over the table" in written(app.plot("loss"), True)
