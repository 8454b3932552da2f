"""Choosing a model and resampling, by mouse and keys."""

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import QPoint

from linreg_core.analyses.resampling_analysis import resamples_in
from linreg_core.base.numerals import number
from linreg_core.statistics import fit_limits
from linreg_gui.cli import main
from tests.core.test_choosing import pooled
from tests.gui.test_monkey import FILES
from tests.support import shared_file


def test_horsepowers_degree_is_chosen_by_cross_validation(launch, written):
    app = launch(shared_file("teaching/Auto.csv"), "--target", "mpg", "--features", "horsepower")
    app.click("tab_compare")
    assert app.find("sweep_over").currentText() == "By degree"
    x, y = app.frame.data.train.features[0], app.frame.data.train.target
    errors = [pooled(np.vander((x - 100) / 50, degree + 1)[:, :-1], y) for degree in range(1, 11)]
    best, plot = int(np.argmin(errors)) + 1, app.plot("sweep")
    mark, sweep = plot.plane.pixel((best, min(errors))), plot.sweep
    assert f"best: degree {best}" in written(plot, True)
    assert app.painted(plot, mark - [0, 7], app.stage.theme.good)
    app.click_at("sweep", mark)
    assert len(app.frame.data.terms) == best > 1 and app.plot("sweep").sweep is sweep
    assert number(min(errors), 5) in written(app.plot("comparison"), True)
    app.press("Ctrl+Z")
    assert len(app.frame.data.terms) == 1


def test_a_drag_adopts_a_penalty_and_the_left_end_none(launch):
    app = launch("--sample", "diabetes", "--solver", "exact")
    app.press("7")
    assert app.find("sweep_over").findText("By learning rate") < 0
    app.choose("sweep_over", "By L2 penalty")
    plot = app.plot("sweep")
    level, value = plot.plane.area.center().y(), plot.sweep.values[30]
    app.drag(
        "sweep",
        [plot.plane.pixel((plot.sweep.values[9], 1))[0], level],
        [plot.plane.pixel((value, 1))[0], level],
    )
    assert app.run.run.l2 == value
    app.click_at("sweep", [plot.plane.area.left() + 3, level])
    assert app.run.run.l2 == 0


def test_the_table_has_each_runs_end_and_selects(launch, written):
    app = launch("--solver", "batch", "exact", "--epochs", 3, "--test-size", 0.2)
    app.click("tab_compare")
    plot = app.plot("comparison")
    texts = written(plot, True)
    for run in app.frame.runs:
        final = run.trajectory.final
        assert {run.label, number(final.train_mse, 5), number(final.test_mse, 5)} <= set(texts)
    app.click(plot.viewport(), QPoint(40, round(plot.rows()[2].center().y())))
    assert app.run.run.solver == "exact"


def test_synthetic_data_and_a_fan_of_fits(app, written):
    app.menu("panel_sampling")
    app.choose("curve", "Sine")
    app.click("make_synthetic")
    assert "Synthetic" in app.window.windowTitle() and "y (synthetic)" in written(app.plot("fit"), True)
    assert app.painted("fit", app.plot("fit").plane.pixel((1, 1 + 3 * np.sin(1.5))), app.stage.theme.ink)
    app.type("rows", "50")
    assert len(app.frame.data.train) == 50
    app.press("Ctrl+Z")
    assert len(app.frame.data.train) == 30 and app.find("rows").text() == "30"

    def tinted():
        """How many pixels have some of the run's colour."""
        return (np.ptp(app.pixels(app.plot("fit")), axis=2) > 40).sum()

    before = tinted()
    app.click("draw_one")
    assert len(resamples_in(app.frame).thetas) == 1
    app.click("draw_many")
    app.wait(lambda: len(resamples_in(app.frame).thetas) == 201)
    app.settle()
    assert f"Bias²: {number(resamples_in(app.frame).bias_squared)}" in app.find("resampled_figures").text()
    assert "optima of 201" in app.stage.panes["contour"].subtitle
    assert tinted() > 2 * before
    app.click("clear_samples")
    assert tinted() < 1.1 * before


@pytest.mark.parametrize("name", [name for name, text in FILES.items() if text.count("\n")])
def test_awkward_tables_can_be_swept_and_resampled(launch, tmp_path, name):
    (tmp_path / name).write_text(FILES[name])
    app = launch(tmp_path / name, "--solver", "exact", "--resamples", 30, size=(1900, 1000))
    for sweep in ("degree", "l2"):
        app.workspace.show(views=("fit", "contour", "comparison", "sweep"), sweep=sweep, panel="sampling")
        app.settle()
        app.window.grab()
        assert app.plot("sweep").sweep.setting == sweep and len(resamples_in(app.frame).thetas) == 30
        assert not app.message


@pytest.mark.parametrize(
    ("view", "text"), [("comparison", "Adj. R²"), ("sweep", "best: degree"), ("fit", "truth")]
)
def test_they_export(qtbot, tmp_path, view, text):
    words = ["--synthetic", "cubic", "--sweep", "degree", "--resamples", "5", "--view", view]
    assert main([*words, "--export", str(tmp_path / "view.svg")]) == 0
    assert text in (tmp_path / "view.svg").read_text(encoding="utf-8")


def test_what_is_too_large_is_refused_in_words(launch, written, monkeypatch):
    monkeypatch.setattr(fit_limits, "SOLVING", 4.0)  # three fits of a line are then the limit
    app = launch("--solver", "exact", "--loss", "huber", "--folds", 5, size=(1900, 1000))
    app.menu("panel_results")
    assert not app.message
    app.menu("panel_sampling")
    app.click("draw_many")
    app.wait(lambda: len(resamples_in(app.frame).thetas) == 3)
    assert not app.message
    app.click("draw_one")
    assert "limit on samples is 3" in app.message and app.workspace.display.resamples == 3
    app.click("tab_compare")
    assert "fewer folds" in app.message
    assert "This model is too large to sweep" in written(app.plot("sweep"), True)


def test_a_transformed_target_is_named_and_its_interval_undone(launch):
    app = launch("--sample", "boston", "--formula", "log(MEDV) ~ RM", "--solver", "exact")
    app.menu("panel_table")
    assert "residuals are of log(MEDV)" in app.window.drawer.currentWidget().summary.text()
    app.menu("panel_predict")
    data = app.frame.data
    peer = sm.OLS(data.train.target, sm.add_constant(data.train.features[0])).fit()
    low, high = np.exp(peer.get_prediction([1, app.frame.point[0][0]]).conf_int(obs=True)[0])
    text = app.window.drawer.currentWidget().intervals.text()
    assert f"That row's MEDV: {number(low, 5)} to {number(high, 5)}" in text


def test_another_tabs_views_do_not_become_the_next_tables_descent(app):
    views = app.workspace.display.views
    app.click("tab_compare")
    assert app.window.preferences.layout["views"] == views
