"""In Chinese, the window and its exports work as before, and show no English."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PySide6.QtGui import QInputMethodEvent, QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from linreg_core.base.wide_text import CLOSING
from linreg_core.files.lessons import LESSONS, open_lesson
from linreg_core.playhead.captions import phrases_of
from linreg_core.setup.view_list import PANELS, VIEWS
from linreg_gui.cli import main
from linreg_gui.drawing.rich_text import RichText
from linreg_gui.shell.languages import remembered
from linreg_gui.widgets.theme import LIGHT

# Names, symbols and keys, which Chinese writes as English does.
KEPT = """linreg MSE RMSE MAE VIF Huber Nesterov AdaGrad RMSProp Adam Lasso LaTeX Excel PowerPoint PNG JPEG SVG PDF GIF
CSV csv utf log sin exp Ctrl Shift Alt Esc Tab Enter Home End Del Page Up Down PgUp PgDown English Language
numpy scikit learn statsmodels Python npy Jupyter random permutation Fisher Yates SplitMix"""
DIALOGS = (
    "open",
    "save_as",
    "export_picture",
    "export_video",
    "export_handout",
    "rename_column",
    "shortcuts",
)


def english_in(texts, *also):
    plain = {re.sub(r"\{\w+\}|\$.*?\$|</?p>|&\w+;|\*\.\w+", "", text) for text in texts}
    return {text for text in plain if set(re.findall("[A-Za-z]{3,}", text)) - {*KEPT.split(), *also}}


def texts_in(window):
    for widget in filter(QWidget.isVisible, [window, *window.findChildren(QWidget)]):
        yield from (widget.windowTitle(), widget.accessibleName(), widget.accessibleDescription())
        yield QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText()
        if isinstance(widget, QLabel | QAbstractButton):
            yield QTextDocumentFragment.fromHtml(widget.text()).toPlainText()
        elif widget.objectName() == "code":  # Python is in English, but its comments are not
            yield from (line.partition("# ")[2] for line in widget.toPlainText().splitlines())
        elif isinstance(widget, QTextEdit | QPlainTextEdit):
            yield from (widget.placeholderText(), *widget.toPlainText().splitlines())
        elif isinstance(window, QFileDialog):  # the rest is the names of files
            continue
        elif isinstance(widget, QLineEdit):
            yield from (widget.placeholderText(), widget.text())
        elif isinstance(widget, QComboBox) and widget.objectName() != "encoding":
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QHeaderView):
            places = range(widget.count())
            yield from (str(widget.model().headerData(each, widget.orientation()) or "") for each in places)
        elif isinstance(widget, QAbstractItemView) and (model := widget.model()):
            for row in range(min(model.rowCount(widget.rootIndex()), 30)):
                yield from (str(model.index(row, column).data() or "") for column in range(8))


@pytest.fixture
def table(tmp_path):
    rows = "".join(f"{i or ''},{'东西'[i % 2]},{i * 7 % 5},{2 * i + i % 3}\n" for i in range(30))
    (tmp_path / "房价.csv").write_text("面积,城区,房龄,总价\n" + rows, encoding="utf-8")
    return tmp_path / "房价.csv"


@pytest.fixture(autouse=True)
def chinese(speak):
    speak("zh")


def test_no_english_in_any_menu_view_panel_or_dialog(launch, written, table):
    solvers = "--solver", "sgd", "batch", "exact", "newton"
    app = launch(table, *solvers, "--features", "面积", "房龄", "--test-size", 0.2, size=(1900, 1000))
    app.press("G", "P", "C", "H", "M", "Right")
    app.click("more_model")
    app.click("more_run")
    texts = []
    for view in VIEWS:
        app.workspace.show(views=(view,))
        app.settle()
        texts += written(app.stage, True)
        offered = (each for menu in app.window.findChildren(QMenu) for each in menu.actions())
        texts += [text for each in offered for text in (each.text(), each.toolTip())]
    for panel in PANELS:
        app.menu(f"panel_{panel}")
        texts += texts_in(app.window)
    for command in (*DIALOGS, "gallery"):
        app.menu(command)
        texts += texts_in(dialog := app.dialog())
        dialog.close()
    app.type("learning_rate", "0.01")
    app.window.close()
    texts += texts_in(app.dialog(QDialog))
    assert "取消" in texts and len(set(texts)) > 700
    assert not english_in(texts)


def test_no_english_in_any_lesson():
    for lesson in map(open_lesson, LESSONS):
        texts = [lesson.title, lesson.table.name]
        for scene in lesson.scenes:
            texts += [scene.title, scene.question, scene.caption, scene.notes]
            texts += [
                *(run.name for run in scene.experiment.runs),
                *(each.text for each in scene.display.marks),
            ]
        assert not english_in(filter(None, texts), *(column.name for column in lesson.table.columns))


def test_an_input_method_types_full_width_numbers(launch, table):
    app = launch(table)
    (box := app.find("learning_rate")).setFocus()
    box.selectAll()
    (event := QInputMethodEvent()).setCommitString("０。０５")
    QApplication.sendEvent(box.lineEdit(), event)
    app.press("Return")
    assert app.workspace.run.learning_rate == 0.05
    app.type("learning_rate", "auto")
    assert app.workspace.run.learning_rate is None and box.text().startswith("自动（")


def test_the_menu_choice_is_remembered_and_leaves_the_work(launch, speak):
    speak("en")
    app = launch()
    app.type("learning_rate", "0.01")
    app.menu("language_zh")
    action = app.window.menus.actions["language_zh"]
    assert action.isChecked() and action.text() == "简体中文" and "下次启动" in app.message
    assert remembered(app.window.preferences) == "zh" and app.workspace.run.learning_rate == 0.01
    app.menu("language_system")
    assert remembered(app.window.preferences) == "en" and not app.message


def test_a_caption_fills_its_lines_and_starts_none_with_a_stop():
    phrases = phrases_of("这就是**偏差**。代价$J$，对吗？", None)
    for width in range(60, 200, 7):
        lines = {}
        for piece, place in RichText(phrases * 3, LIGHT.font(), width).placed:
            lines.setdefault(place.y(), []).append(piece)
        assert not [line for line in lines.values() if line[0].phrase.text[0] in CLOSING]
        widths = [sum(piece.box.width() for piece in line) for line in lines.values()]
        assert width - 3 * 13 < min(widths[:-1]) and max(widths) <= width


def test_exports_are_in_chinese(tmp_path):
    paths = [tmp_path / f"a.{suffix}" for suffix in ("svg", "html", "pptx", "pdf")]
    options = [word for path in paths for word in ("--export", str(path))]
    assert main(["--lesson", "by-hand", "--scene", "2", "--language", "zh", *options]) == 0
    drawing, page = (path.read_text(encoding="utf-8") for path in paths[:2])
    assert 'xml:lang="zh"' in drawing and "误差的均值是" in drawing
    assert '<html lang="zh">' in page and "显示答案" in page
    slide = zipfile.ZipFile(paths[2]).read("ppt/slides/slide1.xml").decode()
    assert 'lang="zh-CN"' in slide and "误差的均值是" in slide
    if shutil.which("pdftotext"):
        assert "误差的均值是" in subprocess.check_output(["pdftotext", paths[3], "-"], encoding="utf-8")


DEJAVU = "/usr/share/fonts/truetype/dejavu"
WITH_NO_FONT = """
import sys
from PySide6.QtGui import QTextLayout
from linreg_gui.cli import main
from linreg_gui.widgets.theme import LIGHT
code = main(sys.argv[1:])
layout = QTextLayout("面积总价", LIGHT.font())
layout.beginLayout(), layout.createLine(), layout.endLayout()
print(code, [0 in run.glyphIndexes() for run in layout.glyphRuns(0, 4)])  # glyph 0 is the box
"""


@pytest.mark.skipif(not Path(DEJAVU).is_dir(), reason="needs DejaVu, alone")
def test_with_no_font_it_says_so_and_draws_no_boxes(table, tmp_path, request):
    (settings := tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>{DEJAVU}</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    done = subprocess.run(
        [sys.executable, "-c", WITH_NO_FONT, table, "--language", "zh", "--export", tmp_path / "a.svg"],
        env=os.environ | {"FONTCONFIG_FILE": str(settings)},
        cwd=request.config.rootpath,
        capture_output=True,
        encoding="utf-8",
    )
    assert (
        done.stdout == "0 [False]\n" and "can draw Chinese" in done.stderr and "drawn as “?”" in done.stderr
    )
    drawing = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert "Loss curve" in drawing and "总价" in drawing


def test_chinese_names_in_an_english_window_need_no_remark(launch, speak, table, written):
    speak("en")
    app = launch(table)
    assert "总价" in written(app.stage, True) and not app.message
