"""The project's own shape."""

import tomllib
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = sorted(path for package in ("linreg_core", "linreg_gui") for path in (ROOT / package).rglob("*.py"))


def test_every_folder_is_in_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"][
        "packages"
    ]
    folders = {".".join(path.parent.relative_to(ROOT).parts) for path in SOURCES}
    assert set(listed) == folders | {"linreg_resources"}


def test_no_two_modules_share_a_name():
    assert [name for name, count in Counter(path.stem for path in SOURCES).items() if count > 1] == [
        "__init__"
    ]
