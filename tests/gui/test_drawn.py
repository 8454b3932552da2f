"""Ticks, titles, keys and markers say what is true, in the place where it is true."""

import numpy as np
import pytest


def value_of(label):
    return float(label.replace("−", "-").replace(",", ""))


@pytest.mark.parametrize(
    ("view", "across", "up"),
    [
        ("fit", "Population", "Profit"),
        ("contour", "θ₀", "θ₁"),
        ("loss", "epoch", "J"),
        ("residuals", "fitted", "residual"),
        ("actual", "actual", "predicted"),
    ],
)
def test_each_axis_has_its_title_and_ticks_beside_their_values(app, written, view, across, up):
    app.workspace.show(views=(view,))
    app.settle()
    plot = app.plot(view)
    plane, texts = plot.plane, written(plot, True)
    *x_ticks, x_title = [text for text in texts if text.box.top() > plane.area.bottom()]
    *y_ticks, y_title = [text for text in texts if text.box.right() < plane.area.left()]
    assert x_title.startswith(across) and y_title.startswith(up) and min(len(x_ticks), len(y_ticks)) >= 3
    for tick in x_ticks:
        assert tick.box.center().x() == pytest.approx(plane.pixel((value_of(tick), 1))[0], abs=2)
    for tick in y_ticks:
        assert tick.box.center().y() == pytest.approx(plane.pixel((1, value_of(tick)))[1], abs=2)


def test_the_optimum_is_marked_and_each_ring_labelled_with_its_cost(app, written):
    contour, train = app.plot("contour"), app.frame.data.train
    x = (train.features[0] - train.features[0].min()) / np.ptp(train.features[0])
    optimum = contour.plane.pixel(np.polyfit(x, train.target, 1)[::-1])
    assert all(app.painted(contour, optimum + corner, app.stage.theme.ink, reach=1) for corner in (-3, 3))
    labels = [
        text for text in written(contour, True) if contour.plane.area.contains(text.box) and text[0].isdigit()
    ]
    assert len(labels) >= 4
    for label in labels:
        intercept, weight = contour.plane.values(np.array(label.box.center().toTuple()))
        assert np.mean((intercept + weight * x - train.target) ** 2) / 2 == pytest.approx(
            value_of(label), rel=0.03
        )


def test_the_key_and_the_figures_name_what_they_stand_beside(launch, written):
    app = launch("--solver", "batch", "sgd", "exact", "--step", 7)
    readout = app.stage.readout
    texts = {str(text): text.box for text in written(readout)}
    for run_id, name in enumerate(("Batch", "Stochastic", "Normal equation")):
        assert app.painted(readout, (texts[name].left() - 32, texts[name].center().y()), app.colour(run_id))
    fit = app.run.fit
    for name, value in (("Cost J", fit.cost), ("MSE", fit.train_mse)):
        above = texts[f"{value:.5g}"]
        assert above.left() == pytest.approx(texts[name].left(), abs=2) and above.top() < texts[name].top()


def darkness(app, plot):
    return 255 - app.pixels(plot).max(axis=2)


def test_the_loss_view_marks_the_least_cost_and_the_playhead(launch):
    app = launch("--step", 20, "--learning-rate", 0.05)
    loss = app.plot("loss")
    dark, area = darkness(app, loss), loss.plane.area.toRect().adjusted(3, 3, -3, -3)
    x, y = loss.plane.pixel((20, app.frame.bowl.least))
    inner = dark[area.top() : area.bottom(), area.left() : area.right()]
    assert area.top() + inner.mean(axis=1).argmax() == pytest.approx(y, abs=1.5)
    assert area.left() + inner.mean(axis=0).argmax() == pytest.approx(x, abs=1.5)


def test_the_dashed_line_is_the_exact_fit(app):
    fit, train = app.plot("fit"), app.frame.data.train
    xs = np.linspace(3.5, 4.2, 30)  # left of every point
    x, y = fit.plane.pixels(xs, np.polyval(np.polyfit(train.features[0], train.target, 1), xs)).astype(int).T
    assert 0.3 < (darkness(app, fit)[y, x] > 50).mean() < 0.9


def test_training_rows_are_filled_and_test_rows_hollow(launch, csv):
    app = launch(csv, "--test-size", 0.25)
    app.menu("sticks")
    fit, data = app.plot("fit"), app.frame.data
    dark = darkness(app, fit)
    middles = []
    for rows in (data.train, data.test):
        x, y = fit.plane.pixels(rows.features[0], rows.target).astype(int).T
        middles.append(np.median(dark[y, x]))
    assert middles[0] > 70 > middles[1]
