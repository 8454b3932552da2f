"""What a write-up says, and what it keeps to itself."""

import json
import re
import shlex
import shutil
import subprocess
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from linreg_gui.cli import main
from tests.gui.test_translatable import english_in

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.rows, self.commands = [], [], [], []
        self.source = path.read_text(encoding="utf-8")
        self.feed(self.source)
        self.text = "\n".join(self.texts)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.rows += [[]] * (tag == "tr")

    def handle_data(self, data):
        if data.strip() and self.tags[-1] != "style":
            self.texts.append(data)
            if self.tags[-1] in ("th", "td"):
                self.rows[-1].append(data)
            elif self.tags[-1] == "pre":
                self.commands.append(shlex.split(data.replace("\\\n", ""))[1:])


@pytest.fixture
def write(qtbot, tmp_path):
    def written(*arguments):
        paths = ["--write-up", tmp_path / "up.html", "--write-up", tmp_path / "up.pdf"]
        assert main([str(each) for each in (*arguments, *paths)]) == 0
        return Page(tmp_path / "up.html")

    return written


def pages_of(path):
    return subprocess.check_output(["pdftotext", "-layout", path, "-"], encoding="utf-8").split("\f")[:-1]


def numbers(cells):
    return [float(cell.replace("−", "-")) for cell in cells]


def test_its_tables_and_figures_are_the_optimums(write, csv):
    page = write(csv, "--formula", "y ~ size + noise", "--epochs", 1)
    oracle = smf.ols("y ~ size + noise", pd.read_csv(csv)).fit()
    row = next(row for row in page.rows if row[0] == "noise")
    expected = [oracle.params.noise, oracle.bse.noise, *oracle.conf_int().loc["noise"], oracle.HC3_se.noise]
    assert numbers([*row[1:3], *row[5:8]]) == pytest.approx(expected, rel=1e-4)
    distances = oracle.get_influence().cooks_distance[0]
    worst = page.rows[[row[0] for row in page.rows].index("Row") + 1]
    assert numbers(worst[::4]) == pytest.approx([distances.argmax() + 1, distances.max()], rel=1e-3)
    assert {"Loss curve", "Coefficients", "Residuals", "Normal Q-Q", "Leverage"} <= set(page.texts)
    assert f"{oracle.params['size']:.4g}" in page.texts  # beside its dot, though the run is far from there
    assert "Not there yet" in page.text and not re.search(
        r"<script|<link|(src|href)=\"(?!data:|#)", page.source
    )


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ("--l2 0.5", "L2 penalty = 0.5", "Normal Q-Q"),
        ("--loss absolute --solver exact", "for squared loss only", "Std. error"),
        ("--learning-rate 90", "it gives no model", "y = "),
        ("--formula y~size+I(2*size)", "are not unique", "Cook's distance"),
        ("--formula y~1", "y = 41.97", "Coefficients\n"),
        ("--solver batch sgd exact", "Stochastic", "at the optimum of"),
        ("--formula y~size --formula y~size+kind", "at the optimum of “size + kind”", "Formula:"),
    ],
)
def test_it_says_what_applies(write, csv, options, said, unsaid):
    text = write(csv, *options.split()).text
    assert said in text and unsaid not in text


@pytest.mark.parametrize(
    "options",
    [
        "--solver sgd exact --test-size 0.2 --seed 3 --exclude-rows 4,9 --l2 0.1 --epochs 5",
        "--formula y~size --formula y~log(noise)+kind --loss huber --solver exact",
    ],
)
def test_its_commands_repeat_its_runs(write, csv, options, capsys, monkeypatch):
    def runs(arguments):
        assert main([*arguments, "--report", "json"]) == 0
        return [run["coefficients"] for run in json.loads(capsys.readouterr().out)["runs"]]

    commands = write(csv, *options.split()).commands
    monkeypatch.chdir(csv.parent)
    assert [runs(each)[0] for each in commands] == list(
        map(pytest.approx, runs([csv.name, *options.split()]))
    )


@needs_poppler
def test_it_holds_no_folder_and_no_other_column_and_names_stay_text(write, tmp_path, monkeypatch, capsys):
    name = "<img src=x>&amp;"
    rows = [f"{-999 if i == 3 else i},{-999 if i == 5 else i},Secret {i % 2},{i * i % 7}" for i in range(12)]
    file = tmp_path / "-pay.csv"
    file.write_text("\n".join(["Secret survey", f"{name},secret_pay,secret_kind,<script>", *rows]))
    options = "--column-type secret_kind=text --rename secret_kind=secret_group --colour-by secret_group"
    page = write(file, "--target", "#4", "--features", "#1", *options.split())
    for text in (page.text, "".join(pages_of(tmp_path / "up.pdf"))):
        assert "secret" not in text.lower() and tmp_path.name not in text
        assert f"Took “-999” in “{name}”" in text and "2 notes on how the file was read" in text
    assert not {"img", "script"} & set(page.tags)
    monkeypatch.chdir(tmp_path)
    assert main(page.commands[0]) == 0 and "11 rows used" in capsys.readouterr().out


@needs_poppler
def test_a_long_table_goes_on_under_its_titles(write, tmp_path):
    names = [f"gene{index}" for index in range(120)]
    values = np.random.default_rng(0).normal(size=(150, 121))
    pd.DataFrame(values, columns=[*names, "y"]).to_csv(tmp_path / "wide.csv", index=False)
    write(tmp_path / "wide.csv", "--features", *names, "--solver", "exact")
    pages = pages_of(tmp_path / "up.pdf")
    found = [re.findall(r"^ *(gene\d+)  +[−\d]", page, re.MULTILINE) for page in pages]
    assert [name for page in found for name in page] == names and "too many to plot" in "".join(pages)
    assert {"Std. error" in page for page, terms in zip(pages, found, strict=True) if terms} == {True}
    assert [page.split()[-1] for page in pages] == [str(number + 1) for number in range(len(pages))]


def test_a_wrong_ending_writes_nothing(tmp_path, capsys):
    assert main(["--export", str(tmp_path / "a.csv"), "--write-up", str(tmp_path / "a.png")]) == 2
    assert "use one of .pdf, .html." in capsys.readouterr().err and not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["up.pdf", "up.html"])
def test_from_the_menu_with_a_hidden_run(launch, csv, tmp_path, name):
    app = launch(csv, "--solver", "batch", "sgd")
    app.workspace.set_run(visible=False)
    app.settle()
    app.menu("export_write_up")
    app.give_file(tmp_path / name)
    assert app.message.strip() == f"Exported {name}."
    if name.endswith("html"):
        assert ["Figure", "Batch", "Stochastic"] in Page(tmp_path / name).rows
    else:
        assert (tmp_path / name).read_bytes().startswith(b"%PDF")


def test_a_blank_canvas_has_none(app, tmp_path):
    app.window.files.open_canvas()
    app.settle()
    app.menu("export_write_up")
    app.give_file(tmp_path / "up.pdf")
    assert "no model to write up" in app.message and not (tmp_path / "up.pdf").exists()


def test_every_word_can_be_translated(write, tmp_path):
    (tmp_path / "t.c").write_text("a,k,y\n" + "".join(f"{i},{i % 4},{2 * i + i % 3}\n" for i in range(30)))
    page = write(
        tmp_path / "t.c",
        "--formula",
        "y~a",
        "--formula",
        "y~a+k",
        "--solver",
        "sgd",
        "exact",
        "--language",
        "zh",
    )
    assert not english_in(text for text in page.texts if not text.startswith("linreg"))


def test_it_says_where_your_own_descent_parts(write, tmp_path):
    (tmp_path / "theta.csv").write_text("0,0\n1,2\n3,7\n")
    page = write("--sample", "restaurants", "--epochs", 5, "--check", tmp_path / "theta.csv")
    assert "Yours parts from the right descent at update 2" in page.text
