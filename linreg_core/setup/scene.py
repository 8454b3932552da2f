"""A Scene: what is computed and what is shown, with a playhead and a caption."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from linreg_core.setup.display import Display
from linreg_core.setup.experiment import Experiment


@dataclass(frozen=True)
class Scene:
    experiment: Experiment = Experiment()
    display: Display = Display()
    playhead: Fraction = Fraction(0)  # in epochs or updates, as display.align says
    caption: str = ""
    play: bool = False  # start playing when the scene is shown, or when its answer is
    question: str = ""  # shown first, with the answers hidden; the caption then comes with them
    title: str = ""  # with one, the scene is a title card, and its caption the subtitle
    notes: str = ""  # the speaker's
    carries_on: bool = False  # from the line or the points that the class has just made

    def asked(self) -> Self:
        """As it is first shown."""
        if not self.question:
            return self
        return replace(self, display=replace(self.display, hide_answers=True), play=False)

    def answered(self) -> Self:
        return replace(self, display=replace(self.display, hide_answers=False)) if self.question else self

    def words(self, hidden: bool) -> str:
        return self.question if hidden and self.question else self.caption
