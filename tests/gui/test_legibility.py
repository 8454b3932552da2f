"""Nothing is cut off, crushed, out of reach or left unexplained."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from linreg_core.playhead.spans import Span
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.geometry import stroke_of
from tests.gui.driver import LEFT
from tests.support import calculate

SMALL = 1280, 720
MANY = ["--sample", "boston", "--features", *(f"#{number}" for number in range(1, 13))]


def test_tab_reaches_the_settings_and_a_click_beside_them_leaves(app):
    reached = set()
    for _ in range(70):
        app.press("Tab")
        reached.add(QApplication.focusWidget().objectName())
    assert {"target", "features", "solver", "learning_rate", "epochs", "timeline"} <= reached
    app.find("epochs").setFocus()
    sidebar = app.window.sidebar
    QTest.mouseClick(
        app.window.windowHandle(), LEFT, pos=sidebar.mapTo(app.window, QPoint(3, sidebar.height() - 5))
    )
    assert app.stage.hasFocus()


def test_the_sidebar_gives_way_to_a_wide_panel_until_it_is_asked_for(launch):
    app = launch("--solver", "batch", "sgd", "minibatch", "exact", size=SMALL)
    app.click("panel_results")
    app.wait(lambda: not app.window.sidebar.isVisible(), seconds=5)
    app.settle()
    assert app.stage.width() >= 600 and app.find("results").horizontalScrollBar().maximum() == 0
    app.press("F9")
    assert app.window.sidebar.isVisible()
    app.press("Ctrl+2", "Ctrl+2", "Ctrl+2")
    assert app.window.sidebar.isVisible()


@pytest.mark.parametrize("panel", range(1, 7))
def test_the_largest_text_never_pushes_the_window_off_a_small_screen(launch, panel):
    app = launch("--learning-rate", "5", size=SMALL)
    app.press(*["Ctrl+="] * 6, f"Ctrl+{panel}")
    assert app.stage.theme.scale == 2 and app.window.width() == SMALL[0]


def test_a_long_status_is_shown_whole(launch):
    app = launch(
        "--sample",
        "boston",
        "--scaling",
        "none",
        "--epochs",
        "50",
        "--solver",
        "batch",
        "sgd",
        size=(860, 700),
    )
    sentence = app.window.status.sentence.label
    assert (
        sentence.height() >= sentence.heightForWidth(sentence.width()) > 2 * sentence.fontMetrics().height()
    )


@pytest.mark.parametrize(("size", "whole"), [((1900, 1000), True), ((1000, 600), False)])
def test_a_long_equation_is_a_table_in_which_theta_becomes_each_coefficient(launch, written, size, whole):
    app = launch(*MANY, "--step", 40, size=size)
    texts, fit = written(app.stage.readout), app.run.fit
    assert any(text.endswith(" more") for text in texts) != whole and not any("…" in text for text in texts)
    for name, coefficient in (("intercept", fit.intercept), ("CRIM", fit.slopes[0]), ("ZN", fit.slopes[1])):
        right = texts[texts.index(name)].box.right()
        _, theta, undoing, shown, _ = (text for text in texts if abs(text.box.right() - right) < 3)
        assert calculate(f"{theta} {undoing}".replace("÷", "/")) == pytest.approx(
            coefficient, rel=2e-3, abs=0.02 * (name == "intercept")
        )
        assert calculate(shown) == pytest.approx(coefficient, rel=1e-3)


def test_powers_are_raised_and_rounding_is_not_shown(launch, tmp_path):
    (tmp_path / "flat.csv").write_text("x,y\n" + "".join(f"{x / 7},0.1\n" for x in range(9)))
    app = launch(tmp_path / "flat.csv", "--degree", "2")
    app.press("End")
    assert app.stage.readout.equation[1:] == ["+ 0 × x", "+ 0 × x²"]


def test_a_long_run_gives_the_loss_axis_to_its_slow_part(launch, written):
    raw = "--scaling", "none", "--learning-rate", "0.001", "--epochs", "30000"
    app = launch("--sample", "boston", "--features", "RM", *raw)
    loss, costs = app.plot("loss"), app.run.trajectory.track.costs
    assert loss.plane.y.span.high > costs[0]
    app.press("End")
    assert loss.plane.y.span.low < app.frame.bowl.least < costs[-1] < loss.plane.y.span.high < costs[0] / 5
    assert f"↑ starts at {costs[0]:.4g}" in written(loss, True)


@pytest.mark.parametrize("view", ["fit", "residuals", "actual"])
def test_a_view_that_a_diverged_run_has_left_says_so(launch, written, view):
    app = launch(*MANY[:5], "--learning-rate", "5", size=(1900, 1000))
    app.press("5", "6", "End")
    assert "ŷ is off the chart" in written(app.plot(view), True)


def test_the_limit_shown_can_be_typed_without_diverging(app):
    (limit,) = [
        each.text() for each in app.window.sidebar.findChildren(QLabel) if each.text().startswith("limit")
    ]
    app.type("learning_rate", limit.split()[1])
    assert app.run.trajectory.verdict.status == "converged"


def test_a_new_scene_is_ready_for_its_caption(app):
    app.press("Ctrl+K")
    QTest.keyClicks(QApplication.focusWidget(), "the 1st")
    assert app.window.scenes.all[0].caption == "the 1st" and len(app.frame.display.views) == 3


def test_an_error_names_its_file_and_a_notice_goes_with_its_work(app, tmp_path):
    (tmp_path / "nothing.csv").write_text("")
    app.window.files.open(tmp_path / "nothing.csv")
    app.settle()
    assert "nothing.csv" in app.message
    app.window.files.save_to(tmp_path / "work.linreg")
    app.settle()
    assert "Saved" in app.message
    app.press("Ctrl+N")
    assert not app.message


def test_views_squeezed_to_nothing_come_back(app):
    app.press("4", "5", "6", "7")
    before = [plot.plane.area for plot in app.stage.plots]
    for plot in app.stage.plots:
        bounds = plot.geometry()
        for size in ((0, 0), (50, 0), (0, 50)):
            plot.place(QRect(0, 0, *size))
        plot.place(bounds)
    assert [plot.plane.area for plot in app.stage.plots] == before


def test_a_thinned_curve_keeps_each_pixel_columns_extremes():
    random = np.random.default_rng(0)
    points = np.column_stack([np.sort(random.uniform(0, 150, 5000)), random.uniform(0, 50, 5000).round()])
    drawn = stroke_of(points, QRectF(0, 0, 100, 50), in_time=True).segments.reshape(-1, 2)
    assert len(drawn) < 450
    for column in range(100):
        kept, given = (each[np.floor(each[:, 0]) == column, 1] for each in (drawn, points))
        assert (kept.min(), kept.max()) == (given.min(), given.max())


def test_renaming_twice_keeps_one_editor(app):
    app.press("Ctrl+T", "Ctrl+Up")
    actions = app.window.menus.actions
    for name in ("rename_run", "rename_run", "undo", "rename_run"):  # the undo removes a row under the editor
        actions[name].trigger()
        app.settle()
    (editor,) = [each for each in app.find("runs").findChildren(QLineEdit) if each.isVisible()]
    assert editor.text() == "Batch"


@pytest.mark.parametrize("log", [False, True])
def test_an_axis_has_ticks_in_range_however_far_it_is_zoomed_and_panned(log):
    random = np.random.default_rng(0)
    for _ in range(3000):
        size = 10 ** random.uniform(*((-2, 2.4) if log else (-130, 250)))
        home, first = (
            Span(size * random.choice([-1, 0, 1 - 1e-14]), size),
            random.uniform(-1, 1) * 10 ** random.uniform(-2, 3),
        )
        axis = Axis("x", home.part(first, first + 10 ** random.uniform(-7, 3)), log)
        assert all(-1e-6 < share < 1 + 1e-6 and "nan" not in label for share, label in axis.ticks(8)[0])
