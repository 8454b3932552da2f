"""The manual's examples run, and it names every option."""

import doctest
import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from linreg_core import InputError, fit
from linreg_gui.cli import main

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_python_examples():
    failed, tried = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert tried > 8 and not failed


def test_fit_takes_a_frame_with_categories_dates_and_gaps():
    days = np.arange(12)
    kinds = np.array(["b", "a", None] * 4)
    frame = pd.DataFrame({"day": pd.Timestamp("2024-01-01") + pd.to_timedelta(days, "D"), "kind": kinds})
    result = fit(
        frame.assign(y=2 * days + 5 * (kinds == "b")), "y", ["day", "kind"], solver="exact", seed=np.int64(1)
    )
    assert (
        result.coefficients == pytest.approx({"day": 2, "kind=b": 5}) and result.report()["rows_dropped"] == 4
    )
    assert result.predict("2024-01-21", "b") == pytest.approx(45)
    with pytest.raises(InputError, match="no setting “speed”"):
        fit(frame, speed=1)


def test_the_commands(qtbot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page("docs/command-line.md") + page("docs/formulas.md")
    commands = [
        shlex.split(line)[1:]
        for line in text.splitlines()
        if re.match(r"linreg .*--(report|export|list)", line)
    ]
    assert len(commands) >= 5 and [main(command) for command in commands] == [0] * len(commands)
    assert {path.name for path in tmp_path.iterdir()} == {
        "results.xlsx",
        "work.linreg",
        "contour.svg",
    }


def test_the_saved_file_example(tmp_path, capsys):
    (tmp_path / "example.linreg").write_text(
        re.search(r"```json(.*?)```", page("docs/saved-files.md"), re.S)[1]
    )
    assert main([str(tmp_path / "example.linreg"), "--report", "text"]) == 0
    assert "3 rows used, 1 left out" in capsys.readouterr().out


def test_every_option_is_in_the_manual(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    options = {
        name.removeprefix("no-") for name in re.findall(r"--([a-z][a-z0-9-]+)", capsys.readouterr().out)
    }
    manual = (page("docs/command-line.md") + page("docs/files.md")).replace("--no-", "--")
    assert not [name for name in options - {"help"} if f"`--{name}`" not in manual]


@pytest.mark.parametrize("path", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for target, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", path.read_text(encoding="utf-8")):
        linked = path.parent / target if target else path
        assert linked.is_file(), target
        if anchor:
            headings = re.findall("^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings]
