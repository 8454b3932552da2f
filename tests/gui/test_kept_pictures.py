"""What is kept or skipped to make frames quick never changes what is seen."""

import numpy as np
import pytest
from PySide6.QtCore import QLineF, QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest

from linreg_core.errors import InputError
from linreg_core.playhead.spans import Span
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import ellipses, trimmed
from linreg_gui.drawing.projection import Plane
from linreg_gui.widgets.theme import LIGHT, mix
from tests.gui.driver import LEFT

AREA = QRectF(0, 0, 300, 200)


def picture_of(draw, vector=False):
    image = QImage(300, 200, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        draw(Canvas(painter, LIGHT, AREA, vector))
    return np.frombuffer(image.constBits(), np.uint32).reshape(200, 300).copy()


@pytest.mark.parametrize("seed", range(8))
def test_trimmed_bands_look_like_whole_outlines_painted_over_each_other(qtbot, seed):
    random = np.random.default_rng(seed)
    turn = np.linspace(0, 2 * np.pi, 300, endpoint=False)
    shape = np.column_stack([np.cos(turn), np.sin(turn)]) @ (np.eye(2) + random.normal(0, 0.3, (2, 2)))
    centre = random.uniform(0, 200, 2)
    outlines = [centre + radius * shape for radius in (20, 70, 150, 260, 900)]
    fills = [mix("black", "white", share) for share in np.linspace(0, 0.8, 5)]
    fewer = trimmed(np.vstack(outlines), [300] * 5, AREA)
    whole = picture_of(lambda canvas: canvas.nested(outlines, fills), vector=True)
    assert sum(map(len, fewer)) < 1200 and len(np.unique(whole)) >= 3
    assert np.mean(picture_of(lambda canvas: canvas.nested(fewer, fills)) != whole) < 1e-3


def test_each_ellipse_is_at_its_own_radius_and_one_out_of_view_is_empty():
    factor, centre = np.array([[2.0, 0.5], [0, 1]]), np.array([140.0, 90])
    radii = np.array([5.0, 40, 80])
    for radius, outline in zip(radii, ellipses(centre, factor, radii, AREA), strict=True):
        assert np.linalg.norm((outline - centre) @ factor.T, axis=1) == pytest.approx(np.full(112, radius))
    near, far = ellipses(np.array([150.0, 2000]), np.diag([2.0, 1]), np.array([10.0, 1900]), AREA)
    assert not len(near) and len(far)


@pytest.mark.parametrize("log", [False, True])
def test_one_point_is_placed_as_it_is_among_many(log):
    plane = Plane(Axis("", Span(-3, 8), log), Axis("", Span(1e14, 1e14 + 9)), QRectF(30, 10, 200, 100))
    xs, ys = np.array([2, -1, np.nan, np.inf, 1e308]), np.array([1e14 + 3, -np.inf, 0, np.nan, -1e308])
    singly = [plane.pixel(each) for each in zip(xs, ys, strict=True)]
    assert singly == pytest.approx(plane.pixels(xs, ys), rel=1e-12)


def test_going_back_wipes_the_trail_and_keeps_the_marks(app):
    before = app.pixels(app.stage)
    app.press("End")
    assert (app.pixels(app.stage) != before).any()
    app.press("Home")
    assert np.array_equal(app.pixels(app.stage), before)


def test_a_leader_never_runs_through_another_label(qtbot, monkeypatch):
    leaders, boxes = [], []
    monkeypatch.setattr(Canvas, "lines", lambda _, segments, *__: leaders.append((len(boxes), segments[0])))

    def draw(canvas):
        points = np.random.default_rng(0).normal([150, 100], 9, (12, 2))
        canvas.dots(points, "black", 4)
        for point in points:
            canvas.label("row 100", point, "black")
            boxes[:] = canvas.inked.labels

    picture_of(draw)
    assert len(leaders) >= 4
    for earlier, ends in leaders:
        along = map(QLineF(*ends).pointAt, np.linspace(0, 1, 60))
        assert not any(box.contains(place) for place in along for box in boxes[:earlier])


def test_a_drag_writes_no_preferences_and_leaves_undo_and_the_sidebar_up_to_date(app):
    file = app.window.preferences.folder / "preferences.ini"
    start, stamp = app.plot("contour").start(), file.stat().st_mtime_ns
    app.hold("contour", start)
    app.move("contour", start + 30)
    typed = app.window.sidebar.model.start.fields["start"].currentText()
    assert [float(each) for each in typed.split(",")] == pytest.approx(app.workspace.experiment.start)
    app.release("contour", start + 30)
    assert file.stat().st_mtime_ns == stamp and app.window.menus.actions["undo"].isEnabled()


def test_the_table_paints_its_figures_and_its_selection(launch, csv):
    app = launch(csv)
    app.click("tab_data")
    app.press("Home")
    grid, theme = app.find("data"), app.stage.theme

    def cell(row, column):
        box = grid.visualRect(grid.model().index(row, column))
        return app.pixels(grid.viewport())[box.top() + 1 : box.bottom(), box.left() + 1 : box.right()]

    def is_tinted(row, column, share):
        return np.abs(cell(row, column)[0, 0] - mix(theme.paper, theme.accent, share).getRgb()[:3]).max() <= 1

    assert np.array_equal(cell(3, 1), cell(9, 1)) and cell(3, 1).min() < 150  # both are fitted as 0
    app.press("End")
    assert not np.array_equal(cell(3, 1), cell(9, 1))
    assert is_tinted(3, 3, 0) and is_tinted(3, 4, 0.07)  # the model uses size, and not noise
    app.click(grid.viewport(), grid.visualRect(grid.model().index(3, 1)).center() + QPoint(1, 0))
    assert is_tinted(3, 1, 0.16) and is_tinted(3, 3, 0.26) and is_tinted(4, 3, 0)


def test_turning_the_page_lets_go_of_a_held_slider(launch):
    app = launch("--lesson", "learning-rate")
    app.workspace.show(pinned=("epochs",))
    app.settle()
    QTest.mousePress(app.find("pinned_epochs"), LEFT)
    assert app.workspace.dragging
    app.press("PgDown", "PgDown")
    assert not app.workspace.dragging


def test_a_refused_feature_is_not_left_lit(launch):
    app = launch("--sample", "boston", "--solver", "exact")
    features = app.find("features")
    lit = [item.text() for item in features.selectedItems()]
    app.workspace.set = lambda **_: app.workspace.refuse(InputError("Too many terms."))
    app.click_item("features", "CRIM")
    assert "Too many" in app.message and [item.text() for item in features.selectedItems()] == lit


def test_a_name_with_a_tab_or_in_hebrew_leaves_the_rest_of_its_line_in_place(qtbot):
    def line(text, align=Qt.AlignmentFlag.AlignLeft):
        return picture_of(lambda canvas: canvas.text(text, AREA, "black", align=align)) != 0xFFFFFFFF

    assert np.array_equal(line("a\tb = 3"), line("a b = 3"))
    ends = [
        line(f"{name} = −0.45 + 2.25", Qt.AlignmentFlag.AlignRight)[:, -80:] for name in ("y", "מחיר בית")
    ]
    assert ends[0].any() and np.mean(ends[0] != ends[1]) < 0.1 * np.mean(ends[0])
