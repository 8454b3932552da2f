"""The workbook and the CSV files, read back with other libraries."""

import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from linreg_core.base.progress import Cancelled
from linreg_core.errors import InputError
from linreg_core.output import xlsx
from linreg_core.output.history_file import write_history
from linreg_core.runs.solve import solve
from linreg_core.setup.experiment import Experiment
from linreg_core.tables.loading import load_table
from tests.support import arrays, fitted, random_table, table_of


def test_the_workbook_holds_every_epoch_and_the_test_rows(tmp_path):
    table = random_table(1)
    x, y = arrays(table)
    outcome = fitted(table, {"solver": "sgd", "epochs": 3000}, {"solver": "exact"}, test_size=0.2)
    xlsx.write_workbook(outcome, tmp_path / "out.xlsx")
    sheets = pd.read_excel(tmp_path / "out.xlsx", sheet_name=None, index_col=0, engine="openpyxl")

    loss = sheets["Loss per epoch"]
    assert list(loss.index) == list(range(1, 3001))
    shorter = fitted(table, {"solver": "sgd", "epochs": 2345}, test_size=0.2).trajectories[0].final
    assert list(loss.loc[2345]) == pytest.approx([shorter.cost, shorter.train_mse, shorter.test_mse])
    assert_allclose(sheets["Loss summary"], loss.describe())

    rows = sheets["Data"].query("set == 'test'").index - 1
    intercept, *slopes = sheets["Coefficients"]["Stochastic"]
    assert len(rows) == 12
    assert_allclose(sheets["Predictions"]["Stochastic"], intercept + x[rows] @ slopes)
    assert_allclose(sheets["Squared errors"]["Stochastic"], (intercept + x[rows] @ slopes - y[rows]) ** 2)
    assert_allclose(sheets["Squared error summary"], sheets["Squared errors"].describe())
    assert sheets["Settings"].loc["Epochs", "Stochastic"] == 3000


def test_names_that_look_like_formulas_stay_text(tmp_path):
    outcome = fitted(table_of(**{"=1+1": [1, 2, 4], "@y": [1, 3, 2]}), {"name": "=HYPERLINK(1)", "epochs": 2})
    xlsx.write_workbook(outcome, tmp_path / "out.xlsx")
    cells = [cell for sheet in openpyxl.load_workbook(tmp_path / "out.xlsx") for row in sheet for cell in row]
    assert "=1+1" in [cell.value for cell in cells] and all(cell.data_type != "f" for cell in cells)
    write_history(outcome, tmp_path / "out.csv")
    history = pd.read_csv(tmp_path / "out.csv")
    assert not any(text.startswith(("=", "@")) for text in (*history.columns, *history["run"]))


def test_a_table_longer_than_a_sheet_goes_on_in_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "ROWS_PER_SHEET", 100)
    remark = xlsx.write_workbook(fitted(random_table(1), {"epochs": 250}), tmp_path / "out.xlsx")
    sheets = pd.read_excel(tmp_path / "out.xlsx", sheet_name=None, engine="openpyxl")
    assert list(pd.concat(sheets[f"Loss per epoch{page}"] for page in ("", " 2", " 3"))["epoch"]) == list(
        range(1, 251)
    )
    assert "“Loss per epoch”" in remark


def test_a_workbook_past_the_limit_is_refused(tmp_path):
    with pytest.raises(InputError, match="limit is 30,000,000"):
        xlsx.write_workbook(fitted(random_table(1, features=1), {"epochs": 8_000_000}), tmp_path / "out.xlsx")


def test_the_history_is_by_update_for_short_runs_and_by_epoch_for_long_ones(tmp_path):
    outcome = fitted(
        random_table(2),
        {"solver": "minibatch", "batch_size": 25, "epochs": 4},
        {"solver": "sgd", "epochs": 2000},
    )
    assert (
        write_history(outcome, tmp_path / "out.csv") == "Mini-batch: every update; Stochastic: every epoch."
    )
    (_, short), (_, long) = pd.read_csv(tmp_path / "out.csv").groupby("run")
    assert list(short["update"]) == list(range(13)) and set(short["logged"]) == {"every update"}
    assert list(long["epoch"]) == list(range(2001)) and set(long["logged"]) == {"every epoch"}
    final = outcome.trajectories[1].final
    last = long.iloc[-1][["cost", "intercept", "coefficient of x1", "scaled theta2"]]
    assert list(last) == pytest.approx([final.cost, final.intercept, final.slopes[1], final.theta[2]])


@pytest.mark.parametrize(("write", "name"), [(write_history, "out.csv"), (xlsx.write_workbook, "out.xlsx")])
def test_a_failed_write_says_why_and_leaves_the_old_file(write, name, tmp_path):
    outcome = fitted(random_table(1), {"epochs": 30_000})
    with pytest.raises(InputError, match="folder does not exist"):
        write(outcome, tmp_path / "nowhere" / name)

    def cancel_midway(share):
        if share > 0.2:
            raise Cancelled

    (tmp_path / name).write_text("old")
    with pytest.raises(Cancelled):
        write(outcome, tmp_path / name, cancel_midway)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "old")]


def test_a_workbook_holds_nothing_of_the_columns_not_chosen(tmp_path):
    (tmp_path / "in.csv").write_text("who,x,y\nAl,1,2\nBo,2,4\nSecret,3,5,9\nCy,4,9\n")
    table = load_table(tmp_path / "in.csv")
    xlsx.write_workbook(solve(table, Experiment("y", ("x",))), tmp_path / "out.xlsx")
    cells = str([list(sheet.values) for sheet in openpyxl.load_workbook(tmp_path / "out.xlsx")])
    assert "Secret" in table.notes[0] and "Secret" not in cells and "1 of 4 rows left out" in cells


def test_a_long_automatic_run_is_listed_every_few_epochs_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr("linreg_core.runs.trajectory.MOST_AUTO_EPOCHS_LISTED", 300)
    outcome = fitted(random_table(1), {"learning_rate": 1e-4}, {"epochs": 700, "name": "Set"})
    run = outcome.trajectories[0]
    assert 150_000 < run.updates < 300_000
    epochs = [*range(0, run.updates, 1000), run.updates]
    assert "every 1000 epochs" in write_history(outcome, tmp_path / "out.csv")
    history = pd.read_csv(tmp_path / "out.csv").query("logged == 'every 1000 epochs'")
    assert list(history["epoch"]) == epochs and history["cost"].iloc[-1] == pytest.approx(run.final.cost)

    remark = xlsx.write_workbook(outcome, tmp_path / "out.xlsx")
    sheets = pd.read_excel(tmp_path / "out.xlsx", sheet_name=None, index_col=0, engine="openpyxl")
    assert "every 1,000 epochs" in remark and remark in sheets["Settings"].to_numpy()
    loss = sheets["Loss per epoch"]
    assert list(loss.iloc[:, 0].dropna().index) == epochs[1:] and loss["Set: J"].count() == 700
    assert_allclose(loss.iloc[:, 0].dropna(), history["cost"][1:])
