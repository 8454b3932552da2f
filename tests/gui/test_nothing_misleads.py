"""Printed numbers are real, pictures show every row and spike, and no work is lost."""

import os
import subprocess
import sys
import threading
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from linreg_core import fit
from linreg_core.base.numerals import equation_parts, number
from linreg_core.setup.viewport import Viewport


@pytest.mark.parametrize("seed", range(4))
def test_the_readout_is_that_of_a_real_update_in_every_played_frame(launch, csv, seed):
    random = np.random.default_rng(seed)
    solver, rate = ("batch", "sgd")[seed % 2], round(random.uniform(0.05, 2.2 if seed == 2 else 0.4), 2)
    app, frames = launch(csv, "--solver", solver, "--learning-rate", rate, "--epochs", 30), []
    result, readout = fit(csv, solver=solver, learning_rate=rate, epochs=30), app.stage.readout
    app.playback.framed.connect(lambda: frames.append((app.run, dict(app.figures), readout.equation)))
    app.workspace.show(slow_motion=seed == 3)
    app.playback.set_speed(0.6)
    app.playback.seek(Fraction(9, 400))
    app.press("Space", settle=False)
    app.wait(lambda: len(frames) > 25)
    assert any(run.moving is not run.fit for run, *_ in frames)
    for _, figures, equation in frames:
        real = result.at(int(figures["update"]))
        assert (figures["cost"], figures["mse"], figures["r2"]) == (
            number(real.cost, 5),
            number(real.train_mse, 5),
            number(real.r2),
        )
        assert equation == equation_parts("y", real.intercept, real.slopes, ["size"])


@pytest.mark.parametrize("count", [1_338, 20_433, 300_000])
def test_every_view_of_rows_shows_the_worst_rows(launch, tmp_path, count):
    random = np.random.default_rng(count)
    x = random.uniform(0, 10, count)
    y, worst = (
        3 * x + random.normal(size=count),
        random.choice(np.flatnonzero(abs(x - 5) < 2), 14, replace=False),
    )
    y[worst] += random.choice([-1, 1], 14) * random.uniform(7, 9, 14)  # within the range of both columns
    np.savetxt(tmp_path / "rows.csv", np.c_[x, y], "%.4f", ",", header="x,y", comments="")
    app = launch(tmp_path / "rows.csv", "--solver", "exact", size=(1900, 1000))
    app.workspace.show(views=("fit", "residuals", "actual"), sticks=False)
    app.settle()
    fitted = np.polyval(np.polyfit(x, y, 1), x)
    for view, across, up in (("fit", x, y), ("residuals", fitted, y - fitted), ("actual", y, fitted)):
        pixels, places = app.pixels(app.plot(view)), app.plot(view).plane.pixels(across, up).astype(int)
        inked = pixels[places[:, 1], places[:, 0]].min(axis=1) < 225
        near = np.stack(
            [np.roll(pixels.min(axis=2), shift, (0, 1)) for shift in product((-3, 0, 3), repeat=2)]
        ).min(axis=0)
        assert (
            inked[worst].all()
            and (near[places[:, 1], places[:, 0]] < 225).mean() > 0.999
            and (inked.mean() > 0.995 or count > 25_000)
        ), view


def test_a_stochastic_run_is_as_noisy_late_as_early_and_its_spikes_show(launch):
    lab = (
        "--sample",
        "boston",
        "--scaling",
        "none",
        "--solver",
        "sgd",
        "--learning-rate",
        0.001,
        "--epochs",
        3000,
    )
    app = launch(*lab)
    app.press("End")
    loss, run = app.plot("loss"), app.run.trajectory
    for zoom in ((), (Viewport("loss", (2000, 2020), (20, 40)),)):
        app.workspace.show(zooms=zoom)
        app.settle()
        pixels, (first, last) = app.pixels(loss), zoom[0].x if zoom else (1000, 2900)
        coloured = pixels[..., 0] - pixels[..., 2] > 60
        for start in np.linspace(first, last, 5)[:-1]:
            track = run.track_at(np.arange(506 * start, 506 * (start + (last - first) / 8), dtype=np.int64))
            x, y = loss.plane.pixel((track.epochs[track.costs.argmax()], track.costs.max())).astype(int)
            assert coloured[y : y + 3, x - 1 : x + 2].any() and not coloured[y - 30 : y - 6, x].all()


def test_the_optimum_shows_through_a_tangled_path(launch):
    app = launch("--solver", "sgd", "--learning-rate", 0.3, "--epochs", 500)
    app.press("End")
    assert app.painted(
        "contour", app.plot("contour").plane.pixel(app.frame.bowl.optimum), app.stage.theme.ink, reach=1
    )


def test_a_playhead_at_the_end_stays_there_and_another_stays_put(app):
    app.press("End")
    for rate in ("0.05", "1", "0.1"):
        app.type("learning_rate", rate)
        assert app.run.update == app.run.trajectory.updates
    app.type("update", "30")
    app.type("learning_rate", "0.2")
    assert app.run.update == 30


def test_beside_a_test_the_other_figures_say_that_they_are_of_training(launch, written):
    assert {"Train MSE", "Train R²", "Test MSE"} <= set(written(launch("--test-size", 0.2).stage.readout))


def test_a_start_is_typed_in_either_units(app, capsys):
    app.click("more_model")
    app.type("start", "-4, 1.5")
    assert app.run.fit.theta.tolist() == [-4, 1.5] and app.find("start_units").currentText() == "θ, scaled"
    app.choose("start_units", "data's units")
    app.choose("scaling", "Z-score")
    assert [app.run.fit.intercept, *app.run.fit.slopes] == pytest.approx([-4, 1.5])
    app.menu("copy_command")
    assert QApplication.clipboard().text().endswith("--start data:-4,1.5")
    assert fit({"x": [1, 2, 4], "y": [1, 3, 2]}, start="data:-4,1.5").at(0).intercept == pytest.approx(-4)


def test_edited_points_and_a_drawn_canvas_outlast_a_tick(launch, csv, tmp_path):
    app = launch(csv)
    app.press("E")
    app.click_at("fit", app.plot("fit").plane.pixel((35, 5)))
    app.click_item("features", "noise")
    assert len(app.frame.data.train) == 40 and app.workspace.unsaved
    app.click_item("features", "size")
    app.window.files.save_to(tmp_path / "parked.linreg")
    app.settle()
    app = launch(tmp_path / "parked.linreg")
    app.click_item("features", "size")
    app.click_item("features", "noise")
    assert len(app.frame.data.train) == 41

    app = launch()
    app.press("Ctrl+N")
    for place in ((2, 3), (8, 6)):
        app.click_at("fit", app.plot("fit").plane.pixel(place))
    app.click_item("features", "x")
    app.click_item("features", "x")
    assert len(app.frame.data.train) == 2


def test_removing_a_scene_and_typing_a_caption_are_each_undone_in_one_step(app):
    app.press("Ctrl+K")
    QTest.keyClicks(app.find("scene_caption"), "Hello")
    app.click("remove_scene")
    app.press("Esc")
    for captions in (["Hello"], [""], []):
        app.press("Ctrl+Z")
        assert [scene.caption for scene in app.window.scenes.all] == captions


@pytest.mark.parametrize(("answer", "kept"), [("finish_export", True), ("stop_export", False)])
def test_closing_asks_about_an_export(app, tmp_path, answer, kept):
    gate = threading.Event()
    app.window.worker.submit("export", lambda _: gate.wait(60), lambda _: None)
    app.window.exporter.export(tmp_path / "late.csv")
    app.window.close()
    assert app.window.isVisible()
    app.dialog(QMessageBox).findChild(QWidget, answer).click()
    gate.set()
    app.wait(lambda: not app.window.isVisible(), seconds=20)
    assert (tmp_path / "late.csv").exists() == kept


def test_an_update_typed_while_playing_is_the_one_gone_to(app):
    app.playback.set_speed(0.7)
    app.press("Space", "Ctrl+G", settle=False)
    shown = app.run.update
    app.wait(lambda: app.run.update > shown + 2)
    QTest.keyClicks(app.find("update"), "17")
    app.press("Return")
    assert app.run.update == 17


def test_copied_results_have_their_labels(app):
    app.click("panel_results")
    grid = app.find("results")
    app.wait(lambda: grid.shown.rowCount())
    grid.setFocus()
    app.press("Ctrl+A", "Ctrl+C")
    lines = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert lines[0][:2] == ["", "Batch"] and ["intercept", "-4.6604"] in [line[:2] for line in lines]


def test_a_lasting_banner_goes_with_its_file(app, tmp_path):
    app.window.exporter.export(tmp_path / "history.csv")
    app.settle()
    assert "every update" in app.message
    app.menu("sample_boston")
    assert not app.message


def test_a_closed_pipe_ends_quietly(request):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [sys.executable, "main.py", "--report", "json"],
        stdout=writing,
        stderr=subprocess.PIPE,
        cwd=request.config.rootpath,
    )
    os.close(writing)
    assert not done.stderr
