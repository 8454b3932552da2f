"""A lesson as one HTML file. It holds recorded pictures and words, and a small script that only plays them."""

import base64
import gzip
import html
import json
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from string import Template
from typing import Any
from xml.etree import ElementTree

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from linreg_core.base.progress import Progress, portion
from linreg_core.base.translation import language, tr
from linreg_core.errors import InputError
from linreg_core.files.atomic_write import replacing
from linreg_core.files.bundled import resource
from linreg_core.output.slides import Slide, paced
from linreg_core.playhead.captions import escaped, phrases_of
from linreg_core.playhead.frame import Frame, RunFrame
from linreg_core.playhead.phases import PHASES, phase_caption
from linreg_core.playhead.sliders import pinnable, slider_values, spelt, value_of, with_value
from linreg_core.playhead.timeline import Timeline
from linreg_core.runs.solve import descend_all, prepare
from linreg_gui.drawing.rich_text import EM, MATHS_SIZE, formula_svg
from linreg_gui.export.formats import ExportJob
from linreg_gui.export.hidden_stage import HiddenStage
from linreg_gui.export.pictures import stage_of
from linreg_gui.export.recording import Pieces, ViewRecorder
from linreg_gui.export.side_panel import panel_html
from linreg_gui.views.readout.equation import Equation
from linreg_gui.views.readout.figures import Figures
from linreg_gui.widgets.theme import Theme

SINGLE_STEPS, LATER_FRAMES = 12, 30  # of a run: update by update at first, then gathering pace
BRIEF_STEPS, BRIEF_FRAMES = 5, 9  # at a slider's other values
SLIDER_VALUES = 9
VIEW_SIZES = {1: QSize(580, 420), 2: QSize(480, 330)}  # by how many there are
SMALL_VIEW = QSize(400, 360)


def write_page(job: ExportJob, path: Path, progress: Progress) -> None:
    stage, pieces = stage_of(job), Pieces()
    slides = list(job.slides(portion(progress, 0, 20), all_unless_chosen=True))
    scenes = [
        _SceneRecorder(stage, pieces, slide, portion(progress, index, len(slides))).record()
        for index, slide in enumerate(slides)
    ]
    recording = json.dumps({"scenes": scenes, "pieces": list(pieces.numbers)}, separators=(",", ":"))
    theme = stage.plain_theme
    words = {
        "previous": tr("Previous scene"),
        "next": tr("Next scene"),
        "play": tr("Play or pause"),
        "back": tr("One step back"),
        "forward": tr("One step forward"),
        "timeline": tr("Timeline"),
        "reveal": tr("Show the answer"),
        "title": job.title,
        "language": language().replace("_", "-"),
    }
    page = Template(resource("player.html").read_text(encoding="utf-8")).substitute(
        {name: html.escape(text) for name, text in words.items()},
        script=resource("player.js").read_text(encoding="utf-8"),
        recording=base64.b64encode(gzip.compress(recording.encode(), mtime=0)).decode(),
        **{name: getattr(theme, name) for name in ("paper", "panel", "ink", "muted", "rule", "accent")},
    )
    with replacing(path, job.outcome.table) as draft:
        draft.write_text(page, encoding="utf-8")


class _SceneRecorder:
    def __init__(self, stage: HiddenStage, pieces: Pieces, slide: Slide, progress: Progress) -> None:
        self.stage, self.pieces, self.slide, self.progress = stage, pieces, slide, progress
        self.size = VIEW_SIZES.get(len(slide.timeline.views), SMALL_VIEW)
        self.views: dict[str, ViewRecorder] = {}
        self.holder: QWidget = stage.on_gui_thread(lambda: QWidget(stage.stage))

    def record(self) -> dict[str, Any]:
        """A take for each value of the first pinned slider: the question's one frame, and the run's."""
        slide, scene = self.slide, self.slide.scene
        if scene.title:
            frame = slide.subject("all", self.progress).frame(scene.playhead)
            return {"title": _marked_up(scene.title, frame), "subtitle": _marked_up(scene.caption, frame)}
        name, run_id = (
            next((each for each in scene.display.pinned if each in pinnable()), None),
            scene.display.selected,
        )
        takes, chosen = list[dict[str, Any]](), 0
        now = name and value_of(name, slide.outcome, run_id)
        values = _spread(slider_values(name, slide.outcome, run_id), now) if name else [now]
        for index, value in enumerate(values):
            progress, own = portion(self.progress, index, len(values)), slide
            if name and value != now:
                try:
                    experiment = with_value(slide.outcome.experiment, run_id, name, value)
                    own = Slide(
                        scene,
                        descend_all(
                            prepare(slide.outcome.table, experiment, slide.outcome, progress), progress
                        ),
                    )
                except InputError:  # a value that has no meaning here
                    continue
            else:
                chosen = len(takes)
            takes.append(
                {"label": spelt(name, value) if name else "", **self._take(own, own is slide, progress)}
            )
        self.stage.on_gui_thread(self.holder.deleteLater)
        return {"takes": takes, "chosen": chosen, "plays": scene.play, "size": self.size.toTuple()}

    def _take(self, slide: Slide, in_full: bool, progress: Progress) -> dict[str, Any]:
        scene, asked = slide.scene, None
        if scene.question and not scene.display.hide_answers:
            asking = Slide(scene.asked(), slide.outcome)
            asked = self._frame(asking, asking.subject("all", progress).frame(scene.playhead))
        first = min(scene.playhead, slide.timeline.end)
        playheads = [first] if scene.display.hide_answers else _playheads(slide.timeline, first, in_full)
        subject, frames = slide.subject("all", progress), []
        for index, playhead in enumerate(playheads):
            progress(index / len(playheads))
            frames.append(self._frame(slide, subject.frame(playhead)))
        return {"asked": asked, "frames": frames, "first": playheads.index(first)}

    def _frame(self, slide: Slide, frame: Frame) -> dict[str, Any]:
        theme, pieces = self.stage.plain_theme, self.pieces

        def pictures() -> list[list[int]]:
            for view in frame.views:
                self.views[view] = self.views.get(view) or ViewRecorder(
                    view, self.size, theme.scaled(1.1), self.holder, pieces
                )
            return [self.views[view].record(frame) for view in frame.views]

        phase = phase_caption(frame.step, frame.phase) if frame.step and frame.phase is not None else ""
        texts = {
            "readout": _readout(frame, theme),
            "panel": panel_html(frame, theme),
            "caption": _marked_up("\n".join(filter(None, (escaped(phase), slide.words))), frame),
        }
        return {
            "views": self.stage.on_gui_thread(pictures),
            **{name: pieces.add(text) for name, text in texts.items()},
        }


def _playheads(timeline: Timeline, shown: Fraction, in_full: bool) -> list[Fraction]:
    steps, later = (SINGLE_STEPS, LATER_FRAMES) if in_full else (BRIEF_STEPS, BRIEF_FRAMES)
    size, playheads = (
        Fraction(1, len(PHASES) if timeline.display.slow_motion else 1),
        {Fraction(0), shown, timeline.end},
    )
    for playhead in (Fraction(0), shown):
        for _ in range(steps * (1 if size == 1 else 2)):
            playheads.add(playhead := min(timeline.stepped(playhead, size), timeline.end))
    if (begun := timeline.playhead_for(steps)) < timeline.end and size == 1:
        playheads.update(map(timeline.nearest_update, paced(timeline, begun, timeline.end, later)))
    return sorted(playheads)


def _spread(values: list[Any], now: Any) -> list[Any]:
    """A few from all along the slider, with the scene's own among them."""
    last = len(values) - 1
    places = {round(last * share / (SLIDER_VALUES - 2)) for share in range(SLIDER_VALUES - 1)}
    return [value for place, value in enumerate(values) if place in places or value == now] + [now] * (
        now not in values
    )


def _readout(frame: Frame, theme: Theme) -> str:
    (first, *rest), figures = map(html.escape, Equation(frame).lines(frame.selected.fit)), Figures(frame)
    colour = theme.run_colour(frame.selected.run.id)
    lines = f'<b style="color:{colour}">{first}</b>' + "".join(f"<small>{line}</small>" for line in rest)
    numbers = "".join(
        f"<span>{html.escape(text)}<small>{html.escape(figures.name(key))}</small></span>"
        for key, text in figures.texts.items()
    )
    key = "".join(
        _key_entry(each, theme) for each in frame.runs if len(frame.runs) > 1 and each in frame.visible
    )
    return f'<div>{lines}</div><div class="figures">{numbers}</div><div class="key">{key}</div>'


def _key_entry(run: RunFrame, theme: Theme) -> str:
    colour, dashes = theme.run_colour(run.run.id), " ".join(map(str, theme.run_dashes(run.run.id))) or "none"
    line = f'<path d="M0 5H28" stroke="{colour}" stroke-width="2.6" stroke-dasharray="{dashes}"/>'
    return f'<span><svg width="30" height="10">{line}</svg> {html.escape(run.label)}</span>'


def _marked_up(caption: str, frame: Frame) -> str:
    parts = []
    for phrase in phrases_of(caption, frame):
        text = (phrase.maths and _formula(phrase.text)) or html.escape(
            f"${phrase.text}$" if phrase.maths else phrase.text
        )
        parts.append(
            "<b>" * phrase.bold + "<i>" * phrase.italic + text + "</i>" * phrase.italic + "</b>" * phrase.bold
        )
    return "".join(parts).replace("\n", "<br>")


@lru_cache(maxsize=256)
def _formula(latex: str) -> str:
    if (drawn := formula_svg(latex, "currentColor")) is None:
        return ""
    _, top, width, height = (float(each) * MATHS_SIZE / EM for each in drawn.attrib["viewBox"].split())
    drawn.attrib |= {
        "style": f"width:{width:.3f}em;height:{height:.3f}em;vertical-align:{-top - height:.3f}em",
        "role": "img",
        "aria-label": latex,
    }
    return ElementTree.tostring(drawn, "unicode")
