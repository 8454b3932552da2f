"""A document's scenes: turning from one to the next, and editing the list."""

from dataclasses import replace
from typing import Any

from linreg_core.setup.scene import Display, Scene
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

    def turn(self, direction: int) -> None:
        """A clicker's buttons: through the scenes, or through the updates if there are none."""
        if self.all:
            self.show(self.index + direction)
        else:
            self.playback.step(direction)

    def show(self, index: int) -> None:
        if 0 <= index < len(self.all):
            scene, display = self.all[index], self.workspace.display
            if display.panel == "lesson":  # the editor stays open
                scene = replace(scene, display=replace(scene.display, panel="lesson"))
            self.workspace.revise(shown=index)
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
        self.workspace.set_scenes(scenes, typing_in="caption" in changes and ("caption", self.index))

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
