"""Cross-validation and the sweeps, against scikit-learn."""

import doctest
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression, QuantileRegressor, Ridge, lars_path
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from linreg_core import fit, synthetic
from linreg_core.errors import InputError
from linreg_core.output.report import report
from linreg_core.statistics import cross_validation, fit_limits, model_sweep
from linreg_core.statistics.cross_validation import cv_mse, folds_of
from linreg_core.statistics.model_sweep import planned_steps, sweep_model
from linreg_core.statistics.resampling import resample
from linreg_core.statistics.standings import standing_of, winners
from linreg_gui.cli import main
from tests.support import arrays, fitted, random_table, shared_file, table_of

SCALERS = {
    "zscore": StandardScaler(),
    "minmax": MinMaxScaler(),
    "none": StandardScaler(with_mean=False, with_std=False),
}
EXACT = {"solver": "exact"}


def pooled(x, y, l2=0.0, folds=5, seed=0, scaling="zscore", intercept=True):
    total = 0
    for train, test in KFold(folds, shuffle=True, random_state=seed).split(x):
        scaler = SCALERS[scaling].fit(x[train])
        model = Ridge(l2 * len(train), solver="svd") if l2 else LinearRegression(tol=1e-12)
        model.set_params(fit_intercept=intercept).fit(scaler.transform(x[train]), y[train])
        total += np.square(model.predict(scaler.transform(x[test])) - y[test]).sum()
    return total / len(y)


@pytest.fixture(params=["triangles", "rows"])
def either_way(request, monkeypatch):
    if request.param == "rows":
        for module in (cross_validation, model_sweep):
            monkeypatch.setattr(
                module, "folds_of", lambda data, e, _, progress: folds_of(data, e, False, progress)
            )


@pytest.mark.parametrize("seed", range(12))
def test_folds_are_scikit_learns(seed, either_way):
    table, scaling, l2 = random_table(seed, 23 + seed, 3), list(SCALERS)[seed % 3], 0.4 * (seed % 2)
    settings = {"folds": 2 + seed, "seed": seed, "scaling": scaling, "intercept": seed not in (2, 5)}
    outcome = fitted(table, {"l2": l2, "epochs": 2}, test_size=0.2, **settings)
    x, y = (each[outcome.data.train.source] for each in arrays(table))
    assert report(outcome)["runs"][0]["cv_mse"] == pytest.approx(pooled(x, y, l2, **settings), rel=1e-9)


@pytest.mark.parametrize("l2", [0, 0.2])
def test_a_term_that_one_fold_alone_has_and_a_repeated_one(l2):
    x, y = arrays(random_table(1, 30))
    x = np.column_stack([x, np.arange(30) == 7, 2 * x[:, 0]])
    outcome = fitted(table_of(**dict(zip("abcd", x.T, strict=True)), y=y), EXACT | {"l2": l2})
    assert cv_mse(outcome.trajectories[0], outcome.experiment) == pytest.approx(pooled(x, y, l2))


def test_few_rows_and_no_folds_given():
    three = table_of(x=[0, 1, 3], y=[1, 2, 2])
    assert report(fitted(three, EXACT))["runs"][0]["cv_mse"] is None
    assert report(fitted(three, EXACT, folds=9))["runs"][0]["cv_mse"] == pytest.approx(
        pooled(*arrays(three), folds=3)
    )
    assert report(fitted(table_of(x=[1], y=[2]), EXACT, folds=2))["runs"][0]["cv_mse"] is None


@pytest.mark.parametrize("name", ["five-folds", "ridge-folds"])
def test_known_answers(name, capsys):
    case = next(each for each in json.loads(shared_file("models.json").read_text()) if each["name"] == name)
    assert main([str(shared_file(case["file"])), *case["args"], "--report", "json"]) == 0
    found = json.loads(capsys.readouterr().out)["runs"][0]["cv_mse"]
    assert found == pytest.approx(case["expect"]["cv_mse"], rel=case["rtol"])


@pytest.mark.parametrize("setting", ["degree", "l2"])
@pytest.mark.parametrize("scaling", SCALERS)
def test_a_sweep_is_what_each_value_really_gives(setting, scaling, either_way):
    table, settings = random_table(4, 90), {"test_size": 0.25, "scaling": scaling}
    outcome = fitted(table, {"l2": 0.01, "epochs": 1}, **settings)
    sweep = sweep_model(outcome.trajectories[0], outcome.experiment, 0, setting)
    x, y = (each[outcome.data.train.source] for each in arrays(table))
    for place in (0, 1, 4, len(sweep.values) // 2 + 2, sweep.best):
        value = sweep.values[place].item()
        degree, l2 = (int(value), 0.01) if setting == "degree" else (1, value)
        fit = fitted(table, EXACT | {"l2": l2}, degree=degree, **settings).trajectories[0].final
        assert (sweep.train_mse[place], sweep.test_mse[place]) == pytest.approx((fit.train_mse, fit.test_mse))
        assert sweep.weights[place][sweep.weights[place] != 0] == pytest.approx(fit.theta[1:], rel=1e-5)
        powers = np.hstack([x**power for power in range(1, degree + 1)])
        assert sweep.cv_mse[place] == pytest.approx(pooled(powers, y, l2, scaling=scaling))
    assert sweep.cv_mse[sweep.best] == sweep.cv_mse.min()


@pytest.mark.parametrize("loss", ["squared", "absolute"])
def test_the_l1_sweep(loss):
    table = random_table(5, 60, 4)
    outcome, (x, y) = fitted(table, EXACT, loss=loss), arrays(table)
    sweep = sweep_model(outcome.trajectories[0], outcome.experiment, 0, "l1")
    for place in (15, 35):
        l1 = sweep.values[place].item()
        peer = Lasso(l1, tol=1e-13) if loss == "squared" else QuantileRegressor(alpha=l1 / 2)
        folds = KFold(5, shuffle=True, random_state=0)
        expected = np.square(
            cross_val_predict(make_pipeline(StandardScaler(), peer), x, y, cv=folds) - y
        ).mean()
        adopted = fitted(table, EXACT | {"l1": l1}, loss=loss, folds=5)
        assert [sweep.cv_mse[place], report(adopted)["runs"][0]["cv_mse"]] == pytest.approx(
            [expected] * 2, rel=1e-4
        )
    assert len(sweep.departures) == 4


def test_adjusted_r2_and_the_best():
    run = fitted(random_table(2, 20, 3), EXACT).trajectories[0]
    assert standing_of(run, None).adjusted_r2 == pytest.approx(1 - (1 - run.final.r2) * 19 / 16)
    assert winners([2.0, 1.0, 1.0 + 1e-9, None, np.inf]) == [False, True, True, False, False]
    assert winners([0.2, -0.5], highest=True) == [True, False]
    assert not any(winners([1.0, 1.0]) + winners([None, None]) + winners([3.0]))


def test_the_degree_of_a_runs_own_formula():
    table, own = random_table(6), {"own_formula": "y ~ x0 + x0:x1", "own_scaling": "minmax", "l2": 0.1}
    outcome, (x, y) = fitted(table, EXACT, EXACT | own), arrays(table)
    sweep = sweep_model(outcome.trajectories[1], outcome.experiment, 1, "degree")
    terms = np.column_stack([x[:, 0], x[:, 0] ** 2, x.prod(axis=1)])
    assert sweep.cv_mse[1] == pytest.approx(pooled(terms, y, 0.1, scaling="minmax"))


def test_the_manuals_example():
    page = Path(__file__).parents[2] / "docs/choosing.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("scaling", ["zscore", "minmax"])
def test_each_term_is_out_where_least_angle_regression_says(scaling):
    x, y = arrays(table := random_table(5, 60, 4))
    sweep = fit(table, "y", ["x0", "x1", "x2", "x3"], solver="exact", scaling=scaling).sweep("l1")
    scaled = SCALERS[scaling].fit_transform(x)
    l1s, _, weights = lars_path(scaled - scaled.mean(axis=0), y - y.mean(), method="lasso")
    for term, path in enumerate(weights):
        exact = l1s[np.flatnonzero(path)[0] - 1]
        assert exact <= sweep.values[sweep.departures[term]] < 1.01 * exact


@pytest.mark.parametrize("loss", ["huber", "absolute", "quantile"])
@pytest.mark.parametrize(("setting", "unit"), [("l1", 1e-5), ("l1", 1e5), ("l2", 1e-5), ("l2", 1e5)])
def test_penalties_run_from_no_effect_to_no_weights_in_any_unit(loss, setting, unit):
    x, y = arrays(random_table(3, 40))
    sizes = np.abs(fit(x, unit * y, solver="exact", loss=loss, folds=2).sweep(setting).weights).sum(axis=1)
    assert sizes[1] > 0.9 * sizes[0] and sizes[-1] < 0.1 * sizes[0]


def test_the_degree_of_a_formula_passes_over_categories_and_products():
    x, y = arrays(random_table(6, 80))
    columns = {"a": x[:, 0], "b": x[:, 1], "g": np.where(x[:, 1] > np.median(x[:, 1]), "p", "q"), "y": y}
    sweep = fit(columns, "y ~ a*g", solver="exact").sweep("degree")
    a, g = x[:, 0], columns["g"] == "q"
    assert sweep.cv_mse[2] == pytest.approx(pooled(np.column_stack([a, a**2, a**3, g, a * g]), y))
    with pytest.raises(InputError, match="over l2, l1"):
        fit(columns, "y ~ a:b + g", solver="exact").sweep("degree")


@pytest.mark.parametrize("degree", [4, 7, 10])
@pytest.mark.parametrize("l1", [1e-6, 0.01, 0.2])
def test_a_kinked_lasso_on_nearly_dependent_powers(degree, l1):
    random = np.random.default_rng(degree)
    x = random.uniform(18, 64, 200)
    y = np.log(x) + random.exponential(0.3, 200)
    result = fit(x, y, degree=degree, solver="exact", loss="absolute", l1=l1)
    powers = StandardScaler().fit_transform(np.vander(x, degree + 1)[:, :-1])
    peer = QuantileRegressor(alpha=l1 / 2).fit(powers, y)
    least = np.abs(peer.predict(powers) - y).mean() + l1 * np.abs(peer.coef_).sum()
    assert result.report()["runs"][0]["cost"] == pytest.approx(least, rel=1e-6)


def test_too_many_fits_are_refused_before_the_first(monkeypatch):
    x, y = arrays(random_table(1, 300_000, 3))
    result = fit(x, y, solver="exact", loss="huber", folds=100)
    bowl, experiment = result.outcome.trajectories[0].bowl, result.outcome.experiment
    assert 10 < planned_steps(bowl, replace(experiment, folds=5), "l2") < 60
    monkeypatch.setattr(cross_validation, "objective_for", None)
    with pytest.raises(InputError, match="limit on samples"):
        result.resample(10_000)
    monkeypatch.setattr(fit_limits, "READING", 100 * fit_limits.READING)
    for too_much in (lambda: result.sweep("l1"), lambda: result.sweep("degree"), result.report):
        with pytest.raises(InputError, match="fewer folds"):
            too_much()
    with pytest.raises(InputError, match="fewer folds"):
        fit(x, y, solver="exact", loss="huber", folds=100)


def test_a_slow_sweeps_bar_keeps_pace_with_its_fits(monkeypatch):
    outcome, shares, at_fits = fitted(random_table(2, 30), EXACT, loss="huber"), [], []
    real = model_sweep.best_line
    monkeypatch.setattr(model_sweep, "best_line", lambda *given: at_fits.append(shares[-1]) or real(*given))
    sweep_model(outcome.trajectories[0], outcome.experiment, 0, "l2", shares.append)
    assert at_fits == pytest.approx(np.arange(len(at_fits)) / len(at_fits))
    assert np.diff(shares).min() > -1e-12


def test_the_report_has_bias_and_variance(capsys):
    words = ["--synthetic", "parabola", "--noise", "0.5", "--rows", "100", "--solver", "exact"]
    assert main([*words, "--resamples", "2000", "--report", "json"]) == 0
    run = json.loads(capsys.readouterr().out)["runs"][0]
    x = synthetic("parabola", noise=0.5, rows=100).columns[0].values
    assert run["variance"] == pytest.approx(2 * 0.5**2 / 100, rel=0.1)
    assert run["bias_squared"] == pytest.approx(
        np.var(x**2 - np.polyval(np.polyfit(x, x**2, 1), x)), rel=1e-3
    )
    assert main([*words, "--resamples", "5", "--report", "text"]) == 0
    assert "Bias²" in capsys.readouterr().out


def test_models_that_share_an_automatic_delta_keep_it_on_other_rows():
    table, runs = random_table(6), (EXACT, EXACT | {"own_formula": "y ~ x0"})
    shared = fitted(table, *runs, loss="huber")
    given = fitted(table, *runs, loss="huber", delta=shared.trajectories[1].bowl.loss.bend)

    def figures(outcome):
        run, experiment = outcome.trajectories[1], outcome.experiment
        sweep = sweep_model(run, experiment, 1, "degree")
        return [cv_mse(run, experiment), *sweep.cv_mse[:2], *resample(run, experiment, 2).thetas.ravel()]

    assert figures(shared) == pytest.approx(figures(given))
