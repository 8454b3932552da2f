"""Rows that the user leaves out."""

import json

import numpy as np
import pytest

import linreg_core
from linreg_core.errors import InputError
from linreg_core.files import linreg_file
from linreg_core.files.document import Document
from linreg_core.runs.solve import solve
from linreg_core.setup.experiment import PointEdit
from linreg_core.setup.scene import Scene
from linreg_gui.cli import main
from linreg_gui.options.as_command import arguments_for
from linreg_gui.options.opening import open_document
from linreg_gui.options.parser import parse_arguments
from tests.support import arrays, fitted, random_table


def test_the_fit_is_that_of_the_other_rows():
    table = random_table(1, features=3)
    x, y = (np.delete(values, [5, 30], axis=0) for values in arrays(table))
    result = linreg_core.fit(table, "y", ["x0", "x1", "x2"], solver="exact", exclude_rows=[31, 6, 6])
    expected = np.linalg.lstsq(np.column_stack([np.ones(58), x]), y)[0]
    np.testing.assert_allclose([result.intercept, *result.coefficients.values()], expected)
    assert result.report()["notes"] == ["2 rows excluded: 6 and 31."]
    assert result.report()["rows_dropped"] == 2


def test_no_row_changes_sides():
    whole, fewer = (fitted(random_table(2), test_size=0.3, excluded=rows).data for rows in ((), (0, 1, 2, 3)))
    for before, after in ((whole.train, fewer.train), (whole.test, fewer.test)):
        assert after.source.tolist() == [row for row in before.source if row > 3]


def test_moved_and_added_points_can_be_excluded():
    edits = (PointEdit(0, (1.0, 2.0)), PointEdit(60, (3.0, 4.0)))
    data = fitted(random_table(3, features=1), edits=edits, excluded=(0, 60)).data
    assert data.train.source.tolist() == list(range(1, 60))


@pytest.mark.parametrize("rows", [[0], [61], [1.5], range(1, 61)])
def test_bad_rows_are_refused(rows):
    with pytest.raises(InputError, match="exclude"):
        linreg_core.fit(random_table(4), exclude_rows=rows)


def test_they_survive_the_command_and_saving(tmp_path, capsys):
    document = open_document(parse_arguments(["--sample", "boston", "--exclude-rows", "6,131"]))
    outcome = solve(document.table, document.current.experiment)
    assert main([*arguments_for(outcome, 0), "--report", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["rows_used"] == 504
    linreg_file.save(Document(document.table, Scene(outcome.experiment)), tmp_path / "a.linreg")
    assert linreg_file.load(tmp_path / "a.linreg").current.experiment.excluded == (5, 130)
