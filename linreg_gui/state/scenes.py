"""A document's scenes: turning from one to the next, and editing the list."""

from dataclasses import replace
from typing import Any

from linreg_core.playhead.carrying_on import carried_on
from linreg_core.setup.display import Display
from linreg_core.setup.scene import Scene
from linreg_core.setup.viewport import Viewport
from linreg_gui.state.playback import Playback


class Scenes:
    def __init__(self, playback: Playback) -> None:
        self.playback, self.workspace = playback, playback.workspace
        self.wants_caption = False  # a scene has just been added

    @property
    def all(self) -> tuple[Scene, ...]:
        return self.workspace.document.scenes if self.workspace.document else ()

    @property
    def index(self) -> int:
        return max(0, min(self.workspace.document.shown, len(self.all) - 1)) if self.workspace.document else 0

    @property
    def current(self) -> Scene | None:
        return self.all[self.index] if self.all else None

    @property
    def differs(self) -> bool:
        """Whether the window has changes that turning away would lose. Playing, guessing and revealing are none."""
        if (scene := self.current) is None:
            return False
        now, kept = self._captured(), scene.display
        hidden = kept.hide_answers if scene.question else now.display.hide_answers
        panel = now.display.panel or kept.panel  # the editor takes the place of the scene's own
        shown = replace(now.display, hide_answers=hidden, guess=kept.guess, panel=panel)
        return (now.experiment, shown) != (scene.experiment, kept)

    def turn(self, direction: int) -> None:
        """A clicker's buttons: from a question to its answer and on through the scenes, or with none the updates."""
        scene, hidden = self.current, self.workspace.display.hide_answers
        if scene is None:
            self.playback.step(direction)
        elif scene.question and hidden and direction > 0:
            self.workspace.show(hide_answers=False)
            if scene.play and not self.playback.playing:
                self.playback.toggle()
        elif scene.question and not hidden and direction < 0:
            self.show(self.index)
        else:
            self.show(self.index + direction, onwards=direction > 0)

    def show(self, index: int, onwards: bool = False) -> None:
        if 0 <= index < len(self.all):
            scene, display, outcome = self.all[index].asked(), self.workspace.display, self.workspace.outcome
            if onwards and scene.carries_on and outcome:
                scene = carried_on(scene, outcome, display)
            if display.panel == "lesson":  # the editor stays open
                scene = replace(scene, display=replace(scene.display, panel="lesson"))
            self.playback.turning = True
            self.workspace.revise(shown=index)
            self.playback.show_scene(scene)

    def show_as_saved(self) -> None:
        if scene := self.workspace.as_saved:
            self.playback.show_scene(scene)

    def add(self) -> None:
        self.wants_caption = True
        place = self.index + 1 if self.all else 0
        self.workspace.set_scenes((*self.all[:place], self._captured(), *self.all[place:]), shown=place)
        self.workspace.show(panel="lesson")

    def update(self) -> None:
        captured = self._captured()
        self.edit(experiment=captured.experiment, display=captured.display, playhead=captured.playhead)

    def edit(self, **changes: Any) -> None:
        scenes = tuple(replace(s, **changes) if i == self.index else s for i, s in enumerate(self.all))
        self.workspace.set_scenes(
            scenes,
            typing_in=(*changes, self.index) if isinstance(next(iter(changes.values())), str) else None,
        )

    def toggle(self, name: str, item: str) -> None:
        """In or out of one of the Display's lists."""
        items = getattr(self.workspace.display, name)
        self.workspace.show(
            **{name: tuple(each for each in items if each != item) if item in items else (*items, item)}
        )

    def lock_axes(self, zooms: tuple[Viewport, ...]) -> None:
        """Give these axes to this scene and every other; or with none, set them all free."""

        def locked(display: Display) -> Display:
            views = {zoom.view for zoom in zooms}
            return replace(
                display, zooms=(*(z for z in display.zooms if not z.locked and z.view not in views), *zooms)
            )

        self.workspace.set_display(locked(self.workspace.display))
        self.workspace.set_scenes(tuple(replace(scene, display=locked(scene.display)) for scene in self.all))

    def move(self, direction: int) -> None:
        scenes, old, new = list(self.all), self.index, self.index + direction
        if 0 <= new < len(scenes):
            scenes[old], scenes[new] = scenes[new], scenes[old]
            self.workspace.set_scenes(tuple(scenes), shown=new)

    def remove(self) -> None:
        self.workspace.set_scenes(self.all[: self.index] + self.all[self.index + 1 :])

    def _captured(self) -> Scene:
        scene = self.playback.scene()
        return (
            replace(scene, display=replace(scene.display, panel=None))
            if scene.display.panel == "lesson"
            else scene
        )
