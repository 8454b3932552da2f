"""Questions, guesses, sliders, tools and captions."""

from itertools import cycle

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QLabel, QTextBrowser

from linreg_core.playhead.captions import escaped, phrases_of
from linreg_core.setup.marks import AtRow, AtUpdate
from linreg_core.setup.view_list import PANELS, VIEWS
from linreg_gui.drawing.rich_text import formula_svg
from linreg_gui.views.glass import LIFETIMES
from linreg_gui.widgets.grid import Grid
from tests.gui.driver import LEFT, RIGHT
from tests.gui.lecture import NOTE, SPEAKER, build_lesson, on_glass


def test_a_six_scene_lesson_is_built_saved_reopened_and_given(launch, written, tmp_path):
    author = launch()
    row = build_lesson(author)
    author.press("Ctrl+S")
    author.give_file(tmp_path / "week")
    app = launch(tmp_path / "week.linreg", "--present")
    caption, lectern = app.window.caption.caption, app.window.lectern
    assert app.window.scenes.index == 0 and app.frame.display.panel is None and lectern.card.isVisible()

    app.press("PgDown")
    assert (
        caption.text() == "Which line costs least?"
        and app.frame.display.hide_answers
        and not lectern.card.isVisible()
    )
    plane = app.plot("fit").plane
    on_glass(app, "fit", plane.pixel((6, 4)), plane.pixel((20, 11)))
    app.menu("speakers_notes")
    assert lectern.notes.toPlainText().startswith(SPEAKER)
    app.press("PgDown")
    assert app.window.scenes.index == 1 and caption.text().endswith("= 2.568.")
    assert (
        app.painted("fit", app.plot("fit").plane.pixel((13, 7.5)), app.stage.theme.ink)
        and "guess: J = " in app.stage.panes["fit"].subtitle
    )

    app.press("PgDown")
    first = app.run.trajectory.first
    assert app.playback.playing and [first.intercept, *first.slopes] == pytest.approx([1, 0.5], abs=0.4)
    app.press("PgDown")
    assert app.plot("fit").plane.x.span.size < 0.6 * plane.x.span.size
    app.press("PgDown")
    assert app.frame.display.marks[0].at == AtRow(row) and NOTE in " ".join(written(app.plot("fit"), True))

    app.press("PgDown")
    slider, before = app.find("pinned_learning_rate"), caption.text()
    app.click(slider, QPoint(round(slider.x_of(0.85)), 5))
    run = app.run.trajectory
    assert (
        before
        == "With 0.24 it takes 1,084 updates."
        != caption.text()
        == f"With {run.rate:g} it takes {run.updates:,} updates."
    )


def everything_readable(app, written):
    widgets = [
        each
        for kind in (QLabel, QAbstractSpinBox)
        for each in app.window.findChildren(kind)
        if each.isVisible()
    ]
    pages = [each.toPlainText() for each in app.window.findChildren(QTextBrowser) if each.isVisible()]
    tables = [each for each in app.window.findChildren(Grid) if each.isVisible()]
    cells = [
        each.shown.cell(r, c)
        for each in tables
        for r in range(each.shown.rowCount())
        for c in range(each.shown.columnCount())
    ]
    return " ".join(
        [
            *written(app.stage, True),
            *(each.text() for each in widgets),
            *pages,
            *cells,
            app.window.caption.caption.text(),
        ]
    )


ANSWERS = (
    "4.66",
    "1.247",
    "2.568",
    "2.57",
    "5.136",
    "0.861",
    "22.9",
    "1,084",
    "1084",
    "1.715",
    "Converged",
    "ptimum",
    "Exact:",
    "7.3",
)


@pytest.mark.parametrize("solvers", [("batch",), ("batch", "exact"), ("exact",)])
def test_no_hidden_answer_can_be_read_in_any_view_or_panel(launch, written, solvers):
    app = launch("--solver", *solvers, size=(1900, 1000))
    assert sum(answer in everything_readable(app, written) for answer in ANSWERS) >= 4
    app.press("H", "R")
    for view, panel in zip(VIEWS, cycle(PANELS)):
        app.workspace.show(views=(view,), panel=panel)
        app.settle()
        assert view in ("columns", "correlations") or not [
            answer for answer in ANSWERS if answer in everything_readable(app, written)
        ], (view, panel)


def test_with_the_answers_hidden_nothing_is_drawn_ahead_or_at_the_optimum(launch):
    app = launch("--solver", "batch", "exact", "--step", 3)
    app.press("R")
    track, theme = app.run.trajectory.track, app.stage.theme
    for view, ahead in (
        ("contour", track.thetas[60]),
        ("contour", track.thetas[-1]),
        ("loss", (14, track.costs[14])),
    ):
        x, y = app.plot(view).plane.pixel(ahead).astype(int)
        patch = app.pixels(app.plot(view))[y - 2 : y + 3, x - 2 : x + 3]
        assert np.ptp(patch, axis=2).max() < 12 and patch.min() > 130
    assert not app.painted("fit", app.plot("fit").plane.pixel((20, -4.66 + 1.247 * 20)), app.colour(1))
    app.press("R")
    assert app.painted("contour", app.plot("contour").plane.pixel(track.thetas[-1]), theme.ink)


def test_a_guess_on_the_contours_is_a_line_on_the_fit(app):
    app.press("R")
    app.menu("guessing")
    place = app.plot("contour").plane.pixel((10, 5))
    on_glass(app, "contour", place, place)
    assert app.frame.display.guess == pytest.approx((10, 5), abs=0.2)
    assert app.painted("fit", app.plot("fit").plane.pixel((4.3 + 9.2, 12.5)), app.stage.theme.ink, reach=4)


def test_an_arrow_stays_with_its_update_and_is_undone_in_one_step(app, written):
    app.press("N")
    place = app.plot("contour").plane.pixel(app.run.trajectory.track.thetas[2])
    on_glass(app, "contour", place + np.array([70, -30]), place)
    app.type("note_text", "second")
    assert [(mark.at, mark.text) for mark in app.frame.display.marks] == [(AtUpdate(0, 2), "second")]
    app.type("learning_rate", "1")
    app.press("Esc")
    moved = app.plot("contour").plane.pixel(app.run.trajectory.track.thetas[2])
    assert np.hypot(*(moved - place)) > 10 and app.painted(
        "contour", moved + np.array([14, -6]), app.stage.theme.ink
    )
    app.press("R")
    assert "second" not in written(app.plot("contour"), True)
    app.press("R", "Ctrl+Z", "Ctrl+Z")
    assert not app.frame.display.marks
    app.press("Ctrl+Y", "N")
    QTest.mouseClick(
        app.window.lectern.glass,
        RIGHT,
        pos=app.plot("contour").mapTo(app.stage, QPoint(*place.astype(int)) + QPoint(35, -15)),
    )
    app.settle()
    assert not app.frame.display.marks


def test_the_pen_fades_and_b_blanks_the_screen(app, monkeypatch):
    monkeypatch.setitem(LIFETIMES, "pen", 2.2)
    app.press("D")
    glass = app.window.lectern.glass
    QTest.mousePress(glass, LEFT, pos=QPoint(500, 30))
    QTest.mouseMove(glass, QPoint(560, 30))
    QTest.mouseRelease(glass, LEFT, pos=QPoint(560, 30))
    assert app.pixels(app.stage)[30, 530, 1] < 220
    app.press("Esc")
    app.wait(glass.isHidden)
    assert app.pixels(app.stage)[30, 530, 1] == 255
    app.press("B")
    assert app.pixels(app.window).max() == 0
    app.press("B")
    assert app.pixels(app.window).max() == 255


def test_the_header_shows_the_chosen_figures(app):
    for name in ("epoch", "mse", "r2"):
        app.menu(f"figure_{name}")
    assert list(app.figures) == ["update", "rate", "cost"]


@pytest.mark.parametrize("name", ["momentum", "l2", "degree", "batch_size", "scaling", "epochs"])
def test_any_setting_can_be_a_slider(launch, name):
    app = launch("--solver", "minibatch", "--optimizer", "momentum", "--epochs", 5)
    app.menu(f"pin_{name}")
    before, slider = app.workspace.experiment, app.find(f"pinned_{name}")
    app.click(slider, QPoint(round(slider.x_of(0.1)), 5))
    assert app.frame.outcome.experiment != before
    app.press("Ctrl+Z")
    assert app.frame.outcome.experiment == before


@pytest.mark.parametrize(
    ("caption", "shown"),
    [
        ("a **b *c* d** e", "a |B:b |BI:c|B: d| e"),
        ("2 * 3 * 4 and J* or w*x*y", "2 * 3 * 4 and J* or w*x*y"),
        ("from $5 to $10", "from $5 to $10"),
        (r"$a^{J}$ \$x\$ {nothing} {update}", "M:a^{J}| |$|x|$| |{nothing}| |0"),
        ("{__class__} {run.id} <b>x</b>", "{__class__}| {run.id} <b>x</b>"),
    ],
)
def test_a_captions_markup(app, caption, shown):
    def spelt(phrase):
        kinds = "B" * phrase.bold + "I" * phrase.italic + "M" * phrase.maths
        return f"{kinds}:{phrase.text}" if kinds else phrase.text

    assert "|".join(map(spelt, phrases_of(caption, app.frame))) == shown
    assert "".join(phrase.text for phrase in phrases_of(escaped(caption), app.frame)) == caption


def test_a_formula_is_only_outlines_whatever_it_names(qtbot):
    for latex in (
        r"\href{http://example.invalid}{x}",
        r"\text{</svg><script>}",
        r"\color{url(x)}{y}",
        r"\frac{",
    ):
        drawn = formula_svg(latex, "#000000")
        assert drawn is None or all(
            set(each.attrib) <= {"d", "x", "y", "width", "height", "fill"}
            and each.attrib["fill"] == "#000000"
            for each in drawn
        )
    assert len(formula_svg(r"\frac{a}{b}", "#000000")) == 3


def test_a_logarithmic_loss_view_with_its_run_and_the_answers_hidden(app, written):
    app.press("L", "R")
    app.menu("hide_run")
    assert "J (log)" in written(app.plot("loss"), True)
