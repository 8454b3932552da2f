"""The Document that the options describe."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.settings import flag
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files import linreg_file
from linreg_core.files.bundled import open_sample
from linreg_core.files.document import Document, at_scene, renamed
from linreg_core.files.lessons import open_lesson
from linreg_core.files.synthetic_work import synthetic_document
from linreg_core.model.groups import grouping_name
from linreg_core.setup.checking import checking
from linreg_core.setup.display import Display
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.formula_parser import parse_formula
from linreg_core.setup.idle_settings import refuse_idle
from linreg_core.setup.row_numbers import places_of
from linreg_core.setup.run import Run
from linreg_core.tables.loading import load_table
from linreg_core.tables.table import ReadOptions
from linreg_gui.options.parser import given, read_options
from linreg_gui.options.synthetic_options import truth_from


class HistoryError(InputError):
    """The fault is in the file that --check names, and not in the table."""


def open_document(options: dict[str, Any], progress: Progress = unwatched) -> Document:
    if "document" in options:  # handed over by a script
        return options["document"]
    if options.get("file") == "":
        raise InputError(tr("The file's name is empty; give one, or leave it out to see a sample."))
    path = Path(options["file"]) if options.get("file") else None
    if "data" in options and not (path and linreg_file.is_saved_work(path)):
        raise InputError(tr("--data applies only to saved work; leave it out."))
    truth = truth_from(options)
    if path and not linreg_file.is_saved_work(path):
        document = Document(load_table(path, read_options(options), progress))
    elif read_options(options) != ReadOptions():
        raise InputError(tr("Reading options apply only to a table's own file; leave them out."))
    elif path:
        document = linreg_file.load(path, progress, options.get("data"))
    elif truth:
        document = synthetic_document(truth)
    elif "lesson" in options:
        document = open_lesson(options["lesson"])
    else:
        document = open_sample(options.get("sample", "restaurants"))
    document = replace(
        renamed(document, options.get("rename", ())),
        all_columns=options.get("all_columns", document.all_columns),
    )
    if options.get("scene", "all") != "all":
        document = at_scene(document, options["scene"])
    scene = document.current
    display = scene.display.changed(**given(options, Display))
    if "colour_by" in options:
        display = replace(display, colour_by=grouping_name(document.table, options["colour_by"]))
    if "resamples" in options:
        display = replace(display, resampled=bool(display.resamples))
    if options.get("predict"):
        display = replace(display, point=options["predict"][0], panel="predict")
    experiment = _overridden(scene.experiment, display.selected, options)
    if "exclude_rows" in options:
        experiment = replace(
            experiment, excluded=places_of(options["exclude_rows"], document.table.row_count)
        )
    refuse_idle(experiment, options, lambda name, value: f"{flag(name)} {value}".strip())
    if "check" in options:
        try:
            experiment = checking(experiment, options["check"], display.selected)
        except InputError as error:
            raise HistoryError(f"--check: {error}") from error
        display = replace(display, panel="check")
    following = display.following(scene.experiment, experiment)
    display = replace(display, zooms=following.zooms, pair=following.pair)
    return replace(document, current=replace(scene, experiment=experiment, display=display))


def _overridden(experiment: Experiment, selected: int, options: dict[str, Any]) -> Experiment:
    changes = given(options, Experiment)
    if "features" in changes:
        changes["features"] = tuple(changes["features"])
    if "solvers" in options:
        experiment = experiment.racing(experiment.run(selected), tuple(options["solvers"]))
    run_changes: dict[str, Any] = given(options, Run) | ({"start": None} if "start" in options else {})
    if "scaling" in options:
        run_changes["own_scaling"] = None
    if formulas := options.get("formulas"):
        if changes.keys() & {"target", "features", "degree"}:
            raise InputError(
                tr("--formula takes the place of --target, --features and --degree; leave those out.")
            )
        if changes.get("intercept") is False:
            formulas = [replace(parse_formula(text), intercept=False).text for text in formulas]
        changes.pop("intercept", None)
        experiment = experiment.comparing(formulas)
    experiment = replace(experiment, runs=tuple(replace(run, **run_changes) for run in experiment.runs))
    experiment = experiment.changed(**changes)
    for run in experiment.runs:
        if run.own_formula and "start" in options:
            experiment = experiment.with_run(run.id, start=options["start"])
    return experiment
