"""The loop against a textbook numpy loop and scikit-learn, and replay against itself."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import SGDRegressor

from linreg_core.base.progress import Cancelled
from linreg_core.explain.opened_update import open_step
from linreg_core.runs.solve import descend_all, prepare, solve
from linreg_core.setup.optimizers import OPTIMIZERS
from linreg_core.setup.run import Fork, Run
from tests.support import arrays, fitted, random_table

SOLVERS = [{"solver": "batch"}, {"solver": "sgd"}, {"solver": "minibatch", "batch_size": 16}]


def textbook(x, y, batches, optimizer, rate, l2=0.0, power=0.0, factor=1):
    """θ after each batch."""
    x = np.column_stack([np.ones(len(x)), (x - x.mean(axis=0)) / x.std(axis=0)])
    theta, v, s = np.zeros((3, x.shape[1]))
    thetas = [theta]
    for t, rows in enumerate(batches, 1):
        g = factor * (x[rows].T @ (x[rows] @ theta - y[rows]) / len(rows) + l2 * np.r_[0, theta[1:]])
        if optimizer == "adam":
            v, s = 0.9 * v + 0.1 * g, 0.999 * s + 0.001 * g * g
            g = v / (1 - 0.9**t) / (np.sqrt(s / (1 - 0.999**t)) + 1e-8)
        elif optimizer in ("adagrad", "rmsprop"):
            s = s + g * g if optimizer == "adagrad" else 0.99 * s + 0.01 * g * g
            g = g / (np.sqrt(s) + (1e-10 if optimizer == "adagrad" else 1e-8))
        elif optimizer != "plain":
            v = 0.9 * v + g
            g = v if optimizer == "momentum" else g + 0.9 * v
        thetas.append(theta := theta - rate / t**power * g)
    return np.array(thetas)


def everything(trajectory):
    return trajectory.thetas_at(np.arange(trajectory.updates + 1))


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("solver", SOLVERS, ids=lambda each: each["solver"])
@pytest.mark.parametrize("fancy", [False, True])
def test_every_update_matches_a_textbook_loop(solver, optimizer, fancy):
    table = random_table(1, rows=41)
    extras = {"l2": 0.3, "schedule": "invscaling"} if fancy else {}
    run = {**solver, **extras, "optimizer": optimizer, "learning_rate": 0.01, "epochs": 3}
    trajectory = fitted(table, run, cost="mean" if fancy else "half").trajectories[0]
    steps = [open_step(trajectory, number) for number in range(1, trajectory.updates + 1)]
    batches = [np.arange(41) if step.batch is None else step.batch for step in steps]
    expected = textbook(*arrays(table), batches, optimizer, 0.01, *((0.3, 0.25, 2) if fancy else ()))
    assert_allclose(everything(trajectory), expected, rtol=1e-9, atol=1e-13)
    assert_array_equal(np.bincount(np.concatenate(batches)), [3] * 41)


def test_unshuffled_sgd_is_scikit_learns():
    table = random_table(2)
    x, y = arrays(table)
    run = {"solver": "sgd", "learning_rate": 0.002, "epochs": 7, "shuffle": False}
    fit = fitted(table, run, scaling="none").trajectories[0].final
    peer = SGDRegressor(
        penalty=None, learning_rate="constant", eta0=0.002, max_iter=7, tol=None, shuffle=False
    ).fit(x, y)
    assert_allclose([fit.intercept, *fit.slopes], [*peer.intercept_, *peer.coef_], rtol=1e-10)


def test_the_shuffle_is_uniform_and_depends_on_the_seed():
    def orders(seed):
        trajectory = fitted(
            random_table(0, rows=4), {"solver": "sgd", "epochs": 600}, seed=seed
        ).trajectories[0]
        return np.array([open_step(trajectory, n).batch[0] for n in range(1, 2401)]).reshape(-1, 4)

    first = orders(0)
    kinds, counts = np.unique(first, axis=0, return_counts=True)
    assert len(kinds) == 24 and ((counts - 25) ** 2 / 25).sum() < 50  # chi-squared, 23 degrees of freedom
    assert (first != orders(1)).any()


@pytest.mark.parametrize("optimizer", ["plain", "adam"])
@pytest.mark.parametrize("solver", SOLVERS, ids=lambda each: each["solver"])
def test_any_update_is_reached_bit_for_bit_in_any_order(solver, optimizer):
    run = {**solver, "optimizer": optimizer, "learning_rate": 1e-4, "epochs": 5000}
    trajectory = fitted(random_table(3), run).trajectories[0]
    forwards = everything(trajectory)
    assert len(trajectory.checkpoints) < trajectory.updates
    assert_array_equal(forwards[trajectory.checkpoints], trajectory.states[:, 0])
    for update in np.random.default_rng(0).integers(0, trajectory.updates + 1, 40):
        assert_array_equal(trajectory.thetas_at(np.array([update]))[0], forwards[update])


def test_memory_grows_with_the_logarithm_of_the_length():
    trajectory = fitted(
        random_table(4, rows=1000, features=1), {"solver": "sgd", "epochs": 5000}
    ).trajectories[0]
    assert trajectory.updates == 5_000_000 and trajectory.states.nbytes < 200_000


def test_the_history_is_complete():
    trajectory = fitted(
        random_table(5), {"solver": "minibatch", "batch_size": 7, "epochs": 9000}
    ).trajectories[0]
    by_epoch = np.concatenate([track.thetas for track in trajectory.history(every_update=False)])
    assert_array_equal(by_epoch, everything(trajectory)[::9])


@pytest.mark.parametrize("solver", SOLVERS, ids=lambda each: each["solver"])
def test_a_fork_that_changes_nothing_follows_its_parent(solver):
    outcome = fitted(random_table(6), {**solver, "learning_rate": 0.01, "epochs": 50})
    parent = outcome.experiment.runs[0]
    experiment = outcome.experiment.adding(replace(parent, fork=Fork(parent, 13)))
    original, branch = solve(outcome.table, experiment).trajectories.values()
    assert_array_equal(everything(branch)[: original.updates + 1], everything(original))


def test_a_fork_inherits_theta_and_counters_but_not_momentum():
    outcome = fitted(
        random_table(7), {"solver": "sgd", "optimizer": "momentum", "learning_rate": 0.001, "epochs": 5}
    )
    fork = Fork(outcome.experiment.runs[0], 90)
    experiment = outcome.experiment.adding(Run(optimizer="momentum", learning_rate=0.1, epochs=4, fork=fork))
    parent, branch = solve(outcome.table, experiment).trajectories.values()
    assert [branch.epochs_at(update) for update in (30, 90, 91, 94)] == [Fraction(1, 2), Fraction(3, 2), 2, 5]
    assert [branch.update_at(Fraction(epochs, 4)) for epochs in (2, 6, 7, 8, 99)] == [30, 90, 90, 91, 94]
    step = open_step(branch, 91)
    assert_array_equal(step.before.theta, everything(parent)[90])
    assert not step.memory_before.any()
    assert [int(track.updates[-1]) for track in branch.history(every_update=False)] == [94]


def test_a_long_run_can_be_cancelled():
    outcome = fitted(random_table(8), {"epochs": 1})
    prepared = prepare(outcome.table, outcome.experiment.with_run(0, solver="sgd", epochs=10**9))

    def stop_soon(share):
        if share > 1e-5:
            raise Cancelled

    with pytest.raises(Cancelled):
        descend_all(prepared, stop_soon)
