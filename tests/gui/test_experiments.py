"""Comparing runs, the panels, and two whole labs by mouse alone."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu

from tests.gui.driver import LEFT


def table_in(grid):
    model = grid.shown
    return {
        model.row_title(r): [model.cell(r, c) for c in range(model.columnCount())]
        for r in range(model.rowCount())
    }


def test_the_boston_lab(app, tmp_path):
    app.menu("sample_boston")
    app.choose("scaling", "Raw")
    app.spin("epochs", 30_000)
    app.spin("learning_rate", 0.001)
    app.click("more_model")
    app.spin("test_size", 0.1)
    app.spin("seed", 50)
    app.choose("start", "Random, 0 to 1")
    app.click("race")
    app.click("to_end")

    batch, sgd, mini, exact = app.frame.runs
    assert 48.25 < batch.fit.train_mse < 48.76 and exact.fit.train_mse == pytest.approx(40.305, abs=5e-4)
    assert [each.trajectory.verdict.status for each in (batch, sgd)] == ["step_limit", "noise_floor"]
    arrival = [
        each.trajectory.track.epochs[np.argmax(each.trajectory.track.train_mse < 49)]
        for each in (sgd, mini, batch)
    ]
    assert arrival == sorted(arrival) and mini.run.batch_size == 64
    fit = app.plot("fit")
    assert app.painted(
        fit, fit.plane.pixel((4, batch.fit.intercept + 4 * batch.fit.slopes[0])), app.colour(0)
    )

    app.click_item("runs", "Stochastic")
    app.click("step_back")
    assert app.figures["update"] == "13,649,999"

    app.click("panel_results")
    results = table_in(app.find("results"))
    assert results["Updates"][:4] == ["30,000", "13,650,000", "240,000", "0"]
    assert results["Test MSE"][3] == "73.569" and results["RM"][3] == "9.3072"
    assert table_in(app.find("coefficient_tests"))["RM"][0] == "9.307"

    app.menu("train_points")
    app.menu("export_picture")
    app.click("export")
    app.give_file(tmp_path / "figures.png")
    picture = np.asarray(Image.open(tmp_path / "figures.png")).reshape(-1, 3)
    for run_id in range(4):
        assert (picture == list(bytes.fromhex(app.colour(run_id)[1:]))).all(axis=1).sum() > 200
    app.menu("export_workbook")
    app.give_file(tmp_path / "lab.xlsx")
    sheets = pd.read_excel(tmp_path / "lab.xlsx", sheet_name=None, engine="openpyxl")
    assert sheets["Loss per epoch"].shape == (30_000, 10) and len(sheets["Predictions"]) == 51


def test_the_three_houses_lab(app):
    app.menu("sample_three-houses")
    app.spin("learning_rate", 0.01)
    app.spin("epochs", 1000)
    app.click("to_end")
    panels = app.stage.panes["fit"].plots
    assert len(panels) == 4
    for panel, values in zip(panels, app.frame.data.train.features, strict=True):
        for value, price in zip(values, (460, 232, 178), strict=True):
            assert app.painted(panel, panel.plane.pixel((value, price)), app.colour(), reach=1)

    app.click("panel_predict")
    for index, value in enumerate((1200, 3, 1, 40)):
        app.spin(f"value_{index}", value)
    predict = app.window.drawer.panels["predict"]
    assert "281.67" in [label.text() for label in predict.findChildren(QLabel)] and not predict.warning.text()
    assert app.painted(panels[0], panels[0].plane.pixel((1200, 281.67)), app.colour(), reach=8)
    app.type("value_0", "5000")
    assert "Extrapolating" in predict.warning.text()


def test_runs_are_added_renamed_hidden_removed_and_all_of_it_undone(app):
    app.click("duplicate_run")
    app.type("learning_rate", "0.05")
    app.press("F2")
    QTest.keyClicks(QApplication.focusWidget(), "<b>slow")
    app.press("Return")
    assert [each.label for each in app.frame.runs] == ["Batch", "<b>slow"]

    app.type("update", "20")
    head = app.plot("contour").plane.pixel(app.run.fit.theta)
    assert app.painted("contour", head, app.colour(1))
    app.click_item("runs", 1, tick=True)
    assert not app.painted("contour", head, app.colour(1))
    app.click("remove_run")
    assert len(app.frame.runs) == 1
    app.press("Ctrl+Z", "Ctrl+Z")
    assert app.painted("contour", head, app.colour(1))
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
    assert [run.learning_rate for run in app.workspace.experiment.runs] == [None, None]
    for _ in range(7):
        app.click("add_run")
    assert len(app.frame.runs) == 8 and not app.find("add_run").isEnabled()


def test_runs_align_by_epochs_or_by_updates(app):
    app.click("race")
    app.type("update", "3")
    assert [each.update for each in app.frame.runs] == [3, 240, 6, 0]
    app.menu("align_updates")
    assert [each.update for each in app.frame.runs] == [3, 3, 3, 0]


def test_an_optimisers_constants_appear_and_take_effect(app):
    app.click("more_run")
    app.choose("optimizer", "Momentum")
    app.type("momentum", "0.5")
    app.type("learning_rate", "0.1")
    thetas, bowl = app.run.trajectory.track.thetas, app.frame.bowl
    assert thetas[2] - thetas[1] == pytest.approx(
        0.5 * (thetas[1] - thetas[0]) - 0.1 * bowl.gradient(thetas[1])
    )


def test_scaling_turns_the_ravine_into_a_bowl(app):
    app.choose("scaling", "Raw")
    assert "condition number 1187" in app.stage.panes["contour"].subtitle
    app.choose("scaling", "Z-score")
    contour = app.plot("contour")
    radii = np.hypot(
        *(contour.rings(contour.section, 14)[3][1] - contour.plane.pixel(contour.section.centre)).T
    )
    assert app.stage.panes["contour"].subtitle == "condition number 1" and np.ptp(radii) < 0.03 * radii.mean()


def test_any_pair_of_parameters_and_what_the_others_do(launch):
    app = launch("--sample", "boston")
    app.click("all_features")
    assert set(app.stage.panes) == {"actual", "weights", "loss", "contour"}
    assert "others at their best" in app.stage.panes["contour"].subtitle
    menu = app.find("options_contour").menu()
    menu.popup(QPoint())
    (vertical,) = [each for each in menu.findChildren(QMenu) if each.title() == "Vertical axis"]
    vertical.popup(QPoint())
    QTest.mouseClick(vertical, LEFT, pos=vertical.actionGeometry(vertical.actions()[6]).center())
    menu.close()
    app.menu("others_current")
    assert "RM" in app.plot("contour").plane.y.name and "others held" in app.stage.panes["contour"].subtitle
    section = app.plot("contour").section
    assert section.floor + section.gaps(app.run.fit.theta[[0, 6]]) == pytest.approx(app.run.fit.cost)


def test_powers_draw_a_curve_and_residuals_are_where_they_belong(launch):
    app = launch("--sample", "wave", "--solver", "exact")
    x, y = app.frame.data.train.features[0], app.frame.data.train.target
    cubic = np.poly1d(np.polyfit(x, y, 3))
    app.press("5", "6")
    for at in (-0.6, 0.1, 0.6):
        assert app.painted("fit", app.plot("fit").plane.pixel((at, cubic(at))), app.colour())
    assert app.painted(
        "residuals", app.plot("residuals").plane.pixel((cubic(x[4]), y[4] - cubic(x[4]))), app.colour()
    )
    assert app.painted("actual", app.plot("actual").plane.pixel((y[4], cubic(x[4]))), app.colour())


def test_one_parameter_gives_a_parabola(launch):
    app = launch("--no-intercept", "--step", 3)
    assert app.painted(
        "contour", app.plot("contour").plane.pixel((app.run.fit.theta[0], app.run.fit.cost)), app.colour()
    )


def test_an_identifier_column_is_refused_by_name_and_unticked(launch, tmp_path):
    (tmp_path / "named.csv").write_text("name,x,y\n" + "\n".join(f"n{i},{i % 7},{i}" for i in range(30)))
    app = launch(tmp_path / "named.csv")
    app.click_item("features", "name")
    assert "“name”" in app.message and [item.text() for item in app.find("features").selectedItems()] == ["x"]


def test_the_table_marks_rows_left_out(launch):
    app = launch("--sample", "penguins", "--test-size", 0.5)
    assert "2 of 344 rows left out" in app.window.sidebar.model.notes.text()
    app.click("panel_table")
    uses = [cells[0] for cells in table_in(app.find("data")).values()]
    assert [uses.count(use) for use in ("train", "test", "left out")] == [171, 171, 2]
    app.click("next_left_out")
    assert app.find("data").currentIndex().row() == 3


def test_import_options_mend_a_file_and_pasted_cells_open(launch, tmp_path):
    (tmp_path / "days.csv").write_text(
        "day,code,y\n" + "\n".join(f"0{i}/02/2024,{i % 3},{2 * i}" for i in range(1, 9))
    )
    app = launch(tmp_path / "days.csv")
    app.menu("panel_import")
    assert (
        app.find("separator").currentText() == "auto (comma)"
        and "day,code,y" in app.find("preview").toPlainText()
    )
    app.click_item("features", "day")
    assert "day" in app.message and "month" in app.message
    app.choose("date_order", "day first")
    app.choose("column", "code: number")
    app.choose("column_type", "text")
    app.click_item("features", "day")
    assert app.frame.data.term_names == ["day", "code=1", "code=2"]
    assert app.frame.bowl.best.slopes[0] == pytest.approx(2)

    QApplication.clipboard().setText("a\tb\n1\t3\n2\t5\n4\t9\n")
    app.press("Ctrl+V")
    assert " ".join(app.stage.readout.exact) == "b = 1 + 2 × a"


def test_an_unexpected_exception_can_be_copied_and_the_window_lives_on(app, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("linreg_gui.state.workspace.descend_all", lambda *_: 1 / 0)
        app.choose("solver", "Stochastic")
    app.click("offer_0")
    assert "ZeroDivisionError" in app.message and "Traceback" in QApplication.clipboard().text()
    app.click("dismiss")
    app.window.banner.setProperty("role", "")
    app.press("Right")
    assert app.run.update == 1 and app.find("solver").currentText() == "Batch"


def test_a_fault_while_painting_is_reported_and_does_not_reach_qt(app, qtbot, monkeypatch):
    with qtbot.captureExceptions() as faults, monkeypatch.context() as patch:
        patch.setattr(type(app.plot("fit")), "draw_moving", lambda *_: 1 / 0)
        app.press("Right")
        app.wait(lambda: faults)
    app.press("Right")
    assert faults[0][0] is ZeroDivisionError and app.run.update == 2
