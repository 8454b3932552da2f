"""A run's program, when it is run, gives the run's numbers."""

import ast
import csv
import json
import runpy
import subprocess
import sys
from dataclasses import replace
from itertools import product

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from linreg_core.base.settings import settings_of
from linreg_core.errors import InputError
from linreg_core.programs.program_files import code_for, write_program
from linreg_core.programs.scaling_code import SCALINGS
from linreg_core.runs.solve import solve
from linreg_core.setup.combinations import allows
from linreg_core.setup.display import Display
from linreg_core.setup.experiment import Experiment, PointEdit
from linreg_core.setup.run import Fork, Run
from linreg_core.setup.start import STARTS, DataStart
from linreg_core.tables.table import Column, Table
from linreg_gui.cli import main
from tests.support import KNOWN_ANSWERS, arrays, fitted, random_table, shared_case, table_of

SOLVERS, OPTIMIZERS, SCHEDULES = (
    list(settings_of(Run)[name].choices) for name in ("solver", "optimizer", "schedule")
)
LOSSES, SCALING_METHODS, COSTS = (
    list(settings_of(Experiment)[name].choices) for name in ("loss", "scaling", "cost")
)
PENALTIES = [{}, {"l2": 0.3}, {"l1": 0.2}, {"l1": 0.2, "l2": 0.3}]
TABLE = random_table(3, rows=23, features=3)
SHORT = {"epochs": 4, "batch_size": 5, "drop_every": 2}


def left_by(code):
    names = {}
    exec(code, names)
    return names


def assert_same(names, outcome, digits=9):
    end = outcome.trajectories[0].final
    wanted = np.append(end.intercept or 0, end.slopes)
    assert names["terms"] == outcome.data.term_names
    np.testing.assert_allclose(
        np.append(names["intercept"], names["coefficients"]), wanted, 10.0**-digits, 10.0**-digits
    )


def check(outcome, library="numpy", digits=9):
    code = code_for(outcome, library=library)
    assert_same(left_by(code), outcome, digits)
    tree = ast.parse(code)
    uses = [(each.id, type(each.ctx)) for each in ast.walk(tree) if isinstance(each, ast.Name)]
    idle = {name for name, use in uses if use is ast.Store and (name, ast.Load) not in uses}
    assert idle <= {"epoch", "_", "m", "n"}, "it has a line that the run does not need"
    if library == "numpy":
        assert [
            ast.unparse(each) for each in ast.walk(tree) if isinstance(each, ast.Import | ast.ImportFrom)
        ] == ["import numpy as np"]
    return code


@pytest.mark.parametrize(("solver", "loss"), list(product(SOLVERS, LOSSES)))
def test_every_solver_with_every_loss_and_penalty(solver, loss):
    for penalty, intercept in product(PENALTIES, (True, False)):
        run, settings = {"solver": solver, **SHORT, **penalty}, {"loss": loss, "quantile": 0.3}
        if allows(Run(**run), loss):
            check(fitted(TABLE, run, intercept=intercept, **settings), digits=7)
        else:
            with pytest.raises(InputError):
                fitted(TABLE, run, **settings)


@pytest.mark.parametrize(("optimizer", "schedule"), list(product(OPTIMIZERS, SCHEDULES)))
def test_every_optimiser_with_every_schedule(optimizer, schedule):
    constants = {
        "momentum": 0.7,
        "beta1": 0.8,
        "beta2": 0.9,
        "smoothing": 0.95,
        "epsilon": 0.01,
        "power": 0.4,
    }
    for solver, cost, l1 in product(("batch", "sgd", "minibatch"), COSTS, (0, 0.1)):
        run = {"solver": solver, "optimizer": optimizer, "schedule": schedule, "l1": l1, "l2": 0.1}
        if allows(Run(**run), "squared"):
            check(fitted(TABLE, run | SHORT | constants, cost=cost, seed=7))


@pytest.mark.parametrize("loss", LOSSES)
def test_line_search_on_every_loss(loss):
    for l2 in (0, 0.3):
        check(fitted(TABLE, {"schedule": "linesearch", "epochs": 4, "l2": l2}, loss=loss, quantile=0.3))


@pytest.mark.parametrize("scaling", SCALING_METHODS)
def test_every_scaling_with_every_start(scaling):
    x, y = arrays(TABLE)
    for intercept, second in product((True, False), (x[:, 1], np.full(len(y), 0.1))):
        numbers = (0.5, -1.0, 2.0)[: 2 + intercept]
        for start in (*STARTS, numbers, DataStart(numbers)):
            table = table_of(a=x[:, 0], b=second, y=y)
            check(fitted(table, {"epochs": 5}, scaling=scaling, start=start, intercept=intercept, seed=4))


def test_the_sample_deviation():
    assert eval(SCALINGS["zscore-sample"].scale, {"features": np.array([[1.0], [2.0], [3.0]])}) == [1]


@pytest.mark.parametrize("solver", SOLVERS)
def test_automatic_settings_and_awkward_columns(solver):
    x, y = arrays(TABLE)
    run = {"solver": solver, "batch_size": 5, "epochs": 6}
    to_the_end = {"epochs": 2 if solver == "newton" else None, "shuffle": False}
    check(fitted(TABLE, run | to_the_end))
    check(fitted(table_of(a=x[:, 0], twice=2 * x[:, 0] + 1, c=np.ones(23), y=y), run, scaling="minmax"))
    check(fitted(table_of(y=y), run))
    check(fitted(table_of(x=[2], y=[3]), run))
    far = fitted(table_of(x=np.arange(20), y=1e14 + 3 * np.arange(20) + np.arange(20) % 2), run | to_the_end)
    check(far, digits=6)


@pytest.mark.parametrize("run", [{}, {"l2": 1e-9}, {"l1": 1e-4}, {"solver": "newton", "epochs": 1}])
def test_an_optimum_in_a_long_ravine(run):
    x = np.linspace(1, 3, 30)
    outcome = fitted(table_of(x=x, y=np.sin(3 * x)), {"solver": "exact"} | run, degree=7)
    assert "X.T @ y" not in check(outcome, digits=5)


def test_the_lasso_leaves_exact_zeros():
    for loss in LOSSES:
        outcome = fitted(TABLE, {"solver": "exact", "l1": 0.35}, loss=loss)
        zeros = outcome.trajectories[0].final.slopes == 0
        assert zeros.any() and list(left_by(code_for(outcome))["coefficients"] == 0) == list(zeros)


@pytest.mark.parametrize(("first", "second"), list(product(SOLVERS, SOLVERS)))
def test_a_branch_from_any_solver_to_any_other(first, second):
    for update, schedule in ((0, "constant"), (2, "step"), (7, "invscaling"), (31, "cosine")):
        shared = {"optimizer": "adam", "epsilon": 0.01, "schedule": schedule, **SHORT}
        parent = Run(solver=first, l2=0.2, **shared)
        check(fitted(TABLE, {"solver": second, "fork": Fork(parent, update), **shared}), digits=6)


def test_a_branch_of_a_branch_may_leave_before_that_one_did():
    child = Run(solver="minibatch", fork=Fork(Run(solver="sgd", **SHORT), 30), **SHORT)
    for update, branches in ((10, 1), (33, 2)):
        code = check(fitted(TABLE, {"solver": "sgd", "shuffle": False, "fork": Fork(child, update), **SHORT}))
        assert code.count("A branch takes over") == branches


def test_a_run_that_diverges_stops_where_it_did():
    outcome = fitted(TABLE, {"solver": "sgd", "learning_rate": 3.0, "epochs": 50})
    assert outcome.trajectories[0].epochs % 1 and "diverges" in check(outcome)


def test_it_says_when_rounding_steers_the_run():
    table = table_of(x=[-1, 0, 1], y=[2, 0.3, 3])
    for rate, steers in ((0.1, True), (0.11, False)):
        code = code_for(fitted(table, {"learning_rate": rate, "epochs": 9}, loss="absolute"))
        assert ("just on the fit" in code) == steers


def test_the_rows_are_those_in_use():
    x, y = arrays(random_table(5, rows=30, features=1))
    table = table_of(test=np.where(np.arange(30) == 4, np.nan, x[:, 0]), y=y)
    edits = (PointEdit(2, (1.5, 40.0)), PointEdit(3, None), PointEdit(30, (0.25, -9.0)))
    outcome = fitted(table, {"solver": "sgd", "epochs": 3}, edits=edits, excluded=(7, 8), test_size=0.3)
    names = left_by(check(outcome))
    assert len(names["data"]["y"]) == 27
    assert np.mean(names["test_errors"] ** 2) == pytest.approx(outcome.trajectories[0].final.test_mse)


def mixed_table(rows, names=("a", "b", "kind", "y"), levels=("p", "q", "r")):
    x, y = arrays(random_table(2, rows))
    values = (np.abs(x[:, 0]) + 0.5, np.arange(rows) % 4 + 1.0, np.arange(rows) // 2 % len(levels), y + 30)
    columns = [Column(name, np.asarray(each, float)) for name, each in zip(names, values, strict=True)]
    columns[2] = replace(columns[2], kind="text", levels=levels)
    return Table("coding: utf-7\nraise SystemExit", tuple(columns))


@pytest.mark.parametrize(
    "formula",
    [
        "log(y) ~ a*kind + sqrt(b)",
        "I(y / 2 - 1) ~ I(a - (b - 1))^3 + I(-a^2):b + I(2^-a) + I(a / (b * 2)):abs(a)",
        "y ~ C(b) + C(kind, 'q') - 1",
        "y ~ kind",
        "y ~ log(b - 1) + exp(a) + sin(a):cos(b)",
    ],
)
def test_formulas(formula):
    check(solve(mixed_table(40), Experiment(runs=(Run(epochs=9),)).changed(formula=formula)))


def test_a_run_with_a_model_of_its_own():
    runs = (Run(epochs=3), Run(id=5, epochs=3, own_formula="y ~ b^2", own_scaling="minmax"))
    outcome = solve(mixed_table(20), Experiment("y", ("a",), runs=runs))
    names = left_by(code_for(outcome, 5))
    assert list(names["data"]) == ["b", "y"]
    assert names["coefficients"] == pytest.approx(outcome.trajectories[5].final.slopes)


@pytest.mark.parametrize("rows", [30, 400])
def test_names_stay_text(rows, tmp_path):
    names = ("=\"\"\"'''\nraise SystemExit #", "log^{0}\\", "+种类\r\u2028😀", "@y\0")
    levels = ("#1", "'=1+1", "=1+1", "a\nb", 'a, "b"', "a\\nb")
    outcome = fitted(mixed_table(rows, names, levels), {"epochs": 5}, degree=2, test_size=0.2)
    write_program(outcome, tmp_path / "run.py")
    assert_same(runpy.run_path(str(tmp_path / "run.py")), outcome)
    assert (tmp_path / "run-rows.csv").exists() == (rows == 400)
    for path in tmp_path.glob("*.csv"):
        with path.open(encoding="utf-8-sig", newline="") as file:
            assert not [cell for row in csv.reader(file) for cell in row if cell[0] in "=+@"]


def test_plain_descent_reads_as_the_lecture_does():
    code = code_for(
        fitted(table_of(x=[1, 2, 3], y=[2, 4, 7]), {"learning_rate": 0.1, "epochs": 9}, scaling="none")
    )
    loop = "for epoch in range(epochs):\n    errors = X @ theta - y\n    gradient = X.T @ errors / m\n"
    assert f"{loop}    theta -= alpha * gradient\n" in code and len(code.splitlines()) < 35
    assert "shift" not in code and "shuffle" not in code


@pytest.mark.parametrize(
    ("library", "loss"), list(product(list(settings_of(Display)["library"].choices)[1:], LOSSES))
)
def test_libraries_give_the_same_optimum_or_say_why_not(library, loss):
    offered = {
        "scikit-learn": {
            "squared": PENALTIES,
            "huber": [],
            "absolute": PENALTIES[::2],
            "quantile": PENALTIES[::2],
        },
        "statsmodels": {"squared": PENALTIES[:2], "huber": [{}], "absolute": [{}], "quantile": [{}]},
    }[library][loss]
    for penalty, intercept in product(PENALTIES, (True, False)):
        outcome = fitted(TABLE, {"solver": "exact", **penalty}, loss=loss, quantile=0.3, intercept=intercept)
        if penalty in offered:
            check(
                outcome,
                library,
                digits=4 if library == "statsmodels" and outcome.experiment.loss != "squared" else 8,
            )
        else:
            with pytest.raises(InputError, match="no exact solver"):
                code_for(outcome, library=library)


def test_a_library_stands_in_for_a_descent_only_if_it_arrived():
    assert "Ridge(alpha=97)" in check(fitted(random_table(0, rows=97), {"l2": 1.0}), "scikit-learn", digits=5)
    with pytest.raises(InputError, match="ends elsewhere"):
        code_for(fitted(TABLE, {"epochs": 3}), library="statsmodels")


def test_sgd_regressor_makes_the_same_updates():
    for shuffle, schedule, loss, cost in product(
        (True, False), ("constant", "invscaling"), ("squared", "huber"), COSTS
    ):
        run = {"solver": "sgd", "shuffle": shuffle, "schedule": schedule, "epochs": 3, "l2": 0.2 * shuffle}
        assert "SGDRegressor" in check(fitted(TABLE, run, loss=loss, cost=cost), "scikit-learn")


def test_the_rows_file_replaces_nothing(tmp_path):
    outcome = fitted(random_table(0, rows=200), {"epochs": 2})
    (tmp_path / "run-rows.csv").write_bytes(b"mine \xff")
    for _ in range(2):
        assert "run-rows-2.csv" in write_program(outcome, tmp_path / "run.py")
    assert "run-rows-3.csv" in write_program(
        fitted(outcome.table, {"epochs": 2}, excluded=(199,)), tmp_path / "run.py"
    )
    assert (tmp_path / "run-rows.csv").read_bytes() == b"mine \xff" and len(list(tmp_path.iterdir())) == 4
    (tmp_path / "folder.py").mkdir()
    with pytest.raises(InputError):
        write_program(outcome, tmp_path / "folder.py")
    assert not (tmp_path / "folder-rows.csv").exists()


def test_code_for_many_rows_needs_a_file(tmp_path):
    outcome = fitted(random_table(0, rows=7000), {"solver": "exact"})
    with pytest.raises(InputError, match="name a file"):
        code_for(outcome)
    assert_same(left_by(code_for(outcome, rows_file=tmp_path / "rows.csv")), outcome)


def test_there_is_no_code_without_rows_or_for_updates_made_elsewhere():
    outcome = fitted(TABLE, {"epochs": 2})
    foreign = replace(outcome, trajectories={0: replace(outcome.trajectories[0], stepper=None)})
    emptied = fitted(table_of(x=[1], y=[2]), edits=(PointEdit(0, None),))
    for each, reason in ((foreign, "not made here"), (emptied, "no rows")):
        with pytest.raises(InputError, match=reason):
            code_for(each)


def exported(capsys, path, *arguments):
    assert main([*map(str, arguments), "--export", str(path), "--report", "json"]) == 0
    run = json.loads(capsys.readouterr().out)["runs"][0]
    return [run["intercept"] or 0, *run["coefficients"]]


PENGUINS = (
    "--sample",
    "penguins",
    "--features",
    "flipper_length_mm",
    "species",
    "--solver",
    "minibatch",
    "--epochs",
    5,
)


def test_an_exported_script_runs_from_any_folder(tmp_path, capsys):
    wanted = exported(capsys, tmp_path / "run.py", *PENGUINS)
    (tmp_path / "elsewhere").mkdir()
    done = subprocess.run(
        [sys.executable, "-I", tmp_path / "run.py"],
        cwd=tmp_path / "elsewhere",
        capture_output=True,
        check=True,
    )
    assert [float(line.split()[-1]) for line in done.stdout.splitlines()] == pytest.approx(wanted, rel=1e-5)


def test_an_exported_notebook_executes(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    wanted = exported(capsys, tmp_path / "run.ipynb", *PENGUINS)
    notebook = nbformat.read(tmp_path / "run.ipynb", 4)
    nbformat.validate(notebook)
    notebook.cells += map(
        nbformat.from_dict, json.loads(json.dumps(notebook.cells[-2:]))
    )  # as when they are run again
    for place, cell in enumerate(notebook.cells):
        cell.id = f"cell-{place}"
    NotebookClient(notebook, timeout=60, resources={"metadata": {"path": str(tmp_path)}}).execute()
    printed = "".join(output.text for cell in notebook.cells for output in cell.outputs)
    assert [float(line.split()[-1]) for line in printed.splitlines()] == pytest.approx(2 * wanted, rel=1e-5)


@pytest.mark.parametrize(
    ("group", "index"),
    [
        (group, index)
        for group in ("terms", "costs", "methods", "nist")
        for index in range(KNOWN_ANSWERS[group][1])
    ],
)
def test_real_files(group, index, tmp_path, capsys):
    case = shared_case(group, index)
    if "refused" in case["expect"]:
        assert main([str(case["file"]), *case["args"], "--export", str(tmp_path / "run.py")]) == 2
        assert not list(tmp_path.iterdir())
        return
    wanted = exported(capsys, tmp_path / "run.py", case["file"], *case["args"])
    names = runpy.run_path(str(tmp_path / "run.py"))
    share = 1e-2 if case["name"] == "boston-absolute-descent" else 1e-5  # its θ₀ lands on a row's 5.6
    assert [names["intercept"], *names["coefficients"]] == pytest.approx(wanted, rel=share, abs=1e-9)
