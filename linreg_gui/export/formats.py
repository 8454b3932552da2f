"""Every export format, in one table. The menus, the file dialogs and --export are all made from it. No Qt."""

import pkgutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from linreg_core.base.packaged import IS_APPLICATION
from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.files.document import Document
from linreg_core.output.figure_options import FigureOptions
from linreg_core.output.slides import Slide, slides_of
from linreg_core.runs.solve import Outcome
from linreg_gui.views.veiling import is_veiled

if TYPE_CHECKING:
    from linreg_gui.export.hidden_stage import HiddenStage


@dataclass(frozen=True)
class ExportJob:
    document: Document  # its current scene is what is exported
    outcome: Outcome
    options: FigureOptions
    stage: "HiddenStage | None" = None  # for the formats that draw

    @property
    def title(self) -> str:
        return self.document.title or self.document.table.name

    def slides(self, progress: Progress, all_unless_chosen: bool = False) -> Iterator[Slide]:
        every_scene = self.options.scene == "all" or (all_unless_chosen and self.options.scene is None)
        slides = slides_of(self.document, self.outcome, every_scene, self.options.answers, progress)
        yield next(slides)
        yield from (slide for slide in slides if self.options.answers or not _is_empty(slide))


def _is_empty(slide: Slide) -> bool:
    """Whether hiding its answers has left it neither words nor a picture."""
    if slide.words or slide.scene.title:
        return False
    frame = slide.subject("all", unwatched).frame(slide.last_playhead)
    return all(is_veiled(view, frame) for view in frame.views)


@dataclass(frozen=True)
class ExportKind:
    """Formats that share a command."""

    command: str
    draws: bool = False
    moves: bool = False
    of_every_scene: bool = False
    keys: tuple[str, ...] = ()
    asks: bool = True  # what to draw, if it draws


@dataclass(frozen=True)
class Format:
    suffixes: tuple[str, ...]
    title: str
    kinds: tuple[str, ...]  # none for saved work, which has commands of its own
    writer: (
        str  # module:function, imported when needed. It takes (job, path, progress), and may return a remark
    )

    @property
    def draws(self) -> bool:
        return any(KINDS[kind].draws for kind in self.kinds)

    def write(self, job: ExportJob, path: Path, progress: Progress = unwatched) -> str | None:
        remark: str | None = pkgutil.resolve_name(f"linreg_gui.export.{self.writer}")(job, path, progress)
        return remark


KINDS = {
    "picture": ExportKind(N_("Picture (PNG, JPEG, SVG, PDF)…"), draws=True, keys=("Ctrl+E",)),
    "video": ExportKind(
        N_("Video (GIF)…") if IS_APPLICATION else N_("Video (GIF, MP4)…"), draws=True, moves=True
    ),
    "handout": ExportKind(N_("Handout (web page, PowerPoint, PDF)…"), draws=True, of_every_scene=True),
    "write_up": ExportKind(N_("Write-up (PDF, web page)…"), draws=True, asks=False),
    "workbook": ExportKind(N_("Workbook (Excel)…")),
    "history": ExportKind(N_("History of θ and J (CSV)…")),
    "code": ExportKind(N_("Code (Python, notebook)…")),
}
FORMATS = (
    Format((".xlsx",), N_("Excel workbook"), ("workbook",), "undrawn:workbook"),
    Format((".csv",), N_("CSV history"), ("history",), "undrawn:history"),
    Format((".py",), N_("Python program"), ("code",), "undrawn:program"),
    Format((".ipynb",), N_("Jupyter notebook"), ("code",), "undrawn:program"),
    Format((".png",), N_("PNG image"), ("picture",), "pictures:write_image"),
    Format((".jpg", ".jpeg"), N_("JPEG image"), ("picture",), "pictures:write_image"),
    Format((".svg",), N_("SVG drawing"), ("picture",), "pictures:write_svg"),
    Format((".html",), N_("Web page"), ("handout",), "web_page:write_page"),
    Format((".pptx",), N_("PowerPoint slides"), ("handout",), "powerpoint:write_slides"),
    Format((".pdf",), N_("PDF"), ("picture", "handout"), "pictures:write_pdf"),
    Format((".gif",), N_("GIF animation"), ("video",), "video:write_gif"),
    Format((".mp4",), N_("MP4 video"), () if IS_APPLICATION else ("video",), "video:write_mp4"),
    Format((".linreg",), N_("Saved work"), (), "undrawn:saved_work"),
    Format((".pdf",), N_("PDF"), ("write_up",), "write_up_files:write_pdf"),
    Format((".html",), N_("Web page"), ("write_up",), "write_up_files:write_html"),
)


def format_of(path: Path, write_up: bool = False) -> Format:
    """A write-up must be asked for, since other formats have the same endings."""
    formats = [each for each in FORMATS if ("write_up" in each.kinds) == write_up]
    for each in formats:
        if path.suffix.lower() in each.suffixes:
            return each
    known = ", ".join(suffix for each in formats for suffix in each.suffixes)
    raise InputError(
        tr("The ending of “{file}” names no format; use one of {known}.", file=path.name, known=known)
    )
