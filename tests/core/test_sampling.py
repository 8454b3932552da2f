"""Synthetic data, and fits to other samples."""

import json

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge

from linreg_core import fit, synthetic
from linreg_core.files import linreg_file
from linreg_core.runs.solve import solve
from linreg_core.statistics import resampling
from linreg_core.statistics.resampling import draws, resample
from linreg_core.tables.truth import Truth
from linreg_gui.cli import main
from linreg_gui.options.as_command import arguments_for
from tests.support import arrays, fitted, random_table, table_of

TABLES = {
    "plain": random_table(0, 50, 3),
    "wide": random_table(1, 90, 30),
    "rare": table_of(a=np.arange(20.0), b=np.arange(20) == 3, y=np.sin(np.arange(20))),
    "repeated": table_of(a=np.arange(20.0), b=2 * np.arange(20), y=np.sin(np.arange(20))),
    "synthetic": synthetic("sine"),
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("l2", [0, 0.3])
@pytest.mark.parametrize("quick", [True, False])
def test_each_optimum_is_that_of_its_sample(name, l2, quick, monkeypatch):
    monkeypatch.setattr(resampling, "is_least_squares", lambda bowl: quick)
    outcome = fitted(TABLES[name], {"solver": "exact", "l2": l2}, seed=3, cost="mean")
    found, (x, y) = resample(outcome.trajectories[0], outcome.experiment, 12), arrays(TABLES[name])
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    predictions = []
    for theta, sample in zip(found.thetas, draws(outcome.data, 3, 0, 12), strict=True):
        model = Ridge(l2 * len(y)) if l2 else LinearRegression()
        model.fit(*((x, sample) if name == "synthetic" else (x[sample], y[sample])))
        assert theta == pytest.approx([model.intercept_, *model.coef_], abs=1e-8)
        predictions.append(model.predict(x))
    assert found.variance == pytest.approx(np.var(predictions, axis=0).mean())


@pytest.mark.parametrize("name", ["plain", "synthetic"])
def test_samples_are_the_same_however_they_were_built_up(name):
    gradual, direct, other = (fit(TABLES[name], solver="exact", seed=seed) for seed in (1, 1, 2))
    for count in (1, 2, 7, 249, 260):
        gradual.resample(count)
    assert gradual.resample(300).thetas == pytest.approx(direct.resample(300).thetas)
    assert len(np.unique(direct.resample(300).thetas[:, 0])) == 300
    assert other.resample(3).thetas != pytest.approx(direct.resample(3).thetas)


@pytest.mark.parametrize("degree", [1, 5])
def test_bias_and_variance_are_theorys(degree):
    table = synthetic("sine:0,2,1.5", noise=0.5, rows=40)
    found, x = fit(table, "y", "x", solver="exact", degree=degree).resample(4000), table.columns[0].values
    truth = 2 * np.sin(1.5 * x)
    assert found.variance == pytest.approx(0.25 * (degree + 1) / 40, rel=0.05)
    nearest = np.polyval(np.polyfit(x, truth, degree), x)
    assert found.bias_squared == pytest.approx(np.square(nearest - truth).mean(), rel=0.01)
    assert fit(table, "x", "y", solver="exact").resample(5).bias_squared is None


def test_the_truth_survives_saving_and_is_a_command(tmp_path, capsys):
    path, words = tmp_path / "work.linreg", ["--synthetic", "parabola:1,-2,3", "--noise", "0", "--rows", "9"]
    assert main([*words, "--degree", "2", "--resamples", "7", "--export", str(path)]) == 0
    work = linreg_file.load(path)
    assert work.table.truth == Truth("parabola", 1, -2, 3, noise=0, rows=9)
    assert work.current.display.resampled and work.table.columns[1].label == "y (synthetic)"
    again = arguments_for(solve(work.table, work.current.experiment), 0)
    assert main([*again, "--solver", "exact", "--report", "json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures["runs"][-1]["coefficients"] == pytest.approx([-2, 3])
    assert figures["notes"][0].startswith("Synthetic data: y = 1 − 2·x + 3·x²")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--synthetic x**2", "one of line"),
        ("--synthetic sine:1,2", "sine:1,3,1.5"),
        ("--synthetic line:1,nan", "b must be"),
        ("--synthetic exponential:1,1,900", "rate"),
        ("--synthetic line --rows 1e9", "1,000,000"),
        ("--noise 2", "only with --synthetic"),
        ("--resamples 99999", "10,000"),
    ],
)
def test_bad_recipes_are_refused(words, said, capsys):
    assert main([*words.split(), "--report", "text"]) == 2 and said in capsys.readouterr().err
