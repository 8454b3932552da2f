"""Terms, a model for each run, and the plane, by mouse and keys."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.support import shared_file


def right_click(app, name):
    features = app.find("features")
    item = features.findItems(name, Qt.MatchFlag.MatchStartsWith)[0]
    features.scrollToItem(item)
    place = features.visualItemRect(item).center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, features.viewport().mapToGlobal(place))
    QApplication.sendEvent(features.viewport(), event)


def pick(app, *names):
    """Click down through the menu that is open."""
    for name in names:
        menu = QApplication.activePopupWidget()
        action = next(each for each in menu.actions() if each.objectName() == name)
        app.click(menu, menu.actionGeometry(action).center())
        app.wait(lambda menu=menu: QApplication.activePopupWidget() is not menu, 5)


def formula(app):
    return app.find("formula").toPlainText()


def test_tv_times_radio(launch):
    app = launch(shared_file("teaching/Advertising.csv"), "--target", "Sales", "--features", "TV", "Radio")
    right_click(app, "TV")
    pick(app, "products", "times_Radio")
    app.press("End")
    assert round(float(app.figures["r2"]), 3) == 0.968 and app.stage.readout.equation[-1].endswith(
        "TV × Radio"
    )
    app.click("more_model")
    assert formula(app) == "Sales ~ TV + Radio + TV:Radio"
    app.click_item("features", "Radio")
    assert formula(app) == "Sales ~ TV"
    app.press("Ctrl+Z")
    assert app.frame.data.term_names == ["TV", "Radio", "TV:Radio"]


def test_a_slope_for_each_smoker_group(launch):
    app = launch(
        shared_file("wild/insurance.csv"), "--target", "expenses", "--features", "bmi", "--solver", "exact"
    )
    app.press("Ctrl+M")
    pick(app, "column_bmi", "products", "times_smoker")
    assert app.run.fit.slopes == pytest.approx([83.246306, -19076.528391, 1389.877547])
    right_click(app, "smoker")
    pick(app, "baseline", "level_1")
    assert app.frame.data.term_names == ["bmi", "smoker=no", "bmi:smoker=no"]
    assert app.run.fit.slopes[0] == pytest.approx(83.246306 + 1389.877547)


def test_a_typed_formula_ticks_its_columns_and_a_bad_one_stays_to_be_mended(launch, csv):
    app = launch(csv)
    app.press("Ctrl+Shift+M")
    app.type("formula", "Y~noise*kind")
    assert formula(app) == "y ~ noise + kind + noise:kind"
    assert [item.text().split()[0] for item in app.find("features").selectedItems()] == ["noise", "kind"]
    for bad, word in (("y ~ sise", "size"), ("y ~ log(-1 - size)", "no value")):
        app.type("formula", bad)
        assert word in app.message and formula(app) == bad and len(app.frame.data.terms) == 3
    QTest.keyClick(app.find("formula"), Qt.Key.Key_Escape)
    assert formula(app) == "y ~ noise + kind + noise:kind"


def test_a_log_is_drawn_as_a_curve_and_a_logged_target_in_its_own_units(launch, csv, written):
    app = launch(csv, "--solver", "exact")
    right_click(app, "size")
    pick(app, "log")
    size, y = (app.frame.outcome.table.find(name).values[1:] for name in ("size", "y"))
    line = np.polyfit(np.log(size), y, 1)
    for x in (2.5, 9.5, 33.5):
        assert app.painted(
            "fit", app.plot("fit").plane.pixels([x], [np.polyval(line, np.log(x))])[0], app.colour()
        )
    app.press("Ctrl+M")
    pick(app, "column_y", "log")
    slope, intercept = np.polyfit(np.log(size), np.log(y), 1)
    assert f"y = exp({intercept:.5g} + {slope:.5g} × log(size))" in written(app.stage.readout)


def test_a_dragged_point_lands_under_the_mouse_with_a_logged_target(launch, csv):
    app = launch(csv, "--formula", "log(y) ~ size")
    app.workspace.show(editing=True)
    app.settle()
    plane = app.plot("fit").plane
    app.drag("fit", plane.pixels([20], [np.log(44)])[0], plane.pixels([20], [2])[0])
    assert app.frame.data.train.target[20] == pytest.approx(2, abs=0.03)


def test_raw_races_z_scored(launch):
    app = launch("--scaling", "zscore")
    app.click("duplicate_run")
    app.click("more_own_model")
    app.choose("own_scaling", "Raw")
    scaled, raw = app.frame.runs
    assert [scaled.label, raw.label] == ["Z-score", "Raw"]
    assert raw.trajectory.updates > 5 * scaled.trajectory.updates
    assert raw.trajectory.final.slopes == pytest.approx(scaled.trajectory.final.slopes, rel=1e-2)
    assert "only the runs with this model" in app.plot("contour").subtitle()


def test_predict_answers_for_each_run_by_its_own_terms(launch, csv):
    formulas = ("log(y) ~ size", "log(y) ~ size + size^2", "log(y) ~ noise")
    app = launch(csv, *(f"--formula={each}" for each in formulas), "--solver", "exact", "--predict", "12,1")
    texts = [each.text() for each in app.window.findChildren(QLabel) if each.isVisible()]
    size, y = (app.frame.outcome.table.find(name).values for name in ("size", "y"))
    for degree in (1, 2):
        logged = np.polyval(np.polyfit(size, np.log(y), degree), 12)
        assert f"{logged:.5g}\ny = {np.exp(logged):.5g}" in texts
    assert "–" in texts


def test_a_line_races_a_cubic(launch):
    app = launch("--sample", "wave", "--degree", 1, "--solver", "exact", "--test-size", 0)
    app.click("duplicate_run")
    app.click("more_own_model")
    app.spin("own_degree", 3)
    assert [each.label for each in app.frame.runs] == ["degree 1", "degree 3"]
    rows = app.frame.data.train
    for run_id, degree in enumerate((1, 3)):
        xs = np.linspace(rows.features[0].min(), rows.features[0].max(), 12)
        places = app.plot("fit").plane.pixels(
            xs, np.polyval(np.polyfit(rows.features[0], rows.target, degree), xs)
        )
        assert sum(app.painted("fit", place, app.colour(run_id), 4) for place in places) >= 10
    app.type("own_formula", "log(y) ~ x")
    assert "same left side" in app.message and len(app.frame.data.terms) == 3


@pytest.mark.parametrize("selected", range(4))
def test_every_view_takes_runs_with_other_columns(launch, csv, selected):
    formulas = ("y ~ size", "y ~ noise*size", "y ~ C(noise) + kind", "y ~ 1")
    app = launch(csv, *(f"--formula={each}" for each in formulas), "--test-size", 0.2, "--epochs", 30)
    app.click_item("runs", selected)
    for view in ("fit", "plane", "contour", "loss", "surface", "residuals", "actual", "sweep", "weights"):
        app.workspace.show(views=(view,))
        app.press("End")
        assert len(np.unique(app.pixels(app.plot(view)))) > 2 and not app.message


def test_the_plane_lies_where_the_fit_is_and_turns(launch, csv):
    app = launch(csv, "--formula", "y ~ noise + size + size^2", "--solver", "exact")
    app.menu("view_plane")
    plot, rows = app.plot("plane"), app.frame.data.train
    noise, size = rows.features
    weights = np.linalg.lstsq(np.column_stack([size**0, noise, size, size**2]), rows.target)[0]
    corner = plot.in_box(*np.array([[4.0], [39.0], [weights @ [1, 4, 39, 39**2]]]))
    before = plot.pixels(corner)[0]
    assert app.painted(plot, before, app.colour())
    middle = np.array(plot.plane.area.center().toTuple())
    app.drag("plane", middle, middle + np.array([100, 20]))
    after = plot.pixels(corner)[0]
    assert np.hypot(*(after - before)) > 20 and app.painted(plot, after, app.colour())
