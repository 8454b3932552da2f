"""Predicting every row of another file."""

import csv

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


def predicted_rows(tmp_path, training, other, *features):
    for name, text in (("old.csv", training), ("new.csv", other)):
        (tmp_path / name).write_text(text, encoding="utf-8")
    outcome = solve(load_table(tmp_path / "old.csv"), Experiment("y", features, runs=(Run(solver="exact"),)))
    write_predictions(outcome, load_table(tmp_path / "new.csv"), tmp_path / "out.csv")
    return list(csv.reader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))[1:]


def test_cells_pass_through_as_written_and_categories_match_as_typed(tmp_path):
    rows = [
        ["02134", "42%", "1234567890123456789", "15/03/2024", "gentoo", "1.50"],
        ["00501", "-5%", "1234567890123456788", "NA", "ADELIE", "2e0"],
        ["n/a", "", "1234567890123456787", "=1+A1", "Gentoo", "3"],
    ]
    other = "zip,share,id,day,kind,x\n" + "".join(",".join(row) + "\n" for row in rows) + "Total,,,,,6.5\n"
    training = "x,kind,y\n1,Adelie,2\n2,Adelie,4\n1,Gentoo,12\n3,Gentoo,16\n"
    written = predicted_rows(tmp_path, training, other, "x", "kind")
    rows[2][3] = "'=1+A1"
    assert [row[:6] for row in written] == rows
    assert_allclose([float(row[6]) for row in written], [13, 4, 16])


def test_the_other_file_is_read_in_the_models_terms(tmp_path):
    training = "x,kind,y\n1 kg,007,2\n2 kg,007,4\n1 kg,A,12\n3 kg,A,16\n" + "2 kg,B,0\n" * 20
    assert float(predicted_rows(tmp_path, training, "x,kind\n5,007\n", "x", "kind")[0][2]) == pytest.approx(
        10
    )
    with pytest.raises(InputError, match="is in g, but the model needs kg"):
        predicted_rows(tmp_path, training, "x,kind\n500 g,A\n700 g,A\n", "x", "kind")
