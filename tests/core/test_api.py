"""Arrays in, tables out: the API against statsmodels."""

import subprocess
import sys
from decimal import Decimal
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import sparse

from linreg_core import InputError, fit
from linreg_gui.cli import main
from tests.support import arrays, random_table

X, Y = arrays(random_table(1, rows=40, features=3))
FRAME = pd.DataFrame(X, columns=["a", "b", "c"], index=range(100, 140))
WHOLE = FRAME.assign(y=Y)
ORACLE = sm.OLS(Y, sm.add_constant(X)).fit()


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        ((X, Y), "x1 x2 x3"),
        ((X.tolist(), Y.tolist()), "x1 x2 x3"),
        ((X, Y[:, None]), "x1 x2 x3"),
        ((sparse.csr_matrix(X), Y), "x1 x2 x3"),
        ((FRAME, Y), "a b c"),
        ((FRAME, WHOLE.y), "a b c"),
        ((FRAME, WHOLE[["y"]]), "a b c"),
        ((FRAME.rename(columns={"c": "y"}), Y), "a b y"),
        ((FRAME.map(Decimal), Y), "a b c"),
        ((WHOLE, "y ~ a + b + c"), "a b c"),
        (("y ~ a + b + c", WHOLE), "a b c"),
        ((WHOLE.rename(columns={"y": "~y"}), "~y", FRAME.columns), "a b c"),
    ],
)
def test_every_way_of_giving_the_data(arguments, names):
    result = fit(*arguments, solver="exact")
    assert list(result.coefficients) == names.split()
    assert [result.intercept, *result.coefficients.values()] == pytest.approx(ORACLE.params)


def test_a_formula_or_features_choose_among_the_columns_of_x():
    assert list(fit(X, Y, formula="y ~ x1 + x3^2").coefficients) == ["x1", "x3^2"]
    assert list(fit(FRAME, Y, "b").coefficients) == ["b"]
    assert list(fit(X[:, 0], Y, degree=2).coefficients) == ["x", "x^2"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((X, Y[1:]), "not 40 and 39"),
        ((X, X), "one column, not 3"),
        ((FRAME, WHOLE.y[::-1]), "different indexes"),
        ((WHOLE, WHOLE.y), "cannot be a feature too"),
        ((X[:, :, None], Y), "rows and columns"),
        ((X, 2), "column's name"),
        (([], []), "at least one row"),
    ],
)
def test_bad_arrays(arguments, words):
    with pytest.raises(InputError, match=words):
        fit(*arguments)


@pytest.mark.parametrize("solver", ["batch", "exact", "newton", "cg", "coordinate"])
@pytest.mark.parametrize(
    "setting",
    [{"learning_rate": 0.1}, {"optimizer": "adam"}, {"schedule": "cosine"}, {"delta": 2}, {"drop_every": 3}],
)
def test_it_refuses_what_the_command_line_does(solver, setting, capsys):
    ((name, value),) = setting.items()
    options = ["--solver", solver, f"--{name.replace('_', '-')}", str(value), "--epochs", "2"]
    is_idle = name in ("delta", "drop_every") or solver not in ("batch", "exact")
    assert main([*options, "--report", "json"]) == 2 * is_idle
    if is_idle:
        with pytest.raises(InputError, match=f"{name} has (no|a) meaning"):
            fit(X, Y, solver=solver, **setting)
    else:
        assert fit(X, Y, solver=solver, epochs=2, **setting).updates <= 2


def test_predictions_take_the_shape_of_what_is_asked():
    result, expected = fit(FRAME, Y, solver="exact"), ORACLE.fittedvalues
    assert result.predict(X) == pytest.approx(expected) and isinstance(result.predict(X), np.ndarray)
    found = result.predict(WHOLE[["y", "c", "a", "b"]])
    pd.testing.assert_series_equal(found, pd.Series(expected, FRAME.index, name="y"))
    for row in (X[0], X[:1], X[0].tolist(), FRAME.iloc[0][::-1], FRAME.iloc[0].to_dict()):
        assert list(result.predict(row)) == pytest.approx(expected[:1])
    assert result.predict(*X[0]) == pytest.approx(expected[0]) and len(result.predict(FRAME[:0])) == 0
    line = fit(FRAME.a, Y, solver="exact")
    for many in (X[:, 0], X[:, :1], FRAME.a, FRAME.a.rename(None), FRAME):
        assert list(line.predict(many)) == pytest.approx(np.polyval(np.polyfit(X[:, 0], Y, 1), X[:, 0]))
    for bad, words in ((X[:, :2], "needs 3 values"), (FRAME[["a", "b"]], "no column “c”")):
        with pytest.raises(InputError, match=words):
            result.predict(bad)


def test_a_row_that_cannot_be_predicted_is_nan():
    data = {"x": [1, 2, 4, 8, 1, 3], "kind": list("aaabbb"), "y": [0, 1, 2, 5, 2, 4]}
    result = fit(data, "y ~ log(x) + kind", solver="exact")
    new = pd.DataFrame({"kind": ["b", "z", "a", None, "a"], "x": [2, 2, -1, 2, None]})
    found = result.predict(new, interval="prediction")
    assert found.prediction[0] == pytest.approx(result.predict(2, "b"))
    assert found.isna().to_numpy().tolist() == [[False] * 3] + [[True] * 3] * 4


@pytest.mark.parametrize(("interval", "prefix"), [("confidence", "mean"), ("prediction", "obs")])
def test_intervals(interval, prefix):
    expected = ORACLE.get_prediction(sm.add_constant(X * 2)).summary_frame()
    found = fit(X, Y, solver="exact").predict(X * 2, interval=interval)
    assert found.to_numpy() == pytest.approx(
        expected[["mean", f"{prefix}_ci_lower", f"{prefix}_ci_upper"]].to_numpy()
    )
    for settings, words in (({"l2": 1}, "penalty"), ({"epochs": 1}, "not reached")):
        with pytest.raises(InputError, match=words):
            fit(X, Y, **settings).predict(X, interval=interval)


def test_the_tables():
    result = fit(np.vstack([X[:1], X]), np.append(0, Y), exclude_rows=[1], epochs=1)
    terms, rows, influence = result.coefficient_table(), result.diagnostic_table(), ORACLE.get_influence()
    expected = [
        ORACLE.params,
        ORACLE.bse,
        ORACLE.tvalues,
        ORACLE.pvalues,
        *ORACLE.conf_int().T,
        ORACLE.HC3_se,
    ]
    np.testing.assert_allclose(terms.loc[:, "estimate":"robust_std_error"].T, expected)
    assert terms.coefficient.to_dict() == {"intercept": result.intercept, **result.coefficients}
    assert terms.vif.iloc[1:].tolist() == pytest.approx(np.diag(np.linalg.inv(np.corrcoef(X.T))))
    expected = [Y, ORACLE.fittedvalues, ORACLE.resid, influence.hat_matrix_diag]
    expected += [influence.resid_studentized_internal, influence.cooks_distance[0]]
    np.testing.assert_allclose(rows.T, expected)
    assert list(rows.index) == list(range(2, 42))


def test_tables_say_why_they_are_empty():
    result = fit(X, Y, l1=0.1, solver="exact")
    for table, empty, full in (
        (result.coefficient_table(), "p", "estimate"),
        (result.diagnostic_table(), "leverage", "residual"),
    ):
        assert table[empty].isna().all() and table[full].notna().all()
        assert "penalty" in table.attrs["why_no_inference"]


def test_the_summary():
    lines = repr(fit(FRAME, Y, solver="exact")).splitlines()
    cells = next(line for line in lines if line.startswith("b ")).replace("−", "-").split()
    assert [float(cell) for cell in cells[1:3]] == pytest.approx([ORACLE.params[2], ORACLE.bse[2]], rel=1e-4)
    assert len(lines) < 16 and max(map(len, lines)) < 100 and "This run" not in "".join(lines)
    assert "This run" in repr(fit(X, Y, epochs=2))
    diverged = repr(fit(X, Y, learning_rate=50))
    assert "gives no model" in diverged and "y =" not in diverged
    wide = repr(fit(np.random.default_rng(0).normal(size=(40, 100)), Y, solver="exact", l2=1))
    assert "71 more terms" in wide and "L2 penalty = 1" in wide and wide.count("\n") < 50


def test_names_stay_text_in_the_summary():
    name, tags, texts = '<img src="x"> & </table>', set(), []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), texts.append
    parser.feed(fit({name: [1, 2, 4, None]}, pd.Series([1, 3, 2, 5], name="<script>"))._repr_html_())
    assert name in texts and not tags & {"img", "script"}


def test_importing_either_package_is_cheap():
    code = "import sys, linreg_gui, linreg_core; print({'PySide6', 'pandas', 'scipy', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
