"""Chinese without the window: choosing it, typing it, and laying it out."""

import ctypes
import json
import plistlib
import random
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from linreg_core.base.settings import settings_of
from linreg_core.base.system_language import VARIABLES, system_language
from linreg_core.base.wide_text import CLOSING, OPENING, broken, columns_of
from linreg_core.explain.parts import Part
from linreg_core.explain.typesetting import as_latex, as_text
from linreg_core.playhead.captions import phrases_of
from linreg_core.setup.formula_parser import parse_formula
from linreg_core.setup.row_numbers import parse_row_numbers
from linreg_core.setup.run import Run
from linreg_core.setup.start import parse_start
from linreg_gui.cli import main


@pytest.fixture
def no_variables(monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "xx:zh_SG:en"}, "zh"),
        ({"LANGUAGE": "en_US:zh"}, "en"),
        ({"LANG": "xx_YY", "LC_ALL": ""}, "en"),
    ],
)
def test_it_follows_the_variables(no_variables, monkeypatch, variables, code):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() == code


def test_it_follows_windows_and_macos(no_variables, monkeypatch, tmp_path):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0804)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "win32")
    assert system_language() == "zh"
    monkeypatch.setattr(sys, "platform", "darwin")
    assert system_language() == "en"
    (path := tmp_path / "Library/Preferences/.GlobalPreferences.plist").parent.mkdir(parents=True)
    path.write_bytes(plistlib.dumps({"AppleLanguages": ["zh-Hans-CN", "en"]}, fmt=plistlib.FMT_BINARY))
    assert system_language() == "zh"


def test_the_help_is_in_chinese_and_fits(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    with pytest.raises(SystemExit):
        main(["--help", "--language=zh"])
    text = capsys.readouterr().out
    assert (
        "用法：" in text and "--language {en,zh}" in text and not re.search(r"\b(the|show|options)\b", text)
    )
    assert max(columns_of(line) for line in text.splitlines() if not line.isascii()) <= 80


@pytest.mark.parametrize(
    "bad",
    [
        "--solver x",
        "--epochs x",
        "--epochs",
        "--solver",
        "--nonsense",
        "--s 1",
        "--present=1",
        "a --lesson b",
    ],
)
def test_bad_options_are_refused_in_chinese(capsys, bad):
    assert main([*bad.split(), "--language", "zh"]) == 2
    said = capsys.readouterr().err
    assert "请参阅" in said and not re.search("argument|option|choice|expected", said)


def test_results_and_saved_work_are_the_same_in_both_languages(capsys, tmp_path):
    def without_words(code):
        options = ["--sample", "penguins", "--solver", "batch", "exact", "--report", "json"]
        assert main([*options, "--export", str(tmp_path / f"{code}.linreg"), "--language", code]) == 0
        report = json.loads(capsys.readouterr().out)
        words = [
            report.pop("notes"),
            *(run.pop(key) for run in report["runs"] for key in ("name", "message")),
        ]
        return report, words

    (english, said), (chinese, translated) = without_words("en"), without_words("zh")
    assert english == chinese and said[1] == "Batch" and translated[1] == "批量梯度下降"
    assert (tmp_path / "en.linreg").read_bytes() == (tmp_path / "zh.linreg").read_bytes()


def test_the_text_report_lines_up_and_takes_full_width_values(capsys, tmp_path):
    rows = "".join(f"{i},{'东西'[i % 2]},{3 * i + i % 2 + i % 3}\n" for i in range(20))
    (tmp_path / "t.csv").write_text("面积,区,价\n" + rows, encoding="utf-8")
    options = [str(tmp_path / "t.csv"), "--language", "zh", "--report", "text", "--solver", "exact"]
    assert main([*options, "--formula", "价～面积＋区", "--predict", "－２。５，东"]) == 0
    text = capsys.readouterr().out
    assert main([*options, "--formula", "价~面积+区", "--predict", "-2.5,东"]) == 0
    assert capsys.readouterr().out == text
    table = text.partition("最优解处")[2].splitlines()[1:5]
    assert len(set(map(columns_of, table))) == 1 and len(set(map(len, table))) > 1


def test_full_width_typing():
    assert settings_of(Run)["learning_rate"].parse("１。５ｅ－３") == 0.0015
    assert parse_start("－１，０。５") == (-1, 0.5) and parse_row_numbers("６，１３、2") == [6, 13, 2]
    assert parse_formula("y ～ I（a＊０。５）＋b＾２＋c……3＋C（区，“西”）－１") == parse_formula(
        "y ~ I(a*0.5) + b^2 + c^3 + C(区, '西') - 1"
    )
    assert parse_formula("y ~ x１") != parse_formula("y ~ x1")  # a name is left as it is


def test_lines_fit_lose_nothing_and_keep_marks_with_their_words():
    chance = random.Random(0)
    for _ in range(200):
        text = "".join(chance.choices(["梯度", "（下降）", "率，", "“步”。", " 0.25 ", " Adam "], k=20))
        lines = broken(text, room := chance.randint(10, 40))
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert all(
            columns_of(each) <= room and each[0] not in CLOSING and each[-1] not in OPENING for each in lines
        )
        assert sum(line.count("0.25") for line in lines) == text.count("0.25")


def test_emphasis_beside_chinese():
    phrases = phrases_of("代价*就是*碗，**对吗？**是a*b*c", None)
    assert [(each.text, each.italic, each.bold) for each in phrases] == [
        ("代价", False, False),
        ("就是", True, False),
        ("碗，", False, False),
        ("对吗？", False, True),
        ("是a*b*c", False, False),
    ]


def test_the_working_as_text_and_latex():
    parts = [Part("梯度", table=[["行", "1", "合计"], ["ŷ", "0.5", "12"]])]
    assert as_text(parts).splitlines()[1:3] == ["  行    1  合计", "   ŷ  0.5    12"]
    assert r"\mbox{行} & 1 & \mbox{合计}" in as_latex(parts) and "ctex" in as_latex(parts)
