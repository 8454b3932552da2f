"""In a made-up language that brackets every message, the window works as before and shows no bare English."""

import gettext
import re

import pytest
from babel.messages.extract import extract_from_dir
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QWidget

from linreg_core.base import translation
from linreg_core.setup.view_list import PANELS, VIEWS


class Bracketed(gettext.NullTranslations):
    """Like a real catalogue, it knows only the messages that Babel finds."""

    def __init__(self, root):
        super().__init__()
        keywords = {"tr": None, "trn": (1, 2), "N_": None}
        self.known = {
            found[2]
            for package in ("linreg_core", "linreg_gui")
            for found in extract_from_dir(root / package, keywords=keywords)
        }

    def gettext(self, message):
        return f"⟦{message}⟧" if message in self.known else message

    def ngettext(self, singular, plural, count):
        return f"⟦{plural}⟧" if (singular, plural) in self.known else plural


@pytest.fixture
def bracketed(request, monkeypatch):
    monkeypatch.setattr(translation, "_catalogue", Bracketed(request.config.rootpath))


def english_in(text):
    count = 1
    while count:
        text, count = re.subn(
            r"⟦[^⟦⟧]*(⟧|…$)|</?p>|\((Ctrl|Shift|Space|Right|Left|Home|End|Esc|Pg|F5|Alt).*", "", text
        )
    return re.findall(r"[A-Za-z]{3,}", text)


def test_every_text_on_screen_comes_from_the_catalogue(bracketed, launch, written, tmp_path):
    (tmp_path / "t.c").write_text(
        "a,k,y\n" + "".join(f"{i or ''},{'pq'[i % 2]},{2 * i + i % 3}\n" for i in range(30))
    )
    app = launch(tmp_path / "t.c", "--solver", "sgd", "batch", "exact", "--test-size", 0.2, size=(1900, 1000))
    app.press("G", "P", "C", "H", "M", "Right")
    app.type("learning_rate", "0.01")
    app.click("more_model")
    app.click("more_run")
    texts = [
        text
        for action in app.window.actions() + app.window.menuBar().actions()
        for text in (action.text(), action.toolTip())
    ]
    for view in VIEWS:
        app.workspace.show(views=(view,))
        app.settle()
        texts += written(app.stage, True)
    for panel in PANELS:
        app.menu(f"panel_{panel}")
        for widget in filter(QWidget.isVisible, app.window.findChildren(QWidget)):
            texts += [widget.toolTip(), widget.accessibleName()]
            if isinstance(widget, QLabel | QAbstractButton):
                texts.append(widget.text())
            elif isinstance(widget, QComboBox) and widget.objectName() != "encoding":
                texts += map(widget.itemText, range(widget.count()))
    assert app.workspace.run.learning_rate == 0.01 and len(texts) > 500
    assert not {text for text in texts if english_in(text)}
