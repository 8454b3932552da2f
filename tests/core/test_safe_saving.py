"""Saved work gives nothing away, replaces nothing that it should not, and outlives its table."""

import json
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from linreg_core.files import linreg_file
from linreg_core.files.document import Document
from linreg_core.setup.experiment import Experiment, PointEdit
from linreg_core.setup.scene import Scene
from linreg_core.tables.loading import load_table
from linreg_core.tables.table import ReadOptions
from linreg_gui.cli import main
from linreg_gui.options.parser import parse_arguments, read_options
from linreg_gui.options.reading_options import reading_arguments

MARKS = "name,group,hours,mark\nAl,a,1,3\nBo,b,2,absent - in rehab\nCy,b,3,8\nDi,a,5,11\nEd,b,4,9\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.csv").write_text(MARKS)


@pytest.fixture
def linking(monkeypatch):
    monkeypatch.setattr(linreg_file, "MOST_CELLS_HELD", 1)


def run(command):
    return main(command.split())


def test_no_stray_text_is_saved(capsys):
    Path("mine.csv").write_text(MARKS.replace("Ed,", "Ask,al@example.org,,\nEd,"))
    assert run("mine.csv --features hours group --export w.linreg") == 0
    assert "“group”, “hours” and “mark”" in capsys.readouterr().err
    text = Path("w.linreg").read_text()
    assert not [word for word in ("rehab", "example", "Al") if word in text]
    table = linreg_file.load(Path("w.linreg")).table
    assert table.find("mark").cell(1) == "unreadable"
    assert [table.find("group").cell(row) for row in (0, 1, 5)] == ["a", "b", "b"]


def test_the_other_columns_are_kept_on_request_until_it_is_withdrawn():
    assert run("mine.csv --all-columns --export a.linreg") == run("a.linreg --export b.linreg") == 0
    assert run("b.linreg --no-all-columns --export c.linreg") == 0
    assert [len(linreg_file.load(Path(f"{name}.linreg")).table.columns) for name in "abc"] == [4, 4, 2]
    assert "rehab" not in Path("a.linreg").read_text()


def test_units_and_times_survive_saving_and_can_be_typed(capsys):
    Path("mine.csv").write_text("load,at,y\n1 kg,8:00,10\n2 kg,9:30,13.5\n4 kg,8:30,16.5\n3 kg,11:00,17\n")
    assert run("mine.csv --features load at --solver exact --export w.linreg") == 0
    load, at, _ = linreg_file.load(Path("w.linreg")).table.columns
    assert (load.label, at.cell(1)) == ("load (kg)", "9:30")
    assert run("w.linreg --predict 5kg,10:15 --report text") == 0
    assert "20.25" in capsys.readouterr().out


def test_the_table_and_read_only_files_are_never_replaced(capsys):
    assert run("mine.csv --export mine.linreg") == 0
    assert run("mine.linreg --export mine.csv") == 2 and Path("mine.csv").read_text() == MARKS
    for path in map(Path, ("old.csv", "old.xlsx", "old.linreg")):
        path.write_text("precious")
        path.chmod(0o444)
        assert run(f"mine.csv --export {path}") == 2 and path.read_text() == "precious"
        assert "read-only" in capsys.readouterr().err


def test_work_outlives_its_linked_table(linking, capsys):
    edits = (PointEdit(0, None),)
    scene = Scene(Experiment("mark", ("hours",), edits=edits), caption="First")
    linreg_file.save(Document(load_table(Path("mine.csv")), scene, (scene,)), work := Path("w.linreg"))
    Path("mine.csv").rename("moved.csv")
    assert run("w.linreg --report json") == 2 and "--data" in capsys.readouterr().err
    assert linreg_file.load(work, substitute=Path("moved.csv")).current.experiment.edits == edits

    Path("mine.csv").write_text("A new title\n" + MARKS.replace(",", ";") + "Flo;a;6,5;14\n")
    assert run("w.linreg --report json") == 2 and "--data" in capsys.readouterr().err
    assert run("w.linreg --data mine.csv --report json --export w.linreg") == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures["rows_used"] == 5 and "edited by hand were left out" in " ".join(figures["notes"])
    assert linreg_file.load(work).scenes[0].caption == "First"


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("x,y\n1,2\n2,3\n-999,4\n3,5\n", [1, 2, -999, 3]),
        ("x,y\n20220905,2\n20220906,3\n", [20220905, 20220906]),
        ("x,y\n1 kg,2\n2 kg,3\n1 kg,4\n", [0, 1, 0]),
        ("x,y\n1,2\n2*,3\n3,4\n", [1, nan, 3]),
        ("x,y\n15/03/55,2\n15/03/99,3\n", [31119, 10665]),
        ("x,y\n1,2\n2,3\n\na,b\n7,8\n", [1, 2, nan, 7]),
        ("x,y\n10%,2\n0.2,3\n", [10, 0.2]),
        ("t,x,y\na,1,2\nb,2,3\nTotal Recall,9,9\n", [1, 2]),
        ("x,y\n" + "".join(f"{x},{x}\n" for x in (0, 2, 4, 6, 8, 10, 20, 50)), [0, 2, 4, 6, 8, 10, 20]),
    ],
)
def test_a_version_1_link_is_read_as_it_was(linking, text, values):
    Path("mine.csv").write_text(text)
    content = json.loads((Path(__file__).parent / "fixtures" / "version-1-linked.linreg").read_text())
    content["data"]["link"] |= {
        "path": "mine.csv",
        "sha256": sha256(Path("mine.csv").read_bytes()).hexdigest(),
    }
    (work := Path("w.linreg")).write_text(json.dumps(content | {"scenes": []}))
    for _ in ("as version 1", "saved again"):
        opened = linreg_file.load(work)
        assert_array_equal(opened.table.find("x").values, values)
        linreg_file.save(opened, work)


def test_the_overrides_can_be_written_as_a_command():
    options = ReadOptions(transpose=False, keep_every_row=True, keep_codes=True, first_rules=True)
    assert read_options(parse_arguments(reading_arguments(load_table(Path("mine.csv"), options)))) == options


CELLS = [
    lambda n: f"{n * 1.5}",
    lambda n: f"{n},25",
    lambda n: f"{n} kg",
    lambda n: f"{n}%",
    lambda n: f"{n}:15",
    lambda n: f"{2000 + n} Q2",
    lambda n: f"202209{n:02}",
    lambda n: f"15/03/{50 + n}",
    lambda n: f"{('Jan', 'Feb', 'Mar')[n % 3]}-{n:02}",
    lambda n: f"{n}*",
    lambda n: "-999" if n % 7 == 0 else str(n),
    lambda n: "ab"[n % 2],
]


@pytest.mark.parametrize("seed", range(150))
def test_a_link_gives_the_same_columns_and_rows_again(linking, seed):
    random = Random(seed)
    spellers = [*random.sample(CELLS, random.randint(1, 3)), CELLS[0]]
    names = [f"c{letter}" for letter in "abcd"[: len(spellers)]]
    rows = [[spell(n) for spell in spellers] for n in random.sample(range(1, 29), random.randint(6, 12))]
    rows[:0] = random.choice([[names], [["A title"], [], names], [["Size", *names[1:]], ["", *names[1:]]]])
    rows += random.choice(
        [[], [["Total", "5"]], [[], ["p", "q"], ["1", "2"], ["3", "4"]], [["Source: none"]]]
    )
    separator = random.choice(";\t|")
    Path("mine.csv").write_text("".join(separator.join(row) + "\n" for row in rows))
    table = load_table(Path("mine.csv"))
    *features, target = (column.name for column in table.columns)
    document = Document(table, Scene(Experiment(target, tuple(features))))
    assert "refers to" in linreg_file.save(document, Path("w.linreg"))
    for again, first in zip(linreg_file.load(Path("w.linreg")).table.columns, table.columns, strict=True):
        assert_array_equal(again.values, first.values)
        assert vars(replace(again, values=None)) == vars(replace(first, values=None))
