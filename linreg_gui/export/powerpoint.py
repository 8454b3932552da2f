"""A slide for each scene: its picture or animation, with the caption and the speaker's notes as real text.

A question's answer appears on a click. Animations are GIFs, which play by themselves in every slide program.
"""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR
from pptx.oxml import parse_xml
from pptx.util import Emu, Inches, Pt
from PySide6.QtCore import QLocale, QSize

from linreg_core.base.catalogue import ENGLISH
from linreg_core.base.progress import Progress, portion
from linreg_core.base.translation import language
from linreg_core.base.wide_text import columns_of
from linreg_core.files.atomic_write import replacing
from linreg_core.output.slides import Slide, paced
from linreg_core.playhead.captions import escaped, phrases_of
from linreg_core.playhead.frame import Frame
from linreg_gui.export.formats import ExportJob
from linreg_gui.export.hidden_stage import HiddenStage, stage_lines
from linreg_gui.export.maths_as_text import maths_runs
from linreg_gui.export.pictures import for_pillow, stage_of
from linreg_gui.export.video import GIF_RATE, save_gif

WIDTH, HEIGHT, PICTURE_HEIGHT, MARGIN = Inches(13.333), Inches(7.5), Inches(5.9), Inches(0.25)
PIXELS = QSize(1600, 708)
SECONDS = 5
TITLE_LAYOUT, BLANK_LAYOUT = 0, 6

APPEARS = """<p:par><p:cTn id="{id}" presetID="1" presetClass="entr" presetSubtype="0" fill="hold" nodeType="{when}">
<p:stCondLst><p:cond delay="0"/></p:stCondLst><p:childTnLst><p:set><p:cBhvr><p:cTn id="{inner}" dur="1" fill="hold">
<p:stCondLst><p:cond delay="0"/></p:stCondLst></p:cTn><p:tgtEl><p:spTgt spid="{shape}"/></p:tgtEl><p:attrNameLst>
<p:attrName>style.visibility</p:attrName></p:attrNameLst></p:cBhvr><p:to><p:strVal val="visible"/></p:to></p:set>
</p:childTnLst></p:cTn></p:par>"""
ON_A_CLICK = """<p:timing xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"><p:tnLst><p:par>
<p:cTn id="1" dur="indefinite" restart="never" nodeType="tmRoot"><p:childTnLst><p:seq concurrent="1" nextAc="seek">
<p:cTn id="2" dur="indefinite" nodeType="mainSeq"><p:childTnLst><p:par><p:cTn id="3" fill="hold"><p:stCondLst>
<p:cond delay="indefinite"/></p:stCondLst><p:childTnLst><p:par><p:cTn id="4" fill="hold"><p:stCondLst>
<p:cond delay="0"/></p:stCondLst><p:childTnLst>{effects}</p:childTnLst></p:cTn></p:par></p:childTnLst></p:cTn></p:par>
</p:childTnLst></p:cTn><p:prevCondLst><p:cond evt="onPrev" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>
</p:prevCondLst><p:nextCondLst><p:cond evt="onNext" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:nextCondLst>
</p:seq></p:childTnLst></p:cTn></p:par></p:tnLst></p:timing>"""


def write_slides(job: ExportJob, path: Path, progress: Progress) -> None:
    deck, stage = Presentation(), stage_of(job)
    deck.slide_width, deck.slide_height = WIDTH, HEIGHT
    details = deck.core_properties
    details.title, details.author, details.last_modified_by, details.comments = job.title[:255], "", "", ""
    slides = list(job.slides(portion(progress, 0, 20), all_unless_chosen=True))
    for index, slide in enumerate(slides):
        page = deck.slides.add_slide(deck.slide_layouts[TITLE_LAYOUT if slide.scene.title else BLANK_LAYOUT])
        page.background.fill.solid()
        page.background.fill.fore_color.rgb = RGBColor.from_string(stage.plain_theme.paper[1:])
        _Filler(page, slide, stage, portion(progress, index, len(slides))).fill()
        if slide.scene.notes:
            page.notes_slide.notes_text_frame.text = slide.scene.notes
    with replacing(path, job.outcome.table) as draft:
        deck.save(str(draft))


class _Filler:
    def __init__(self, page: Any, slide: Slide, stage: HiddenStage, progress: Progress) -> None:
        self.page, self.slide, self.stage, self.progress = page, slide, stage, progress
        self.subject = slide.subject("all", progress)
        self.frame = self.subject.frame(slide.last_playhead)

    def fill(self) -> None:
        scene = self.slide.scene
        if scene.title:
            for holder, words, top, size in zip(
                self.page.placeholders, (scene.title, scene.caption), (1.6, 3.9), (44, 24), strict=True
            ):
                holder.left, holder.top, holder.width, holder.height = (
                    MARGIN,
                    Inches(top),
                    WIDTH - 2 * MARGIN,
                    Inches(2.1),
                )
                self._write(holder.text_frame, words, self.frame, size)
            return
        answers, pinned = (
            scene.question and not scene.display.hide_answers,
            escaped("   ".join(stage_lines(self.frame))),
        )
        if not answers:
            self._picture(self._animation())
            self._caption("\n".join(filter(None, (pinned, self.slide.words))), self.frame)
            return
        asked = Slide(scene.asked(), self.slide.outcome).subject("all", self.progress).frame(scene.playhead)
        self._picture(_as_png(self._paint(asked)))
        self._caption("\n".join(filter(None, (pinned, scene.question))), asked)
        cover = (
            self._picture(self._animation()),
            self._caption("\n".join(filter(None, (pinned, self.slide.words))), self.frame),
        )
        cover[1].fill.solid()
        cover[1].fill.fore_color.rgb = self.page.background.fill.fore_color.rgb
        effects = (
            APPEARS.format(
                id=5 + 2 * place,
                inner=6 + 2 * place,
                shape=shape.shape_id,
                when="withEffect" if place else "clickEffect",
            )
            for place, shape in enumerate(cover)
        )
        self.page.element.append(parse_xml(ON_A_CLICK.format(effects="".join(effects))))

    def _paint(self, frame: Frame) -> Image.Image:
        return for_pillow(
            self.stage.on_gui_thread(lambda: self.stage.image(frame, self.slide, PIXELS, with_words=False))
        )

    def _animation(self) -> io.BytesIO:
        """It plays once. Its first frame is its last, since that is the one which is printed."""
        timeline, still = self.slide.timeline, self._paint(self.frame)
        if not self.slide.scene.play or self.slide.scene.playhead >= timeline.end:
            return _as_png(still)
        playheads = paced(timeline, self.slide.scene.playhead, timeline.end, SECONDS * GIF_RATE)

        def frames() -> Iterator[Image.Image]:
            yield still
            for index, playhead in enumerate(playheads):
                self.progress(index / len(playheads))
                yield self._paint(self.subject.frame(playhead, glide=True))

        save_gif(
            content := io.BytesIO(),
            frames(),
            [still, self._paint(self.subject.frame(playheads[0]))],
            repeats=False,
        )
        return content

    def _picture(self, content: io.BytesIO) -> Any:
        return self.page.shapes.add_picture(content, Emu(0), Emu(0), WIDTH, PICTURE_HEIGHT)

    def _caption(self, words: str, frame: Frame) -> Any:
        box = self.page.shapes.add_textbox(
            MARGIN, PICTURE_HEIGHT, WIDTH - 2 * MARGIN, HEIGHT - PICTURE_HEIGHT
        )
        box.text_frame.word_wrap, box.text_frame.vertical_anchor = True, MSO_ANCHOR.TOP
        lines = sum(1 + columns_of(line) // 100 for line in words.split("\n"))
        self._write(box.text_frame, words, frame, 20 if lines <= 4 else 17 if lines <= 6 else 13)
        return box

    def _write(self, text_frame: Any, words: str, frame: Frame, size: int) -> None:
        paragraph = text_frame.paragraphs[0]
        for phrase in phrases_of(words, frame):
            for text, baseline, is_letter in (
                maths_runs(phrase.text) if phrase.maths else [(phrase.text, 0, False)]
            ):
                for number, line in enumerate(text.split("\n")):
                    paragraph = text_frame.add_paragraph() if number else paragraph
                    run = paragraph.add_run()
                    run.text, font = line, run.font
                    font.size, font.bold, font.italic = (
                        Pt(size),
                        phrase.bold or None,
                        phrase.italic or is_letter or None,
                    )
                    font.color.rgb = RGBColor.from_string(self.stage.plain_theme.ink[1:])
                    if language() != ENGLISH:  # it picks the font, and where lines may break
                        font._element.set("lang", QLocale(language()).name().replace("_", "-"))
                    if baseline:
                        font._element.set("baseline", str(baseline))


def _as_png(picture: Image.Image) -> io.BytesIO:
    picture.save(content := io.BytesIO(), "PNG")
    return content
