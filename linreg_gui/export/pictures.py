"""Writes a picture, or a page for each scene. It runs on the worker, and hands only the painting to the GUI thread."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage

from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files.atomic_write import replacing
from linreg_core.output.slides import Slide
from linreg_gui.export.formats import ExportJob
from linreg_gui.export.hidden_stage import HiddenStage, Page

Painter = Callable[[Fraction, bool], Image.Image]
"""From a playhead, and whether marks glide between updates, to a picture."""


def write_image(job: ExportJob, path: Path, progress: Progress) -> None:
    slide = only_slide(job, progress)
    picture = painter_of(job, slide, progress)(slide.last_playhead, False)
    with replacing(path, job.outcome.table) as draft:
        picture.save(draft, quality=95, subsampling=0, compress_level=3)


def write_svg(job: ExportJob, path: Path, progress: Progress) -> None:
    stage, page = stage_of(job), _page(job, only_slide(job, progress), progress)
    with replacing(path, job.outcome.table) as draft:
        draft.write_bytes(stage.on_gui_thread(lambda: stage.svg(page)))


def write_pdf(job: ExportJob, path: Path, progress: Progress) -> None:
    stage, pages = stage_of(job), [_page(job, slide, progress) for slide in job.slides(progress)]
    with replacing(path, job.outcome.table) as draft:
        draft.write_bytes(stage.on_gui_thread(lambda: stage.pdf(pages, job.title)))


def only_slide(job: ExportJob, progress: Progress) -> Slide:
    if job.options.scene == "all":
        raise InputError(
            tr("This format holds one scene; give its number, or export a PDF, slides or a web page.")
        )
    return next(job.slides(progress))


def painter_of(job: ExportJob, slide: Slide, progress: Progress) -> Painter:
    stage, subject = stage_of(job), slide.subject(job.options.view, progress)

    def paint(playhead: Fraction, glide: bool) -> Image.Image:
        frame = subject.frame(playhead, glide)
        return for_pillow(
            stage.on_gui_thread(lambda: stage.image(frame, slide if job.options.view == "all" else None))
        )

    return paint


def for_pillow(image: QImage) -> Image.Image:
    return Image.frombytes(
        "RGB", (image.width(), image.height()), image.constBits(), "raw", "BGRX", image.bytesPerLine()
    )


def stage_of(job: ExportJob) -> HiddenStage:
    assert job.stage is not None
    return job.stage


def _page(job: ExportJob, slide: Slide, progress: Progress) -> Page:
    return slide.subject(job.options.view, progress).frame(
        slide.last_playhead
    ), slide if job.options.view == "all" else None
