"""Dragging, hovering, branching, slow motion and the inspector."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from linreg_core.base.numerals import number
from linreg_core.setup.optimizers import OPTIMIZERS
from tests.gui.driver import LEFT, RIGHT


def test_the_path_follows_the_start_while_the_mouse_is_down(app):
    plane = app.plot("contour").plane
    app.hold("contour", plane.pixel((0, 0)))
    for place in ((-8, 6), (12, 20)):
        app.move("contour", plane.pixel(place))
        track = app.run.trajectory.track
        assert track.thetas[0] == pytest.approx(place, abs=0.2)
        assert track.thetas[-1] == pytest.approx(app.frame.bowl.optimum, abs=1e-3)
        assert app.painted("contour", plane.pixel(place), app.colour())
    app.release("contour", plane.pixel(place))
    app.press("Ctrl+Z")
    assert app.workspace.experiment.start == "zeros"


def test_a_long_run_is_sketched_during_a_drag_and_finished_after(launch):
    app = launch("--solver", "sgd", "--epochs", 50_000)
    plane = app.plot("contour").plane
    app.hold("contour", plane.pixel((0, 0)))
    app.move("contour", plane.pixel((5, 5)))
    assert app.run.trajectory.updates < 1_000_000 and "while you drag" in app.status
    app.release("contour", plane.pixel((5, 5)))
    assert app.run.trajectory.updates == 4_000_000


def test_fitting_by_hand(app):
    app.press("H")
    fit = app.plot("fit")
    (left, _), (right, _) = fit.handles()
    for x, y in ((left, 3), (right, 20)):
        app.drag("fit", fit.plane.pixel((x, 0)), fit.plane.pixel((x, y)))
    assert app.run.fit.slopes[0] == pytest.approx(17 / (right - left), rel=0.02)
    assert app.run.fit.cost < 1.5 * app.frame.bowl.least


def test_the_rate_slider_answers_live_and_marks_only_what_theory_gives(app):
    slider = app.find("rate_slider")
    (fastest, _), (limit, _) = slider.marks
    QTest.mousePress(slider, LEFT, pos=QPoint(round(slider.x_of(limit)) - 4, 5))
    app.settle()
    assert app.run.trajectory.verdict.status == "converged" and fastest < limit
    QTest.mouseMove(slider, QPoint(round(slider.x_of(limit)) + 4, 5))
    app.settle()
    assert app.run.trajectory.verdict.status == "diverged"
    QTest.mouseRelease(slider, LEFT)
    app.press("Ctrl+Z")
    app.choose("solver", "Stochastic")
    assert app.workspace.run.learning_rate is None and not slider.marks


def test_points_are_dragged_added_and_deleted_without_touching_the_file(launch, csv):
    app, original = launch(csv), csv.read_bytes()
    app.press("E")
    plane, x = app.plot("fit").plane, np.arange(40.0)
    y, scale = 3 + 2 * x + (x % 3 - 1), app.frame.bowl.problem.scaling.scale
    app.hold("fit", plane.pixel((x[3], y[3])))
    app.move("fit", plane.pixel((20, 75)))
    x[3], y[3] = 20, 75
    assert app.frame.bowl.best.slopes[0] == pytest.approx(np.polyfit(x, y, 1)[0], rel=1e-3)
    assert app.frame.bowl.problem.scaling.scale == scale
    app.release("fit", plane.pixel((20, 75)))
    assert app.frame.bowl.problem.scaling.scale == pytest.approx(x.std(), rel=1e-3)

    app.click_at("fit", plane.pixel((35, 5)))
    app.click_at("fit", plane.pixel((x[0], y[0])), RIGHT)
    assert app.frame.bowl.best.slopes[0] == pytest.approx(
        np.polyfit([*x[1:], 35], [*y[1:], 5], 1)[0], rel=2e-3
    )
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert not app.workspace.experiment.edits and csv.read_bytes() == original


def test_a_blank_canvas(app):
    app.press(
        "Ctrl+N", "4", "5", "6", "7", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+1", "Ctrl+1", "4", "5", "6", "7"
    )
    assert "no points yet" in app.status
    for place in ((2, 3), (8, 6)):
        app.click_at("fit", app.plot("fit").plane.pixel(place))
    app.press("End")
    assert [app.run.fit.intercept, *app.run.fit.slopes] == pytest.approx([2, 0.5], abs=0.05)


def test_hovering_shows_a_line_and_clicks_move_the_playhead(app):
    contour, fit, ink = app.plot("contour").plane, app.plot("fit").plane, app.stage.theme.ink
    on_the_line = fit.pixel((4.3 + 18.4 * 0.75, 15 - 0.75 * 2))
    assert not app.painted("fit", on_the_line, ink)
    app.move("contour", contour.pixel((15, -1)))
    app.move("contour", contour.pixel((15, -2)))
    assert app.painted("fit", on_the_line, ink, reach=3)

    app.click_at("contour", contour.pixel(app.run.trajectory.track.thetas[2]))
    assert app.run.update == 2
    app.click_at("loss", app.plot("loss").plane.pixel((40.3, 30)))
    assert app.frame.playhead == 40


def test_branching_from_the_playhead(app):
    app.type("update", "10")
    app.click("branch")
    app.type("learning_rate", "1")
    app.press("Right")
    parent, branch = (each.trajectory.track.thetas for each in app.frame.runs)
    assert np.array_equal(parent[:11], branch[:11])
    assert app.run.fit.theta == pytest.approx(parent[10] - app.frame.bowl.gradient(parent[10]))
    assert app.painted(
        "contour", app.plot("contour").plane.pixel(parent[10]) + np.array([6, 0]), app.colour(1), reach=1
    )


def test_a_click_on_the_sweep_adopts_the_rate(app):
    app.press("7")
    app.click_at("sweep", app.plot("sweep").plane.pixel((0.8, 10)))
    assert app.run.trajectory.rate == pytest.approx(0.8, rel=0.03) and app.frame.sweep.cliff == pytest.approx(
        1.715, abs=1e-3
    )


def test_the_surface_turns_with_the_path_on_it(app):
    app.press("4", "Right", "Right")
    surface = app.plot("surface")
    before, (turn, tilt) = surface.project(app.run.recent)[-1], surface.camera
    app.drag("surface", (100, 100), (250, 130))
    after = surface.project(app.run.recent)[-1]
    assert app.frame.display.camera == pytest.approx((turn + 60, tilt + 12))
    assert np.hypot(*(after - before)) > 20 and app.painted("surface", after, app.colour())


def test_slow_motion_names_each_phase_and_lights_up_the_batch(launch):
    app = launch("--solver", "sgd", "--learning-rate", 0.3)
    app.press("M")
    for phase in ("Pick the batch", "Predict", "Measure the errors", "Form the gradient"):
        app.press("Right")
        assert phase in app.window.caption.phase.text() and app.run.update == 0
    step, train, contour = app.frame.step, app.frame.data.train, app.plot("contour")
    assert app.painted(
        "fit",
        app.plot("fit").plane.pixel((train.features[0][step.batch[0]], train.target[step.batch[0]])) + 3,
        app.colour(),
        reach=0,
    )
    for gradient, colour in ((step.gradient, app.colour()), (step.full_gradient, app.stage.theme.ink)):
        downhill = -gradient / contour.plane.per_pixel()
        length = 85 * np.linalg.norm(gradient) / max(map(np.linalg.norm, (step.gradient, step.full_gradient)))
        assert app.painted(
            "contour", contour.plane.pixel((0, 0)) + (length - 6) * downhill / np.hypot(*downhill), colour
        )
    app.press("Right")
    assert "Move" in app.window.caption.phase.text() and app.run.update == 1


def test_at_slow_speed_the_line_glides(app):
    app.playback.set_speed(0)
    app.press("Space", settle=False)
    app.wait(lambda: app.frame.playhead > 0.02)
    share, thetas = float(app.frame.playhead), app.run.trajectory.track.thetas
    assert app.run.update == 0 and app.run.moving.theta == pytest.approx(share * thetas[1])


@pytest.mark.parametrize(
    ("key", "view"), [("Q", "fit"), ("P", "contour"), ("C", "contour"), ("G", "contour")]
)
def test_a_layer_adds_to_its_view_and_leaves_no_trace(launch, key, view):
    app = launch("--solver", "minibatch", "--batch-size", 5, "--step", 4)
    before = app.pixels(app.plot(view))
    app.press(key)
    assert (app.pixels(app.plot(view)) != before).any(axis=2).sum() > 300
    app.press(key)
    assert np.array_equal(app.pixels(app.plot(view)), before)


def test_the_inspector_matches_hand_arithmetic_on_the_three_houses(launch):
    app = launch(
        "--sample", "three-houses", "--features", "Size", "--scaling", "none", "--learning-rate", "1e-7"
    )
    app.press("Ctrl+1", "Right")
    app.wait(lambda: app.window.drawer.panels["inspector"].title.text() == "Batch: update 1")
    # Σ e·x = −(460 × 2104 + 232 × 1416 + 178 × 852) = −1448008
    for shown in ("−967840", "−1448008", "−482669.3", "0.04826693", "49518"):
        assert shown in app.find("working").toPlainText()
    app.choose("notation", "w and b")
    app.wait(lambda: "w =" in app.find("working").toPlainText())
    app.click("copy_text")
    assert "b = 0 − 1e−7 × (−290) = 2.9e−5" in QApplication.clipboard().text()
    app.click("copy_latex")
    assert r"g_{0} = \frac{1}{3} \times  (-870) = -290" in QApplication.clipboard().text()
    app.window.appearance.show_sidebar()
    app.click("more_model")
    app.choose("cost", "1/m")
    app.wait(lambda: "−965338.7" in app.find("working").toPlainText())


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_inspector_shows_the_trajectorys_numbers(launch, optimizer):
    app = launch("--solver", "sgd", "--optimizer", optimizer, "--epochs", 100, "--step", 5001)
    app.press("Ctrl+1")
    for value in app.run.trajectory.thetas_at(np.array([5000, 5001])).ravel():
        assert number(value, 7) in app.find("working").toPlainText()


def test_a_click_on_another_runs_path_goes_to_that_runs_update(launch):
    app = launch("--solver", "batch", "minibatch", "--batch-size", 20, "--learning-rate", 0.3, "--epochs", 2)
    other = app.frame.runs[1].trajectory
    app.click_at("contour", app.plot("contour").plane.pixel(other.track.thetas[7]))
    assert app.frame.runs[1].update == 7
