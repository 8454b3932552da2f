"""Every claim in a lesson's captions, checked against the scene that it is shown with."""

from functools import cache

import numpy as np
from pytest import approx

from linreg_core.descent.learning_rates import stability_limit
from linreg_core.explain.opened_update import open_step
from linreg_core.files.bundled import lesson_files, open_lesson
from linreg_core.runs.rate_sweep import sweep_rates
from linreg_core.runs.solve import solve


class Shown:
    def __init__(self, lesson, scene):
        self.caption, self.scene = scene.caption, scene
        self.outcome = solve(lesson.table, scene.experiment)
        self.data = self.outcome.data
        self.runs = list(self.outcome.trajectories.values())
        self.run = self.outcome.trajectories[scene.experiment.run(scene.display.selected).id]
        self.final, self.bowl, self.track = self.run.final, self.run.bowl, self.run.track

    def says(self, *phrases):
        for phrase in phrases:
            assert phrase.replace("-", "−") in self.caption

    def residuals(self):
        train = self.data.train
        return train.target - self.data.predict(self.final.line, train.features, len(train))


@cache
def scenes(name):
    lesson = open_lesson(name)
    return [Shown(lesson, scene) for scene in lesson.scenes]


def test_there_are_nine_lessons_of_several_captioned_scenes():
    assert len(lesson_files()) == 9
    for name in lesson_files():
        lesson = open_lesson(name)
        assert lesson.title and len(lesson.scenes) >= 4 and all(scene.caption for scene in lesson.scenes)


def test_cost():
    _, squares, _, descent, bowl = scenes("cost")
    squares.says(f"costs {squares.run.first.cost:.1f}", f"below {squares.bowl.least:.2f}")
    assert (np.diff(descent.track.costs) < 0).all()
    assert bowl.run.verdict.status == "converged"
    bowl.says(f"{bowl.final.intercept:.2f} + {bowl.final.slopes[0]:.3f} ×")


def test_by_hand():
    start, first, _, four, price = scenes("by-hand")
    step = open_step(start.run, 1)
    assert list(step.predictions) == [0, 0, 0] and list(step.errors) == [-460, -232, -178]
    start.says(f"J = {step.before.cost:,.0f}")
    first.says(f"is {step.gradient[0]:.0f}:", f"α = {step.rate}", f"to {step.after.theta[0]:.0f}.")
    first.says(f"is {step.gradient[1]:.2f},", f"to {step.after.theta[1]:.3f}.")
    four.says(f"α = {four.run.rate}", f"{four.run.updates:,} updates")
    assert four.outcome.problem.size == 5 and np.abs(four.residuals()).max() < 0.1
    house = [np.array([float(value)]) for value in price.scene.display.point]
    price.says(f"{price.data.predict(price.final.line, house, 1)[0]:.2f} thousand")
    assert price.bowl.solution.dependent


def test_learning_rate():
    crawl, converge, zigzag, diverge, sweep = scenes("learning-rate")
    for each in (crawl, converge, zigzag, diverge):
        each.says(f"α = {each.run.rate} ")
    assert crawl.run.updates == converge.run.updates == 300
    assert (np.diff(crawl.track.costs) < 0).all() and crawl.final.cost > 4 * crawl.bowl.least
    assert converge.run.verdict.status == "converged"
    sides = np.sign((zigzag.track.thetas - zigzag.bowl.optimum) @ zigzag.bowl.axes[0])
    ratios = zigzag.track.costs[1:] / zigzag.track.costs[:-1]
    assert (sides[1:] == -sides[:-1]).all() and (ratios < 1).all() and (ratios > 0.85).all()
    limit = stability_limit(diverge.bowl, diverge.run.run, diverge.run.counter)
    diverge.says(f"limit is {limit:.3f}")
    assert diverge.run.verdict.status == "diverged" and (np.diff(diverge.track.costs) > 0).all()
    swept = sweep_rates(sweep.run)
    sweep.says(f"after {swept.updates} updates")
    assert 0.85 * limit < swept.rates[swept.best] < limit


def test_scaling():
    raw, minmax, centred, zscore, units = shown = scenes("scaling")
    raw.says(f"{round(raw.bowl.condition, -2):,.0f} times", f"{round(raw.run.updates, -3):,} updates")
    minmax.says(f"falls to {minmax.bowl.condition:.0f},", f"{round(minmax.run.updates, -2):,} updates")
    centred.says(f"is {centred.bowl.condition:.0f}.")
    assert centred.bowl.factor[0, 1] == approx(0, abs=1e-12)
    assert zscore.bowl.condition == approx(1) and zscore.run.updates < 100
    units.says(
        f"{units.final.theta[1]:.2f}", f"{units.data.deviation[0]:.3f}", f"{units.final.slopes[0]:.2f} for"
    )
    for each in shown:
        assert each.run.verdict.status == "converged"
        assert each.final.slopes == approx(units.final.slopes, rel=1e-4)


def test_solvers():
    batch, one_row, stochastic, mini, race = scenes("solvers")
    batch.says(f"all {len(batch.data.train)} rows", f"only {batch.run.updates} updates")
    assert batch.final.cost > 1.4 * batch.bowl.least and (np.diff(batch.track.costs) < 0).all()
    step = open_step(one_row.run, one_row.run.update_at(one_row.scene.playhead))
    directions = [each / np.linalg.norm(each) for each in (step.gradient, step.full_gradient)]
    assert step.batch_size == 1 and directions[0] @ directions[1] < 0.98
    stochastic.says(f"{stochastic.run.counter.per_epoch} updates an epoch")
    assert stochastic.run.verdict.status == "noise_floor"
    mini.says(f"{mini.run.counter.batch_size} rows", f"{mini.run.counter.per_epoch} updates an epoch")
    jitter = [np.diff(each.track.costs[-100:]).std() for each in (mini, stochastic)]
    assert jitter[0] < jitter[1] / 5
    by_batch, by_sgd, by_mini, exact = (run.final.train_mse for run in race.runs)
    assert exact < by_sgd < by_mini < by_batch
    assert {(run.rate, run.epochs) for run in race.runs[:3]} == {(0.1, 60)}
    race.says(f"MSE {exact:.2f}")


def test_momentum():
    plain, momentum, nesterov, adam = shown = scenes("momentum")
    assert all(each.run.verdict.status == "converged" for each in shown)
    assert plain.run.updates > 3000 and plain.run.rate == momentum.run.rate == 0.3
    assert momentum.run.run.beta == 0.9 and 10 * momentum.run.updates < plain.run.updates
    swings = [np.abs((each.track.thetas - each.bowl.optimum) @ each.bowl.axes[0]).sum() for each in shown]
    assert swings[2] < swings[1] and nesterov.run.updates < momentum.run.updates
    assert adam.track.thetas[1] == approx([2, 2]) and adam.run.updates < plain.run.updates


def test_outliers():
    first, curve, outlier, deleted, leverage = scenes("outliers")
    for each in (first, curve, outlier, leverage):
        first.says(
            f"y = {each.final.intercept:.2f} + {each.final.slopes[0]:.2f} x", f"R² = {each.final.r2:.2f}"
        )
    x = curve.data.train.features[0]
    assert np.abs(np.polyval(np.polyfit(x, curve.residuals(), 2), x) - curve.residuals()).max() < 0.01
    squares = outlier.residuals() ** 2
    assert squares.max() > 0.75 * squares.sum()
    deleted.says(f"to {deleted.final.slopes[0]:.2f}.")
    assert len(deleted.data.train) == 10 and np.abs(deleted.residuals()).max() < 0.01
    assert leverage.residuals()[leverage.data.train.features[0].argmax()] == approx(0, abs=1e-12)


def test_overfitting():
    line, cubic, wild, ridge = scenes("overfitting")
    line.says(f"the {len(line.data.train)} dots", f"the {len(line.data.test)} diamonds")
    for each in (line, cubic):
        each.says(f"{each.final.train_mse:.2f} in training", f"{each.final.test_mse:.2f} in the test")
    wild.says(
        f"up to {len(wild.data.terms)}", f"yet, {wild.final.train_mse:.2f},", f"is {wild.final.test_mse:.1f}."
    )
    ridge.says(
        f"λ = {ridge.bowl.l2}", f"to {ridge.final.train_mse:.2f},", f"falls to {ridge.final.test_mse:.2f}"
    )


def test_collinear():
    valley, starts, smallest, ridge = scenes("collinear")
    assert valley.bowl.solution.dependent == ["Thousands", "People"]
    ends = np.array([run.final.theta for run in starts.runs])
    assert np.diff(np.sort(ends[:, 1])).min() > 1
    assert [run.final.cost for run in starts.runs] == approx([starts.bowl.least] * 3)
    assert ends[:, 1:].sum(axis=1) == approx([ends[0, 1:].sum()] * 3, rel=1e-4)
    exact, descent = (run.final.theta for run in smallest.runs)
    smallest.says(f"{exact[1]:.2f} each", f"{exact[2]:.2f} each", f"two, {exact[1:].sum():.2f},")
    assert descent == approx(exact, rel=1e-4)
    ridge.says(f"λ = {ridge.bowl.l2}")
    for run in ridge.runs:
        assert run.final.theta == approx(ridge.bowl.best.theta, abs=1e-3)
