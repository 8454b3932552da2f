"""The exact fit, the split and the bowl against independent oracles."""

from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_absolute_error, r2_score
from sklearn.model_selection import train_test_split

from linreg_core.cost.cross_section import best_section, held_section
from linreg_core.errors import InputError
from linreg_core.explain.opened_update import open_step
from linreg_core.output.report import report
from linreg_core.setup.experiment import PointEdit
from linreg_core.tables.table import Column, Table
from tests.support import arrays, fitted, random_table, table_of

EXACT = {"solver": "exact"}
SCALINGS = ["zscore", "minmax", "center", "none"]


def scaled(x, scaling):
    shifts = {"zscore": x.mean(axis=0), "minmax": x.min(axis=0), "center": x.mean(axis=0), "none": 0}
    return (x - shifts[scaling]) / {"zscore": x.std(axis=0), "minmax": np.ptp(x, axis=0)}.get(scaling, 1)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("rows", [30, 30_000])
def test_it_is_ordinary_least_squares(scaling, intercept, rows):
    table = random_table(rows, rows, features=4)
    x, y = arrays(table)
    oracle = sm.OLS(y, sm.add_constant(x) if intercept else x).fit()
    run = report(fitted(table, EXACT, scaling=scaling, intercept=intercept))["runs"][0]
    assert_allclose([run["intercept"]] * intercept + run["coefficients"], oracle.params, rtol=1e-9)
    assert_allclose(run["std_errors"], oracle.bse, rtol=1e-9)
    assert run["r2"] == pytest.approx(oracle.rsquared)


@pytest.mark.parametrize("scaling", SCALINGS)
def test_the_penalty_is_ridge_on_scaled_features(scaling):
    table = random_table(1, features=3)
    x, y = arrays(table)
    oracle = Ridge(alpha=0.4 * len(y)).fit(scaled(x, scaling), y)
    exact, descent = fitted(table, {**EXACT, "l2": 0.4}, {"l2": 0.4}, scaling=scaling).trajectories.values()
    assert_allclose(exact.final.theta, [oracle.intercept_, *oracle.coef_], rtol=1e-9)
    assert_allclose(descent.final.theta, exact.final.theta, atol=1e-4)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("rows", [3, 40])
def test_dependent_columns_get_the_smallest_scaled_weights(scaling, rows):
    a, b, c, y = np.random.default_rng(rows).normal(5, 1, (4, rows))
    outcome = fitted(table_of(cm=a, inches=a / 2.54, b=b, c=c, y=y), EXACT, scaling=scaling)
    x = scaled(np.column_stack([a, a / 2.54, b, c]), scaling)
    expected = np.linalg.pinv(x - x.mean(axis=0), rcond=1e-10) @ (y - y.mean())
    assert_allclose(outcome.trajectories[0].final.theta[1:], expected, rtol=1e-7)
    assert ("“cm” and “inches” depend" if rows == 40 else "With only 3 rows") in outcome.notes[0]


@pytest.mark.parametrize("value", [1.0, 0.1, 0.0])
@pytest.mark.parametrize("scaling", SCALINGS)
def test_a_constant_column_gets_no_weight(value, scaling):
    x = np.arange(30.0)
    table = table_of(flat=np.full(30, value), x=x / 10, y=2 + 0.3 * x)
    outcome = fitted(table, EXACT, {}, scaling=scaling, start="uniform")
    for trajectory in outcome.trajectories.values():
        assert trajectory.final.slopes[0] == 0
        assert [trajectory.final.intercept, trajectory.final.slopes[1]] == pytest.approx([2, 3], abs=1e-4)
    assert "“flat”" in outcome.notes[0]


def test_a_column_of_ones_serves_as_the_intercept_when_there_is_none():
    x = np.arange(9.0)
    fit = (
        fitted(table_of(ones=np.ones(9), x=x, y=2 + 3 * x + x % 2), EXACT, intercept=False)
        .trajectories[0]
        .final
    )
    assert_allclose(fit.slopes, np.polyfit(x, 2 + 3 * x + x % 2, 1)[::-1])
    assert fit.r2 == pytest.approx(np.corrcoef(x, 3 * x + x % 2)[0, 1] ** 2)


@pytest.mark.parametrize("scaling", SCALINGS)
def test_a_small_spread_near_1e14_matches_rational_arithmetic(scaling):
    random = np.random.default_rng(0)
    x = 1e14 + random.integers(0, 9, 200)
    y = 3 * x + random.integers(-2, 3, 200)
    xs, ys = ([Fraction(v) - sum(map(Fraction, values)) / 200 for v in values] for values in (x, y))
    slope = sum(a * b for a, b in zip(xs, ys, strict=True)) / sum(a * a for a in xs)
    mse = sum((b - slope * a) ** 2 for a, b in zip(xs, ys, strict=True)) / 200
    fit = fitted(table_of(x=x, y=y), EXACT, scaling=scaling).trajectories[0].final
    assert [fit.slopes[0], fit.train_mse] == pytest.approx([float(slope), float(mse)], rel=1e-12)


@pytest.mark.parametrize(("rows", "share"), [(506, 0.1), (10, 0.25), (100, 0.07)])
def test_the_split_and_its_scores_are_scikit_learns(rows, share):
    table = random_table(2, rows)
    x, y = arrays(table)
    train, test = train_test_split(np.arange(rows), test_size=share, random_state=50)
    outcome = fitted(table, EXACT, test_size=share, seed=50)
    assert_array_equal(outcome.data.train.source, np.sort(train))
    predicted = sm.OLS(y[train], sm.add_constant(x[train])).fit().predict(sm.add_constant(x[test]))
    run = report(outcome)["runs"][0]
    expected = [
        np.mean((predicted - y[test]) ** 2),
        mean_absolute_error(y[test], predicted),
        r2_score(y[test], predicted),
    ]
    assert [run["test_mse"], run["test_mae"], run["test_r2"]] == pytest.approx(expected)


def test_only_the_chosen_columns_drop_rows_and_the_note_says_why():
    x = Column("x", np.array([1, np.nan, 3, np.nan, 5, 6]), unreadable={3: "oops"})
    outcome = fitted(Table("t", (x, Column("y", np.array([2, 4, np.inf, 8, 10, 12])))), EXACT)
    assert outcome.notes == [
        "3 of 6 rows left out: “x” is missing in 1 and unreadable in 1; “y” is infinite in 1."
    ]
    assert outcome.trajectories[0].final.slopes == pytest.approx([2])


def test_point_edits_come_after_the_split_and_leave_the_table_alone():
    table = random_table(3, rows=20, features=1)
    before = arrays(table)
    plain = fitted(table, EXACT, test_size=0.25).data
    moved, deleted = plain.train.source[:2].tolist()
    edits = PointEdit(moved, (9.0, 9.5)), PointEdit(deleted, None), PointEdit(20, (-4.0, 1.0))
    outcome = fitted(table, EXACT, test_size=0.25, edits=edits)
    assert_array_equal(outcome.data.test.source, plain.test.source)
    expected = np.polyfit([9, *plain.train.features[0][2:], -4], [9.5, *plain.train.target[2:], 1], 1)
    assert outcome.trajectories[0].final.slopes[0] == pytest.approx(expected[0])
    assert_array_equal(arrays(table)[1], before[1])


def test_identifiers_and_too_many_terms_are_refused():
    names = Column("name", np.arange(30.0), "text", [f"n{index:02}" for index in range(30)])
    with pytest.raises(InputError, match=r"“name” .* identifies rows"):
        fitted(Table("t", (names, Column("y", np.arange(30.0)))))
    with pytest.raises(InputError, match="510 terms and the limit is 500"):
        fitted(random_table(0, features=34), degree=15)


@pytest.mark.parametrize("l2", [0.0, 0.2])
def test_sections_give_the_true_cost(l2):
    table = random_table(4, features=4)
    x, y = arrays(table)
    design = np.column_stack([np.ones(len(y)), scaled(x, "minmax")])

    def cost(theta, rows=slice(None)):
        return np.mean((design[rows] @ theta - y[rows]) ** 2) / 2 + l2 / 2 * theta[1:] @ theta[1:]

    trajectory = fitted(
        table, {"solver": "minibatch", "batch_size": 9, "l2": l2, "epochs": 2}, scaling="minmax"
    ).trajectories[0]
    bowl, step, point = trajectory.bowl, open_step(trajectory, 5), np.array([1.5, -2.0])
    moved = step.before.theta.copy()
    moved[[3, 0]] = point
    best, held, batch = (
        best_section(bowl, (3, 0)),
        held_section(bowl, (3, 0), step.before.theta),
        step.batch_section((3, 0)),
    )
    assert held.floor + held.gaps(point) == pytest.approx(cost(moved))
    assert batch.floor + batch.gaps(point) == pytest.approx(cost(moved, step.batch))
    lifted = best.theta_at(point)
    assert best.floor + best.gaps(point) == pytest.approx(cost(lifted))
    assert_allclose(bowl.gradient(lifted)[[1, 2, 4]], 0, atol=1e-10)
    hessian = design.T @ design / len(y) + l2 * np.diag([0, 1, 1, 1, 1])
    assert_allclose(bowl.curvatures, np.linalg.eigvalsh(hessian)[::-1])


@pytest.mark.parametrize("span", [3600, 86400, 1e7])
def test_one_feature_in_two_units_is_found_far_from_zero(span):
    random = np.random.default_rng(0)
    seconds = (1.7e9 + random.uniform(0, span, 200)).round()
    days = [float(f"{value / 86400:.15g}") for value in seconds]
    y = (seconds - 1.7e9) / span + random.normal(size=200) / 10
    result = report(fitted(table_of(seconds=seconds, days=days, y=y), {"solver": "exact"}))
    slope = np.polyfit(seconds - 1.7e9, y, 1)[0]
    assert_allclose(result["runs"][0]["coefficients"], [slope / 2, slope / 2 * 86400], rtol=1e-6)
    assert "depend on each other" in result["notes"][0]
