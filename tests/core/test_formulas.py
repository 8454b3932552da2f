"""Formulas: against designs built by hand, and against whatever might be typed."""

import random
from contextlib import suppress

import numpy as np
import pytest

from linreg_core import InputError, fit
from linreg_core.model.column_choice import with_columns
from linreg_core.runs.solve import prepare
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.formula_parser import parse_formula
from linreg_core.tables.from_pandas import table_of_frame
from tests.support import FUZZ_CASES, FUZZ_SEED

draws = np.random.default_rng(0)
a, b, y = draws.uniform(1, 5, (3, 60))
code, flag = np.tile([10.0, 2, 7], 20), np.repeat([0.0, 1], 30)
g = np.tile(["p", "q", "q", "it's"], 15)
TABLE = table_of_frame(
    {"a": a, "b": b, "code": code, "flag": flag, "g": g, "floor `area`": a * a * b, "yield": 1 / a, "y": y}
)
one, p, q, its = np.ones(60), g == "p", g == "q", g == "it's"


@pytest.mark.parametrize(
    ("right", "design"),
    [
        ("a*b", {"a": a, "b": b, "a:b": a * b}),
        ("b:a + a + a:b", {"b:a": a * b, "a": a}),
        ("a*b:flag", {"a": a, "b:flag": b * flag, "a:b:flag": a * b * flag}),
        ("(a + b)^2 - b", {"a": a, "a:b": a * b}),
        ("a^2 + I(a**2) + log(b)^3", {"a^2": a**2, "log(b)^3": np.log(b) ** 3}),
        ("a^-1 + b^0.5", {"I(a^(-1))": 1 / a, "I(b^0.5)": b**0.5}),
        (
            "I(-a^2 / (b - 2*a)) + sin(2*a)",
            {"I(-a^2 / (b - 2 * a))": -(a**2) / (b - 2 * a), "sin(2 * a)": np.sin(2 * a)},
        ),
        ("C(code)", {"code=7": code == 7, "code=10": code == 10}),
        ("C(code, 7.0)", {"code=2": code == 2, "code=10": code == 10}),
        ("a*C(g, 'q')", {"a": a, "g=it's": its, "g=p": p, "a:g=it's": a * its, "a:g=p": a * p}),
        ("a:g", {"a:g=it's": a * its, "a:g=p": a * p, "a:g=q": a * q}),
        ("g + C(flag) - 1", {"g=it's": its, "g=p": p, "g=q": q, "flag=1": flag}),
        ("0 + a", {"a": a}),
        ("-1 + a", {"a": a}),
        ("flag + flag^2 + g^2", {"flag": flag, "g=p": p, "g=q": q}),
        ("`floor ``area``` + yield", {"floor `area`": a * a * b, "yield": 1 / a}),
        ("1", {}),
    ],
)
def test_a_formula_fits_the_design_that_it_describes(right, design):
    result = fit(TABLE, formula=f"sqrt(Y) ~ {right}", solver="exact")
    has_intercept = right not in ("g + C(flag) - 1", "0 + a", "-1 + a")
    expected = np.linalg.lstsq(np.column_stack([one] * has_intercept + [*design.values()]), np.sqrt(y))[0]
    assert list(result.coefficients) == list(design) and result.report()["target"] == "sqrt(y)"
    assert [result.intercept] * has_intercept + [*result.coefficients.values()] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("y ~ print(a)", "print"),
        ("y ~ a[0]", "cannot have"),
        ("y ~ a / b", "I"),
        ("y ~ a b", "backticks"),
        ("y ~ log()", "incomplete"),
        ("a + b", "one ~"),
        ("y / a ~ b", "one column"),
        ("y ~ log(y)", "target"),
        ("y ~ log(g)", "categories"),
        ("y ~ code + C(code)", "both"),
        ("y ~ C(g, 'z')", "no category"),
        ("y ~ a^99", "power"),
        ("y ~ 2", "no column"),
        ("y ~ log(-a)", "no value"),
        ("y ~ " + "(" * 99 + "a" + ")" * 99, "nested"),
        ("y ~ " + "a+" * 9000 + "a", "too long"),
        ("y ~ " + "a:" * 1900 + "a", "formula"),
        ("y ~ " + "*".join(f"(x{i} + z{i})" for i in range(30)), "500"),
    ],
    ids=lambda each: each[:20],
)
def test_a_bad_formula_is_refused_with_its_cause(text, word):
    with pytest.raises(InputError, match=word):
        fit(TABLE, formula=text)


def test_anything_typed_is_refused_or_means_what_its_written_form_does():
    chance, taken = random.Random(FUZZ_SEED), 0
    leaves = [
        "a",
        "b",
        "g",
        "flag",
        "yield",
        "C(code)",
        "C(g, 'it''s')",
        "1",
        "0",
        "2",
        "0.5",
        "1e308",
        "`#1`",
    ]
    shapes = [
        "{}+{}",
        "{}-{}",
        "{}*{}",
        "{}:{}",
        "{}/{}",
        "{}^{}",
        "{}^2",
        "({})",
        "I({})",
        "log({})",
        "exp({})",
        "-{}",
    ]

    def grown(depth):
        if not depth or chance.random() < 0.2:
            return chance.choice(leaves)
        return chance.choice(shapes).format(grown(depth - 1), grown(depth - 1))

    for _ in range(FUZZ_CASES or 4000):
        text = f"{chance.choice(['y', 'log(y)', '1/y'])} ~ {grown(chance.randint(1, 4))}"
        if chance.random() < 0.3:
            place = chance.randrange(len(text))
            text = text[:place] + chance.choice("()~`'\",*^-:. \n\0é²") + text[place + chance.randint(0, 1) :]
        with suppress(InputError):
            formula = parse_formula(text)
            try:
                again = parse_formula(formula.text)
            except InputError:
                again = None
            assert again == formula, text
            outcome = prepare(TABLE, Experiment(formula=text))
            assert with_columns(TABLE, outcome.experiment) == outcome.experiment, text
            assert np.isfinite(outcome.data.factor).all(), text
            taken += 1
    assert taken > 500


def test_rows_outside_a_domain_are_left_out_and_nothing_is_predicted_there():
    result = fit(TABLE, formula="y ~ log(a - 2)", solver="exact")
    slope, intercept = np.polyfit(np.log(a[a > 2] - 2), y[a > 2], 1)
    assert result.predict(3.5) == pytest.approx(intercept + slope * np.log(1.5))
    assert result.report()["notes"] == [f"{(a <= 2).sum()} rows left out, where log(a - 2) has no value."]
    with pytest.raises(InputError, match="no value there"):
        result.predict(1)


@pytest.mark.parametrize("left", ["log(y + 1)", "sqrt(y)", "1/y", "2 - y/3", "y^0.5", "exp(-y)"])
def test_a_transformed_target_is_undone(left):
    data = prepare(TABLE, Experiment(formula=f"{left} ~ a")).data
    assert data.has_own_units and data.in_own_units(data.train.target) == pytest.approx(y)


def test_what_cannot_be_undone_is_not():
    assert not prepare(TABLE, Experiment(formula="abs(y) ~ a")).data.has_own_units
    assert np.isnan(prepare(TABLE, Experiment(formula="sqrt(y) ~ a")).data.in_own_units(np.array([-2.0])))


def test_the_degree_passes_over_columns_with_two_values():
    result = fit({"sex": flag + 1, "a": a, "y": y}, "y", ["sex", "a"], degree=2, solver="exact")
    assert list(result.coefficients) == ["sex", "a", "a^2"]


def test_the_formula_follows_every_other_change():
    experiment = with_columns(TABLE, Experiment(formula="log(y) ~ log(a) + b*g"))

    def after(changed):
        return with_columns(TABLE, changed).written_model.text

    assert after(experiment.changed(features=("a", "b", "code"))) == "log(y) ~ log(a) + b + code"
    assert after(experiment.changed(target="b")) == "b ~ log(a) + g"
    assert after(experiment.changed(intercept=False)) == "log(y) ~ log(a) + b + g + b:g - 1"
    assert after(experiment.with_degree(2, 0)) == "log(y) ~ log(a) + log(a)^2 + b + b^2 + g + b:g"
    assert after(experiment.with_degree(3, 0).with_degree(1, 0)) == experiment.formula
    assert (
        experiment.renaming({"a": "b", "b": "a (m)"}).formula == "log(y) ~ log(b) + `a (m)` + g + `a (m)`:g"
    )
    plain = with_columns(TABLE, experiment.changed(formula="y ~ a + a^2 + flag"))
    assert (plain.formula, plain.features, plain.degree) == (None, ("a", "flag"), 2)


def test_a_first_power_inside_a_power_is_dropped():
    assert parse_formula("y ~ I((a^1)^2)") == parse_formula("y ~ a^2")
