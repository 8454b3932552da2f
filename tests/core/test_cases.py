"""Real files with known answers, through the command line."""

import json

import numpy as np
import pytest

from linreg_gui.cli import main
from tests.support import shared_cases, shared_file


def report_of(capsys, path, arguments):
    assert main([str(path), *arguments, "--report", "json"]) == 0, capsys.readouterr().err
    figures = json.loads(capsys.readouterr().out)
    return figures | figures["runs"][0]


@pytest.mark.parametrize("case", shared_cases())
def test_known_answer(case, capsys):
    figures = report_of(capsys, shared_file(case["file"]), case["args"])
    for key, expected in case["expect"].items():
        if isinstance(expected, str):
            assert figures[key] == expected
        else:
            np.testing.assert_allclose(figures[key], expected, rtol=case["rtol"], err_msg=key)


@pytest.mark.parametrize("name", ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", "Wampler4"])
def test_certified_standard_errors_and_r2(name, capsys):
    certified = json.loads(shared_file("nist/certified.json").read_text())[name]
    features = [f"x{index}" for index in range(1, 7)] if name == "Longley" else ["x"]
    arguments = [
        "--target",
        "y",
        "--features",
        *features,
        "--solver",
        "exact",
        "--degree",
        str(certified["degree"]),
    ]
    arguments += [] if certified["intercept"] else ["--no-intercept"]
    figures = report_of(capsys, shared_file(f"nist/{name}.csv"), arguments)
    np.testing.assert_allclose(figures["std_errors"], np.array(certified["std_errors"], float), rtol=1e-6)
    assert figures["r2"] == pytest.approx(float(certified["r_squared"]), rel=1e-9)
