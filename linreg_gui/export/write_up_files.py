"""Writes a write-up, as a PDF or as one HTML file. Only the painting is handed to the GUI thread."""

import html
from contextlib import closing
from pathlib import Path
from string import Template

from PySide6.QtCore import QBuffer

from linreg_core.base.progress import Progress, portion
from linreg_core.files.atomic_write import replacing
from linreg_core.output.prose import Listing, Part, html_of, passage
from linreg_core.output.write_up import Plate, title_of, write_up_of
from linreg_gui.export.formats import ExportJob
from linreg_gui.export.hidden_stage import HiddenStage, drawn_as_svg
from linreg_gui.export.paging import write_pages
from linreg_gui.export.pictures import stage_of
from linreg_gui.export.plates import GAP, PAPER, WIDTH, Illustration, illustrations_of
from linreg_gui.export.recording import compacted
from linreg_gui.options.public_command import commands_in_words

PAGE = Template("""<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>$title</title>
<style>
  body { max-width: ${width}px; margin: 0 auto; padding: 32px 16px 64px; background: $paper; color: $ink;
         font: 15px/1.45 "DejaVu Sans", Verdana, sans-serif; overflow-wrap: break-word; }
  h1 { font-size: 28px; margin: 0; }
  h2 { font-size: 20px; margin: 36px 0 8px; break-after: avoid; }
  h3 { font-size: 15px; margin: 20px 0 6px; break-after: avoid; }
  p { margin: 7px 0; }
  .remark, .lead { color: $muted; }
  .warning { color: $bad; }
  .equation, .command { margin: 10px 0; padding: 8px 10px; background: $panel; white-space: pre-wrap; }
  .equation { font-size: 16px; }
  .command { font-size: 13px; }
  .listing { margin: 10px 0; overflow-x: auto; }
  table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
  th, td { padding: 3px 8px 3px 16px; border-bottom: 1px solid $grid; text-align: right; }
  .name { padding-left: 8px; min-width: 6em; max-width: 22em; text-align: left; }
  * + .name { border-left: 24px solid $paper; }
  td { white-space: nowrap; }
  thead th { border-color: $muted; vertical-align: bottom; }
  tbody th { font-weight: normal; }
  figure { display: flex; flex-wrap: wrap; gap: 0 ${gap}px; margin: 16px 0; break-inside: avoid; }
  svg { max-width: 100%; white-space: pre; }
</style>
</head>
<body>
$body
</body>
</html>
""")


def write_pdf(job: ExportJob, path: Path, progress: Progress) -> None:
    stage, parts = stage_of(job), _parts(job, portion(progress, 0, 2))
    (title,), buffer = passage("title", title_of(job.outcome)).lines, QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    with closing(write_pages(buffer, parts, title, stage.stage)) as steps:
        while (done := stage.on_gui_thread(lambda: next(steps, None))) is not None:
            portion(progress, 1, 2)(done)
    with replacing(path, job.outcome.table) as draft:
        draft.write_bytes(buffer.data().data())


def write_html(job: ExportJob, path: Path, progress: Progress) -> None:
    stage, parts, body = stage_of(job), _parts(job, portion(progress, 0, 2)), []
    for index, part in enumerate(parts):
        portion(progress, 1, 2)(index / len(parts))
        body.append(_html(part, stage))
    page = PAGE.substitute(
        vars(PAPER), title=html.escape(title_of(job.outcome)), body="\n".join(body), width=WIDTH, gap=GAP
    )
    with replacing(path, job.outcome.table) as draft:
        draft.write_text(page, encoding="utf-8")


def _parts(job: ExportJob, progress: Progress) -> list[Part | Plate]:
    return [
        *write_up_of(job.outcome, job.document.current.display, progress),
        *commands_in_words(job.outcome),
    ]


def _html(part: Part | Plate, stage: HiddenStage) -> str:
    if isinstance(part, Plate):
        figures = (_svg(each, stage) for each in illustrations_of(part, stage.stage))
        return f"<figure>{''.join(figures)}</figure>"
    return f'<div class="listing">{html_of(part)}</div>' if isinstance(part, Listing) else html_of(part)


def _svg(figure: Illustration, stage: HiddenStage) -> str:
    drawing = stage.on_gui_thread(lambda: drawn_as_svg(figure.box.size(), figure.draw))
    width, height = figure.box.width(), figure.box.height()
    return f'<svg width="{width}" viewBox="0 0 {width} {height}">{compacted(drawing.decode())}</svg>'
