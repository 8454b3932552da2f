"""Rounding never decides a fit, and is never given as a result. RANDOM_CASES=5000 searches further."""

import os

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_allclose

from linreg_core.api import fit
from linreg_core.errors import InputError
from linreg_core.output.report import as_text, report
from linreg_core.output.xlsx import write_workbook
from linreg_core.runs.advice import sentence_for
from tests.support import fitted, random_table, table_of

SEEDS = range(int(os.environ.get("RANDOM_CASES", 120)))
EXACT = {"solver": "exact"}
SCALINGS = ["zscore", "minmax", "center", "none"]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_exact_fit_predicts_the_same_under_every_scaling(seed):
    random = np.random.default_rng(seed)
    rows, features = random.choice([2, 3, 4, 6, 10, 40]), random.integers(1, 5)
    x = random.normal(size=(features, rows)) + random.choice([0, 3, 100], (features, 1))
    x *= 10.0 ** random.integers(-4, 8, (features, 1))
    if random.random() < 0.4:
        x[-1] = x[0] * random.choice([1, 2.54]) + random.choice([0, 1e-4, 1]) * x[0].std()
    y = 1300 + 10 * random.normal(size=rows)
    table = table_of(**{f"x{index}": values for index, values in enumerate(x)}, y=y)
    model = {"degree": int(random.integers(1, 5)), "intercept": bool(random.random() < 0.8)}
    predictions = []
    for scaling in SCALINGS:
        outcome = fitted(table, EXACT, scaling=scaling, **model)
        fit = outcome.trajectories[0].final
        predictions.append(outcome.data.predict(fit.line, outcome.data.train.features, rows))
        assert_allclose(predictions[-1], predictions[0], rtol=0, atol=1e-3 * y.std())
        assert fit.r2 >= 0 and (fit.train_mse == 0 or fit.train_mse > 1e-14 * y.var())


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("degree", [1, 4])
@pytest.mark.parametrize(
    "pair", [(0.3, 0.1 + 0.2), (0.999999999999999, 1.00000000000001), (-7e20, -7e20 - 2e5)]
)
def test_a_column_that_is_constant_but_for_rounding_gets_no_weight(pair, degree, scaling):
    x = np.arange(12.0)
    outcome = fitted(table_of(dose=pair * 6, x=x, y=2 * x + x % 2), EXACT, scaling=scaling, degree=degree)
    assert not outcome.trajectories[0].final.slopes[:degree].any() and "“dose”" in outcome.notes[0]


def test_neighbouring_whole_numbers_are_not_rounding():
    fit = fitted(table_of(x=[1e14, 1e14 + 1] * 3, y=[0, 5] * 3), EXACT).trajectories[0].final
    assert fit.slopes[0] == pytest.approx(5)


def test_a_target_that_is_constant_but_for_rounding_has_no_r2():
    assert fitted(table_of(x=range(6), y=[0.3, 0.1 + 0.2] * 3), EXACT).trajectories[0].final.r2 is None


@pytest.mark.parametrize("seed", SEEDS)
def test_a_perfect_fit_reports_zeros(seed):
    random = np.random.default_rng(seed)
    x, unused = random.normal(size=(2, random.choice([12, 50, 6000]))) + random.choice([0, 10, 1000])
    x *= 10.0 ** random.integers(-6, 7)
    table = table_of(x=x, unused=unused, y=random.normal() * x)
    run = report(fitted(table, EXACT, scaling=SCALINGS[seed % 4], test_size=0.25))["runs"][0]
    zeros = ["cost", "least_cost", "train_mse", "test_mse", "train_mae", "test_mae", "intercept"]
    assert [run[key] for key in zeros] == [0] * len(zeros)
    assert run["coefficients"][1] == 0 and run["std_errors"] == [0] * 3 and run["r2"] == run["test_r2"] == 1


def test_no_output_prints_rounding(tmp_path):
    x = np.arange(1, 8) / 10
    outcome = fitted(table_of(x=x, y=0.7 * x - 0.21), EXACT, {"epochs": 2})
    assert "e−" not in as_text(report(outcome, [["0.3"]])).split("Batch")[0]
    assert "least possible, 0." in sentence_for(outcome.trajectories[1].verdict)
    write_workbook(outcome, tmp_path / "out.xlsx")
    cells = [
        cell
        for sheet in openpyxl.load_workbook(tmp_path / "out.xlsx")
        for row in sheet.values
        for cell in row
    ]
    assert not [cell for cell in cells if isinstance(cell, float) and 0 < abs(cell) < 1e-12]


def test_no_relation_gives_a_slope_and_r2_of_zero():
    x = np.arange(-3, 4) / 10
    fit = fitted(table_of(x=x + 0.7, y=x**2 + 0.1), EXACT).trajectories[0].final
    assert fit.slopes[0] == fit.r2 == 0


def test_small_errors_that_are_real_are_kept():
    x, noise = np.random.default_rng(0).normal(size=(2, 200))
    fit = fitted(table_of(x=x, y=x + 1e-12 * noise), EXACT).trajectories[0].final
    assert fit.train_mse / 1e-24 == pytest.approx(1, rel=0.2)


def test_descent_on_a_centred_target_keeps_an_intercept_of_zero():
    x, noise = np.random.default_rng(0).normal(size=(2, 50))
    result = fit({"x": x - x.mean(), "y": x + noise - (x + noise).mean()}, epochs=5)
    assert result.intercept == result.at(3).theta[0] == 0 and "e−1" not in result.explain(2)
    assert not result.history()[["intercept", "scaled theta0"]].any(axis=None)


def test_a_descent_that_goes_on_long_after_arriving_reports_zeros():
    x = np.arange(1, 8) / 10
    run = report(fitted(table_of(x=x, y=3 * x), {"learning_rate": 0.3, "epochs": 300}))["runs"][0]
    assert run["distance"] == run["cost"] == run["intercept"] == 0


def test_a_test_row_too_large_to_square_is_refused():
    (last,) = fitted(table_of(x=range(10), y=range(10)), test_size=0.1).data.test.source
    with pytest.raises(InputError, match="too large to square"):
        fitted(table_of(x=np.where(np.arange(10) == last, 1e300, range(10)), y=range(10)), test_size=0.1)


def test_the_narrowest_huber_bend_gives_the_absolute_loss_fit():
    table = random_table(1)
    narrow, absolute = (
        fitted(table, {"solver": "exact"}, **each)
        for each in ({"loss": "huber", "delta": 1e-130}, {"loss": "absolute"})
    )
    assert narrow.trajectories[0].final.theta == pytest.approx(absolute.trajectories[0].final.theta, rel=1e-6)
