"""The Import and Predict panels, and the questions that keep saved work safe."""

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel, QMessageBox

from linreg_core.files import linreg_file
from linreg_core.playhead.spans import Span
from linreg_core.tables.table import Column
from linreg_gui.cli import main
from linreg_gui.drawing.axes import Axis


def test_the_import_panel_overrules_and_previews_encodings(launch, tmp_path):
    text = "имя,x,y\na,1,3\nb,2,5\nc,-999,6\nd,4,9\nTotal,7,23\n"
    (tmp_path / "t.csv").write_bytes(text.encode("cp1251"))
    app = launch(tmp_path / "t.csv")
    app.workspace.show(panel="import")
    app.settle()
    app.choose("encoding", "cp1251: имя,x,y")
    assert app.frame.outcome.table.columns[0].name == "имя" and len(app.frame.data.train) == 3
    app.click("keep_codes")
    assert len(app.frame.data.train) == 4
    app.click("keep_every_row")
    assert len(app.frame.data.train) == 5
    app.click("transpose")
    assert app.frame.outcome.table.find("b").values.tolist() == [2, 5]


def test_predictions_come_from_the_end_with_the_playheads_beside_them(launch, tmp_path):
    (tmp_path / "t.csv").write_text("at,y\n8:00,16\n9:30,19\n11:00,22\n")
    app = launch(tmp_path / "t.csv")
    app.workspace.show(panel="predict")
    app.settle()
    app.type("value_0", "10:15")
    answers = app.window.drawer.panels["predict"].answers
    texts = [[answers.itemAtPosition(row, place).widget().text() for row in (0, 1)] for place in (1, 2)]
    assert [(title, float(value)) for title, value in texts] == [("At the end", 20.5), ("At the playhead", 0)]
    assert app.find("value_0").text() == "10:15"


@pytest.mark.parametrize(
    ("notation", "span", "labels"),
    [
        ("clock", (8.01, 8.9), ["8:15", "8:30", "8:45"]),
        ("clock", (8, 8.013), ["8:00:00", "8:00:10", "8:00:20", "8:00:30", "8:00:40"]),
        ("short clock", (29, 47), ["30:00", "35:00", "40:00", "45:00"]),
        ("quarter", (2014.9, 2016.6), ["2015 Q1", "2015 Q3", "2016 Q1", "2016 Q3"]),
        ("quarter", (2009, 2021), ["2010", "2012", "2014", "2016", "2018", "2020"]),
    ],
)
def test_ticks_are_written_as_the_cells_are(notation, span, labels):
    axis = Axis("t", Span(*span), column=Column("t", np.zeros(0), notation=notation))
    assert [label for _, label in axis.ticks(7)[0]] == labels


def test_saving_says_what_goes_in_and_can_keep_the_rest(launch, csv, tmp_path):
    app = launch(csv)
    app.press("Ctrl+S")
    told = app.dialog().findChild(QLabel, "saved_columns")
    assert told.text() == "It holds the columns “size” and “y”."
    app.click("all_columns")
    assert "“noise”" in told.text()
    app.give_file(tmp_path / "work.linreg")
    assert len(linreg_file.load(tmp_path / "work.linreg").table.columns) == 4 and "“kind”" in app.message


def test_a_change_made_elsewhere_is_not_lost_unasked(launch, csv, tmp_path):
    work = tmp_path / "work.linreg"
    main([str(csv), "--export", str(work)])
    app = launch(work)
    app.press("Ctrl+S", "Ctrl+S")
    assert "Saved" in app.message
    main([str(work), "--degree", "2", "--export", str(work)])
    for answer, degree in (("Cancel", 2), ("Replace it", 1)):
        app.press("Ctrl+S")
        app.click(next(each for each in app.dialog(QMessageBox).buttons() if answer in each.text()))
        assert linreg_file.load(work).current.experiment.degree == degree


@pytest.mark.parametrize("way", ["launch", "open", "recover"])
@pytest.mark.parametrize("is_gone", [False, True])
def test_work_whose_table_changed_or_went_still_opens(launch, csv, tmp_path, monkeypatch, way, is_gone):
    monkeypatch.setattr(linreg_file, "MOST_CELLS_HELD", 1)
    work = tmp_path / ("preferences/recovery" if way == "recover" else "") / "work.linreg"
    work.parent.mkdir(parents=True, exist_ok=True)
    main([str(csv), "--degree", "2", "--export", str(work)])
    csv.write_text(csv.read_text() + "\n1,40,a,83")
    if is_gone:
        csv = csv.rename(tmp_path / "other.csv")
    app = launch(work) if way == "launch" else launch()
    if way == "open":
        app.window.files.open(work)
        app.settle()
    elif way == "recover":
        app.click("offer_0")
    assert ("is missing" if is_gone else "has changed") in app.message
    app.click("offer_0")
    if is_gone:
        app.give_file(csv)
    assert (len(app.frame.data.train), app.workspace.experiment.degree) == (41, 2) and app.workspace.unsaved
