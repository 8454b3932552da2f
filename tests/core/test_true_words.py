"""Seeded searches for a false status or bad advice. RANDOM_CASES=5000 searches further."""

import os

import numpy as np
import pytest

from linreg_core.descent.learning_rates import stability_limit
from linreg_core.runs.advice import sentence_for
from linreg_core.runs.solve import descend_all, prepare
from linreg_core.setup.optimizers import OPTIMIZERS
from tests.support import arrays, fitted, random_table, table_of

SEEDS = range(int(os.environ.get("RANDOM_CASES", 120)))
CLOSENESS = ["there", "near", "far", "worse"]


def random_case(seed):
    """A function that makes one random run, with any of its settings changed."""
    random = np.random.default_rng(seed)

    def pick(*choices):
        return choices[random.integers(len(choices))]

    rows, features = pick(4, 12, 40, 150), pick(1, 1, 2, 3)
    x = (random.normal(size=(rows, features)) + pick(0, 0, 5)) * 10.0 ** random.integers(
        -1, pick(1, 4), features
    )
    y = (x / x.std(axis=0)) @ random.normal(size=features) + pick(0, 3, 100)
    y += pick(0, 0.1, 1, 1) * random.normal(size=rows)
    table = table_of(**{f"x{index}": values for index, values in enumerate(x.T)}, y=y)
    model = {
        "scaling": pick("zscore", "zscore", "minmax", "center", "none"),
        "degree": pick(1, 1, 1, 2, 3),
        "cost": pick("half", "mean"),
        "start": pick("zeros", "zeros", "normal"),
    }
    run = {
        "solver": pick("batch", "batch", "sgd", "minibatch"),
        "batch_size": 8,
        "optimizer": pick("plain", "plain", *OPTIMIZERS),
        "epochs": pick(1, 3, 5, 20, 100, 400),
        "schedule": pick("constant", "constant", "constant", "invscaling"),
        "l2": pick(0, 0, 0, 0.1),
    }

    def make(**changes):
        return fitted(table, run | changes, **model).trajectories[0]

    automatic = make()
    limit = stability_limit(automatic.bowl, automatic.run, automatic.counter)
    rate = (
        limit * random.uniform(0.01, 1.1)
        if limit and pick(0, 1)
        else automatic.rate * 10 ** random.uniform(-1.5, 2)
    )
    run["learning_rate"] = float(f"{rate:.3g}")
    return make


def gaps_of(run):
    """After every update, from the costs that are shown rather than from what the judge reads."""
    return run.track_at(np.arange(run.updates + 1)).costs - run.bowl.least


def late(gaps):
    return gaps[3 * len(gaps) // 4 :].mean()


@pytest.mark.parametrize("seed", SEEDS)
def test_every_status_is_true(seed):
    make = random_case(seed)
    run = make()
    verdict, gaps, problem = run.verdict, gaps_of(run), run.bowl.problem
    variance = problem.cost_factor * problem.data.train.target.var() / 2
    assert (verdict.status == "converged") == (gaps[-1] <= 1.001e-12 * variance) or gaps[
        -1
    ] < 2e-12 * variance
    assert verdict.closeness != "there" or gaps[-1] <= 0.002 * variance
    if verdict.status == "diverged":
        assert gaps[-1] > gaps.min() or not run.updates
        shrinking_rate = run.run.schedule != "constant"
        assert shrinking_rate or make(epochs=100 * run.run.epochs).verdict.status != "converged"
    else:
        assert (verdict.closeness == "worse") == (gaps[-1] > max(1.001 * gaps[0], 0.05 * variance))
    if verdict.status == "noise_floor":
        assert verdict.closeness != "worse"
        assert late(gaps_of(make(epochs=3 * run.run.epochs))) > min(late(gaps), gaps[-1]) / 8


@pytest.mark.parametrize("seed", SEEDS)
def test_following_advice_lowers_the_cost(seed):
    make = random_case(seed)
    run = make()
    verdict, words, gaps = run.verdict, sentence_for(run.verdict), gaps_of(run)
    if verdict.rate_too_high:
        safe = make(learning_rate=verdict.better_rate)
        assert safe.rate < run.rate and not safe.verdict.rate_too_high and safe.verdict.closeness != "worse"
    elif verdict.better_rate:
        assert (verdict.better_rate > run.rate) == ("larger α" in words)
        assert make(learning_rate=verdict.better_rate).final.cost < run.final.cost
    if verdict.better_momentum is not None:
        assert make(momentum=verdict.better_momentum).final.cost < run.final.cost
    if "needs more epochs" in words:
        assert min(make(epochs=times * run.run.epochs).final.cost for times in (3, 100)) < run.final.cost
    if "would calm it" in words:
        epochs = run.run.epochs * (10 if "more epochs" in words else 1)
        assert late(
            gaps_of(make(learning_rate=run.rate / (4 if epochs > run.run.epochs else 2), epochs=epochs))
        ) < late(gaps)


@pytest.mark.parametrize("seed", SEEDS)
def test_auto_never_diverges(seed):
    verdict = random_case(seed)(learning_rate=None).verdict
    assert verdict.status != "diverged" and verdict.closeness != "worse" and not verdict.rate_too_high


@pytest.mark.parametrize("optimizer", ["adagrad", "rmsprop", "adam"])
@pytest.mark.parametrize("solver", ["batch", "sgd"])
def test_adaptive_rules_go_downhill_on_raw_powers(optimizer, solver):
    mass = np.random.default_rng(0).uniform(2700, 6000, 60)
    table, settings = (
        table_of(mass=mass, length=140 + mass / 65),
        {"optimizer": optimizer, "solver": solver, "epochs": 500},
    )

    def run_at(rate):
        return fitted(table, settings | {"learning_rate": rate}, degree=3, scaling="none").trajectories[0]

    for rate in (None, run_at(50.0).verdict.better_rate):
        assert run_at(rate).final.cost < run_at(rate).first.cost / 4


@pytest.mark.parametrize(("optimizer", "rate"), [("plain", 2), ("momentum", 3.8), ("nesterov", 3.8 / 2.8)])
@pytest.mark.parametrize("seed", range(6))
def test_a_run_exactly_at_the_limit_is_stuck(optimizer, rate, seed):
    run = {"optimizer": optimizer, "learning_rate": rate, "epochs": 501}
    verdict = fitted(random_table(seed, features=1), run).trajectories[0].verdict
    assert verdict.status == "step_limit" and "exactly this data's limit" in sentence_for(verdict)


def test_closeness_follows_the_final_cost_whatever_the_status():
    runs = [
        fitted(random_table(5), {"solver": solver, "learning_rate": rate, "epochs": epochs}).trajectories[0]
        for solver in ("batch", "sgd")
        for rate in (0.001, 0.015, 0.03, 0.3, 0.7, 1, 2.1)
        for epochs in (3, 200)
    ]
    ranks = [CLOSENESS.index(run.verdict.closeness) for run in sorted(runs, key=lambda run: run.final.cost)]
    assert ranks == sorted(ranks) and set(ranks) == {0, 1, 2, 3}


def test_a_run_thrown_uphill_is_not_on_a_floor():
    x, y = arrays(random_table(4, rows=340, features=1))
    run = {"solver": "sgd", "learning_rate": 0.8, "epochs": 3}
    run = fitted(table_of(x=x[:, 0], y=y - y.mean()), run).trajectories[0]
    assert run.final.cost > run.first.cost and run.verdict.status != "noise_floor"
    assert run.verdict.closeness == "worse" and run.verdict.rate_too_high


def test_z_scores_are_advised_only_where_they_round_the_bowl():
    a, other, y = np.random.default_rng(0).normal(size=(3, 50))
    for b, helps in ((1e3 * other, True), (a + 1e-3 * other, False)):
        verdict = fitted(table_of(a=a, b=b, y=y), {"epochs": 50}, scaling="center").trajectories[0].verdict
        assert ("z-score" in sentence_for(verdict)) == helps


@pytest.mark.parametrize("epochs", [2, 200, 2000])
def test_a_sketch_has_the_whole_verdict_or_none(epochs):
    whole = fitted(random_table(1), {"solver": "sgd", "epochs": epochs, "learning_rate": 1e-5})
    sketch = descend_all(prepare(whole.table, whole.experiment), sketch=True)
    verdict = sketch.trajectories[0].verdict
    assert verdict == whole.trajectories[0].verdict if epochs < 2000 else verdict.status == "pending"


@pytest.mark.parametrize(
    ("solver", "loss"), [("batch", "huber"), ("cg", "squared"), ("newton", "huber"), ("sgd", "squared")]
)
@pytest.mark.parametrize("epochs", [None, 500])
def test_after_a_drag_the_run_is_whole_even_if_its_sketch_had_converged(solver, loss, epochs):
    whole = fitted(random_table(1, rows=3000), {"solver": solver, "epochs": epochs}, loss=loss)
    sketch = descend_all(prepare(whole.table, whole.experiment), sketch=True)
    released, wanted = (
        each.trajectories[0] for each in (descend_all(prepare(whole.table, whole.experiment, sketch)), whole)
    )
    assert (released.updates, released.verdict) == (wanted.updates, wanted.verdict)


def test_a_run_that_is_coming_back_has_not_diverged():
    run = {"schedule": "invscaling", "learning_rate": 4.6, "epochs": 34}
    run = fitted(random_table(1, features=1), run).trajectories[0]
    assert 1e3 * run.first.cost < run.final.cost < run.track.costs.max()
    assert run.verdict.status == "step_limit" and sentence_for(run.verdict).startswith("Worse than it began")


@pytest.mark.parametrize("optimizer", ["plain", "momentum", "nesterov"])
def test_a_run_too_long_to_try_again_still_gets_true_advice(optimizer):
    settings = {"optimizer": optimizer, "learning_rate": 1e-8, "epochs": 1_000_000}
    run = fitted(random_table(1), settings).trajectories[0]
    advised = fitted(random_table(1), settings | {"learning_rate": run.verdict.better_rate}).trajectories[0]
    assert advised.final.cost < run.final.cost
