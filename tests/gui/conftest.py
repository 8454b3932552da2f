import os
import threading

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from linreg_core.base.translation import use_language
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.shell.application import make_application
from linreg_gui.shell.languages import set_qt_language
from linreg_gui.widgets.theme import forget_fonts
from tests.gui.driver import Driver


@pytest.fixture
def launch(qtbot, tmp_path):
    """Opens the window with command-line arguments. A fault, a Qt warning or a surviving thread fails the test."""
    make_application()
    drivers = []

    def launched(*arguments, **options):
        drivers.append(Driver(tmp_path / "preferences", *arguments, **options))
        return drivers[-1]

    yield launched
    faults = [each.message for each in drivers if each.window.banner.property("role") == "fault"]
    for each in drivers:
        each.close()
    assert not faults
    assert not [thread.name for thread in threading.enumerate() if thread.name.startswith("linreg")]


@pytest.fixture
def speak(qtbot):
    """Sets the language of the windows that are launched afterwards."""

    def spoken(code):
        make_application()
        use_language(code)
        if lacking := set_qt_language():
            (pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip)(lacking)

    font = make_application().font()
    yield spoken
    use_language("en")
    set_qt_language()
    make_application().setFont(font)
    forget_fonts()


@pytest.fixture
def app(launch):
    return launch()


@pytest.fixture
def csv(tmp_path):
    """y = 3 + 2 × size, give or take."""
    rows = [f"{i * 7 % 5},{i},{'ab'[i % 2]},{3 + 2 * i + (i % 3 - 1)}" for i in range(40)]
    (tmp_path / "data.csv").write_text("\n".join(["noise,size,kind,y", *rows]))
    return tmp_path / "data.csv"


class Written(str):
    """A text as it was painted, with its box in the widget's pixels."""

    box: QRectF


@pytest.fixture
def written(monkeypatch):
    """The texts that a widget paints when it is drawn afresh."""
    texts = []

    class Listening:
        def __init__(self, painter):
            self.painter = painter

        def __getattr__(self, name):
            return getattr(self.painter, name)

        def drawStaticText(self, corner, line):
            texts.append(Written(line.text()))
            spare = (
                line.size().height() - self.painter.fontMetrics().height()
            ) / 2  # a stand-in font's leading
            box = QRectF(corner, line.size()).adjusted(0, spare, 0, -spare)
            texts[-1].box = self.painter.transform().mapRect(box)

    def text(canvas, *arguments, plain=Canvas.text, **options):
        plain(Canvas(Listening(canvas.painter), canvas.theme, canvas.area), *arguments, **options)

    def of(widget, *vector):
        picture = widget.grab()
        texts.clear()
        with QPainter(picture) as painter:
            widget.draw(painter, *vector)
        return list(texts)

    monkeypatch.setattr(Canvas, "text", text)
    return of
