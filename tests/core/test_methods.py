"""Every method on every cost that it can take: arrival, replay, branches, working and refusals."""

import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linreg_core.errors import InputError
from linreg_core.explain.matrix_form import exact_working
from linreg_core.explain.opened_update import open_step
from linreg_core.explain.typesetting import as_html, as_latex, as_text
from linreg_core.explain.working import explain
from linreg_core.playhead.phases import PHASES, phase_caption
from linreg_core.playhead.timeline import Timeline
from linreg_core.runs.advice import sentence_for
from linreg_core.runs.solve import solve
from linreg_core.setup.combinations import allows
from linreg_core.setup.display import Display
from linreg_core.setup.run import Fork, Run
from linreg_gui.cli import main
from tests.support import arrays, calculate, fitted, random_table, table_of

SEARCHES = [{"solver": "newton"}, {"solver": "cg"}, {"solver": "coordinate"}, {"schedule": "linesearch"}]
DESCENTS = [
    {},
    {"optimizer": "adam"},
    {"schedule": "step", "drop_every": 2},
    {"solver": "sgd"},
    {"solver": "minibatch", "batch_size": 16, "schedule": "cosine"},
]
COMBINATIONS = [
    pytest.param(run | penalty, loss, id=f"{run | penalty} {loss}")
    for run in SEARCHES + DESCENTS
    for loss in ("squared", "huber", "absolute", "quantile")
    for penalty in ({}, {"l2": 0.1}, {"l1": 0.2})
    if allows(Run(**run, **penalty), loss) and (loss != "quantile" or not penalty)
]


def everything(trajectory):
    return trajectory.thetas_at(np.arange(trajectory.updates + 1))


@pytest.mark.parametrize(("run", "loss"), COMBINATIONS)
def test_auto_gets_near_and_the_status_is_true(run, loss):
    run = {name: value for name, value in run.items() if name != "drop_every"}
    trajectory = fitted(random_table(1), run, loss=loss, quantile=0.7).trajectories[0]
    bowl, verdict = trajectory.bowl, trajectory.verdict
    gap = trajectory.final.cost - bowl.least
    assert gap > -1e-12 and (verdict.status == "converged") == (gap <= bowl.converged_gap + 1e-15)
    if trajectory.run.search:
        assert verdict.status == "converged" or (bowl.loss.kinked and "corner" in sentence_for(verdict))
        assert np.diff(trajectory.track.costs).max() < 1e-12
    else:
        assert verdict.closeness in ("there", "near"), sentence_for(verdict)
    if bowl.loss.kinked and run in ({}, {"solver": "sgd"}):
        assert "never settles" in sentence_for(verdict)


@pytest.mark.parametrize(("run", "loss"), COMBINATIONS)
def test_the_working_adds_up_in_every_form(run, loss):
    trajectory = fitted(random_table(2, rows=20), run | {"epochs": 4}, loss=loss, cost="mean").trajectories[0]
    for number in (1, 2, 3):
        step = open_step(trajectory, number)
        parts = explain(step, "theta")
        for line in (line for part in parts for line in part.workings if line.count(" = ") == 2):
            _, working, result = line.split(" = ")
            if "max" not in working:
                assert calculate(working) == pytest.approx(calculate(result), rel=1e-5, abs=1e-5), line
        assert_allclose(step.after.theta, trajectory.track.thetas[number])
        rows = trajectory.bowl.problem.rows()[slice(None) if step.batch is None else step.batch]
        errors = rows @ np.append(step.before.theta, -1)
        slopes = trajectory.bowl.loss.slopes(np.where(abs(errors) < 1e-13, 0, errors))
        assert_allclose(step.sums, slopes @ rows[:, :-1], atol=1e-9)
        assert len({phase_caption(step, phase) for phase in range(len(PHASES))}) == len(PHASES)
        for written in (parts, explain(step, "wb", matrices=True), exact_working(trajectory.bowl)):
            latex = as_latex(written)
            assert latex.isascii(), {each for each in latex if not each.isascii()}
            assert "\\frac" not in as_text(written) + as_html(written, "#000", "#111", "#222")


@pytest.mark.parametrize("run", SEARCHES[1:] + DESCENTS[2:], ids=str)
def test_any_update_is_reached_bit_for_bit(run):
    table = random_table(3, rows=20)
    trajectory = fitted(table, run | {"epochs": 1300}, loss="huber", degree=4, scaling="minmax").trajectories[
        0
    ]
    forwards = everything(trajectory)
    assert len(trajectory.checkpoints) < trajectory.updates
    assert_array_equal(forwards[trajectory.checkpoints], trajectory.states[:, 0])
    for update in trajectory.updates - np.random.default_rng(0).integers(0, 250, 10):
        assert_array_equal(trajectory.thetas_at(np.array([update]))[0], forwards[update])


@pytest.mark.parametrize("run", [SEARCHES[0], *SEARCHES[2:], DESCENTS[2]], ids=str)
def test_a_fork_that_changes_nothing_follows_its_parent(run):
    outcome = fitted(random_table(6), run | {"epochs": 8, "learning_rate": 0.3}, loss="huber")
    parent = outcome.experiment.runs[0]
    experiment = outcome.experiment.adding(replace(parent, fork=Fork(parent, 4)))
    original, branch = solve(outcome.table, experiment).trajectories.values()
    assert_array_equal(everything(branch)[: original.updates + 1], everything(original))


def test_conjugate_gradient_takes_one_update_for_each_parameter_and_newton_one():
    outcome = fitted(random_table(4, features=3), {"solver": "cg"}, {"solver": "newton"}, scaling="none")
    assert [each.updates for each in outcome.trajectories.values()] == [4, 1]


@pytest.mark.parametrize("solver", ["batch", "coordinate"])
def test_weights_reach_exactly_zero(solver):
    outcome = fitted(random_table(5, features=5), {"solver": solver, "l1": 1.5}, start="normal")
    final, best = outcome.trajectories[0].final, outcome.trajectories[0].bowl.best
    assert (best.slopes == 0).any() and np.array_equal(final.slopes == 0, best.slopes == 0)


def test_work_is_counted_in_passes_across_a_fork():
    outcome = fitted(
        random_table(1), {"solver": "newton", "epochs": 3}, {"solver": "coordinate", "epochs": 5}
    )
    fork = Fork(outcome.experiment.runs[0], 2)
    outcome = solve(outcome.table, outcome.experiment.adding(Run(solver="cg", epochs=3, fork=fork)))
    timeline, runs = Timeline(outcome, Display(align="work")), outcome.trajectories.values()
    assert [timeline.position(each, each.updates) for each in runs] == [12, 5, 14] and timeline.end == 14
    assert [timeline.update_at(each, Fraction(9, 2)) for each in runs] == [1, 13, 1]
    assert_array_equal(outcome.trajectories[2].track.work, [0, 4, 8, 10, 12, 14])


def test_the_matrices_hold_the_tables_numbers():
    table = table_of(x=[1, 2, 4], y=[1, 3, 2])
    outcome = fitted(
        table, {"learning_rate": 0.1, "epochs": 2}, {"solver": "exact"}, scaling="none", start=(1.0, 1.0)
    )
    errors, gradient, *_ = explain(open_step(outcome.trajectories[0], 1), "theta", matrices=True)
    assert errors.equations[0] == ["X =", [["1", "1"], ["1", "2"], ["1", "4"]]]
    assert errors.equations[2] == ["e =", [["1"], ["0"], ["3"]]] and gradient.equations[0][1] == [
        ["4"],
        ["13"],
    ]
    equation, solution = exact_working(outcome.trajectories[1].bowl)
    assert [each[1] for each in equation.equations] == [[["3", "7"], ["7", "21"]], [["6"], ["15"]]]
    assert solution.equations[0][1] == [["1.5"], ["0.21429"]]


def test_large_matrices_are_shortened_and_a_singular_one_is_explained():
    x, y = arrays(random_table(0, features=8))
    table = table_of(**{f"x{j}": each for j, each in enumerate(x.T)}, twice=2 * x[:, 3], y=y)
    equation, solution = exact_working(fitted(table, {"solver": "exact"}).trajectories[0].bowl)
    assert np.shape(equation.equations[0][1]) == (6, 4) and equation.equations[0][1][4][2] == "⋱"
    assert "singular" in solution.remark and "“x3” and “twice”" in solution.remark


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--solver newton --loss absolute", "curvature"),
        ("--solver cg --loss quantile", "smooth"),
        ("--solver newton --l1 1", "L1"),
        ("--schedule linesearch --l1 1", "no line"),
        ("--solver sgd --schedule linesearch", "full batches"),
        ("--schedule linesearch --optimizer adam", "plain"),
        ("--quantile 0.9", "--loss quantile"),
        ("--solver cg --optimizer adam", "--optimizer"),
        ("--solver newton --learning-rate 0.1", "--learning-rate"),
    ],
)
def test_a_combination_with_no_meaning_is_refused_with_the_reason(options, reason, capsys):
    assert main(["--sample", "restaurants", *options.split(), "--report", "json"]) == 2
    assert reason in capsys.readouterr().err


def test_a_report_names_the_exact_solver_for_its_cost(capsys):
    assert main(["--sample", "restaurants", "--solver", "exact", "--loss", "huber", "--report", "json"]) == 0
    run = json.loads(capsys.readouterr().out)["runs"][0]
    assert (
        run["name"] == "Exact optimum"
        and "normal equation" not in run["message"]
        and run["std_errors"] is None
    )


@pytest.mark.parametrize(
    "run", [{"solver": "newton"}, {"solver": "cg"}, {"solver": "coordinate"}, {"schedule": "linesearch"}]
)
def test_days_of_searching_are_refused(run):
    with pytest.raises(InputError, match="limit on epochs"):
        fitted(random_table(0), run | {"epochs": 10**9})
