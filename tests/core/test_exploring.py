"""The figures behind the views of the table, against pandas and numpy."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from linreg_core.analyses.columns_analysis import profiles_of
from linreg_core.analyses.correlations_analysis import correlations_of
from linreg_core.base.progress import unwatched
from linreg_core.errors import InputError
from linreg_core.files import linreg_file
from linreg_core.files.document import Document, renamed
from linreg_core.files.typing_in import with_typed
from linreg_core.model.groups import groups_of
from linreg_core.playhead.frame import frame_at
from linreg_core.playhead.row_listing import RESIDUAL, listed_rows
from linreg_core.playhead.table_rows import row_card
from linreg_core.runs.solve import prepare, solve
from linreg_core.setup.display import Display
from linreg_core.setup.experiment import Experiment, PointEdit
from linreg_core.setup.row_set import RowSet
from linreg_core.setup.run import Run
from linreg_core.setup.scene import Scene
from linreg_core.tables.from_pandas import table_of_frame
from linreg_core.tables.loading import load_table
from linreg_gui.cli import main
from linreg_gui.options.as_command import arguments_for
from tests.support import fitted, table_of

EXPERIMENT = Experiment("y", ("a",), runs=(Run(solver="exact"),))


def people(count=60):
    random = np.random.default_rng(0)
    a, b = random.normal(size=(2, count))
    frame = pd.DataFrame({"name": [f"p{i}" for i in range(count)], "b": b, "a": a})
    frame = frame.assign(kind=random.choice(["east", "west"], count), y=3 * a + b + random.normal(size=count))
    return frame.assign(b=frame.b.mask(random.random(count) < 0.2))


def test_correlations_are_pairwise_whatever_the_offset():
    frame = people(20_000)
    frame = frame.assign(far=1e12 + (frame.a * 100).round(), flat=0.1)
    table = table_of_frame(frame)
    found = correlations_of(table, table.find("y"), unwatched)
    plain = frame.drop(columns=["name", "kind"]).assign(
        far=frame.far - 1e12, **{"kind=west": frame.kind == "west"}
    )
    assert (found.names[0], found.names[-1], found.left_out) == ("y", "flat", 1)
    np.testing.assert_allclose(found.r, plain[found.names].corr(), atol=1e-10)
    assert found.rows[0, found.names.index("b")] == frame.b.count()


def test_profiles_come_strongest_first():
    frame = people()
    table = table_of_frame(frame)
    ranked = profiles_of(table, table.find("y"), unwatched).ranked
    assert [each.column.name for each in ranked] == ["a", "b", "kind", "name", "y"] and ranked[3].names_rows
    b = ranked[1]
    assert (b.centre, b.deviation, b.missing) == pytest.approx(
        (frame.b.mean(), frame.b.std(), frame.b.isna().sum())
    )
    assert b.counts.tolist() == np.histogram(frame.b.dropna(), b.edges)[0].tolist()


def test_rare_levels_and_gaps_are_the_rest():
    values = np.repeat([*range(10), np.nan], [1, 2, *[5] * 8, 3])
    groups = groups_of(table_of(code=values), "code")
    assert groups.labels == tuple("23456789") and groups.has_rest
    assert np.bincount(groups.of(np.arange(len(values)))).tolist() == [*[5] * 8, 6]


@pytest.mark.parametrize(
    ("query", "same"),
    [
        ("a > 0.5, KIND = East", "a > 0.5 and kind == 'east'"),
        ("wes", "kind == 'west'"),
        ("b =", "b != b"),
        ("b != 0; residual<=-1", "b == b and residual <= -1"),
        ("excluded", "index == 7"),
        ("use = excluded", "index == 7"),
        ("selected", "index in (3, 9)"),
    ],
)
def test_filtering_and_sorting(query, same):
    frame = people()
    outcome = solve(table_of_frame(frame), replace(EXPERIMENT, excluded=(7,)))
    shown = frame_at(outcome, Display(picked=RowSet.of([3, 9])), Fraction(0))
    frame["residual"] = frame.y - np.polyval(np.polyfit(frame.a.drop(7), frame.y.drop(7), 1), frame.a)
    expected = frame.query(same).sort_values("residual", ascending=False).index.tolist()
    assert listed_rows(shown, query, RESIDUAL, True, unwatched).tolist() == expected != []
    assert row_card(shown, 7)[0] == "Row 8: p7 (excluded)"


def test_half_a_million_selected_rows_stay_small():
    rows = np.flatnonzero(np.random.default_rng(0).random(10**6) < 0.5)
    picked = RowSet.of(rows)
    assert len(picked.bits) < 170_000 and np.array_equal(RowSet(picked.bits).rows, rows)
    assert picked.without(rows) == RowSet() and not picked.holds([10**7])[0]
    with pytest.raises(InputError, match="selected rows"):
        RowSet("abcd")


def test_saved_work_keeps_the_colour_the_selection_and_what_was_typed(tmp_path, monkeypatch):
    monkeypatch.setattr(linreg_file, "MOST_CELLS_HELD", 1)
    people().to_csv(tmp_path / "t.csv", index=False)
    scene = Scene(EXPERIMENT, Display(colour_by="kind", picked=RowSet.of([4])))
    document = renamed(Document(load_table(tmp_path / "t.csv"), scene), [("kind", "side")])
    document = with_typed(document, 2, "b", "−7.5")
    assert linreg_file.save(document, tmp_path / "w.linreg") is None
    opened = linreg_file.load(tmp_path / "w.linreg")
    assert opened.current.display == Display(colour_by="side", picked=RowSet.of([4]))
    assert (opened.table.find("b").cell(2), opened.table.find("side").levels) == ("-7.5", ("east", "west"))
    with pytest.raises(InputError, match="cannot be written as options"):
        arguments_for(solve(document.table, EXPERIMENT), 0)


def test_a_new_category_and_a_new_row_leave_the_others_as_they_were():
    frame = people()
    clicked = replace(EXPERIMENT, edits=(PointEdit(60, (1.0, 2.0)),))
    typed = with_typed(Document(table_of_frame(frame), Scene(clicked)), 61, "kind", "north")
    assert [*map(typed.table.find("kind").cell, range(62))] == [*frame.kind, "", "north"]
    assert typed.table.find("y").cell(60) == "2" and not typed.current.experiment.edits


def test_only_a_category_colours(capsys):
    assert main(["--sample", "penguins", "--colour-by", "body_mass_g", "--report", "text"]) == 2
    assert "few groups" in capsys.readouterr().err


@pytest.mark.parametrize("row", [0, 4], ids=["moved", "added"])
def test_edited_points_cannot_become_categories_by_way_of_an_earlier_fit(row):
    table = table_of(x=[1.0, 2, 3, 1], y=[2.0, 3, 7, 1])
    edited = fitted(table, {"solver": "exact"}, edits=(PointEdit(row, (2.5, 4.0)),))
    with pytest.raises(InputError, match="exactly one numeric feature"):
        prepare(table, edited.experiment.changed(formula="y ~ C(x)"), edited)
