"""Small builders shared by the tests."""

import json
import os
import re
from pathlib import Path

import numpy as np
import pytest

from linreg_core.runs.solve import solve
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run
from linreg_core.tables.table import Column, Table

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"

FUZZ_CASES, FUZZ_SEED = (int(os.environ.get(name, 0)) for name in ("FUZZ_CASES", "FUZZ_SEED"))

# Each group's list and size, so that a clone without the data still counts every test that it skips.
KNOWN_ANSWERS = {
    "reading": ("reported/cases.json", 49),
    "split": ("models.json", 1),
    "terms": ("models.json", 6),
    "reported terms": ("reported/cases.json", 1),
    "first": ("cases.json", 5),
    "experiments": ("cases.json", 6),
    "costs": ("models.json", 8),
    "methods": ("models.json", 7),
    "checking": ("models.json", 7),
    "solvers": ("cases.json", 12),
    "inference": ("models.json", 5),
    "nist": ("cases.json", 11),
    "wild": ("cases.json", 18),
    "truth": ("reported/cases.json", 4),
}


def shared_file(name):
    if not SHARED.is_dir():
        if os.environ.get("REQUIRE_KNOWN_ANSWERS"):
            pytest.fail(f"the reference data is not in {SHARED}")
        pytest.skip("the reference data is not in ../shared/data")
    return SHARED / name


def shared_case(group, index):
    """A run with a known answer, with the paths in it made whole."""
    listing, count = KNOWN_ANSWERS[group]
    path = shared_file(listing)
    cases = [
        case
        for case in json.loads(path.read_text(encoding="utf-8"))
        if case["group"] == group.removeprefix("reported ")
    ]
    assert len(cases) == count, f"{listing} has {len(cases)} cases of {group}; update KNOWN_ANSWERS"
    case = cases[index]
    arguments = [each.replace("{here}", str(path.parent)) for each in case["args"]]
    return case | {"file": path.parent / case["file"], "args": arguments}


def table_of(**columns):
    return Table(
        "made up", tuple(Column(name, np.asarray(values, float)) for name, values in columns.items())
    )


def fitted(table, *runs, **settings):
    """The last column from all the others."""
    names = [column.name for column in table.columns]
    runs = tuple(Run(id=index, **run) for index, run in enumerate(runs or [{}]))
    return solve(table, Experiment(names[-1], tuple(names[:-1]), runs=runs, **settings))


def random_table(seed, rows=60, features=2):
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, features)) * random.uniform(0.5, 3, features) + random.normal(size=features)
    y = x @ random.normal(size=features) + 3 + random.normal(size=rows)
    return table_of(**{f"x{index}": values for index, values in enumerate(x.T)}, y=y)


def arrays(table):
    *features, target = (column.values for column in table.columns)
    return np.column_stack(features), target


def calculate(working):
    """What a calculator makes of a formula with numbers, as the inspector writes it."""
    text = re.sub(r"\\frac\{(.*?)\}\{(.*?)\}", r"((\1)/(\2))", working)
    text = re.sub(r"√(\S+)", r"(\1)**0.5", text).replace("−", "-").replace("×", "*").replace("²", "**2")
    assert re.fullmatch(r"[-+*/(). 0-9e]+", text), working
    return eval(text)


def resident_megabytes(figure="VmRSS"):
    """Linux only. VmHWM is the peak."""
    return int(re.search(rf"{figure}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
