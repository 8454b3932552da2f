"""Every claim in a lesson's captions, checked against the scene that it is shown with."""

from functools import cache

import numpy as np
import pytest
from pytest import approx

from linreg_core.explain.opened_update import open_step
from linreg_core.files import linreg_file
from linreg_core.files.bundled import resource
from linreg_core.files.lessons import LESSONS, open_lesson
from linreg_core.runs.rate_sweep import sweep_rates
from linreg_core.runs.solve import solve
from linreg_core.statistics.cross_validation import cv_mse
from linreg_core.statistics.model_sweep import sweep_model
from linreg_core.statistics.resampling import resample


class Shown:
    def __init__(self, lesson, scene):
        self.words, self.scene = f"{scene.question} {scene.caption}", scene
        self.outcome = solve(lesson.table, scene.experiment)
        self.runs = list(self.outcome.trajectories.values())
        self.run_id = scene.experiment.run(scene.display.selected).id
        self.run = self.outcome.trajectories[self.run_id]
        self.final, self.bowl, self.track = self.run.final, self.run.bowl, self.run.track
        self.data = self.bowl.problem.data

    def says(self, *phrases):
        for phrase in phrases:
            assert phrase.replace("-", "−") in self.words

    def fitted(self):
        return self.data.predict(self.final.line, self.data.train.features, len(self.data.train))

    def residuals(self):
        return self.data.train.target - self.fitted()

    def bend(self):
        """The share of the squared residuals that a parabola in the fitted values explains."""
        curve = np.polyval(np.polyfit(self.fitted(), self.residuals(), 2), self.fitted())
        return curve @ curve / (self.residuals() @ self.residuals())

    def across(self):
        """Each update's distance from the ravine's floor."""
        return (self.track.thetas - self.bowl.optimum) @ self.bowl.axes[0]

    def sweep(self, setting):
        return sweep_model(self.run, self.outcome.experiment, self.run_id, setting)


@cache
def scenes(name):
    lesson = open_lesson(name)
    return [Shown(lesson, scene) for scene in lesson.scenes]


def test_the_course_has_every_file():
    assert sorted(path.stem for path in resource("lessons").iterdir()) == sorted(LESSONS)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_asks_something_and_can_be_saved(name, tmp_path):
    lesson = open_lesson(name)
    assert lesson.title and len(lesson.scenes) >= 4 and all(scene.caption for scene in lesson.scenes)
    assert any(scene.question for scene in lesson.scenes)
    linreg_file.save(lesson, tmp_path / "copy.linreg")
    again = linreg_file.load(tmp_path / "copy.linreg")
    assert [each.caption for each in again.scenes] == [each.caption for each in lesson.scenes]


def test_cost():
    *puzzle, descent, bowl = scenes("cost")
    assert all(each.scene.display.hide_answers and each.scene.carries_on for each in puzzle)
    assert descent.run.verdict.status == bowl.run.verdict.status == "converged"


def test_by_hand():
    start, first, second, _, end = scenes("by-hand")
    one, two = open_step(start.run, 1), open_step(start.run, 2)
    assert list(one.errors) == [-3, -3, -6] and one.before.cost == approx(9)
    first.says(f"errors is {one.gradient[0]:g},", f"x is {one.gradient[1]:g}.", f"α = {one.rate}")
    second.says(f"to {one.after.cost:.2f}.", f"now {two.gradient[0]:g} and {two.gradient[1]:g},")
    for scene, step in ((first, one), (second, two)):
        scene.says("θ₀ = {:g} and θ₁ = {:g}.".format(*step.after.theta))
    end.says("{:.3g} + {:.3g}x".format(*end.final.theta), f"J = {end.final.cost:.3g}.")


def test_learning_rate():
    crawl, converge, diverge, zigzag, sweep = scenes("learning-rate")
    for each in (crawl, converge, diverge):
        each.says(f"α = {each.run.rate} ")
    assert crawl.run.updates == converge.run.updates == 300
    assert (np.diff(crawl.track.costs) < 0).all() and crawl.final.cost > 4 * crawl.bowl.least
    assert converge.run.verdict.status == "converged"
    assert diverge.run.verdict.status == "diverged" and (np.diff(diverge.track.costs) > 0).all()
    assert (zigzag.across()[1:] * zigzag.across()[:-1] < 0).all()
    swept, limit = sweep_rates(sweep.run), 2 / sweep.bowl.curvatures[0]
    sweep.says(f"after {swept.updates} updates")
    assert 0.85 * limit < swept.rates[swept.best] < limit and 0.95 * limit < zigzag.run.rate < limit


def test_normal_equation():
    _, solved, descent, singular = scenes("normal-equation")
    x = np.c_[np.ones(3), solved.data.train.features[0]]
    for (left, right), total in zip(x.T @ x, x.T @ solved.data.train.target, strict=True):
        solved.says(rf"{left:g}\theta_0 + {right:g}\theta_1 = {total:g}$")
    solved.says("θ₀ = {:g} and θ₁ = {:g},".format(*solved.final.theta))
    assert descent.final.theta == approx(solved.final.theta, rel=1e-4)
    assert singular.bowl.solution.dependent and singular.fitted() == approx(solved.fitted())


def test_scaling():
    raw, minmax, centred, zscore, units = shown = scenes("scaling")
    raw.says(f"{round(raw.bowl.condition, -2):,.0f} times")
    assert 25_000 < raw.run.updates < 100_000
    minmax.says(f"falls to {minmax.bowl.condition:.0f},")
    centred.says(f"is {centred.bowl.condition:.0f}.")
    assert centred.bowl.factor[0, 1] == approx(0, abs=1e-12) and zscore.bowl.condition == approx(1)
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


def test_momentum():
    plain, momentum, too_much, nesterov, adam = scenes("momentum")
    assert (plain.across()[1:] * plain.across()[:-1] < 0).all() and plain.run.verdict.status != "converged"
    assert plain.run.rate == momentum.run.rate == 1.5 < 2 / plain.bowl.curvatures[0] < 1.05 * 1.5
    assert momentum.run.run.beta == 0.5
    assert np.abs(momentum.across()[10:]).max() < np.abs(plain.across()[10:12]).min() / 5
    assert too_much.track.thetas[:, 1].max() > 1.2 * too_much.bowl.optimum[1]
    assert np.abs(nesterov.across()).sum() < np.abs(too_much.across()).sum() / 2
    assert adam.track.thetas[1] == approx([2, 2])


def test_newton():
    searched, conjugate, newton, wide = scenes("newton")
    steps = np.diff(searched.track.thetas[:12], axis=0)
    assert (steps[1:] * steps[:-1]).sum(axis=1) == approx(0, abs=1e-8) and searched.run.updates > 30
    assert conjugate.track.thetas[1] == approx(searched.track.thetas[1])
    assert (conjugate.run.updates, newton.run.updates) == (2, 1)
    wide.says(f"costs {float(wide.run.work_at(1)):g} passes")
    assert len(wide.data.terms) == 12


def test_outliers():
    first, curve, outlier, without, leverage = shown = scenes("outliers")
    for each in (first, curve, outlier, leverage):
        first.says(
            f"y = {each.final.intercept:.2f} + {each.final.slopes[0]:.2f} x", f"R² = {each.final.r2:.2f}"
        )
    assert len({each.scene.display.zooms for each in shown}) == 1 and curve.bend() > 0.99
    squares = outlier.residuals() ** 2
    assert squares.max() > 0.75 * squares.sum()
    without.says(f"to {without.final.slopes[0]:.2f},")
    assert len(without.data.train) == 10 and np.abs(without.residuals()).max() < 0.01
    assert leverage.residuals()[leverage.data.train.features[0].argmax()] == approx(0, abs=1e-12)


def test_robust():
    squared, huber, _, absolute, quantile = scenes("robust")
    squares = squared.residuals() ** 2
    assert len(squares) == 13 and squares.max() > squares.sum() / 2
    x, y = np.delete([squared.data.train.features[0], squared.data.train.target], squares.argmax(), axis=1)
    assert huber.final.slopes[0] == approx(np.polyfit(x, y, 1)[0], rel=0.07) and squared.final.slopes[0] > 3
    assert (np.abs(absolute.residuals()) < 1e-6).sum() == 2
    assert (quantile.residuals() < -1e-6).mean() <= 0.25 <= (quantile.residuals() < 1e-6).mean()


def test_collinear():
    valley, starts, smallest, ridge = scenes("collinear")
    assert valley.bowl.solution.dependent == ["Celsius", "Fahrenheit"]
    ends = np.array([run.final.theta for run in starts.runs])
    assert np.diff(np.sort(ends[:, 1])).min() > 1
    assert [run.final.cost for run in starts.runs] == approx([starts.bowl.least] * 3)
    exact, descent = (run.final.theta for run in smallest.runs)
    smallest.says(f"{exact[1]:.2f} each", f"{exact[2]:.2f} each")
    assert descent == approx(exact, rel=1e-4)
    ridge.says(f"λ = {ridge.bowl.l2}")
    for run in ridge.runs:
        assert run.final.theta == approx(ridge.bowl.best.theta, abs=1e-3)


def test_residuals():
    line, log, plane, twisted, tails = scenes("residuals")
    assert log.bend() < line.bend() / 4 and twisted.bend() < plane.bend() / 4
    log.says(f"from {line.final.r2:.2f} to {log.final.r2:.2f}")
    twisted.says(f"from {plane.final.r2:.2f} to {twisted.final.r2:.2f}")
    assert twisted.final.slopes[2] < 0 and tails.residuals().max() > 6 * tails.residuals().std()


def test_overfitting():
    line, cubic, wild, ridge = scenes("overfitting")
    line.says(f"the {len(line.data.train)} dots", f"the {len(line.data.test)} diamonds")
    wild.says(f"up to {len(wild.data.terms)}")
    assert wild.final.train_mse < ridge.final.train_mse < cubic.final.train_mse < line.final.train_mse
    assert ridge.final.test_mse < cubic.final.test_mse < line.final.test_mse < wild.final.test_mse


def test_cross_validation():
    _, degree, three, penalty = scenes("cross-validation")
    swept = degree.sweep("degree")
    degree.says(f"Degree {swept.values[swept.best]:g}.")
    assert (np.diff(swept.train_mse) < 0).all() and (np.diff(swept.cv_mse[swept.best :]) > 0).all()
    assert np.argmin([run.final.train_mse for run in three.runs]) == 2
    assert np.argmax([cv_mse(run, three.outcome.experiment) for run in three.runs]) == 2
    swept = penalty.sweep("l2")
    assert min(swept.cv_mse[[0, -1]]) > 3 * swept.cv_mse[swept.best]


def test_bias_and_variance():
    first, *fans = scenes("bias-variance")
    first.says(f"{len(first.data.train)} points")
    assert {each.scene.display.resamples for each in fans} == {80}
    line, wild, cubic = (resample(each.run, each.outcome.experiment, 80) for each in fans)
    assert line.bias_squared > 5 * line.variance and wild.variance > 5 * wild.bias_squared
    assert cubic.bias_squared + cubic.variance < min(
        each.bias_squared + each.variance for each in (line, wild)
    )


def test_lasso():
    ridge, corner, edge, ten = scenes("lasso")
    assert (ridge.final.slopes > 0).all() and (edge.final.slopes > 0).all()
    assert corner.data.term_names == ["bmi", "s6"] and corner.final.slopes[0] > corner.final.slopes[1] == 0
    assert len(ten.sweep("l1").departures) == 10
