"""With every setting at its default, descent arrives whatever the numbers; and the status tells the truth."""

import numpy as np
import pytest

from linreg_core.descent.learning_rates import fastest_rate, stability_limit
from linreg_core.output.report import as_json, report
from linreg_core.runs.advice import sentence_for
from linreg_core.runs.rate_sweep import sweep_rates
from linreg_core.setup.optimizers import OPTIMIZERS
from tests.support import fitted, random_table, table_of

ALL = [{"solver": solver} for solver in ("exact", "batch", "sgd", "minibatch")]


def awkward_tables():
    random = np.random.default_rng(0)
    x, other, noise = random.normal(size=(3, 321))
    y = 3 * x + noise
    spike = np.r_[np.zeros(320), 1e9]
    return {
        "near 1e14": table_of(x=1e14 + 4 * x, y=3e14 + 12 * x + noise),
        "near 1e-12": table_of(x=1e-12 * x, y=1e-12 * y),
        "mixed units": table_of(a=1e9 * x, b=1e-9 * other, y=1e5 + y + other),
        "huge": table_of(x=1e100 * x, y=1e100 * y),
        "tiny": table_of(x=1e-100 * x, y=1e-100 * y),
        "own ones": table_of(ones=np.ones(321), x=x, y=y),
        "two units": table_of(celsius=x, fahrenheit=1.8 * x + 32, y=y),
        "outlier in x": table_of(x=x + spike, y=y),
        "outlier in y": table_of(x=x, y=y + spike),
        "outlier in both": table_of(x=x + spike, y=y + spike),
        "heavy tails": table_of(x=random.standard_cauchy(321), z=np.exp(4 * other), y=y),
        "no noise": table_of(x=x, y=3 * x + 1),
        "no signal": table_of(x=x, y=noise),
        "sorted": table_of(x=np.arange(2000.0), y=np.arange(2000.0) ** 2),
        "two rows": table_of(x=[1, 2], y=[5, 9]),
        "infinite": table_of(x=np.r_[np.inf, x[1:]], y=y),
        "correlated": table_of(a=x, b=x + 0.05 * other, y=y),
    }


def check_arrival(table):
    exact, batch, *stochastic = fitted(table, *ALL).trajectories.values()
    assert batch.verdict.status == "converged"
    assert batch.final.r2 == pytest.approx(exact.final.r2, abs=1e-10)
    for run in stochastic:
        assert run.verdict.status in ("converged", "noise_floor")
        assert run.final.r2 == pytest.approx(exact.final.r2, abs=0.005)


@pytest.mark.parametrize("name", awkward_tables())
def test_awkward_numbers(name):
    check_arrival(awkward_tables()[name])


@pytest.mark.parametrize("seed", range(25))
def test_random_tables_in_random_units(seed):
    random = np.random.default_rng(seed)
    table = random_table(seed, rows=int(10 ** random.uniform(1.2, 4)), features=random.integers(1, 7))
    for column in table.columns:
        column.values[random.integers(table.row_count)] *= 10 ** random.choice([0, 0, 1, 3])
        column.values[:] = (column.values + random.choice([0, 1e4])) * 10.0 ** random.integers(-9, 9)
    exact, batch, *stochastic = fitted(table, *ALL).trajectories.values()
    assert batch.verdict.status == "converged"
    assert all(run.final.r2 > exact.final.r2 - 0.005 for run in stochastic)


@pytest.mark.parametrize(("x", "y"), [([3], [7]), ([1, 2, 3], [0.1] * 3), ([1, 2, 3], [0] * 3)])
def test_a_constant_target_is_its_own_intercept(x, y):
    outcome = fitted(table_of(x=x, y=y), *ALL)
    for run in report(outcome)["runs"]:
        assert run["status"] in ("exact", "converged") and run["r2"] is None
        assert [run["intercept"], *run["coefficients"]] == pytest.approx([y[0], 0], abs=1e-5)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("solver", ["batch", "sgd", "minibatch"])
@pytest.mark.parametrize("scaling", ["zscore", "minmax"])
def test_every_optimiser_gets_close_at_its_automatic_rate(optimizer, solver, scaling):
    run = fitted(
        random_table(9, rows=200), {"solver": solver, "optimizer": optimizer}, scaling=scaling
    ).trajectories[0]
    assert run.final.r2 > run.bowl.best.r2 - 0.005 and run.updates > 20


@pytest.mark.parametrize("optimizer", ["plain", "momentum", "nesterov"])
@pytest.mark.parametrize("cost", ["half", "mean"])
def test_the_stability_limit_is_where_divergence_begins(optimizer, cost):
    def run_at(rate):
        settings = {"optimizer": optimizer, "learning_rate": rate, "epochs": 3000}
        return fitted(random_table(1), settings, scaling="center", cost=cost).trajectories[0]

    probe = run_at(None)
    limit = stability_limit(probe.bowl, probe.run, probe.counter)
    assert run_at(0.98 * limit).verdict.status == "converged"
    diverged = run_at(1.02 * limit)
    assert diverged.verdict.status == "diverged" and f"limit of {limit:.3g}" in sentence_for(diverged.verdict)
    assert np.isfinite(diverged.track.costs).all()


def test_the_fastest_rate_beats_its_neighbours():
    def run_at(rate):
        return fitted(random_table(1), {"learning_rate": rate}, scaling="center").trajectories[0]

    probe = run_at(None)
    fastest = fastest_rate(probe.bowl, probe.run, probe.counter)
    assert run_at(fastest).updates < min(run_at(0.85 * fastest).updates, run_at(1.1 * fastest).updates)


@pytest.mark.parametrize("run", [{"solver": "sgd"}, {"optimizer": "adam"}, {"schedule": "invscaling"}])
def test_no_limit_is_claimed_where_theory_has_none(run):
    probe = fitted(random_table(1), {**run, "epochs": 1}).trajectories[0]
    assert stability_limit(probe.bowl, probe.run, probe.counter) is None
    assert fastest_rate(probe.bowl, probe.run, probe.counter) is None


@pytest.mark.parametrize("solver", ["batch", "sgd", "minibatch"])
@pytest.mark.parametrize("rate", [2.5, 1e3, 1e100])
def test_a_diverged_run_keeps_its_finite_steps(solver, rate):
    outcome = fitted(random_table(2, rows=200), {"solver": solver, "learning_rate": rate, "epochs": 500})
    run = outcome.trajectories[0]
    assert run.verdict.status == "diverged" and run.verdict.rate_too_high
    assert np.isfinite(run.track.costs).all() and run.track.costs[:-1].max() <= 1e12 * max(
        run.track.costs[0], run.bowl.problem.target_size**2
    )
    assert "NaN" not in as_json(report(outcome))


@pytest.mark.parametrize("solver", ["batch", "sgd", "minibatch"])
@pytest.mark.parametrize("optimizer", ["plain", "momentum", "adagrad"])
def test_a_crawl_is_never_taken_for_arrival(solver, optimizer):
    years = np.arange(1900.0, 2020)
    table = table_of(year=years, y=0.5 * years - 900 + np.sin(years))
    rate = 0.01 if optimizer == "adagrad" else 1e-8
    run = {"solver": solver, "optimizer": optimizer, "learning_rate": rate, "epochs": 2000}
    verdict = fitted(table, run, scaling="none").trajectories[0].verdict
    assert verdict.status == "step_limit" and "condition number" in sentence_for(verdict)


def test_nearly_dependent_features_are_named_as_the_cause():
    x, other = np.random.default_rng(0).normal(size=(2, 50))
    verdict = fitted(table_of(a=x, b=x + 1e-5 * other, y=other)).trajectories[0].verdict
    assert verdict.status == "step_limit" and "condition number" in sentence_for(verdict)


def test_the_sweep_is_what_each_rate_really_gives():
    table = random_table(3)
    sweep = sweep_rates(fitted(table, {"solver": "minibatch", "batch_size": 8, "epochs": 5}).trajectories[0])
    for index in (0, 30, sweep.best):
        run = {
            "solver": "minibatch",
            "batch_size": 8,
            "epochs": 5,
            "learning_rate": float(sweep.rates[index]),
        }
        assert sweep.costs[index] == pytest.approx(fitted(table, run).trajectories[0].final.cost)
    assert sweep.cliff > sweep.rates[sweep.best]


@pytest.mark.parametrize("solver", ["batch", "minibatch"])
def test_rmsprop_gets_close_to_a_target_far_from_zero(solver):
    x, noise = np.random.default_rng(0).normal(size=(2, 100))
    run = {"solver": solver, "optimizer": "rmsprop"}
    run = fitted(table_of(x=x, y=10_000 + 3 * x + noise), run).trajectories[0]
    assert run.final.r2 > run.bowl.best.r2 - 0.005


@pytest.mark.parametrize("epochs", [None, 20, 200])
@pytest.mark.parametrize("rate", [2.01, 2.05, 2.2])
def test_slow_growth_is_never_taken_for_a_noise_floor(rate, epochs):
    run = {"solver": "minibatch", "learning_rate": rate, "epochs": epochs}
    verdict = fitted(random_table(4, rows=500, features=1), run).trajectories[0].verdict
    assert verdict.rate_too_high and verdict.status == ("diverged" if rate > 2.01 else "step_limit")


@pytest.mark.parametrize(
    ("run", "advice"),
    [
        ({"learning_rate": 0.01}, "a larger α"),
        ({"learning_rate": 1.9}, "a smaller one"),
        ({"optimizer": "nesterov", "learning_rate": 1.35}, "a smaller one"),
        ({"optimizer": "momentum", "learning_rate": 3.7}, "a smaller one"),
        ({"optimizer": "momentum", "learning_rate": 0.5}, "less momentum"),
        ({"solver": "sgd", "learning_rate": 0.3, "epochs": 1}, "smaller α"),
        ({"l2": 10_000}, "L2 penalty"),
    ],
)
def test_the_advice_points_the_right_way(run, advice):
    verdict = fitted(random_table(4, features=1), {"epochs": 20, **run}).trajectories[0].verdict
    assert advice in sentence_for(verdict)
