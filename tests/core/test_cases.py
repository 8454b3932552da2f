"""Real files with known answers, through the command line."""

import json

import numpy as np
import pytest

from linreg_gui.cli import main
from tests.support import KNOWN_ANSWERS, shared_case, shared_file


def report_of(capsys, path, arguments):
    assert main([str(path), *arguments, "--report", "json"]) == 0, capsys.readouterr().err
    figures = json.loads(capsys.readouterr().out)
    return figures | figures["runs"][0]


@pytest.mark.parametrize(
    ("group", "index"),
    [(group, index) for group, (_, count) in KNOWN_ANSWERS.items() for index in range(count)],
)
def test_known_answer(group, index, capsys):
    case = shared_case(group, index)
    expected = dict(case["expect"])
    refusal, may_refuse = expected.pop("refused", None), expected.pop("or_refused", False)
    mentions, never_says = expected.pop("mentions", ""), expected.pop("never_says", None)
    code = main([str(case["file"]), *case["args"], "--report", "json"])
    out, err = capsys.readouterr()
    if code:
        assert code == 2 and (refusal or may_refuse or mentions), (case["name"], err)
        assert (refusal or mentions) in err, case["name"]
        return
    figures = json.loads(out)
    figures |= figures["runs"][0]
    assert not refusal and mentions in " ".join(figures["notes"]), case["name"]
    assert never_says is None or never_says not in figures["message"], case["name"]
    for key, value in expected.items():
        if np.array(value).dtype.kind in "UO":
            assert figures[key] == value, (case["name"], key)
        else:
            np.testing.assert_allclose(
                figures[key], value, rtol=max(case["rtol"], 1e-13), err_msg=f"{case['name']}: {key}"
            )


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
