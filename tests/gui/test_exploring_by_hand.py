"""Seeing a table, and finding the rows that matter, by mouse and keys."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from linreg_core.base.numerals import number
from linreg_core.files.document import renamed
from linreg_core.playhead import drawn_rows
from linreg_gui.drawing.swatches import level_colour
from linreg_gui.views.correlations import colour_for
from tests.gui.driver import LEFT, point
from tests.support import shared_file

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def pixel_of(app, view, row):
    return app.plot(view).locator()(np.array([row]))[0]


def picked(app):
    return app.frame.display.picked.rows.tolist()


def drag_box(app, view, first, last):
    plot = app.plot(view)
    QTest.mousePress(plot.viewport(), LEFT, SHIFT, point(plot.plane.pixel(first)))
    app.move(view, plot.plane.pixel(last))
    app.release(view, plot.plane.pixel(last))


def click_cell(app, line, column, modifier=Qt.KeyboardModifier.NoModifier):
    grid = app.find("data")
    grid.scrollTo(index := grid.shown.index(line, column))
    QTest.mouseClick(grid.viewport(), LEFT, modifier, grid.visualRect(index).center())
    grid.setFocus()
    app.settle()


def listed(app, column=None):
    model = app.find("data").shown
    return [
        model.row_title(line) if column is None else model.cell(line, column) for line in range(model.listed)
    ]


def test_row_131_of_advertising_is_named_and_excluded(launch, written):
    app = launch(path := shared_file("teaching/Advertising.csv"), "--features", "TV", "Radio")
    table = pd.read_csv(path)
    x, y = np.c_[np.ones(200), table.TV, table.Radio], table.Sales.to_numpy()
    before, after = (np.linalg.lstsq(x[rows], y[rows])[0] for rows in (slice(None), np.arange(200) != 130))
    app.press("End", "2", "3", "5", "Ctrl+4")
    fitted = x[130] @ before
    lowest = app.plot("residuals").plane.pixel((fitted, y[130] - fitted))
    app.move("residuals", lowest)
    assert "Row 131" in QToolTip.text() and number(y[130] - fitted) in QToolTip.text()
    app.click_at("residuals", lowest)
    in_fit, grid = app.plot("fit").plane.pixel((0.7, 1.6)), app.find("data")
    assert picked(app) == [130] and app.painted("fit", in_fit + np.array([7, 0]), app.stage.theme.ink)
    assert grid.viewport().rect().intersects(grid.visualRect(grid.shown.index(130, 0)))
    app.press("X")
    assert app.workspace.experiment.excluded == (130,) and listed(app, 0)[130] == "excluded"
    assert app.painted("fit", pixel_of(app, "fit", 130), app.stage.theme.bad)
    assert f"best slope {number(before[1])} → {number(after[1])}" in written(app.stage, True)
    app.press("Ctrl+Z")
    assert len(app.frame.data.train) == 200 and "ghost" not in app.stage.panes["fit"].subtitle
    app.press("Ctrl+Y", "Shift+X")
    assert not app.workspace.experiment.excluded and len(app.workspace.history.past) == 2


def test_insurance_has_a_slope_for_each_kind_of_smoker(launch, written):
    app = launch(path := shared_file("wild/insurance.csv"), "--features", "bmi")
    table = pd.read_csv(path)
    app.press("End", "Ctrl+F")
    app.type("search", "colour by smoker")
    app.wait(lambda: app.workspace.display.colour_by)
    app.settle()
    for level, (name, rows) in enumerate(table.groupby("smoker")):
        line = np.polyfit(rows.bmi, rows.expenses, 1)
        assert f"{name}: slope {number(line[0])}" in written(app.stage, True)
        on_line = app.plot("fit").plane.pixel((50, np.polyval(line, 50)))
        assert app.painted("fit", on_line, level_colour(app.stage.theme, level))
    assert "smoker: no · ● yes · lines: each level's own" in app.stage.panes["fit"].subtitle
    app.click_item("features", "smoker")
    shared = np.linalg.lstsq(np.c_[np.ones(len(table)), table.bmi, table.smoker == "yes"], table.expenses)[0]
    on_line = app.plot("fit").plane.pixel((50, shared @ [1, 50, 1]))
    assert app.painted("fit", on_line, level_colour(app.stage.theme, 1))
    assert "lines: the model" in app.stage.panes["fit"].subtitle


def test_colour_comes_from_the_options_and_follows_a_new_name(launch, csv):
    app = launch(csv)
    app.press("End", "6")
    menu = app.stage.panes["actual"].tools.menu
    menu.popup(QPoint(0, 0))
    colours = next(each for each in menu.actions() if each.text() == "Colour by").menu()
    assert [each.text() for each in colours.actions()] == ["Nothing", "noise", "kind"]
    colours.popup(QPoint(0, 0))
    app.click(colours, colours.actionGeometry(colours.actions()[2]).center())
    menu.close()
    for row in (10, 21):
        assert app.painted("actual", pixel_of(app, "actual", row), level_colour(app.stage.theme, row % 2), 1)
    app.workspace.revise_table(lambda document: renamed(document, [("kind", "sort")]))
    app.settle()
    assert "sort: a" in app.stage.panes["actual"].subtitle
    app.press("Ctrl+Z")
    assert "kind: a" in app.stage.panes["actual"].subtitle


def test_a_click_makes_a_column_a_feature(launch, csv, written):
    app = launch(csv)
    app.click("tab_data")
    plots = app.stage.panes["columns"].plots
    assert [plot.profile.column.name for plot in plots] == ["size", "noise", "kind", "y"]
    assert {"target", "rows"} <= set(written(plots[3], True))
    assert {"✓ size", "|r| 1.00", "mean 19.5 · sd 11.7", "none missing"} <= set(written(plots[0], True))
    app.click(plots[2].viewport(), QPoint(40, 10))
    assert app.workspace.experiment.features == ("size", "kind") and "✓ kind" in written(plots[2], True)


def test_the_map_shows_and_tells_each_correlation(launch, csv, written):
    app = launch(csv)
    app.menu("view_correlations")
    plot, r = app.plot("correlations"), pd.read_csv(csv)[["noise", "y"]].corr().y.noise
    middle = plot.cells(plot.found).pixel((0.5, -plot.found.names.index("noise") - 0.5))
    assert f"{r:.2f}" in written(plot, True)
    assert app.painted(plot, middle + np.array([22, 0]), colour_for(r, app.stage.theme).name())
    app.move("correlations", middle)
    assert "noise and y" in QToolTip.text() and f"r = {r:.3f} over 40 rows" in QToolTip.text()


@pytest.mark.parametrize("view", ["fit", "actual", "columns"])
def test_a_box_takes_rows_that_are_not_drawn_too(launch, tmp_path, monkeypatch, view):
    for name in ("MOST_STILL_ROWS", "MOST_MOVING_ROWS", "MOST_EXTREMES", "GRID"):
        monkeypatch.setattr(drawn_rows, name, 8)
    x = np.r_[np.linspace(0, 3, 300), np.linspace(7, 10, 300)]
    pd.DataFrame({"x": x, "y": x}).to_csv(tmp_path / "t.csv", index=False)
    app = launch(tmp_path / "t.csv", "--solver", "exact")
    app.workspace.show(views=(view,))
    app.settle()
    assert len(app.plot(view).placed_rows()[0][0]) < 300
    drag_box(app, view, (5, 5), (10.4, 10.4))
    assert picked(app) == list(range(300, 600)) and not app.workspace.display.zooms


def test_selecting_leaves_panning_and_editing_alone(launch, csv):
    app = launch(csv)
    app.click_at("fit", pixel_of(app, "fit", 5))
    app.press("E")
    for row in (20, 30, 5):
        QTest.mouseClick(app.plot("fit").viewport(), LEFT, CONTROL, point(pixel_of(app, "fit", row)))
        app.settle()
    assert picked(app) == [20, 30] and not app.workspace.experiment.edits
    app.press("E")
    app.drag("fit", pixel_of(app, "fit", 10), pixel_of(app, "fit", 15))
    assert picked(app) == [20, 30] and app.workspace.display.zooms


def test_the_table_sorts_filters_and_selects(launch, csv):
    app = launch(csv)
    app.click("tab_data")
    table, header = pd.read_csv(csv), app.find("data").horizontalHeader()
    residuals = table.y - np.polyval(np.polyfit(table["size"], table.y, 1), table["size"])
    app.type("filter_rows", "kind = b, size < 20")
    for _ in range(2):
        app.click(header.viewport(), QPoint(header.sectionViewportPosition(2) + 20, 8))
    expected = residuals[1:20:2].sort_values(ascending=False)
    assert listed(app) == [str(row + 1) for row in expected.index]
    assert [float(each.replace("−", "-")) for each in listed(app, 2)] == pytest.approx(
        list(expected), abs=1e-3
    )
    click_cell(app, 0, 0)
    click_cell(app, 2, 0, SHIFT)
    app.press("X")
    assert app.workspace.experiment.excluded == tuple(sorted(expected.index[:3]))
    app.type("filter_rows", "sise > 1")
    assert "did you mean “size”" in app.window.drawer.panels["table"].summary.text() and not app.message


def test_an_example_is_typed_into_the_blank_canvas(app, tmp_path):
    app.press("Ctrl+N", "Ctrl+4")
    click_cell(app, 0, 3)
    for text in ("1", "3", "2", "5", "3", "7"):
        QTest.keyClicks(QApplication.focusWidget(), text)
        app.press("Tab")
    app.press("Esc")
    assert app.frame.bowl.best.line[1] == pytest.approx(2) and listed(app, 4) == ["3", "5", "7"]
    assert app.workspace.display.views == ("fit", "contour", "loss") and not app.message
    click_cell(app, 2, 4)
    app.press("Return")
    QTest.keyClicks(QApplication.focusWidget(), "many")
    app.press("Return")
    assert "needs a number" in app.message and listed(app, 4) == ["3", "5", "7"]
    app.press("Ctrl+Z")
    assert listed(app, 4) == ["3", "5", ""] and len(app.frame.data.train) == 2
    app.window.files.save_to(tmp_path / "typed.linreg")
    app.settle()
    app.window.files.open(tmp_path / "typed.linreg")
    app.settle()
    assert listed(app, 3) == ["1", "2", "3"] and app.workspace.document.table.name == "Blank canvas"


def test_in_a_dense_cloud_no_colour_buries_another(launch, tmp_path):
    x, y = np.random.default_rng(0).random((2, 150_000))
    pd.DataFrame({"x": x, "kind": np.repeat(["a", "b"], 75_000), "y": y}).to_csv(
        tmp_path / "t.csv", index=False
    )
    app = launch(tmp_path / "t.csv", "--colour-by", "kind", "--solver", "exact")
    left, top = app.plot("fit").plane.pixel((0.2, 0.9)).astype(int)
    patch = app.pixels(app.plot("fit"))[top : top + 60, left : left + 200]
    blue, gold = ((sign * (patch[..., 2] - patch[..., 0]) > 30).mean() for sign in (1, -1))
    assert blue == pytest.approx(gold, abs=0.05) and blue > 0.3


def test_the_marks_of_a_large_selection_follow_it(launch, tmp_path):
    x, y = np.random.default_rng(0).uniform(0, 10, (2, 20_000))
    pd.DataFrame({"x": x, "y": y}).to_csv(tmp_path / "even.csv", index=False)
    app = launch(tmp_path / "even.csv")
    plot = app.plot("fit")

    def darkness(across):
        column, line = plot.plane.pixel((across, 8)).astype(int)
        return -app.pixels(plot)[line - 10 : line + 10, column - 10 : column + 10, :3].mean()

    left, right = darkness(2), darkness(8)
    drag_box(app, "fit", (0, 0.5), (4, 9.5))
    assert len(picked(app)) > 6_000 and darkness(2) > left + 30 and darkness(8) == right
    drag_box(app, "fit", (6, 0.5), (10, 9.5))
    assert darkness(2) == left and darkness(8) > right + 30


def test_the_row_under_the_mouse_loses_its_ring_when_a_box_begins(launch, csv):
    app = launch(csv)
    plot, pixel = app.plot("fit"), pixel_of(app, "fit", 10)
    plain = app.pixels(plot)
    app.move("fit", pixel)
    assert (app.pixels(plot) != plain).any()
    QTest.mousePress(plot.viewport(), LEFT, SHIFT, point(pixel))
    assert (app.pixels(plot) != plain).any(axis=2).sum() <= 4  # the box, which has no size yet
    app.release("fit", pixel)
