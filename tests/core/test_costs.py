"""Each cost's optimum, gradient and contours, against sums written out here and against other libraries."""

from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.linear_model import ElasticNet

from linreg_core.cost.lasso import lasso_path
from linreg_core.playhead.bowl_mesh import bowl_mesh
from linreg_core.playhead.frame import frame_at
from linreg_core.runs.advice import sentence_for
from linreg_core.runs.solve import prepare
from linreg_core.setup.display import Display
from linreg_core.setup.viewport import Viewport
from tests.support import arrays, fitted, random_table, table_of

LOSSES = {
    "squared": ({}, lambda e: e**2 / 2),
    "huber": ({"delta": 0.7}, lambda e: np.where(abs(e) <= 0.7, e**2 / 2, 0.7 * (abs(e) - 0.35))),
    "narrow huber": ({"delta": 1e-3}, lambda e: np.where(abs(e) <= 1e-3, e**2 / 2, 1e-3 * (abs(e) - 5e-4))),
    "absolute": ({}, abs),
    "quantile": ({"quantile": 0.8}, lambda e: np.where(e < 0, -0.8 * e, 0.2 * e)),
}
PENALTIES = [{}, {"l1": 0.1}, {"l2": 0.2}, {"l1": 0.05, "l2": 0.1}]
KINDS = ["plain", "ill-scaled", "collinear", "wide", "ties", "outlier", "no intercept"]


def awkward(kind, seed=0, rows=50):
    random = np.random.default_rng(seed)
    x = random.normal(size=(4 if kind == "wide" else rows, 5))
    y = x @ [2, -1, 0, 0.3, 0] + 4 + random.standard_t(3, len(x))
    if kind == "ill-scaled":
        x = x * [1e5, 1, 1e-4, 30, 1] + [0, 1e3, 0, 0, 0]
    if kind == "collinear":
        x[:, 2], x[:, 4], x[:, 3] = x[:, 0], x[:, 0] - 2 * x[:, 1], 7
    if kind == "ties":
        x, y = x.round(), y.round()
    y[0] += 1e6 * (kind == "outlier")
    settings = {"scaling": "none" if kind == "ill-scaled" else "zscore", "intercept": kind != "no intercept"}
    return table_of(**{f"x{j}": column for j, column in enumerate(x.T)}, y=y), settings


def outcome_of(table, loss, run, **settings):
    return fitted(table, run, loss=loss.split()[-1], **LOSSES[loss][0], **settings)


def bowl_of(table, loss, penalty, **settings):
    return outcome_of(table, loss, {"solver": "exact", **penalty}, **settings).trajectories[0].bowl


def direct(bowl, loss, thetas, rows=slice(None)):
    problem = bowl.problem
    rows, weights = problem.rows()[rows], thetas[..., problem.first_weight :]
    mean = LOSSES[loss][1](thetas @ rows[:, :-1].T - rows[:, -1]).mean(axis=-1)
    return problem.cost_factor * (mean + bowl.l1 * abs(weights).sum(-1) + bowl.l2 * (weights**2).sum(-1) / 2)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("penalty", [*PENALTIES, {"l1": 1e-9}], ids=str)
@pytest.mark.parametrize("loss", LOSSES)
def test_some_slopes_of_the_loss_and_the_penalty_cancel_at_the_optimum(loss, penalty, kind):
    for seed in range(2):
        table, settings = awkward(kind, seed)
        bowl = bowl_of(table, loss, penalty, **settings)
        rows, theta, rho = bowl.problem.rows(), bowl.optimum, LOSSES[loss][1]
        x, errors, count = rows[:, :-1], rows @ np.append(theta, -1), len(rows)
        assert bowl.least == pytest.approx(direct(bowl, loss, theta), rel=1e-9, abs=1e-10)
        weighted = np.arange(len(theta)) >= bowl.problem.first_weight
        h = 1e-7 * np.maximum(1, abs(errors)) ** 1.2
        slopes = np.sort(
            [(rho(errors - h) - rho(errors - 2 * h)) / h, (rho(errors + 2 * h) - rho(errors + h)) / h], 0
        )
        signs = np.where(theta == 0, [[-1], [1]], np.sign(theta)) * weighted
        steepest = max(abs(slopes).max(), 1e-3)
        sizes = abs(x).mean(axis=0) * steepest + bowl.l1 + 1e-300
        balance = np.hstack([x.T / count * steepest, bowl.l1 * np.eye(len(theta))]) / sizes[:, None]
        bounds = np.hstack([slopes / steepest, signs, [[-1e-6] * len(theta), [1e-6] * len(theta)]]).T
        found = linprog(
            np.zeros(len(bounds)),
            A_eq=np.hstack([balance, np.eye(len(theta))]),
            b_eq=-bowl.l2 * theta * weighted / sizes,
            bounds=bounds,
        )
        assert found.success, seed


@pytest.mark.parametrize("kind", ["plain", "ill-scaled", "collinear"])
@pytest.mark.parametrize("loss", LOSSES)
def test_costs_gradients_and_line_minima_match_direct_sums(loss, kind):
    table, settings = awkward(kind)
    bowl = bowl_of(table, loss, PENALTIES[-1], cost="mean", **settings)
    units = 1 / np.maximum(abs(bowl.problem.rows()[:, :-1]).mean(axis=0), 1)
    theta, direction = np.random.default_rng(1).normal(size=(2, 6)) * units
    assert bowl.gaps(theta) + bowl.least == pytest.approx(direct(bowl, loss, theta), rel=1e-9)
    nudges = np.diag(1e-6 * units)
    differences = (direct(bowl, loss, theta + nudges) - direct(bowl, loss, theta - nudges)) / 2e-6
    assert_allclose((bowl.gradient(theta) + bowl.l1_slopes(theta)) * units, differences, atol=1e-7, rtol=1e-6)
    lengths = bowl.lowest_along(theta, direction) + np.array([0, -1e-4, 1e-4])
    here, *beside = direct(bowl, loss, theta + lengths[:, None] * direction)
    assert here <= min(beside)


@pytest.mark.parametrize("l2", [0, 0.3])
def test_the_lasso_path_is_scikit_learns_with_exact_zeros(l2):
    table, _ = awkward("plain", 3)
    problem, l1s = bowl_of(table, "squared", {}).problem, [0.3, 5, 0.01, 0.1, 1]
    for l1, theta in zip(l1s, lasso_path(problem, l2, l1s), strict=True):
        peer = ElasticNet(l1 + l2, l1_ratio=l1 / (l1 + l2), tol=1e-14).fit(
            problem.rows()[:, 1:-1], arrays(table)[1]
        )
        assert_allclose(theta, [peer.intercept_, *peer.coef_], rtol=1e-8)


@pytest.mark.parametrize("share", [0.5, 0.03])
def test_merging_the_far_rows_of_a_long_table_loses_nothing(share):
    table, _ = awkward("outlier", rows=12_000)
    bowl = fitted(table, {"solver": "exact"}, loss="quantile", quantile=share).trajectories[0].bowl
    x, y = bowl.problem.rows()[:, :-1], bowl.problem.rows()[:, -1]
    dual = linprog(-y, A_eq=x.T, b_eq=np.zeros(6), bounds=(share - 1, share))
    assert_allclose(bowl.optimum, -dual.eqlin.marginals, rtol=1e-6)
    assert bowl.unique


def test_automatic_delta_is_statsmodels_and_ignores_how_far_an_outlier_is():
    x, y = arrays(random_table(2, features=1))
    fits = []
    for far in (50, 1e7):
        y[0] = far
        trajectory = fitted(table_of(x=x[:, 0], y=y), {"solver": "exact"}, loss="huber").trajectories[0]
        fits.append([trajectory.bowl.loss.bend, trajectory.final.intercept, *trajectory.final.slopes])
    peer = sm.RLM(y, sm.add_constant(x)).fit(conv="coefs", maxiter=500)
    assert_allclose(fits, [[1.345 * peer.scale, *peer.params]] * 2, rtol=5e-3)


def test_runs_with_different_models_share_the_automatic_delta():
    table = random_table(2)
    outcome = fitted(table, {}, {"own_formula": "y ~ x0"}, loss="huber")
    alone = fitted(table, loss="huber").trajectories[0].bowl.loss.bend
    assert [each.bowl.loss.bend for each in outcome.trajectories.values()] == [alone, alone]


def test_the_shared_delta_follows_the_first_model():
    table = random_table(2)
    before = fitted(table, {}, {"own_formula": "y ~ x0"}, loss="huber")
    experiment = before.experiment.with_run(0, own_formula="y ~ x0:x1")
    kept, fresh = (prepare(table, experiment, each).trajectories[1].bowl.loss for each in (before, None))
    assert kept == fresh != before.trajectories[1].bowl.loss


@pytest.mark.parametrize(
    ("y", "settings", "unique"),
    [
        ([0, 1, 5, 6], {"loss": "absolute"}, False),
        ([0, 1, 5, 6, 9], {"loss": "absolute"}, True),
        ([0, 1, 5, 6], {"loss": "huber", "delta": 0.5}, False),
        ([0, 1, 5, 6], {"loss": "huber", "delta": 2.5}, True),
        ([0, 1, 5, 6], {"loss": "quantile", "quantile": 0.3}, True),
        ([3, 3, 3, 3], {"loss": "absolute"}, True),
    ],
)
def test_it_says_when_the_optimum_is_not_unique(y, settings, unique):
    verdict = fitted(table_of(y=y), {"solver": "exact"}, **settings).trajectories[0].verdict
    assert ("not unique" not in sentence_for(verdict)) == unique


def test_a_lasso_is_not_unique_only_if_it_uses_a_repeated_column():
    table, _ = awkward("collinear")
    assert [bowl_of(table, "squared", {"l1": l1}).unique for l1 in (0.01, 100)] == [False, True]


@pytest.mark.parametrize(
    ("kind", "rows"), [("plain", 50), ("ill-scaled", 50), ("collinear", 50), ("plain", 20_000)]
)
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("zoom", [None, 1e-2])
def test_each_contour_is_where_the_direct_sum_has_its_value(loss, kind, rows, zoom):
    table, settings = awkward(kind, rows=rows)
    run = {"epochs": 2, "l1": 0.02 * (loss == "squared"), "l2": 0.01 * (loss == "huber")}
    outcome = outcome_of(table, loss, run, **settings)
    bowl, display = outcome.trajectories[0].bowl, Display(pair=(0, 2))
    spans = frame_at(outcome, display, Fraction(0)).cost_map.spans
    if zoom:
        ends = [
            (at - zoom * s.size, at + zoom * s.size)
            for at, s in zip(bowl.optimum[[0, 2]], spans, strict=True)
        ]
        display = display.zooming("contour", 0, Viewport("contour", *ends))
    section = frame_at(outcome, display, Fraction(0)).cost_map.contoured
    assert len(section.rings) >= 6
    for gap, outline in section.rings[:8]:
        places = (outline - section.grid.middle) @ np.linalg.inv(section.grid.frame).T
        points = outline[abs(places).max(axis=1) < 0.99][::25]
        costs = direct(bowl, loss, np.array([section.theta_at(point) for point in points]))
        assert_allclose(costs - bowl.least, gap, atol=0.004 * section.rings[-1][0])


@pytest.mark.parametrize("loss", ["huber", "absolute"])
def test_the_surface_and_a_batchs_contours_have_the_true_cost(loss):
    outcome = outcome_of(
        random_table(1, features=1), loss, {"solver": "minibatch", "batch_size": 9, "epochs": 2}
    )
    frame = frame_at(outcome, Display(batch_contours=True), Fraction(1))
    mesh = bowl_mesh(frame.section, np.zeros((1, 2)), frame.cost_map.spans)
    costs = direct(frame.bowl, loss, mesh.middle + mesh.ground * mesh.reach)
    assert_allclose((costs - frame.bowl.least) / mesh.depth, mesh.heights, atol=0.005)
    assert np.ptp(mesh.heights, axis=1).max() < 0.01
    gap, outline = frame.batch_section.rings[2]
    assert_allclose(
        direct(frame.bowl, loss, outline, frame.step.batch), frame.batch_section.floor + gap, rtol=0.01
    )


@pytest.mark.parametrize("loss", ["squared", "huber"])
@pytest.mark.parametrize("penalty", PENALTIES[1:], ids=str)
@pytest.mark.parametrize("features", [2, 4])
def test_the_datas_contour_touches_the_penaltys_border_at_the_optimum(loss, penalty, features):
    outcome = outcome_of(
        random_table(3, features=features), loss, {"solver": "exact", **penalty}, scaling="minmax"
    )
    frame = frame_at(outcome, Display(pair=(1, 2)), Fraction(0))
    picture, section, optimum = frame.cost_map.penalty, frame.cost_map.contoured, frame.bowl.optimum[1:3]
    along = section.gaps(picture.border)
    assert along.min() == pytest.approx(picture.data_gap, rel=0.03, abs=0.002 * along.max())
    sizes = [frame.bowl.penalties(np.append(0, each)) for each in (optimum, *picture.border)]
    assert_allclose(sizes, sizes[0])
    assert np.hypot(*(picture.path - optimum).T).min() < 0.12 * np.hypot(*picture.path[0])


def test_test_curves_are_in_the_loss_that_is_minimised():
    trajectory = fitted(random_table(1), {"epochs": 4}, loss="absolute", test_size=0.3).trajectories[0]
    data = trajectory.bowl.problem.data
    errors = data.predict(trajectory.final.line, data.test.features, len(data.test)) - data.test.target
    assert trajectory.track.test_costs[-1] == pytest.approx(abs(errors).mean())
