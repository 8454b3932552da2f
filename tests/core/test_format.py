"""The saved format: old files keep their numbers, and no field or default changes unnoticed."""

import copy
import json
import shutil
from dataclasses import MISSING, dataclass, fields, is_dataclass
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from sklearn.model_selection import train_test_split

from linreg_core.errors import InputError
from linreg_core.files import linreg_file
from linreg_core.files.data_link import Link
from linreg_core.files.dataclass_json import Malformed, decode, encode
from linreg_core.files.document import Document
from linreg_core.files.held_columns import EXTRAS
from linreg_core.output.report import report
from linreg_core.runs.solve import solve
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.scene import Scene
from linreg_core.tables.loading import load_table
from linreg_core.tables.truth import Truth

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("name", ["gaps", "flag-powers", "linked"])
@pytest.mark.parametrize("saved_again", [False, True])
def test_version_1_files_keep_their_rows_terms_and_numbers(name, saved_again, tmp_path, monkeypatch):
    folder = shutil.copytree(FIXTURES, tmp_path / "copies")
    path = folder / f"version-1-{name}.linreg"
    if saved_again:
        monkeypatch.setattr(linreg_file, "MOST_CELLS_HELD", 10)
        linreg_file.save(linreg_file.load(path), path)
        content = json.loads(path.read_text())
        assert content["version"] == 2 and ("link" in content["data"]) == (name == "linked")
    opened, expected = linreg_file.load(path), json.loads(path.with_suffix(".json").read_text())
    for scene, then in zip((opened.current, *opened.scenes), expected, strict=True):
        outcome = solve(opened.table, scene.experiment)
        now = report(outcome)
        assert outcome.data.test.source.tolist() == then["test rows"]
        assert (len(outcome.data.train), now["features"]) == (then["training rows"], then["terms"])
        for run, figures in zip(now["runs"], then["runs"], strict=True):
            for key, value in figures.items():
                assert run[key] == (value and pytest.approx(value, rel=1e-7)), key


def fields_under(kind, found):
    if is_dataclass(kind) and kind.__name__ not in found:
        hints = get_type_hints(kind)
        found[kind.__name__] = {
            each.name: "required" if each.default is MISSING else encode(hints[each.name], each.default)
            for each in fields(kind)
        }
        for hint in hints.values():
            fields_under(hint, found)
    for part in get_args(kind):
        fields_under(part, found)
    return found


def test_fields_and_defaults_are_those_of_version_2():
    """An absent entry takes its default, so defaults are part of the format, which is frozen."""
    assert fields_under(Scene | Link | Truth, {}) == json.loads(
        (FIXTURES / "version-2-fields.json").read_text()
    )


VERSION_2 = json.loads((FIXTURES / "version-2.json").read_text())


@pytest.mark.parametrize("name", VERSION_2)
def test_version_2_files_keep_their_numbers_and_every_entry(name, tmp_path, monkeypatch):
    path = shutil.copytree(FIXTURES, tmp_path / "copies") / f"{name}.linreg"
    opened, written = linreg_file.load(path), json.loads(path.read_text())
    for scene, then in zip((opened.current, *opened.scenes), copy.deepcopy(VERSION_2[name]), strict=True):
        for run, figures in zip(report(solve(opened.table, scene.experiment))["runs"], then, strict=True):
            assert [run[key] for key in ("features", "status")] == [
                figures.pop("features"),
                figures.pop("status"),
            ]
            for key, value in figures.items():
                assert run[key] == (value and pytest.approx(value, rel=1e-7)), key
    monkeypatch.setattr(linreg_file, "MOST_CELLS_HELD", 10 if "link" in written["data"] else 10**5)
    linreg_file.save(opened, path)
    assert json.loads(path.read_text()) == written


def test_the_version_2_files_use_every_field():
    def used(value):
        if isinstance(value, tuple):
            return {name for each in value for name in used(each)}
        if not is_dataclass(value):
            return set()
        own = [each.name for each in fields(value) if getattr(value, each.name) != each.default]
        return {(type(value).__name__, name) for name in own} | used(
            tuple(getattr(value, name) for name in own)
        )

    data = [json.loads((FIXTURES / f"{name}.linreg").read_text())["data"] for name in VERSION_2]
    link, truth = (
        next(decode(kind, each[key], key) for each in data if key in each)
        for kind, key in ((Link, "link"), (Truth, "truth"))
    )
    found = used((*linreg_file.load(FIXTURES / "version-2.linreg").scenes, link, truth))
    assert found == {
        (kind, name) for kind, names in fields_under(Scene | Link | Truth, {}).items() for name in names
    }
    assert {name for column in data[0]["columns"] for name in column} >= set(EXTRAS)


@dataclass(frozen=True)
class Arrow:
    at: tuple[float, float] = (0.0, 0.0)


@dataclass(frozen=True)
class Box:
    at: tuple[float, float] = (0.0, 0.0)


def test_a_union_of_like_classes_comes_back_as_it_went():
    kind, marks = tuple[Arrow | Box | None, ...], (Box((1.0, 2.0)), None, Arrow())
    written = json.loads(json.dumps(encode(kind, marks)))
    assert written == [{"kind": "Box", "at": [1, 2]}, None, {"kind": "Arrow"}]
    assert decode(kind, written, "marks") == marks
    with pytest.raises(Malformed, match="unknown kind"):
        decode(kind, [{"at": [1, 2]}], "marks")


def test_a_link_pins_what_was_understood_and_the_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(linreg_file, "MOST_CELLS_HELD", 1)
    (tmp_path / "t.csv").write_text("Title\nsecret;a;b\nAl;1,5;0.25\nBo;2,5;1.5\nCy;4;2\n")
    table, path = load_table(tmp_path / "t.csv"), tmp_path / "t.linreg"
    linreg_file.save(Document(table, Scene(Experiment("b", ("a",)))), path)
    content = json.loads(path.read_text())
    link = content["data"]["link"]
    assert (link["rows"], link["options"]["separator"], link["options"]["header_row"]) == (3, ";", 2)
    assert "secret" not in path.read_text()
    assert [linreg_file.load(path).table.find(name).values.tolist() for name in "ab"] == [
        [1.5, 2.5, 4],
        [0.25, 1.5, 2],
    ]
    link["rows"] = 2
    path.write_text(json.dumps(content))
    with pytest.raises(InputError, match="3 rows, not 2"):
        linreg_file.load(path)


def test_ticking_a_feature_moves_no_row_between_training_and_test():
    opened = linreg_file.load(FIXTURES / "version-1-gaps.linreg")
    old = opened.scenes[0].experiment
    for experiment in (old, old.changed(seed=4)):
        one, two = (
            solve(opened.table, experiment.changed(features=names)).data for names in (("x",), ("x", "z"))
        )
        assert two.rows_dropped == one.rows_dropped + 2
        assert set(two.test.source) <= set(one.test.source) and set(two.train.source) <= set(one.train.source)
    _, test = train_test_split(range(30), test_size=0.25, random_state=4)
    assert set(one.test.source) == set(test) - {2, 20}
