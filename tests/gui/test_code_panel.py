"""The Code panel, its Copy, and the Export menu's code."""

import runpy

import pytest
from PySide6.QtWidgets import QApplication


def shown(app):
    return app.find("code").toPlainText()


def pasted():
    names = {}
    exec(QApplication.clipboard().text(), names)
    return names


def assert_is_the_run(names, app):
    end = app.run.trajectory.final
    assert [names["intercept"], *names["coefficients"]] == pytest.approx(
        [end.intercept, *end.slopes], rel=1e-5
    )


def test_it_follows_the_settings_and_lights_what_changed(launch, csv):
    app = launch(csv, "--epochs", 20, "--learning-rate", 0.5, size=(1366, 768))
    app.menu("panel_code")
    page, before = app.find("code"), shown(app)
    plain = app.pixels(page)
    app.type("learning_rate", "0.25")
    assert [shown(app).splitlines()[line] for line in page.changed_lines] == [
        "alpha = 0.25  # the learning rate"
    ]
    assert (app.pixels(page) != plain).any(axis=2).mean(axis=1).max() > 0.9  # a band across the page
    app.stage.setFocus()
    app.press("Ctrl+Z")
    assert shown(app) == before and not page.horizontalScrollBar().isVisible()


def test_copy_gives_the_selected_run_with_all_its_rows(launch, csv):
    app = launch(csv, "--solver", "batch", "sgd", "--epochs", 4)
    app.menu("panel_code")
    app.click_item("runs", 1)
    assert "Stochastic gradient descent" in shown(app) and "..." in shown(app)
    app.click("copy_code")
    assert len(pasted()["y"]) == 40
    assert_is_the_run(pasted(), app)


def test_copy_of_many_rows_asks_where_to_put_them(launch, tmp_path):
    data = tmp_path / "many.csv"
    data.write_text(text := "x,y\n" + "".join(f"{i % 97},{i % 97 + i % 13}\n" for i in range(10_001)))
    app = launch(data, "--epochs", 5)
    app.menu("panel_code")
    app.click("copy_code")
    app.give_file(tmp_path / "rows.csv")
    assert "rows.csv" in app.message and data.read_text() == text
    assert_is_the_run(pasted(), app)


def test_a_library_is_used_where_it_can_be_and_is_saved(launch, csv, tmp_path):
    app = launch(csv, "--epochs", 3)
    app.menu("panel_code")
    app.choose("library", "scikit-learn")
    assert not shown(app) and "ends elsewhere" in app.find("code").placeholderText()
    assert not app.find("copy_code").isEnabled()
    app.choose("solver", "Normal equation")
    assert "LinearRegression()" in shown(app)
    app.window.files.save_to(tmp_path / "work.linreg")
    app.settle()
    assert shown(launch(tmp_path / "work.linreg")) == shown(app)


def test_the_export_menu_writes_the_program(launch, csv, tmp_path):
    app = launch(csv, "--solver", "minibatch", "--batch-size", 8, "--epochs", 4)
    app.menu("export_code")
    app.give_file(tmp_path / "run.py")
    assert_is_the_run(runpy.run_path(str(tmp_path / "run.py")), app)
