"""What the fit says and whether to trust it, by mouse and keys."""

import numpy as np
import pytest
import statsmodels.api as sm

from tests.gui.test_experiments import table_in
from tests.support import shared_file

LAPTOP = (1366, 768)


def oracle_of(app):
    train = app.frame.data.train
    return sm.OLS(train.target, sm.add_constant(np.column_stack(train.features))).fit()


def test_newspaper_does_not_matter_and_row_131_is_named(launch, written):
    app = launch(shared_file("teaching/Advertising.csv"), size=LAPTOP)
    for name in ("Radio", "Newspaper"):
        app.click_item("features", name)
    app.click("tab_model")
    assert list(app.stage.panes) == ["coefficients", "residuals", "qq", "leverage"]
    assert app.window.sidebar.isVisible()
    assert table_in(app.find("coefficient_tests"))["Newspaper"] == ["−0.001037", "0.005871", "−0.177", "0.86"]
    assert table_in(app.find("coefficient_intervals"))["Newspaper"] == [
        "−0.01262",
        "0.01054",
        "0.006619",
        "1.15",
    ]
    for name in ("coefficient_tests", "coefficient_intervals"):
        assert (
            not app.find(name).horizontalScrollBar().maximum() + app.find(name).verticalScrollBar().maximum()
        )
    for view in ("qq", "leverage"):
        ((rows, pixels),) = app.plot(view).placed_rows()
        (name,) = [text for text in written(app.plot(view), True) if text == "row 131"]
        assert np.hypot(*(pixels[rows == 130][0] - name.box.center().toTuple())) < 45
        assert app.painted(view, pixels[rows == 130][0], app.stage.theme.ink)

    assert "most influential: row 131" in app.stage.panes["leverage"].subtitle
    residuals = app.plot("residuals")
    ((rows, pixels),) = residuals.placed_rows()
    assert rows[pixels[:, 1].argmax()] == 130
    bottom = residuals.trend()[residuals.trend()[:, 1].argmax()]
    assert app.painted(residuals, bottom, app.stage.theme.ink, reach=1)
    app.menu("trend")
    assert not app.painted(residuals, bottom, app.stage.theme.ink, reach=1)


def test_the_most_influential_row_is_named_even_in_a_corner(launch, written):
    app = launch(shared_file("teaching/Advertising.csv"), size=LAPTOP)
    app.click("tab_model")
    worst = oracle_of(app).get_influence().cooks_distance[0].argmax() + 1
    assert f"row {worst}" in written(app.plot("leverage"), True)


def test_no_contours_value_stands_beside_a_named_row(launch, written):
    options = "--target", "mpg", "--features", "horsepower", "--test-size", 0.2, "--solver", "batch", "sgd"
    app = launch(shared_file("teaching/Auto.csv"), *options, size=LAPTOP)
    app.click("tab_model")
    plot = app.plot("leverage")
    named = plot.placed_rows()[0][1][plot.scatter.named]
    values = [
        each.box for each in written(plot, True) if each[0].isdigit() and plot.plane.area.contains(each.box)
    ]
    assert len(values) >= 3
    assert not any(box.adjusted(-12, -12, 12, 12).contains(*point) for box in values for point in named)


def test_coefficients_move_from_zero_into_their_intervals(launch, csv):
    app = launch(csv, "--features", "noise", "size")
    app.press("9")
    plot, deviation = app.plot("coefficients"), app.frame.data.train.features[1].std()
    ends = oracle_of(app).conf_int()[2] * deviation
    assert plot.intervals()[1] == pytest.approx(ends)
    start, goal = plot.plane.pixel((0, -1)), plot.plane.pixel((ends.mean(), -1))
    assert app.painted(plot, start, app.colour()) and not app.painted(plot, goal, app.colour())
    app.press("End")
    assert app.painted(plot, goal, app.colour())


def test_among_eighty_terms_the_largest_come_first_and_a_drag_finds_more(launch, written, tmp_path):
    random, units = np.random.default_rng(0), 10.0 ** (np.arange(80) % 9 - 4)
    x, names = random.normal(size=(300, 80)), [f"x{index}" for index in range(80)]
    rows = np.c_[x * units, x @ np.arange(80) + random.normal(size=300) / 10]
    np.savetxt(tmp_path / "wide.csv", rows, delimiter=",", header=",".join([*names, "y"]), comments="")
    app = launch(tmp_path / "wide.csv", "--features", *names, "--solver", "exact", size=LAPTOP)
    app.click("tab_model")
    plot = app.plot("coefficients")
    first = [text for text in written(plot, True) if text in names]
    assert len(first) >= 10 and all(int(name[1:]) > 55 for name in first)
    assert f"{len(first)} of 80" in app.stage.panes["coefficients"].subtitle
    area = plot.plane.area
    app.drag("coefficients", (area.center().x(), area.bottom() - 5), (area.center().x(), area.top() + 5))
    assert len({text for text in written(plot, True) if text in names} - set(first)) >= 8


def test_bands_intervals_and_the_ellipse(app):
    fit, contour, oracle = app.plot("fit"), app.plot("contour"), oracle_of(app)
    app.press("I")
    app.menu("ellipse")
    low, high = oracle.get_prediction([[1, 12]]).conf_int(obs=True)[0]
    (x, top), (_, bottom) = fit.plane.pixels([12, 12], [high, low]).round().astype(int)
    column = app.pixels(fit)[:, x - 1 : x + 2].max(axis=(1, 2))
    assert column[top - 6 : top - 2].max() == 255 > column[top + 2 : top + 6].max()
    assert column[bottom + 2 : bottom + 6].max() == 255 > column[bottom - 6 : bottom - 2].max()
    reach = np.sqrt(2 * 3.114) * oracle.bse[1] * np.ptp(oracle.model.exog[:, 1])  # F(2, 78) at 95%
    along = oracle.cov_params()[1]
    span, least = np.ptp(oracle.model.exog[:, 1]), oracle.model.exog[:, 1].min()
    tip = app.frame.bowl.best.theta + reach * np.array([(along[0] + least * along[1]) / along[1] / span, 1])
    assert app.painted(contour, contour.plane.pixel(tip), app.stage.theme.ink, reach=1)

    app.click("panel_predict")
    app.type("value_0", "12")
    assert f"One new row: {low:.5g} to {high:.5g}" in app.window.drawer.panels["predict"].intervals.text()


def test_with_a_penalty_each_place_says_why_it_has_no_intervals(app, written):
    app.click("tab_model")
    app.click("more_run")
    app.type("l2", "0.5")
    assert "penalty" in app.stage.panes["coefficients"].subtitle and not app.plot("qq").placed_rows()
    assert "A penalty pulls" in " ".join(written(app.plot("leverage"), True))
    assert "penalty" in app.window.drawer.panels["results"].coefficients.remark.text()
    assert app.find("coefficient_tests").shown.columns == ["Estimate"]
    app.press("Ctrl+Z")
    assert len(app.plot("qq").placed_rows()[0][0]) == 80 and app.find("coefficient_intervals")


def test_each_term_has_an_added_variable_plot_with_its_coefficient_as_the_slope(launch, csv):
    app = launch(csv, "--features", "noise", "size")
    app.menu("view_added")
    for plot, slope in zip(app.stage.panes["added"].plots, oracle_of(app).params[1:], strict=True):
        ((_, pixels),) = plot.placed_rows()
        assert np.polyfit(*np.array([plot.plane.values(each) for each in pixels]).T, 1)[0] == pytest.approx(
            slope
        )
        assert sum(app.painted(plot, each, app.colour(), reach=3) for each in pixels[:10]) >= 8
