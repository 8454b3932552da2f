"""Figures, the player and the window, from Python."""

import html
import io
import pickle
import re
import sys

import nbclient
import nbformat
import numpy as np
import pytest
from PIL import Image

import linreg_gui
from linreg_core import InputError, fit
from linreg_core.setup.view_list import VIEWS
from linreg_gui import notebook
from linreg_gui.cli import main
from linreg_gui.shell.application import start
from tests.support import arrays, random_table


@pytest.fixture
def result(qtbot):
    return fit(*arrays(random_table(0)), epochs=12)


def pixels(figure):
    return np.asarray(Image.open(io.BytesIO(figure._repr_png_()[0])))


def test_a_figure_is_the_command_lines(qtbot, csv, tmp_path):
    figure = linreg_gui.figure(fit(csv, solver="sgd"), "contour", step=3, width=500, height=400, theme="dark")
    options = "--solver sgd --view contour --step 3 --width 500 --height 400 --theme dark --export"
    assert main([str(csv), *options.split(), str(tmp_path / "a.png")]) == 0
    assert (pixels(figure) == np.asarray(Image.open(tmp_path / "a.png"))).all()
    figure.save(tmp_path / "a.svg")
    assert "Cost contours" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_every_view_and_a_layer_draw_something_else(result):
    asked = [(view, {}) for view in VIEWS] + [(["fit", "qq"], {}), ("loss", {"log_loss": True})]
    drawn = {
        pixels(linreg_gui.figure(result, view, width=480, height=320, **on)).tobytes() for view, on in asked
    }
    assert len(drawn) == len(asked)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"view": "pie"}, "views must be"),
        ({"step": 13}, "from 0 to 12"),
        ({"theme": "red"}, "light, dark"),
        ({"glitter": True}, "no setting “glitter”"),
    ],
)
def test_bad_requests(result, options, words):
    with pytest.raises(InputError, match=words):
        linreg_gui.figure(result, **options)


def test_the_player_is_the_exported_page_in_a_frame(result, tmp_path):
    player = linreg_gui.player(result)
    player.save(tmp_path / "page.html")
    held = re.fullmatch(
        r'<iframe sandbox="allow-scripts" [^<>]* srcdoc="([^"<>]*)"></iframe>', player._repr_html_()
    )
    assert html.unescape(held[1]) == (tmp_path / "page.html").read_text(encoding="utf-8")


def test_the_window_shows_the_result(launch, result, monkeypatch):
    sent = []
    monkeypatch.setattr(notebook, "open_window", lambda document, wait: sent.append(pickle.dumps(document)))
    linreg_gui.window(result, "loss", step=5)
    app = launch()
    start(app.window, {"document": pickle.loads(sent[0])})
    app.wait(lambda: app.frame.data.term_names == ["x1", "x2"])
    app.settle()
    assert (app.frame.views, app.run.update, app.run.fit.cost) == (("loss",), 5, result.at(5).cost)


def test_a_window_that_cannot_start_is_an_error(result, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "absent")
    with pytest.raises(InputError, match="no display"):
        linreg_gui.window(result)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_in_a_kernel_with_no_display(request, tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    sources = [
        "import linreg_core, linreg_gui\n(r := linreg_core.fit([1, 2, 3, 5], [2, 1, 4, 6], epochs=3))",
        "linreg_gui.figure(r)",
        "linreg_gui.player(r)",
        "linreg_gui.write_up(r, 'up.html')\nlinreg_gui.window(r)",
    ]
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbclient.NotebookClient(book, allow_errors=True).execute()
    *shown, refusal = (cell.outputs[-1] for cell in book.cells)
    assert [set(each.data) - {"text/plain"} for each in shown] == [
        {"text/html"},
        {"image/png"},
        {"text/html"},
    ]
    assert "no display" in refusal.evalue
    assert "linreg data.csv --target y --features x" in (tmp_path / "up.html").read_text(encoding="utf-8")
