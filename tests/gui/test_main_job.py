"""Open a file, choose, play, step, rewind, close."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from linreg_core.cost import cross_section
from linreg_core.descent import stepper
from linreg_core.model import dataset
from linreg_core.setup.solvers import SOLVERS
from linreg_core.tables import reading
from tests.gui.driver import LEFT


def test_it_opens_on_a_sample_whose_path_curves(app):
    path = app.run.trajectory.track.thetas
    first, last = path[1] - path[0], path[-1] - path[len(path) // 8]
    assert first @ last < 0.3 * np.linalg.norm(first) * np.linalg.norm(last)
    assert app.frame.bowl.condition > 10 and app.figures["update"] == "0"
    contour = app.plot("contour")
    for theta in (path[0], path[-1]):
        assert contour.plane.area.contains(*contour.plane.pixel(theta))


def test_one_update_by_hand_is_what_is_shown_and_drawn(app, csv):
    app.click("open")
    app.give_file(csv)
    assert (app.frame.data.target.name, app.frame.data.term_names) == ("y", ["size"])
    app.choose("scaling", "Raw")
    app.type("learning_rate", "9e-4")
    app.press("Right")

    x = np.arange(40.0)
    y = 3 + 2 * x + (x % 3 - 1)
    intercept, slope = 9e-4 * y.mean(), 9e-4 * (x * y).mean()
    mse = np.mean((intercept + slope * x - y) ** 2)
    assert " ".join(app.stage.readout.equation) == f"y = {intercept:.5g} + {slope:.5g} × size"
    assert " ".join(app.stage.readout.exact) == "y = {1:.5g} + {0:.5g} × size".format(*np.polyfit(x, y, 1))
    assert app.figures == {
        "update": "1",
        "epoch": "1",
        "rate": "0.0009",
        "cost": f"{mse / 2:.5g}",
        "mse": f"{mse:.5g}",
        "r2": f"{1 - mse / y.var():.4g}".replace("-", "−"),
    }
    fit, contour, loss = (app.plot(view).plane for view in ("fit", "contour", "loss"))
    for at in (5.5, 30.5):
        assert app.painted("fit", fit.pixel((at, intercept + slope * at)), app.colour())
        assert not app.painted("fit", fit.pixel((at, 0)), app.colour())
    assert app.painted("contour", contour.pixel((intercept, slope)), app.colour())
    assert app.painted("loss", loss.pixel((1, mse / 2)), app.colour())


def test_contours_are_drawn_where_the_cost_has_their_level(app):
    contour, train = app.plot("contour"), app.frame.data.train
    x = (train.features[0] - train.features[0].min()) / np.ptp(train.features[0])
    checked = 0
    for gap, outline in contour.rings(contour.section, 14):
        for pixel in outline[::7]:
            if contour.plane.area.contains(*pixel):
                intercept, weight = contour.plane.values(pixel)
                assert np.mean((intercept + weight * x - train.target) ** 2) / 2 == pytest.approx(
                    app.frame.bowl.least + gap
                )
                checked += 1
    assert checked > 30


@pytest.mark.parametrize("solver", ["batch", "sgd", "minibatch"])
def test_stepping_back_lands_on_the_same_numbers_and_picture(app, solver):
    app.choose("solver", SOLVERS[solver].label)
    per_epoch = {"batch": 1, "sgd": 80, "minibatch": 2}[solver]
    app.press("Shift+Right", "Right", "Right")
    there, picture = app.run.fit.theta, app.pixels(app.plot("fit"))
    assert app.run.update == per_epoch + 2
    app.press("End")
    assert app.run.update == app.run.trajectory.updates
    app.press("Left")
    assert app.run.update == app.run.trajectory.updates - 1
    app.type("update", str(per_epoch + 3))
    app.press("Left")
    assert np.array_equal(app.run.fit.theta, there) and np.array_equal(app.pixels(app.plot("fit")), picture)
    app.press("Shift+Left")
    assert app.run.update % per_epoch == 0 and app.run.update < per_epoch + 2
    app.press("Home", "Left")
    assert app.run.update == 0


def test_the_normal_equation_shows_the_exact_line_and_keeps_the_playhead_for_later(app):
    app.type("update", "25")
    app.choose("solver", "Normal equation")
    assert app.stage.readout.equation == app.stage.readout.exact and "update" not in app.figures
    app.choose("solver", "Batch")
    assert app.figures["update"] == "25"


def test_play_pause_speed_and_timeline(app):
    app.press("Space", settle=False)
    app.wait(lambda: app.run.update >= 2)
    app.click("play")
    assert not app.playback.playing and app.run.update < 500
    timeline, speed = app.find("timeline"), app.find("speed")
    app.click(timeline, QPoint(round(timeline.x_of(0.5)), 5))
    assert app.run.update == pytest.approx(app.run.trajectory.updates / 2, rel=0.01)
    app.click(speed, QPoint(0, 5))
    assert app.playback.speed == 0.5
    app.click(speed, QPoint(speed.width() - 1, 5))
    assert app.playback.speed == pytest.approx(app.run.trajectory.updates / 3)
    app.type("update", "1050")
    app.press("Space", settle=False)
    app.wait(lambda: not app.playback.playing)
    app.settle()
    assert app.run.update == app.run.trajectory.updates and app.status.startswith("Converged")


def test_choosing_columns(launch, csv):
    app = launch(csv)
    app.click_item("features", "kind")
    assert app.frame.data.term_names == ["size", "kind=b"] and len(app.stage.panes["fit"].plots) == 2
    app.click_item("features", "size", tick=True)
    app.click_item("features", "kind")
    app.press("End")
    assert app.run.fit.intercept == pytest.approx(41.975, abs=1e-3)  # no feature: the mean
    app.choose("target", "size")
    assert app.frame.data.term_names == ["y"]


def test_divergence_is_explained_and_one_click_mends_it(app):
    app.type("learning_rate", "2")
    app.press("End")
    assert "α = 2 is above this data's limit of 1.72" in app.status
    assert not any(word in str(app.figures).lower() for word in ("nan", "inf"))
    app.click("safe_rate")
    assert app.run.trajectory.verdict.status == "converged"


def test_a_value_out_of_range_is_refused_in_place(app):
    app.type("epochs", "-3")
    assert "Epochs must be" in app.message and app.find("epochs").text() == "auto (1084)"


def test_a_bad_file_leaves_the_work_open_and_a_dropped_one_opens(app, csv, tmp_path):
    def drop(path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path)])
        details = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
        for event in (QDragEnterEvent(QPointF(500, 300), *details), QDropEvent(QPointF(500, 300), *details)):
            QApplication.sendEvent(app.window, event)
        app.settle()

    app.press("Right")
    (tmp_path / "empty.csv").touch()
    drop(tmp_path / "empty.csv")
    assert "empty" in app.message and app.run.update == 1 and app.frame.data.target.name == "Profit"
    drop(csv)
    assert not app.message and app.frame.data.table.name == "data.csv"
    app.menu("sample_penguins")
    assert app.frame.data.rows_dropped == 2


def test_a_bad_file_argument_still_gives_a_window(launch, tmp_path):
    app = launch(tmp_path / "missing.csv")
    assert "missing.csv" in app.message and app.frame.data.target.name == "Profit"


def test_the_core_runs_off_the_gui_thread(launch, csv, monkeypatch):
    threads = {}

    def spy(owner, name):
        real = getattr(owner, name)

        def watched(*arguments):
            threads.setdefault(name, set()).add(threading.current_thread())
            return real(*arguments)

        monkeypatch.setattr(owner, name, watched)

    spy(cross_section, "best_section")
    spy(reading, "read_table")
    spy(dataset, "triangular_factor")
    spy(stepper.Stepper, "_descend")
    launch(csv, "--solver", "sgd", "--epochs", 500).press("End", "Left", "Ctrl+1", "7")
    assert len(threads) == 4 and all(threading.main_thread() not in used for used in threads.values())


def test_long_work_shows_progress_and_can_be_cancelled(app):
    app.workspace.set_run(solver="sgd", epochs=10**9)
    app.wait(app.window.status.progress.isVisible)
    app.click("cancel")
    assert app.find("solver").currentText() == "Batch" and app.run.trajectory.updates == 1084


@pytest.mark.parametrize("moment", ["loading", "computing", "playing"])
def test_closing_at_any_moment_ends_every_thread(launch, moment):
    app = launch("--solver", "sgd", "--epochs", 10**9 if moment == "computing" else 100, settle=False)
    app.wait(lambda: app.window.worker.jobs if moment == "loading" else app.frame)
    if moment == "playing":
        app.press("Space", settle=False)
    app.press("Ctrl+Q", settle=False)
    assert not app.window.isVisible()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("linreg")]


def test_zoom_equal_aspect_and_log_loss(launch):
    app = launch("--scaling", "none")
    contour = app.plot("contour")
    assert abs(np.divide(*contour.plane.per_pixel())) > 2
    app.press("A", "L")
    assert abs(np.divide(*contour.plane.per_pixel())) == pytest.approx(1, rel=0.05)
    assert app.plot("loss").plane.y.log

    before, middle = contour.plane.x.span.size, contour.plane.area.center()
    under_mouse = contour.plane.values(np.array([middle.x(), middle.y()]))
    wheel = QWheelEvent(
        middle,
        contour.mapToGlobal(middle),
        QPoint(),
        QPoint(0, 360),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(contour.viewport(), wheel)
    app.press("Right")
    assert contour.plane.x.span.size < 0.6 * before
    assert contour.plane.pixel(under_mouse) == pytest.approx([middle.x(), middle.y()], abs=8)
    app.press("0")
    assert contour.plane.x.span.size == pytest.approx(before)


def test_a_huge_table_is_drawn_as_a_density_with_its_outlier_pointed_at(launch, tmp_path):
    x = np.random.default_rng(0).normal(size=250_000)
    y = np.r_[2 * x[:-1] + np.sin(x[:-1] * 999), 1e6]
    np.savetxt(tmp_path / "big.csv", np.c_[x, y], "%.4f", ",", header="x,y", comments="")
    app = launch(tmp_path / "big.csv")
    fit = app.plot("fit")
    assert fit.plane.y.span.size < 40
    assert app.painted(fit, fit.plane.pixel((0.5, 1.9)), app.stage.theme.points, reach=4)
    assert app.painted(
        fit, (fit.plane.pixel((x[-1], 0))[0], fit.plane.area.top() + 9), app.stage.theme.warning
    )


def test_a_job_ends_even_if_its_handler_raises(app, qtbot):
    ended = []
    with qtbot.captureExceptions() as faults:
        app.window.worker.submit("export", lambda _: 1, lambda _: 1 / 0, ended=lambda: ended.append(True))
        app.settle()
    assert ended and faults[0][0] is ZeroDivisionError
