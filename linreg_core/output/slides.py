"""The scenes of an export, each solved and ready to be drawn."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from linreg_core.analyses.subject import Subject
from linreg_core.base.progress import Progress, portion
from linreg_core.files.document import Document
from linreg_core.playhead.timeline import Timeline, acceleration
from linreg_core.runs.solve import Outcome, descend_all, prepare
from linreg_core.setup.scene import Scene


@dataclass(frozen=True, eq=False)
class Slide:
    scene: Scene  # with only the words that this export may show
    outcome: Outcome

    @property
    def timeline(self) -> Timeline:
        return Timeline(self.outcome, self.scene.display)

    @property
    def last_playhead(self) -> Fraction:
        """Where a still picture of it is taken."""
        return self.timeline.end if self.scene.play else self.scene.playhead

    @property
    def words(self) -> str:
        """A question stays in sight above its answer."""
        scene = self.scene
        return "\n".join(
            filter(
                None, (scene.question, "" if scene.question and scene.display.hide_answers else scene.caption)
            )
        )

    def subject(self, view: str, progress: Progress) -> Subject:
        return Subject(self.outcome, self.scene.display, view, progress)


def slides_of(
    document: Document, outcome: Outcome, every_scene: bool, answers: bool, progress: Progress
) -> Iterator[Slide]:
    """Every scene of a lesson, or only what is shown."""
    scenes = document.scenes if every_scene and document.scenes else (_shown(document),)
    asked = False
    for index, scene in enumerate(scenes):
        own = portion(progress, index, len(scenes))
        outcome = descend_all(prepare(document.table, scene.experiment, outcome, own), own)
        asked |= bool(scene.question)
        if not answers:
            scene = _without_answers(scene, asked)
        elif every_scene:
            scene = scene.answered()
        yield Slide(scene, outcome)


def paced(timeline: Timeline, first: Fraction, last: Fraction, count: int) -> list[Fraction]:
    """Playheads that gather pace as automatic playback does."""
    length = last - first
    growth = max(
        1e-9, 0 if timeline.display.slow_motion else acceleration(float(length / timeline.update_length))
    )
    return [
        first + length * Fraction(math.expm1(growth * (index / (count - 1))) / math.expm1(growth))
        for index in range(count)
    ]


def _shown(document: Document) -> Scene:
    """With its scene's words, unless the settings have changed and so may have made them false."""
    current = document.current
    for scene in document.scenes[max(document.shown, 0) :][:1]:
        if scene.experiment == current.experiment:
            return replace(scene, display=current.display, playhead=current.playhead, play=False)
    return replace(current, caption="", question="", title="", play=False)


def _without_answers(scene: Scene, asked: bool) -> Scene:
    """Once a question has been asked, any later caption, or a run that has gone on, could give it away."""
    telling = asked and not scene.title
    display = replace(scene.display, hide_answers=True, guess=())
    playhead = Fraction(0) if telling and not scene.question else scene.playhead
    return replace(
        scene,
        display=display,
        playhead=playhead,
        play=False,
        caption="" if telling else scene.caption,
        notes="",
    )
