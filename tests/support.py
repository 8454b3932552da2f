"""Small builders shared by the tests."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from linreg_core.runs.solve import solve
from linreg_core.setup.experiment import Experiment, Run
from linreg_core.tables.table import Column, Table

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


def shared_file(name):
    if not SHARED.is_dir():
        pytest.skip("the reference data is not in ../shared/data")
    return SHARED / name


def shared_cases():
    if not SHARED.is_dir():
        return [
            pytest.param(None, marks=pytest.mark.skip(reason="the reference data is not in ../shared/data"))
        ]
    cases = json.loads((SHARED / "cases.json").read_text(encoding="utf-8"))
    return [pytest.param(case, id=f"{case['group']}-{case['name']}") for case in cases]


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
