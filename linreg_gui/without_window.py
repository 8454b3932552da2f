"""What --report, --export and --write-up do."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from linreg_core.base.catalogue import ENGLISH
from linreg_core.base.translation import language, tr
from linreg_core.errors import InputError
from linreg_core.files.document import Document
from linreg_core.model.prediction import parse_point
from linreg_core.output import report
from linreg_core.output.figure_options import FigureOptions
from linreg_core.playhead.timeline import Timeline
from linreg_core.runs.solve import Outcome, solve
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.scene import Scene
from linreg_gui.export.formats import ExportJob, Format, format_of
from linreg_gui.options.opening import open_document
from linreg_gui.options.parser import given


def run_without_window(options: dict[str, Any]) -> None:
    files = [(format_of(path), path) for path in options.get("export", [])]
    files += [(format_of(path, write_up=True), path) for path in options.get("write_up", [])]
    if any(form.draws for form, _ in files) and language() != ENGLISH:
        from linreg_gui.shell.application import prepare_to_draw

        if remark := prepare_to_draw():  # before any text is made in a language that no font can draw
            print(f"linreg: {remark}", file=sys.stderr)
    document = open_document(options)
    outcome = solve(document.table, document.current.experiment)
    points = options.get("predict", [])
    for cells in points:  # before any file is written, so that a bad one leaves none
        parse_point(outcome.data, cells)
    for form, path in files:
        if remark := _export(document, outcome, form, path, options):
            print(f"{path.name}: {remark}", file=sys.stderr)
    if "report" in options:
        figures = report.report(outcome, points, resamples=options.get("resamples", 0))
        print(report.as_json(figures) if options["report"] == "json" else report.as_text(figures))


def _export(
    document: Document, outcome: Outcome, form: Format, path: Path, options: dict[str, Any]
) -> str | None:
    shown = replace(document, current=_at_step(document, outcome, options.get("step")))
    job = ExportJob(shown, outcome, FigureOptions(**given(options, FigureOptions)))
    if not form.draws:
        return form.write(job, path)
    from linreg_gui.shell.application import export_without_window

    return export_without_window(job, form, path, options.get("theme"))


def _at_step(document: Document, outcome: Outcome, step: int | None) -> Scene:
    """Saved work is shown where it was left; a table at the end of its runs."""
    scene = document.current
    if not (document.path or document.scenes):
        scene = replace(scene, display=scene.display.following(Experiment(), outcome.experiment))
    timeline = Timeline(outcome, scene.display)
    if step is None:
        return scene if document.path or document.scenes else replace(scene, playhead=timeline.end)
    if step > timeline.leader.updates:
        raise InputError(
            tr(
                "The step must be from 0 to {updates:,}, the run's last update, not {step:,}.",
                updates=timeline.leader.updates,
                step=step,
            )
        )
    return replace(scene, playhead=timeline.playhead_for(step))
