"""Predicting every row of another file."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from linreg_core.errors import InputError
from linreg_core.files.bundled import open_sample
from linreg_core.output.prediction_file import write_predictions
from linreg_core.runs.solve import solve
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run
from linreg_core.tables.loading import load_table


def test_predicting_another_file(tmp_path):
    experiment = Experiment("body_mass_g", ("flipper_length_mm", "species"), runs=(Run(solver="exact"),))
    outcome = solve(open_sample("penguins").table, experiment)
    source = tmp_path / "new.csv"
    source.write_text("id,Species,flipper_length_mm\na,Gentoo,200\nb,Adelie,300\nc,Emperor,200\nd,Gentoo,\n")
    remark = write_predictions(outcome, load_table(source), tmp_path / "out.csv")
    written = pd.read_csv(tmp_path / "out.csv")
    expected = [-4031.4769 + 40.7054 * 200 + 266.8096, -4031.4769 + 40.7054 * 300, np.nan, np.nan]
    assert_allclose(written.iloc[:, 3], expected, rtol=1e-6)
    assert list(written["extrapolated"]) == ["no", "yes", "no", "no"] and list(written["id"]) == list("abcd")
    assert remark.startswith("2 rows predicted, 1 by extrapolation. 2 rows")
    with pytest.raises(InputError, match="data file itself"):
        write_predictions(outcome, load_table(source), source)
