"""What a write-up says, in order: the runs, each model's optimum and diagnostics, the data, and the settings.

It is for other people, so it shows nothing of the columns that no run uses.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from linreg_core.analyses.subject import Subject
from linreg_core.base.numerals import number
from linreg_core.base.phrases import listed
from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr, trn
from linreg_core.errors import InputError
from linreg_core.model.table_formula import formula_of
from linreg_core.output import summary
from linreg_core.output.ending import Ending, Endings
from linreg_core.output.figure_table import FIGURES, Values, in_groups, parameter_names, values_of
from linreg_core.output.prose import Listing, Part, listing, passage
from linreg_core.output.settings_listing import settings_in_words
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.timeline import Timeline
from linreg_core.runs.solve import Outcome, descend_all, prepare
from linreg_core.setup.display import Display
from linreg_core.setup.experiment import MAX_RUNS
from linreg_core.statistics.applicability import why_not
from linreg_core.tables.table import Column

RUNS_ABREAST = 5
MOST_PLOTTED = 45  # terms: a page has no room for more
OF_THE_RUNS = ("align", "log_loss", "log_time", "metric", "notation")  # taken over from the window


@dataclass(frozen=True)
class Plate:
    """Figures side by side: views of one Frame."""

    frame: Frame
    views: tuple[str, ...]


def title_of(outcome: Outcome) -> str:
    return tr("Linear regression of {target}", target=outcome.data.target.name)


def write_up_of(outcome: Outcome, shown: Display, progress: Progress) -> Iterator[Part | Plate]:
    """Of every run, hidden ones too, at its end. The commands that repeat them are for the caller to add."""
    if not len(outcome.data.train):
        raise InputError(tr("There are no points yet, so there is no model to write up."))
    runs = tuple(replace(run, visible=True) for run in outcome.experiment.runs)
    outcome = replace(outcome, experiment=replace(outcome.experiment, runs=runs))
    display = Display(**{name: getattr(shown, name) for name in OF_THE_RUNS})
    endings = Endings(outcome, {}, progress)
    figures = {end: values_of(end) for end in map(endings.of, runs)}
    models: dict[object, list[Ending]] = {}
    for end in figures:  # the scaling changes the optimum only where inference does not apply
        key = end.trajectory.bowl if end.reason else (end.problem.data, end.problem.intercept)
        models.setdefault(key, []).append(end)

    yield passage("title", title_of(outcome))
    yield passage("remark", f"{outcome.table.name} · {summary.rows_sentence(outcome.data)}")
    yield from _runs(figures)
    yield from _runs_drawn(list(figures), display, progress)
    yield from _unwritten(figures)
    for first, *others in models.values():
        sharing = [figures[end]["name"] for end in others] if len(models) > 1 else None
        yield from _optimum(first, figures[first], sharing, display, progress)
    yield from _data(outcome)
    yield from _settings(figures)


def used_columns(outcome: Outcome) -> tuple[Column, ...]:
    return (outcome.data.chosen.target, *outcome.data.chosen.features)


def _runs(figures: Mapping[Ending, Values]) -> Iterator[Part]:
    yield passage("heading", tr("The model") if len(figures) == 1 else tr("The runs"))
    for end, values in figures.items():
        if len(figures) > 1:
            yield passage("subheading", values["name"])
        yield from summary.equation_of(end)
        yield from summary.cost_of(end)
        yield passage("body", values["message"])
        if values["check"]:
            yield passage("body", values["check"])
    yield passage(
        "subheading", tr("At the end of the run") if len(figures) == 1 else tr("At the end of each run")
    )
    descends = any(end.run.descends for end in figures)
    shown = [*in_groups("fit", *["descent"] * descends), *(each for each in FIGURES if each.key == "cv_mse")]
    rows = [(tr(each.label or each.text_label), each.key, each.spell) for each in shown]
    rows += [(tr("Cost J"), "cost", number), (tr("Least possible J"), "least_cost", number)]
    columns = {
        values["name"] if len(figures) > 1 else tr("Value"): {
            label: spell(values[key], summary.DIGITS) for label, key, spell in rows if values[key] is not None
        }
        for values in figures.values()
    }
    yield from _abreast(tr("Figure"), columns, [label for label, _, _ in rows])


def _runs_drawn(ends: Sequence[Ending], display: Display, progress: Progress) -> Iterator[Part | Plate]:
    """The fit is drawn here only if it shows every run, and more than the optimum's will."""
    outcome = ends[0].shared.outcome
    sound = [end for end in ends if not summary.has_diverged(end)]
    in_a_plane = len(outcome.data.chosen.features) == 1 and all(end.problem.data.features for end in ends)
    differs = len(ends) > 1 or not summary.has_arrived(ends[0])
    views = ("fit",) * bool(sound and in_a_plane and differs) + ("loss",) * any(
        end.run.descends for end in ends
    )
    if not views:
        return
    selected = (sound or ends)[0].run.id
    yield Plate(_last_frame(outcome, replace(display, selected=selected), views, progress), views)
    if len({end.trajectory.bowl for end in ends}) > 1:
        yield passage(
            "remark", tr("The optimum that is marked is that of “{run}”.", run=outcome.labels[selected])
        )


def _unwritten(figures: Mapping[Ending, Values]) -> Iterator[Part]:
    """The coefficients that no equation gave, and that the optimum's table will not."""
    columns = {
        values["name"]: dict(
            zip(_distinct(parameter_names(values)), summary.own_coefficients(end), strict=True)
        )
        for end, values in figures.items()
        if len(values["features"]) > summary.LONGEST_EQUATION
        and end.run.descends
        and not summary.has_diverged(end)
        and (end.reason or not summary.has_arrived(end))  # a reason may be that the optimum is not unique
    }
    if columns:
        yield passage("subheading", tr("Coefficients where the descent ended"))
        yield from _abreast(tr("Term"), columns)


def _optimum(
    end: Ending, values: Values, sharing: list[str] | None, display: Display, progress: Progress
) -> Iterator[Part | Plate]:
    """`sharing` names the other runs that have this optimum. It is None if there is no other optimum."""
    whose = None if sharing is None else f"“{values['name']}”"
    outcome, count = end.shared.outcome, len(values["features"])
    against_rows = why_not(outcome.experiment, end.run, end.trajectory.bowl, of_rows=True)
    views = (_fit_view(end), "residuals", *(() if against_rows else ("qq", "leverage")))
    display = replace(display, selected=end.run.id)
    frame = _last_frame(_solved(end, progress), display, ("coefficients", *views), progress)

    yield passage(
        "heading",
        tr("Coefficients at the optimum of {run}", run=whose) if whose else tr("Coefficients at the optimum"),
    )
    if sharing:
        yield passage("lead", tr("It is also the optimum of {runs}.", runs=listed(sharing, MAX_RUNS)))
    if end.run.descends:
        yield passage(
            "lead", tr("The optimum is the fit with the least possible cost, wherever a descent ended.")
        )
    yield summary.coefficient_listing(parameter_names(values), summary.optimum_columns(values)).folded()
    yield from summary.about_optimum(values)
    if count > MOST_PLOTTED:
        yield passage("remark", tr("{count:,} coefficients are too many to plot on a page.", count=count))
    elif count > 1:
        yield Plate(frame, ("coefficients",))

    yield passage(
        "heading",
        tr("Diagnostics at the optimum of {run}", run=whose) if whose else tr("Diagnostics at the optimum"),
    )
    yield Plate(frame, views[:2])
    if against_rows:
        yield passage(
            "remark",
            tr(
                "There is no Q-Q plot, leverage plot or table of influential rows. {reason}",
                reason=against_rows.sentence,
            ),
        )
    else:
        yield Plate(frame, views[2:])
        yield passage("subheading", tr("The most influential rows"))
        yield _influential(end)


def _solved(end: Ending, progress: Progress) -> Outcome:
    """With this run at its optimum. The others stay, hidden, since they have a say in which rows are used."""
    outcome = end.shared.outcome
    runs = tuple(
        replace(run, solver="exact", fork=None, name=outcome.labels[run.id], visible=run.id == end.run.id)
        for run in outcome.experiment.runs
    )
    return descend_all(
        prepare(outcome.table, replace(outcome.experiment, runs=runs), outcome, progress), progress
    )


def _last_frame(outcome: Outcome, display: Display, views: Sequence[str], progress: Progress) -> Frame:
    display = replace(display, views=tuple(views))
    return Subject(outcome, display, "all", progress).frame(Timeline(outcome, display).end)


def _fit_view(end: Ending) -> str:
    return "fit" if len(end.problem.data.features) == 1 else "actual"


def _influential(end: Ending) -> Listing:
    found, source = end.influence, end.problem.data.train.source
    columns = found.residuals, found.standardised, found.leverages, found.cooks_distances
    return listing(
        (tr("Row"), tr("Residual"), tr("Standardised"), tr("Leverage"), tr("Cook's distance")),
        ((str(source[row] + 1), *(number(float(each[row])) for each in columns)) for row in end.worst_rows),
    )


def _data(outcome: Outcome) -> Iterator[Part]:
    used = used_columns(outcome)
    private = {note for note in outcome.table.notes if _shows_other_cells(note, used, outcome.table.columns)}
    yield passage("heading", tr("Notes on the data"))
    yield passage("body", summary.rows_sentence(outcome.data))
    yield from (passage("body", note) for note in outcome.notes if note not in private)
    if private:
        text = trn(
            "{count:,} note on how the file was read is not given, since it may show other columns.",
            "{count:,} notes on how the file was read are not given, since they may show other columns.",
            len(private),
        )
        yield passage("remark", text)


def _shows_other_cells(note: str, used: Sequence[Column], columns: Sequence[Column]) -> bool:
    """A reader's note is safe if it quotes nothing, or is about a column in use and no other."""
    named = [column for column in columns if f"“{column.file_name or column.name}”" in note]
    is_about_used = named and all(column in used for column in named) and not re.search("“[^”]*“", note)
    return "“" in note and not is_about_used


def _settings(figures: Mapping[Ending, Values]) -> Iterator[Part]:
    yield passage("heading", tr("Settings"))
    formulas: dict[str, list[str]] = {}
    for end, values in figures.items():
        outcome = end.shared.outcome
        formula = formula_of(outcome.table, outcome.experiment.for_run(end.run)).text
        formulas.setdefault(formula, []).append(values["name"])
    for formula, names in formulas.items():
        text = tr("Formula: {formula}", formula=formula)
        yield passage(
            "lead",
            tr("For {runs}: {note}", runs=listed(names, MAX_RUNS), note=formula)
            if len(formulas) > 1
            else text,
        )
    columns = {values["name"]: settings_in_words(end) for end, values in figures.items()}
    first, *others = columns.values()
    shared = {name: text for name, text in first.items() if all(each.get(name) == text for each in others)}
    yield listing((tr("Setting"), tr("Every run") if others else tr("Value")), shared.items()).folded()
    own = {run: {name: each[name] for name in each if name not in shared} for run, each in columns.items()}
    if any(own.values()):
        yield from _abreast(tr("Setting"), own)


def _abreast(
    corner: str, columns: Mapping[str, Mapping[str, str]], order: Sequence[str] = ()
) -> Iterator[Listing]:
    """A column for each run, a few to a table, and a row for each name that any of those has."""
    titles = list(columns)
    count = math.ceil(len(titles) / math.ceil(len(titles) / RUNS_ABREAST))
    for first in range(0, len(titles), count):
        some = {title: columns[title] for title in titles[first : first + count]}
        names = dict.fromkeys(name for each in some.values() for name in each)
        rows = (
            (name, *(each.get(name, "–") for each in some.values()))
            for name in order or names
            if name in names
        )
        yield listing((corner, *some), rows).folded()


def _distinct(names: Sequence[str]) -> list[str]:
    """A column may be called "intercept" too."""
    return [f"“{name}”" if place and name == names[0] else name for place, name in enumerate(names)]
