"""Intervals and diagnostics against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from statsmodels.stats.outliers_influence import variance_inflation_factor

from linreg_core.analyses.added_analysis import added_variables
from linreg_core.analyses.influence_analysis import diagnose
from linreg_core.base.progress import Cancelled, unwatched
from linreg_core.output.report import as_json, as_text, report
from linreg_core.output.xlsx import write_workbook
from linreg_core.playhead.timeline import Timeline
from linreg_core.setup.display import Display
from linreg_core.statistics.inference import Inference
from linreg_core.statistics.lowess import smooth_trend
from tests.support import arrays, fitted, random_table, table_of

EXACT, SHORT = {"solver": "exact"}, {"epochs": 2}


def ols(table, intercept=True):
    x, y = arrays(table)
    return sm.OLS(y, sm.add_constant(x) if intercept else x).fit()


def timeline_of(table, **settings):
    return Timeline(fitted(table, EXACT, **settings), Display())


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("rows", "units"), [(9, (1, 1, 1)), (60, (1e-9, 1, 1e12)), (12_000, (1e7, 1e-7, 3))])
def test_every_figure_is_statsmodels_whatever_the_units_and_the_solver(rows, units, intercept):
    plain = random_table(rows, rows, 3)
    (x, y), oracle = arrays(plain), ols(plain, intercept)
    table = table_of(**dict(zip("abc", (x * units).T, strict=True)), y=y)
    point, back = np.array([1.0, -2, 5]), np.array([1] * intercept + list(units))
    outcome = fitted(table, SHORT, intercept=intercept, scaling="none")
    run = report(outcome, [list(map(str, point * units))])["runs"][0]
    distances = oracle.get_influence().cooks_distance[0]
    worst = np.argsort(-distances)[:5]
    expected = {
        "estimates": oracle.params / back,
        "std_errors": oracle.bse / back,
        "robust_std_errors": oracle.HC3_se / back,
        "intervals": oracle.conf_int() / back[:, None],
        "t_values": oracle.tvalues,
        "p_values": oracle.pvalues,
        "adjusted_r2": oracle.rsquared_adj,
        "f_statistic": oracle.fvalue,
        "vif": [variance_inflation_factor(sm.add_constant(x), index) for index in (1, 2, 3)],
        "prediction_intervals": oracle.get_prediction([[1] * intercept + list(point)]).conf_int(obs=True),
        "influential_rows": worst + 1,
        "cooks_distances": distances[worst],
    }
    for key, value in expected.items():
        assert_allclose(run[key], value, rtol=1e-7, atol=1e-300, err_msg=key)


def test_a_feature_far_from_zero_loses_nothing():
    random = np.random.default_rng(0)
    x = random.integers(0, 100, 50).astype(float)
    y = (x + random.normal(size=50) * 20).round()
    oracle, run = ols(table_of(x=x, y=y)), report(fitted(table_of(x=x + 1e12, y=y + 1e13), EXACT))["runs"][0]
    assert_allclose([run["std_errors"][1], run["robust_std_errors"][1]], [oracle.bse[1], oracle.HC3_se[1]])
    assert_allclose(run["cooks_distances"][0], oracle.get_influence().cooks_distance[0].max())


@pytest.mark.parametrize("scaling", ["none", "zscore", "minmax"])
@pytest.mark.parametrize("pair", [[0, 1], [3, 2]])
def test_the_edge_of_the_ellipse_is_where_an_f_test_gives_five_percent(scaling, pair):
    table = random_table(1, 30, 3)
    bowl, (x, y) = timeline_of(table, scaling=scaling).selected.bowl, arrays(table)
    scaled = (x - bowl.problem.scaling.shift) / bowl.problem.scaling.scale
    oracle = sm.OLS(y, sm.add_constant(scaled)).fit()
    region = Inference(bowl.problem, bowl.best).region(bowl.problem, pair)
    for angle in range(4):
        edge = bowl.best.theta[pair] + region @ [np.cos(angle), np.sin(angle)]
        assert oracle.f_test((np.eye(4)[pair], edge)).pvalue == pytest.approx(0.05)


@pytest.mark.parametrize(
    ("columns", "run", "cause"),
    [
        ({"x": [1, 2, 3, 5], "y": [1, 3, 2, 5]}, {"l2": 0.1}, "penalty"),
        ({"x": [1, 2], "y": [1, 3]}, {}, "more training rows (2)"),
        ({"x": [1, 2, 3, 5], "z": [2, 4, 6, 10], "y": [1, 3, 2, 5]}, {}, "follows from the others"),
        ({"x": [1, 2, 3, 5], "z": [7] * 4, "y": [1, 3, 2, 5]}, {}, "constant"),
    ],
)
def test_where_inference_does_not_apply_the_report_says_why(columns, run, cause):
    figures = report(fitted(table_of(**columns), EXACT | run))
    assert cause in figures["runs"][0]["why_no_inference"] and cause in as_text(figures)
    assert {figures["runs"][0][key] for key in ("std_errors", "p_values", "vif", "influential_rows")} == {
        None
    }


def test_a_perfect_fit_has_no_tests_and_no_worst_rows():
    figures = report(fitted(table_of(x=[0.1, 0.2, 0.3, 0.7], y=[0.3, 0.6, 0.9, 2.1]), EXACT))
    run = figures["runs"][0]
    assert (
        run["p_values"] == [None, None] and run["robust_std_errors"] == [0, 0] and not run["influential_rows"]
    )
    assert "NaN" not in as_json(figures) and "Influential" not in as_text(figures)


def test_a_row_with_a_term_of_its_own_spoils_only_that_terms_robust_error():
    x, y = arrays(random_table(3, 30, 1))
    table = table_of(x=x[:, 0], flag=np.arange(30) == 4, y=y)
    run = report(fitted(table, EXACT))["runs"][0]
    without = ols(table_of(x=np.delete(x, 4), y=np.delete(y, 4)))
    assert run["robust_std_errors"] == [*map(pytest.approx, without.HC3_se), None]
    found = diagnose(timeline_of(table), unwatched)
    assert found.leverage.source[found.leverage.named[0]] == 4 and 4 not in found.qq.source
    assert [each.named[0] == 4 for each in added_variables(timeline_of(table), unwatched).panels] == [
        False,
        True,
    ]


@pytest.mark.parametrize("intercept", [True, False])
def test_the_points_of_each_plot(intercept):
    table = random_table(4, 40, 3)
    timeline, oracle = timeline_of(table, intercept=intercept), ols(table, intercept)
    found, influence = diagnose(timeline, unwatched), oracle.get_influence()
    assert_allclose(found.leverage.x, influence.hat_matrix_diag)
    assert_allclose(found.qq.y, influence.resid_studentized_internal[found.qq.source])
    assert_allclose(found.qq.x, sm.ProbPlot(oracle.resid).theoretical_quantiles)
    design = oracle.model.exog
    for index, panel in enumerate(added_variables(timeline, unwatched).panels, intercept):
        others = np.delete(design, index, axis=1)
        assert_allclose(panel.x, sm.OLS(design[:, index], others).fit().resid)
        assert_allclose(panel.y, sm.OLS(oracle.model.endog, others).fit().resid)


def test_among_many_rows_the_extremes_are_drawn_and_the_work_can_be_cancelled():
    table = random_table(5, 120_000, 2)
    timeline, oracle = timeline_of(table), ols(table)

    def cancel(share):
        if share > 0.1:
            raise Cancelled

    with pytest.raises(Cancelled):
        diagnose(timeline, cancel)
    found, influence = diagnose(timeline, unwatched), oracle.get_influence()
    panel, design = added_variables(timeline, unwatched).panels[0], oracle.model.exog
    for scatter, values in [
        (found.leverage, influence.hat_matrix_diag),
        (found.qq, oracle.resid),
        (panel, sm.OLS(design[:, 1], design[:, [0, 2]]).fit().resid),
        (panel, sm.OLS(oracle.model.endog, design[:, [0, 2]]).fit().resid),
    ]:
        assert set(np.argsort(values)[-100:]) <= set(scatter.source) and len(scatter.source) < 40_000


def test_the_trend_is_lowess_and_survives_ties():
    random = np.random.default_rng(0)
    for count, tolerance in [(90, 1e-9), (3000, 0.02)]:
        x = random.uniform(-2, 2, count)
        y = x**2 + random.normal(size=count)
        places, heights = smooth_trend(x, y)
        assert_allclose(heights, sm.nonparametric.lowess(y, x, it=0, xvals=places), atol=tolerance)
    assert_allclose(
        smooth_trend(np.repeat([0.0, 1], [18, 2]), np.repeat([3.0, 5], [18, 2]))[1][[0, -1]], [3, 5]
    )
    assert not len(smooth_trend(np.ones(20), np.arange(20.0))[0])


def test_the_text_and_the_workbook_have_the_table(tmp_path):
    table = random_table(6)
    outcome, oracle = fitted(table, SHORT, EXACT), ols(table)
    (line,) = [each for each in as_text(report(outcome)).splitlines() if each.startswith("  x1 ")]
    assert float(line.split()[2]) == pytest.approx(oracle.bse[2])
    write_workbook(outcome, tmp_path / "out.xlsx")
    sheet = pd.read_excel(tmp_path / "out.xlsx", "Inference", engine="openpyxl")
    assert_allclose(sheet["p"], np.tile(oracle.pvalues, 2), rtol=1e-7)
