"""Writes a picture or a video. It runs on the worker, and hands only the painting to the GUI thread."""

import math
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

from PIL import Image
from PySide6.QtGui import QImage

from linreg_core.base.progress import Progress, unwatched
from linreg_core.errors import InputError
from linreg_core.files.atomic_write import replacing
from linreg_core.output.formats import PICTURES, VIDEOS, FigureOptions, suffix_of
from linreg_core.playhead.subject import Subject
from linreg_core.playhead.timeline import Timeline, acceleration
from linreg_core.runs.solve import Outcome
from linreg_core.setup.scene import Scene
from linreg_gui.export import video
from linreg_gui.export.hidden_stage import HiddenStage

OnGuiThread = Callable[[Callable[[], Any]], Any]


def export_figure(
    outcome: Outcome,
    scene: Scene,
    path: Path,
    options: FigureOptions,
    hidden: HiddenStage,
    on_gui_thread: OnGuiThread = lambda call: call(),
    progress: Progress = unwatched,
) -> None:
    suffix = suffix_of(path, PICTURES, VIDEOS)
    subject = Subject(outcome, scene.display, options.view, progress)

    def picture(playhead: Fraction, glide: bool = False) -> Image.Image:
        frame = subject.frame(playhead, glide)
        return _for_pillow(on_gui_thread(lambda: hidden.image(frame)))

    with replacing(path, outcome.table) as draft:
        if suffix in VIDEOS:
            playheads = _playheads(Timeline(outcome, scene.display), options, video.FRAME_RATES[suffix])
            video.write(
                draft, len(playheads), lambda index: picture(playheads[index], glide=True), options, progress
            )
        elif suffix in (".svg", ".pdf"):
            frame = subject.frame(scene.playhead)
            draft.write_bytes(on_gui_thread(lambda: hidden.drawing(frame, suffix)))
        else:
            picture(scene.playhead).save(draft, quality=95, subsampling=0, compress_level=3)


def _playheads(timeline: Timeline, options: FigureOptions, frame_rate: int) -> list[Fraction]:
    """Paced as automatic playback is."""
    if not timeline.end:
        raise InputError("The normal equation has no updates to film; choose a descent, or export a picture.")
    last_step = timeline.leader.updates if options.step is None else options.step
    if not options.first_step < last_step <= timeline.leader.updates:
        raise InputError(
            f"A video runs from one update to a later one, up to {timeline.leader.updates:,}, "
            f"not from {options.first_step:,} to {last_step:,}."
        )
    first = timeline.playhead_for(options.first_step)
    length = (timeline.end if options.step is None else timeline.playhead_for(last_step)) - first
    count = max(2, round(options.seconds * frame_rate))
    growth = 1e-9 if timeline.display.slow_motion else acceleration(float(length / timeline.update_length))
    return [
        first + length * Fraction(math.expm1(growth * (index / (count - 1))) / math.expm1(growth))
        for index in range(count)
    ]


def _for_pillow(image: QImage) -> Image.Image:
    return Image.frombytes(
        "RGB", (image.width(), image.height()), image.constBits(), "raw", "BGRX", image.bytesPerLine()
    )
