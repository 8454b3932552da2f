"""Tabs, tiling, the search box, the feature list, colour, labels and zoom."""

import shlex
import threading

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from linreg_core.files import linreg_file
from linreg_core.setup.view_list import TABS
from linreg_core.setup.viewport import Viewport
from linreg_gui.cli import main
from linreg_gui.drawing.geometry import inside
from linreg_gui.widgets.theme import THEMES
from tests.gui.driver import LEFT
from tests.support import calculate

LAPTOP = 1366, 768


def test_tabs_are_presets_that_remember_how_they_were_left(app):
    assert len(app.window.menuBar().actions()) == 7 and app.window.menuBar().cornerWidget() is None
    app.press("4")
    app.click("tab_model")
    assert (
        app.frame.views == TABS["model"].views
        and app.frame.display.panel == "results"
        and app.frame.playhead == app.frame.end
    )
    app.press("Alt+2")
    assert set(app.stage.panes) == {"fit", "contour", "loss", "surface"} and not app.window.drawer.isVisible()
    app.click("tab_descent")
    assert set(app.stage.panes) == {"fit", "contour", "loss"}


def test_a_view_with_no_room_waits_as_a_tab_and_the_newest_is_shown(launch):
    app = launch(size=(1024, 600))
    app.press("4", "5")
    waiting = app.find("waiting_views")
    assert set(app.stage.panes) == {"fit", "residuals"} and waiting.count() == 4
    app.click(waiting, waiting.tabRect(1).center())
    assert set(app.stage.panes) == {"fit", "loss"}


def test_a_divider_is_dragged_but_never_past_a_legible_plot(launch):
    app = launch(size=LAPTOP)
    (divider,) = [each for each in app.stage.tiling.dividers() if each.upright]
    place, before = divider.box.center().toPoint(), app.plot("fit").width()
    QTest.mousePress(app.stage, LEFT, pos=place)
    QTest.mouseMove(app.stage, place + QPoint(100, 0))
    app.settle()
    assert app.plot("fit").width() == pytest.approx(before + 100, abs=2)
    QTest.mouseMove(app.stage, place + QPoint(500, 0))
    QTest.mouseRelease(app.stage, LEFT)
    app.settle()
    assert 240 <= app.plot("contour").plane.area.width() < 300


def test_results_for_one_run_leave_the_plots_most_of_their_width(launch):
    app = launch(size=LAPTOP)
    app.click("panel_results")
    app.wait(lambda: app.find("results").shown.rowCount())
    app.settle()
    assert app.window.drawer.width() < 330 and app.window.sidebar.isVisible() and len(app.stage.panes) == 3


def test_any_command_or_folded_setting_is_found_by_typing(app):
    for text in ("surface cost", "l2 pen"):
        app.press("Ctrl+F")
        QTest.keyClicks(app.find("search"), text)
        QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
        app.settle()
    assert "surface" in app.stage.panes and app.find("l2").isVisible() and not app.find("search").text()


def test_the_features_are_filtered_and_all_and_none_leave_categories_alone(launch):
    app = launch("--sample", "penguins")
    features = app.find("features")
    row = [each.name for each in features.columns].index("flipper_length_mm")
    assert features.item(row).data(Qt.ItemDataRole.UserRole) == pytest.approx(0.8712, abs=1e-4)
    app.click_item("features", "species")
    app.click("no_features")
    assert app.workspace.experiment.features == ("species",)
    app.click("all_features")
    assert {"species", "bill_depth_mm"} < set(
        app.workspace.experiment.features
    ) and "island" not in app.workspace.experiment.features
    app.menu("sample_boston")
    QTest.keyClicks(app.find("filter_features"), "ta")
    assert [features.item(i).text() for i in range(features.count()) if not features.item(i).isHidden()] == [
        "TAX",
        "LSTAT",
    ]
    app.click_item("features", "TAX")
    assert app.workspace.experiment.features == ("RM", "TAX")
    app.click("all_features")
    assert app.workspace.experiment.features == ("RM", "TAX", "LSTAT")


def test_notes_fold_into_a_line_that_opens(launch):
    app = launch("--sample", "penguins")
    notes = app.window.sidebar.model.notes
    assert "2 rows left out" in app.find("more_notes").text() and not notes.isVisible()
    app.click("more_notes")
    assert notes.isVisible()


def test_many_small_plots_scroll(launch):
    app = launch("--sample", "boston", "--features", *(f"#{n}" for n in range(1, 13)), size=(1024, 600))
    app.workspace.show(views=("fit", "contour"))
    app.settle()
    pane = app.stage.panes["fit"]
    assert pane.plots[0].plane.x.name == "CRIM" and pane.subtitle.startswith(f"1–{len(pane.plots)} of 12")
    for _ in range(6):
        app.wheel("fit", -120)
    assert pane.plots[-1].plane.x.name == "LSTAT" and not app.frame.display.zooms


# Machado, Oliveira and Fernandes, 2009: linear RGB as seen without red cones, and without green ones.
SIGHTS = [
    np.eye(3),
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
]


def seen(colour, sight):
    """In CIELAB."""
    linear = np.clip(np.asarray(sight) @ np.array(QColor(colour).getRgbF()[:3]) ** 2.2, 0, 1)
    x, y, z = np.cbrt([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]] @ linear)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_the_ground_is_neutral_and_every_run_stands_out_for_every_viewer(theme):
    grounds = theme.points, theme.valley, theme.ridge
    assert all(np.hypot(*seen(each, SIGHTS[0])[1:]) < 7 for each in (*grounds, theme.contours))
    for sight in SIGHTS:
        for index, run in enumerate(theme.runs):
            others = theme.runs[:index] if index < 4 else ()
            assert (
                min(np.linalg.norm(seen(run, sight) - seen(each, sight)) for each in (*grounds, *others)) > 20
            ), run


def test_the_scaled_form_is_the_same_line_as_the_headline(launch, written):
    app = launch("--sample", "three-houses", "--features", "Size", "--learning-rate", 0.1, "--step", 1)
    headline, scaled = (text.split(" = ")[1] for text in written(app.stage.readout)[:2])
    assert scaled.startswith("29 + 11.728 × (Size − 1457.3)") and app.figures["rate"] == "0.1"
    assert calculate(scaled.replace("Size", "1200")) == pytest.approx(
        calculate(headline.replace("Size", "1200")), rel=1e-3
    )


def test_the_exact_solver_shows_nothing_of_updates(launch, written, tmp_path, capsys):
    app = launch("--solver", "exact")
    texts = written(app.stage, True)
    assert set(app.stage.panes) == {"fit", "contour"} and not app.window.transport.isVisible()
    assert not [text for text in texts if text.startswith(("Update", "Epoch", "Exact", "α"))]
    assert main(["--solver", "exact", "--export", str(tmp_path / "a.svg")]) == 0
    assert "Loss curve" not in (tmp_path / "a.svg").read_text()
    assert main(["--solver", "exact", "--view", "loss", "--export", str(tmp_path / "b.svg")]) == 2


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        ("--learning-rate", 1.68),
        ("--sample", "boston", "--solver", "batch", "sgd"),
        ("--optimizer", "momentum"),
    ],
    ids=str,
)
@pytest.mark.parametrize("view", ["contour", "loss", "fit"])
def test_no_label_covers_a_point_or_a_path(launch, written, arguments, view):
    app = launch(*arguments, "--epochs", 200, size=LAPTOP)
    app.press("P", "End")
    plot, train = app.plot(view), app.frame.data.train
    if view == "fit":
        points = plot.plane.pixels(train.features[0], train.target)
    else:
        paths = [plot.path_of(each, each.trajectory.track) for each in app.frame.runs]
        points = np.vstack(
            [path[:-1] + share * np.diff(path, axis=0) for path in paths for share in np.linspace(0, 1, 40)]
        )
    labels = [text for text in written(plot, True) if plot.plane.area.contains(text.box)]
    assert (labels or view == "fit") and not [text for text in labels if inside(points, text.box).any()]


def test_on_the_surface_descent_goes_down_the_screen(app):
    app.press("4")
    for start in ((0, 0), (20, 30), (-20, 25), (15, 0)):
        app.workspace.set(start=start, scaling="zscore")
        app.settle()
        heights = app.plot("surface").project(app.run.trajectory.track)[:, 1]
        assert (np.diff(heights) > -0.01).all() and heights[-1] - heights[0] > 60


def test_steady_convergence_is_a_straight_line_of_the_gap(launch):
    app = launch("--metric", "gap", "--learning-rate", 0.5, "--scaling", "zscore", "--step", 15)
    plane, gap = app.plot("loss").plane, app.run.trajectory.first.cost - app.frame.bowl.least
    assert plane.y.log and plane.y.name.startswith("J − J*")
    assert all(
        app.painted("loss", plane.pixel((update, gap * 0.25**update)), app.colour()) for update in (2, 6, 9)
    )


def test_test_curves_are_switched_without_hiding_the_test_points(launch):
    app = launch("--test-size", 0.3, "--step", 50)
    before = [app.pixels(app.plot(view)) for view in ("fit", "loss")]
    app.menu("test_curves")
    assert [
        np.array_equal(app.pixels(app.plot(view)), old)
        for view, old in zip(("fit", "loss"), before, strict=True)
    ] == [True, False]


def spans(app, view):
    plane = app.plot(view).plane
    return [plane.x.span.low, plane.x.span.high, plane.y.span.low, plane.y.span.high]


def test_a_zoom_is_kept_by_its_scene_its_file_and_its_export(launch, tmp_path):
    app = launch()
    whole = spans(app, "fit")
    app.press("Ctrl+K", "Esc")
    app.wheel("fit", 480)
    app.drag("fit", (200, 150), (240, 170))
    zoomed = spans(app, "fit")
    app.press("Ctrl+K", "Esc", "PgUp")
    assert spans(app, "fit") == pytest.approx(whole) != zoomed
    app.press("PgDown")
    assert spans(app, "fit") == pytest.approx(zoomed)
    app.window.files.save_to(tmp_path / "zoom.linreg")
    app.settle()
    assert spans(launch(tmp_path / "zoom.linreg", "--scene", 2, size=(1100, 700)), "fit") == pytest.approx(
        zoomed
    )
    assert main([str(tmp_path / "zoom.linreg"), "--view", "fit", "--export", str(tmp_path / "zoom.svg")]) == 0
    assert ">14<" in (svg := (tmp_path / "zoom.svg").read_text()) and ">22<" not in svg


def test_a_queued_export_keeps_the_zoom_that_it_was_asked_with(app, tmp_path):
    gate = threading.Event()
    app.window.exporter.export(tmp_path / "first.png")
    app.settle()
    app.window.worker.submit("export", lambda _: gate.wait(60), lambda _: None)
    app.window.exporter.export(tmp_path / "queued.png")
    app.workspace.show(zooms=(Viewport("fit", (10, 12), (5, 9)),))
    app.wait(lambda: app.frame.display.zooms)
    gate.set()
    app.settle()
    assert Image.open(tmp_path / "queued.png").tobytes() == Image.open(tmp_path / "first.png").tobytes()


def test_locked_axes_outlast_other_columns_and_other_scenes_and_a_plain_zoom_does_not(launch):
    app = launch("--lesson", "scaling")
    app.playback.pause()
    app.wheel("fit", 480)
    assert app.frame.display.zooms
    app.click_item("features", "RM")
    assert not app.frame.display.zooms
    app.press("Ctrl+Z")
    app.menu("lock_axes")
    locked = spans(app, "contour")
    app.window.scenes.show(3)
    app.playback.pause()
    app.settle()
    assert app.frame.outcome.experiment.scaling == "zscore" and spans(app, "contour") == pytest.approx(locked)
    app.menu("lock_axes")
    assert spans(app, "contour") != pytest.approx(locked)


def test_follow_closes_in_with_the_current_point_in_view(app):
    app.press("F")
    sizes = []
    for update in (0, 20, 100, 400, 900):
        app.type("update", str(update))
        plane = app.plot("contour").plane
        head, optimum = plane.pixel(app.run.fit.theta), plane.pixel(app.frame.bowl.optimum)
        assert plane.area.contains(*head) and np.hypot(*(head - optimum)) > 25
        sizes.append(plane.x.span.size)
    assert sizes == sorted(sizes, reverse=True) and sizes[-1] < sizes[0] / 1000


def test_help_opens_the_manual_and_only_the_first_launch_points_things_out(launch):
    app = launch()
    assert [each.isVisible() for each in app.window.welcome.callouts] == [
        True
    ] * 3 and not app.window.findChildren(QDialog)
    app.menu("manual")
    assert not app.window.welcome.callouts and "Using the window" in app.find("manual").toPlainText()
    app.click_item("manual_pages", "The maths")
    assert "Stability limit" in app.find("manual").toPlainText()
    assert not launch().window.welcome.callouts


def test_a_renamed_column_has_its_new_name_everywhere_and_can_be_undone(
    launch, csv, written, tmp_path, monkeypatch, capsys
):
    app, name = launch(csv), "Floor area (m2)"
    app.press("Ctrl+K", "Esc")
    app.menu("rename_column")
    app.choose("renamed_column", "size")
    app.type("new_name", name)
    assert (
        app.plot("fit").plane.x.name == name
        and name in app.stage.readout.equation[1]
        and name in app.plot("contour").plane.y.name
    )
    assert (
        app.window.scenes.all[0].experiment.features == (name,)
        and app.find("features").selectedItems()[0].text() == name
    )
    app.menu("copy_command")
    assert (
        main([*shlex.split(QApplication.clipboard().text())[1:], "--report", "text"]) == 0
        and name in capsys.readouterr().out
    )
    for most_held in (10, 1000):
        monkeypatch.setattr(linreg_file, "MOST_CELLS_HELD", most_held)
        linreg_file.save(app.window.files.snapshot(), tmp_path / "named.linreg")
        assert linreg_file.load(tmp_path / "named.linreg").table.find(name).values[7] == 7
    app.window.exporter.predict_file(csv, tmp_path / "predicted.csv")
    app.settle()
    assert "40 rows predicted" in app.message
    app.press("Ctrl+Z")
    assert app.frame.data.term_names == ["size"] and app.window.scenes.all[0].experiment.features == ("size",)
    app.menu("rename_column")
    app.type("new_name", "KIND")
    assert "name of its own" in app.message
