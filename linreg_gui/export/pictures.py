"""Writes a picture. It runs on the worker; the stage hands only the painting to the GUI thread."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from PIL import Image

from linreg_core.analyses.subject import Subject
from linreg_core.base.progress import Progress
from linreg_core.files.atomic_write import replacing
from linreg_gui.export.formats import ExportJob
from linreg_gui.export.hidden_stage import HiddenStage


def write_image(job: ExportJob, path: Path, progress: Progress) -> None:
    picture = painter_of(job, progress)(job.document.current.playhead, False)
    with replacing(path, job.outcome.table) as draft:
        picture.save(draft, quality=95, subsampling=0, compress_level=3)


def write_drawing(job: ExportJob, path: Path, progress: Progress) -> None:
    stage, frame = _stage(job), _subject(job, progress).frame(job.document.current.playhead)
    with replacing(path, job.outcome.table) as draft:
        draft.write_bytes(stage.on_gui_thread(lambda: stage.drawing(frame, path.suffix.lower())))


def painter_of(job: ExportJob, progress: Progress) -> Callable[[Fraction, bool], Image.Image]:
    """From a playhead, and whether marks glide between updates, to a picture."""
    stage, subject = _stage(job), _subject(job, progress)

    def paint(playhead: Fraction, glide: bool) -> Image.Image:
        frame = subject.frame(playhead, glide)
        image = stage.on_gui_thread(lambda: stage.image(frame))
        size = image.width(), image.height()
        return Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX", image.bytesPerLine())

    return paint


def _stage(job: ExportJob) -> HiddenStage:
    assert job.stage is not None
    return job.stage


def _subject(job: ExportJob, progress: Progress) -> Subject:
    return Subject(job.outcome, job.document.current.display, job.options.view, progress)
