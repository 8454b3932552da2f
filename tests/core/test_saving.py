"""Saved work reopens whole, holds no more than it should, and survives being damaged or interrupted."""

import json
import random
import shutil
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from numpy.testing import assert_array_equal

from linreg_core.errors import InputError
from linreg_core.files import linreg_file
from linreg_core.files.document import Document
from linreg_core.output.report import report
from linreg_core.playhead.frame import frame_at
from linreg_core.runs.solve import solve
from linreg_core.setup.display import Display
from linreg_core.setup.experiment import Experiment, PointEdit
from linreg_core.setup.run import Fork, Run
from linreg_core.setup.scene import Scene
from linreg_core.tables.loading import load_table

VERSION_1 = Path(__file__).parent / "fixtures" / "version-1.linreg"


@pytest.fixture
def document(tmp_path):
    lines = [f"{x},{'ab'[x % 2]},Student {x},2020-01-{x + 1:02},{3 * x + x % 3}" for x in range(20)]
    lines += ["oops,a,Student 20,2020-01-21,5", "inf,b,Student 21,2020-01-22,"]
    (tmp_path / "marks.csv").write_text("\n".join(["hours,group,secret,day,mark", *lines]))
    first = Run(solver="sgd", optimizer="adam", epochs=30, name="Première")
    runs = first, Run(id=3, learning_rate=0.2, visible=False, fork=Fork(first.anonymous(), 25))
    edits = PointEdit(2, (2.5, 9.0)), PointEdit(4, None), PointEdit(22, (30.0, 80.0))
    experiment = Experiment("mark", ("hours",), (0.5, -1.0), edits, runs, test_size=0.2, seed=7)
    current = Scene(
        experiment, Display(("loss", "surface"), "loss", "results", 3, squares=True), Fraction(7, 3)
    )
    scene = Scene(Experiment("mark", ("group", "day"), start="normal"), caption="Two <b>more</b>", play=True)
    return Document(load_table(tmp_path / "marks.csv"), current, (scene,), title="Marks")


def figures(document):
    return [report(solve(document.table, scene.experiment)) for scene in (document.current, *document.scenes)]


def test_it_reopens_the_same_in_another_folder_without_its_csv(document, tmp_path):
    assert linreg_file.save(document, tmp_path / "work.linreg") is None
    (tmp_path / "elsewhere").mkdir()
    moved = (tmp_path / "work.linreg").rename(tmp_path / "elsewhere" / "work.linreg")
    (tmp_path / "marks.csv").unlink()
    opened = linreg_file.load(moved)
    assert (opened.current, opened.scenes, opened.title) == (document.current, document.scenes, "Marks")
    assert figures(opened) == figures(document)
    assert_array_equal(opened.table.find("hours").values, document.table.find("hours").values)


def test_it_holds_no_other_column_and_no_path(document, tmp_path):
    linreg_file.save(document, tmp_path / "work.linreg")
    text = (tmp_path / "work.linreg").read_text()
    assert "secret" not in text and "Student" not in text and tmp_path.name not in text


def test_large_data_is_linked_and_checked(document, tmp_path, monkeypatch):
    monkeypatch.setattr(linreg_file, "MOST_CELLS_HELD", 10)
    (tmp_path / "work").mkdir()
    path = tmp_path / "work" / "big.linreg"
    assert "../marks.csv" in linreg_file.save(document, path)
    assert tmp_path.name not in path.read_text()
    assert figures(linreg_file.load(path)) == figures(document)

    (tmp_path / "marks.csv").write_text("hours,mark\n1,2\n")
    with pytest.raises(InputError, match=r"marks\.csv has changed"):
        linreg_file.load(path)
    (tmp_path / "marks.csv").unlink()
    with pytest.raises(InputError, match=r"marks\.csv is missing"):
        linreg_file.load(path)
    assert linreg_file.save(document, path) is None  # the link would be dead, so it holds the data after all
    assert figures(linreg_file.load(path)) == figures(document)


def test_the_version_1_file_opens_with_the_same_numbers():
    opened = linreg_file.load(VERSION_1)
    scene = opened.current
    frame = frame_at(solve(opened.table, scene.experiment), scene.display, scene.playhead)
    expected = json.loads(VERSION_1.with_suffix(".json").read_text())
    assert [each.update for each in frame.runs] == expected["updates at the playhead"]
    assert [each.fit.cost for each in frame.runs] == pytest.approx(
        expected["costs at the playhead"], rel=1e-9
    )
    assert [run["updates"] for each in figures(opened) for run in each["runs"]] == expected["updates"]
    assert (scene.display.maximized, opened.scenes[0].caption) == ("loss", "Two <b>more</b>")


def test_a_newer_file_says_so(tmp_path):
    (tmp_path / "new.linreg").write_text('{"format": "linreg", "version": 99}')
    with pytest.raises(InputError, match="newer linreg"):
        linreg_file.load(tmp_path / "new.linreg")


def places(value):
    for key, child in list(value.items() if isinstance(value, dict) else enumerate(value[:4])):
        yield value, key
        if isinstance(child, dict | list):
            yield from places(child)


def test_a_damaged_file_gives_a_result_or_a_clear_error(tmp_path):
    chance, text, path = random.Random(0), VERSION_1.read_text(), tmp_path / "bad.linreg"
    junk = [None, -1, 1.5, 10**30, "x", "__import__('os')", [], {}, [[]], True, float("nan"), [1, 2, 3]]
    refused = 0
    for _ in range(400):
        content = json.loads(text)
        owner, key = chance.choice(list(places(content)))
        owner[key] = chance.choice(junk)
        path.write_text(json.dumps(content) if chance.random() < 0.9 else text[: chance.randrange(len(text))])
        try:
            opened = linreg_file.load(path)
            for scene in (opened.current, *opened.scenes):
                frame_at(solve(opened.table, scene.experiment), scene.display, scene.playhead)
        except InputError:
            refused += 1
    assert 250 < refused < 400


KILLED_MID_SAVE = """
import os, sys
from dataclasses import replace
from pathlib import Path
from linreg_core.files import linreg_file

def write_half_and_die(self, text, **options):
    self.write_bytes(text[: len(text) // 2].encode())
    os._exit(9)

Path.write_text = write_half_and_die
linreg_file.save(replace(linreg_file.load(Path(sys.argv[1])), title="new"), Path(sys.argv[1]))
"""


def test_being_killed_mid_save_loses_nothing(tmp_path):
    path = Path(shutil.copy(VERSION_1, tmp_path))
    assert subprocess.run([sys.executable, "-c", KILLED_MID_SAVE, path]).returncode == 9
    assert path.read_bytes() == VERSION_1.read_bytes()
    linreg_file.save(replace(linreg_file.load(path), title="new"), path)
    assert linreg_file.load(path).title == "new"
