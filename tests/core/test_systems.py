"""What differs between systems, and what the application that needs no Python is built from."""

import io
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from linreg_core.descent import compiling
from linreg_core.errors import InputError
from linreg_core.files.atomic_write import replacing
from linreg_core.files.lessons import open_lesson
from linreg_core.runs.solve import solve
from linreg_core.setup.view_list import VIEWS
from linreg_gui.cli import main
from linreg_gui.export.formats import FORMATS
from linreg_gui.options.quoting import windows_word
from scripts.app_contents import draw_icon, own_data, own_modules
from scripts.third_party import notices

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("50", "50"),
        ("0.25", "0.25"),
        ("--batch-size", "--batch-size"),
        ("", '""'),
        ("-1,0.25", '"-1,0.25"'),
        ("#3", '"#3"'),
        (";", '";"'),
        ("面积", '"面积"'),
        ("Price ($)", '"Price ($)"'),
        (r"C:\R&D\it's 100%.csv", r'''"C:\R&D\it's 100%.csv"'''),
        (r"C:\in $US.csv", r'C":"\in" $"US"."csv'),
        (r"C:\a\%OS% b", r'C":"\a"\%"OS"% "b'),
        ("it's `$(x)`", "'it''s `$(x)`'"),
    ],
)
def test_a_copied_word_suits_the_command_prompt_and_powershell(word, written):
    assert windows_word(word) == written


def test_a_redirected_error_keeps_its_letters(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.TextIOWrapper(io.BytesIO(), "cp1252", "backslashreplace"))
    assert main(["--target", "θ价格", "--report", "text"]) == 2
    assert main(["\udcff.csv", "--report", "text"]) == 2  # a name that is not Unicode
    sys.stderr.flush()
    assert "“θ价格”" in sys.stderr.buffer.getvalue().decode("utf-8")


@pytest.mark.parametrize("code", [5, 32])
def test_a_file_that_is_open_elsewhere_is_to_be_closed(tmp_path, monkeypatch, code):
    def refuse(draft, real):
        error = PermissionError(13, "Access is denied", str(draft), None, str(real))
        error.winerror = code
        raise error

    (path := tmp_path / "results.xlsx").write_text("old")
    if os.name != "nt":
        monkeypatch.setattr(Path, "replace", refuse)
    with path.open(), pytest.raises(InputError, match="another program; close it"), replacing(path) as draft:
        draft.write_text("new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_the_application_has_one_cache_whatever_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(compiling, "IS_APPLICATION", True)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def cache_from(folder):
        monkeypatch.chdir(folder)
        made = {"__name__": __name__}
        exec(
            compile("def one(): return 1", "package/loop.py", "exec"), made
        )  # a path as PyInstaller leaves it
        return compiling.compiled(made["one"]).stats.cache_path

    assert cache_from(tmp_path) == cache_from(tmp_path.parent) is not None


def test_the_lesson_on_adam_does_not_rest_on_the_last_digits():
    lesson = open_lesson("momentum")
    experiment, random = lesson.scenes[-1].experiment, np.random.default_rng(0)
    for _ in range(8):
        columns = tuple(
            replace(each, values=each.values * (1 + 1e-13 * random.standard_normal(len(each.values))))
            for each in lesson.table.columns
        )
        plain, adam = solve(replace(lesson.table, columns=columns), experiment).trajectories.values()
        assert adam.run.optimizer == "adam" and adam.track.thetas[1] == pytest.approx([2, 2])
        assert adam.final.cost < plain.final.cost


def test_the_application_holds_what_is_imported_by_name():
    assert set(own_modules(ROOT)) >= {
        *(f"linreg_gui.views.{view}" for view in VIEWS),
        *(f"linreg_gui.export.{each.writer.partition(':')[0]}" for each in FORMATS),
        "linreg_gui.views.overlays.ellipse_overlay",
        "linreg_core.analyses.sweep_analysis",
    }


def test_the_application_holds_every_resource_at_any_depth(tmp_path):
    shutil.copytree(ROOT / "resources", tmp_path / "resources")
    (tmp_path / "resources/new/deep").mkdir(parents=True)
    (tmp_path / "resources/new/deep/fr.po").touch()
    held = {Path(to, Path(file).name).as_posix() for root in (ROOT, tmp_path) for file, to in own_data(root)}
    assert held >= {
        "linreg_resources/__init__.py",
        "linreg_resources/samples/boston.csv",
        "linreg_resources/new/deep/fr.po",
        "linreg_manual/window.md",
    }
    assert not [name for name in held if name.endswith(".pyc")]


def test_the_icon_is_drawn_from_the_svg(tmp_path):
    draw_icon(ROOT, tmp_path / "icon.png")
    icon = Image.open(tmp_path / "icon.png")
    assert icon.getpixel((0, 0))[3] == 0 and icon.getpixel((576, 448)) == (0xD5, 0x5E, 0x00, 255)


def test_the_notices_are_those_of_what_is_bundled():
    text = notices(ROOT, ["numpy.linalg", "PIL.Image", "PySide6", "json"])
    for words in (
        "NumPy Developers",
        "Secret Labs",
        "LGPL-3.0",
        "Palmer Station",
        "Python Software Foundation",
    ):
        assert words in text
    assert "\nopenpyxl " not in text


def test_the_notices_name_what_is_compiled_into_a_package():
    assert "\nBuilt with: rust_xlsxwriter (MIT OR Apache-2.0)" in notices(ROOT, ["rustpy_xlsxwriter"])
