"""The command line: options, errors and the command that repeats a run."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from linreg_core.errors import InputError
from linreg_core.files.bundled import open_sample
from linreg_core.output.report import report
from linreg_core.runs.solve import solve
from linreg_core.setup.experiment import Experiment, PointEdit
from linreg_core.setup.run import Run
from linreg_core.tables.loading import load_table
from linreg_core.tables.table import ReadOptions
from linreg_gui.cli import main
from linreg_gui.options.as_command import command_for


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"{i % 5},{i},{'ab'[i % 2]},{2 * i + 1 + i % 3}" for i in range(30)]
    (tmp_path / "data.csv").write_text("\n".join(["noise,size,kind,price", *rows]))
    return tmp_path / "data.csv"


def figures(capsys, *arguments):
    assert main([*arguments, "--report", "json"]) == 0
    return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)


def test_the_defaults_are_the_last_numeric_column_and_its_best_correlate(data, capsys):
    result = figures(capsys, "data.csv")
    assert (result["target"], result["features"], result["runs"][0]["status"]) == (
        "price",
        ["size"],
        "converged",
    )


def test_negative_numbers_categories_and_extrapolation(data, capsys):
    arguments = [
        "--features",
        " SIZE",
        "#3",
        "--start",
        "-1,-2.5,3",
        "--predict",
        "-10,b",
        "--predict",
        "5,A",
    ]
    result = figures(capsys, "data.csv", *arguments, "--solver", "exact", "sgd")
    exact = result["runs"][0]
    (size, kind), intercept = exact["coefficients"], exact["intercept"]
    assert result["features"] == ["size", "kind=b"] and len(result["runs"]) == 2
    assert exact["predictions"] == pytest.approx([intercept - 10 * size + kind, intercept + 5 * size])
    assert result["notes"] == ["Prediction 1. Extrapolating: beyond the training rows' range in “size”."]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.csv", "missing.csv"),
        (".", "folder"),
        ("data.csv --target prise", "did you mean “price”"),
        ("data.csv --target #9", "#1 to #4"),
        ("data.csv --target kind", "holds text"),
        ("data.csv --target price --features price", "cannot be a feature"),
        ("data.csv --learning-rate -1e-3", "Learning rate must be"),
        ("data.csv --learning-rate nan", "Learning rate must be"),
        ("data.csv --epochs 0", "Epochs must be a whole number from 1"),
        ("data.csv --epochs 1.5", "Epochs must be"),
        ("data.csv --batch-size many", "Batch size must be"),
        ("data.csv --degree 16", "from 1 to 15"),
        ("data.csv --test-size 1", "Test share must be"),
        ("data.csv --test-size 0.99", "no row to train on"),
        ("data.csv --seed -1", "Seed must be"),
        ("data.csv --l2 inf", "L2 penalty must be"),
        ("data.csv --start 1,2,3", "needs 2 numbers"),
        ("data.csv --start nan,1", "The start must be"),
        ("data.csv --solver simplex", "invalid choice"),
        ("data.csv --solver" + " sgd" * 9, "1 to 8 runs"),
        ("data.csv --predict 1,2", "needs 1 value"),
        ("data.csv --features kind --predict c", "no category “c”"),
        ("data.csv --features --no-intercept", "needs a feature"),
        ("data.csv --export out.doc", "names no format"),
        ("data.csv --export data.csv", "data file itself"),
        ("data.csv --export out.png --step 99999", "last update"),
        ("--sample boston --separator tab", "Reading options"),
        ("--lesson nope", "no lesson"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(data, capsys, arguments, cause):
    before = data.read_bytes()
    assert main([*arguments.split(), "--report", "json"]) == 2
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and cause in err
    assert data.read_bytes() == before


def test_the_text_report(data, capsys):
    assert main(["data.csv", "--report", "text", "--scaling", "none", "--learning-rate", "1"]) == 0
    assert "Diverged: α = 1 is above this data's limit of 0.007" in capsys.readouterr().out


def test_a_report_needs_no_display_and_imports_no_qt(data):
    code = "import sys; from linreg_gui.cli import main; main(['data.csv', '--report', 'text']); "
    code += "sys.exit('PySide6' in sys.modules)"
    environment = {
        name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")
    }
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, env=environment)
    assert done.returncode == 0 and b"Converged" in done.stdout


def test_options_override_saved_work(data, capsys):
    assert main(["data.csv", "--solver", "batch", "sgd", "--epochs", "7", "--export", "work.linreg"]) == 0
    assert [run["updates"] for run in figures(capsys, "work.linreg")["runs"]] == [7, 210]
    assert [run["updates"] for run in figures(capsys, "work.linreg", "--epochs", "2")["runs"]] == [2, 60]


def test_lessons_are_listed_name_first(capsys):
    assert main(["--list-lessons"]) == 0
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert len(names) == 16 and all(figures(capsys, "--lesson", name)["runs"] for name in names)


@pytest.mark.skipif(os.name == "nt", reason="checks POSIX quoting")
def test_the_copied_command_repeats_the_run(tmp_path, capsys):
    path = tmp_path / "it's $(here).csv"
    path.write_text("-x;a b `c`;y\n" + "\n".join(f"{i};{i * i % 7},5;{i % 4}" for i in range(20)))
    run = Run(
        solver="minibatch",
        batch_size=3,
        optimizer="adam",
        beta1=0.5,
        learning_rate=9e-7,
        epochs=4,
        shuffle=False,
    )
    experiment = Experiment(
        "y", ("-x", "a b `c`"), (-1.0, 0.25), runs=(run,), intercept=False, cost="mean", test_size=0.2
    )
    cases = [
        (load_table(path, ReadOptions(separator=";")), experiment),
        (open_sample("boston").table, Experiment()),
    ]
    for table, chosen in cases:
        outcome = solve(table, chosen)
        command = command_for(outcome, 0)
        echoed = subprocess.run(
            ["sh", "-c", f"printf '%s\\n' {command}"], capture_output=True, text=True
        ).stdout
        assert echoed.splitlines() == shlex.split(command)
        assert figures(capsys, *shlex.split(command)[1:]) == report(outcome)


def test_edited_points_have_no_command():
    outcome = solve(open_sample().table, Experiment(edits=(PointEdit(0, None),)))
    with pytest.raises(InputError, match="save the work"):
        command_for(outcome, 0)


def test_an_empty_file_name_is_not_the_sample(capsys):
    assert main(["", "--report", "json"]) == 2
    assert "name is empty" in capsys.readouterr().err


def test_a_bad_prediction_stops_an_export(data):
    assert main(["data.csv", "--predict", "many", "--export", "out.csv"]) == 2
    assert not data.with_name("out.csv").exists()


def test_a_date_feature_says_what_it_counts(data, capsys):
    data.write_text("day,y\n1970-01-02,3\n1970-01-04,7\n1970-01-05,9\n")
    result = figures(capsys, "data.csv", "--solver", "exact")
    assert (
        result["runs"][0]["intercept"] == pytest.approx(1)
        and "days since 1 January 1970" in result["notes"][0]
    )


def test_the_window_is_built_without_the_slow_imports(tmp_path):
    code = """
import os, sys, pathlib
from linreg_gui.shell.application import Window, make_application
application, window = make_application(), Window(pathlib.Path(sys.argv[1]))
window.grab()
print({"pyqtgraph", "pandas", "numba"} & set(sys.modules), flush=True)
os._exit(0)
"""
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True).strip() == "set()"
