"""For scripts and notebooks: a Result as a figure, a playable page, a write-up, or in the window."""

import html
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from linreg_core.base.settings import settings_of
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files.document import Document
from linreg_core.model.groups import grouping_name
from linreg_core.output.figure_options import FigureOptions
from linreg_core.playhead.timeline import Timeline
from linreg_core.result import Result
from linreg_core.setup.display import Display
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.scene import Scene
from linreg_gui.export.formats import ExportJob, format_of
from linreg_gui.shell.application import export_without_window
from linreg_gui.shell.own_process import open_window
from linreg_gui.widgets.theme import THEMES

WIDEST_INLINE = 960  # CSS pixels; a wider picture is shown finer

Views = str | Sequence[str]


@dataclass(frozen=True, repr=False)
class _Shown:
    _job: ExportJob
    _theme: str
    _content: bytes

    def save(self, path: str | PathLike[str]) -> None:
        """The ending picks the format, as for --export."""
        _export(self._job, Path(path), self._theme)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {', '.join(self._job.document.current.display.views)}>"


class Figure(_Shown):
    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self._content, {"width": min(self._job.options.width, WIDEST_INLINE)}


@dataclass(frozen=True, repr=False)
class Player(_Shown):
    _height: int

    def _repr_html_(self) -> str:
        """In a frame of its own, which keeps its styles, keys and script apart from the notebook's."""
        return (
            f'<iframe sandbox="allow-scripts" title="{html.escape(self._job.title)}" '
            f'style="width:100%;height:{self._height:d}px;border:0" '
            f'srcdoc="{html.escape(self._content.decode())}"></iframe>'
        )


def figure(
    result: Result,
    view: Views = "all",
    *,
    step: int | None = None,
    width: int = FigureOptions.width,
    height: int = FigureOptions.height,
    theme: str = "light",
    **layers: Any,
) -> Figure:
    """A picture of one view or several, after `step` updates or else at the end."""
    document, alone = _document(result, view, step, layers), view if isinstance(view, str) else "all"
    job = ExportJob(document, result.outcome, FigureOptions(alone, step=step, width=width, height=height))
    return Figure(job, theme, _content(job, ".png", theme))


def player(
    result: Result, view: Views = "all", *, height: int = 560, theme: str = "light", **layers: Any
) -> Player:
    """The run as a page that plays and steps. It needs no kernel once it is made."""
    document = _document(result, view, 0, layers)
    if view == "all":  # a notebook's column has room for two abreast
        views = document.current.display.views[:2]
        document = _document(result, views, 0, layers)
    job = ExportJob(document, result.outcome, FigureOptions())
    return Player(job, theme, _content(job, ".html", theme), int(height))


def write_up(result: Result, path: str | PathLike[str]) -> None:
    """The model, its tables, diagnostics and settings, as a .pdf or an .html file."""
    job = ExportJob(_document(result, "all", None, {}), result.outcome, FigureOptions())
    _export(job, Path(path), "light", write_up=True)


def window(
    result: Result, view: Views = "all", *, step: int | None = None, wait: bool = False, **layers: Any
) -> None:
    """Open the window on a copy of the result's data and settings. With `wait`, return only when it is closed."""
    open_window(_document(result, view, step, layers), wait)


def _document(result: Result, view: Views, step: int | None, layers: dict[str, Any]) -> Document:
    if not isinstance(result, Result):
        raise InputError(tr("Give the result of fit, not a {kind}.", kind=type(result).__name__))
    outcome = result.outcome
    if unknown := layers.keys() - settings_of(Display).keys() - {"colour_by", "resamples"}:
        raise InputError(tr("There is no setting “{unknown}”.", unknown=min(unknown)))
    display = Display().following(Experiment(), outcome.experiment).changed(**layers)
    if view != "all":
        display = replace(display, views=(view,) if isinstance(view, str) else tuple(view))
    if display.colour_by:
        display = replace(display, colour_by=grouping_name(outcome.table, display.colour_by))
    display = replace(display, resampled=bool(display.resamples))
    timeline = Timeline(outcome, display)
    if step is not None and not (isinstance(step, Integral) and 0 <= step <= timeline.leader.updates):
        raise InputError(
            tr(
                "The step must be a whole number from 0 to {updates:,}, not {step}.",
                updates=timeline.leader.updates,
                step=step,
            )
        )
    playhead = timeline.end if step is None else timeline.playhead_for(int(step))
    return Document(outcome.table, Scene(outcome.experiment, display, playhead))


def _content(job: ExportJob, suffix: str, theme: str) -> bytes:
    with TemporaryDirectory() as folder:
        path = Path(folder, f"shown{suffix}")
        _export(job, path, theme)
        return path.read_bytes()


def _export(job: ExportJob, path: Path, theme: str, write_up: bool = False) -> None:
    if theme not in THEMES:
        raise InputError(tr("The theme must be one of {choices}.", choices=", ".join(THEMES)))
    interval = sys.getswitchinterval()
    try:
        export_without_window(job, format_of(path, write_up), path, theme)
    finally:
        sys.setswitchinterval(interval)  # the window's would slow the caller's own threads
