"""The project's own shape."""

import ast
import string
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
    assert set(listed) == folders | {"linreg_resources", "linreg_manual"}


def test_no_two_modules_share_a_name():
    assert [name for name, count in Counter(path.stem for path in SOURCES).items() if count > 1] == [
        "__init__"
    ]


def messages_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "trn", "N_"):
            yield node, node.args[: 1 + (node.func.id == "trn")]


def test_messages_are_whole_and_their_places_named_and_filled():
    for call, messages in (found for path in SOURCES for found in messages_in(path)):
        for message in messages:
            assert not isinstance(message, ast.JoinedStr | ast.BinOp), ast.unparse(call)
            if isinstance(message, ast.Constant):
                places = {
                    name for _, name, _, _ in string.Formatter().parse(message.value) if name is not None
                }
                assert all(map(str.isidentifier, places)), ast.unparse(call)
                given = {each.arg for each in call.keywords} | ({"count"} if call.func.id == "trn" else set())
                assert call.func.id == "N_" or None in given or places <= given, ast.unparse(call)
