"""Runs that differ in their terms or scaling, in everything that is written of them."""

import json

import numpy as np
import pandas as pd
import pytest

from linreg_core.errors import InputError
from linreg_core.output.prediction_file import write_predictions
from linreg_core.output.report import report
from linreg_core.runs.solve import descend_all, prepare, solve
from linreg_core.setup.run import Fork
from linreg_core.tables.loading import load_table
from linreg_gui.cli import main
from linreg_gui.options.as_command import arguments_for
from linreg_gui.options.opening import open_document
from linreg_gui.options.parser import parse_arguments
from tests.support import fitted, random_table

FORMULAS = ["--formula", "log(y) ~ a", "--formula", "log(y) ~ sqrt(b) + C(code) + a - 1", "--solver", "exact"]


@pytest.fixture
def path(tmp_path):
    a, b, y, unused = np.random.default_rng(0).uniform(1, 5, (4, 30))
    b[:2] = np.nan, -1
    pd.DataFrame({"a": a, "b": b, "code": [1.0, 2.0] * 15, "unused": unused, "y": y}).to_csv(
        tmp_path / "t.csv", index=False
    )
    return tmp_path / "t.csv"


@pytest.fixture
def expected(path):
    rows = pd.read_csv(path)[2:]
    designs = [np.c_[rows.a**0, rows.a], np.c_[rows.b**0.5, rows.code == 1, rows.code == 2, rows.a]]
    weights = [np.linalg.lstsq(each, np.log(rows.y))[0] for each in designs]
    return weights, [design @ each for design, each in zip(designs, weights, strict=True)]


def outcome_of(*arguments):
    document = open_document(parse_arguments([str(each) for each in arguments]))
    return solve(document.table, document.current.experiment)


def test_each_run_has_its_own_terms_on_the_same_rows(path, expected, capsys):
    assert main([str(path), *FORMULAS, "--predict", "3,4,2", "--report", "json"]) == 0
    figures, ((line, other), _) = json.loads(capsys.readouterr().out), expected
    first, second = figures["runs"]
    assert (figures["rows_used"], second["features"]) == (28, ["sqrt(b)", "code=1", "code=2", "a"])
    assert [first["intercept"], *first["coefficients"], *second["coefficients"]] == pytest.approx(
        [*line, *other]
    )
    assert first["predictions"] + second["predictions"] == pytest.approx(
        [line @ [1, 3], other @ [2, 0, 1, 3]]
    )
    assert [first["name"], second["name"]] == ["a", "sqrt(b) + C(code) + a, no intercept"]


def test_exports_and_saved_work(path, expected):
    book, history, saved, predicted = (
        path.with_name(name) for name in ("o.xlsx", "o.csv", "o.linreg", "p.csv")
    )
    assert main([str(path), *FORMULAS, *(f"--export={each}" for each in (book, history, saved))]) == 0
    (line, other), fits = expected
    sheets = pd.read_excel(book, sheet_name=None, index_col=0, engine="calamine")
    np.testing.assert_allclose(sheets["Predictions"].iloc[:, 1:].T, fits)
    both = [[*line, np.nan, np.nan, np.nan], [np.nan, other[3], *other[:3]]]
    np.testing.assert_allclose(sheets["Coefficients"].iloc[:, :2].T, both)
    np.testing.assert_allclose(pd.read_csv(history).filter(regex="intercept|coefficient"), both)
    assert list(sheets["Data"]) == ["set", "a", "b", "code", "y"] and "unused" not in saved.read_text()
    assert report(outcome_of(saved))["runs"] == report(outcome_of(path, *FORMULAS))["runs"]
    write_predictions(outcome_of(saved), load_table(path), predicted)
    np.testing.assert_allclose(pd.read_csv(predicted).filter(like="predicted y")[2:].T, np.exp(fits))


@pytest.mark.parametrize("run_id", [0, 1])
def test_a_copied_command_repeats_its_run_on_the_shared_rows(path, run_id):
    outcome = outcome_of(path, *FORMULAS, "--test-size", 0.2, "--exclude-rows", 9)
    then, now = (
        report(outcome)["runs"][run_id],
        report(outcome_of(*arguments_for(outcome, run_id)))["runs"][0],
    )
    assert now["features"] == then["features"]
    assert [*now["coefficients"], now["test_mse"]] == pytest.approx([*then["coefficients"], then["test_mse"]])


def test_runs_share_one_left_side(path):
    with pytest.raises(InputError, match="same left side"):
        outcome_of(path, "--formula", "y ~ a", "--formula", "log(y) ~ a")
    experiment = outcome_of(path, *FORMULAS).experiment
    assert experiment.changed(target="b").runs[1].own_formula == "b ~ C(code) + a - 1"
    assert experiment.renaming({"b": "c"}).runs[1].own_formula == "log(y) ~ sqrt(c) + C(code) + a - 1"


def test_a_run_and_its_branch_are_what_they_would_be_alone():
    table, own = random_table(0), {"own_formula": "y ~ x0*x1", "own_scaling": "none", "epochs": 20}
    before = fitted(table, {"epochs": 20}, own, start=(1.0, 2.0, 3.0))
    parent = before.experiment.runs[1]
    branched = before.experiment.adding(parent).with_run(2, fork=Fork(parent, 5), epochs=15)
    after = descend_all(prepare(table, branched, before))
    alone = fitted(table, {"epochs": 20}, formula="y ~ x0*x1", scaling="none").trajectories[0]
    assert [after.trajectories[each].final.theta.tolist() for each in (1, 2)] == [
        alone.final.theta.tolist()
    ] * 2
    changed = descend_all(prepare(table, branched.with_degree(2, 2), after))
    assert changed.trajectories[1] is before.trajectories[1] and changed.trajectories[2].parent is None
    assert report(changed) == report(solve(table, changed.experiment))
