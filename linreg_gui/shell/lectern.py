"""What the lecturer has on stage: tools, a title card, a blank screen, the speaker's notes, and their commands."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QPlainTextEdit, QWidget

from linreg_core.base.settings import Setting, settings_of
from linreg_core.base.translation import tr
from linreg_core.playhead.sliders import pinnable
from linreg_core.setup.run import Run
from linreg_gui.shell.command import Command
from linreg_gui.state.scenes import Scenes
from linreg_gui.views.glass import TOOLS, Glass
from linreg_gui.views.readout.figures import NAMES
from linreg_gui.views.scene_words import TitleCard
from linreg_gui.views.stage import Stage
from linreg_gui.widgets.basic import named

TOOL_KEYS = {"pointer": "O", "pen": "D", "arrow": "N"}


class Lectern:
    def __init__(self, window: QMainWindow, stage: Stage, scenes: Scenes) -> None:
        self.window, self.stage, self.scenes, self.workspace = window, stage, scenes, scenes.workspace
        self.card, self.glass, self.blank = TitleCard(stage), Glass(stage), QWidget(window)
        self.notes: QPlainTextEdit | None = None
        self._scene_index = scenes.index
        self.blank.setStyleSheet("background: black")
        self.blank.setCursor(Qt.CursorShape.BlankCursor)
        self.blank.hide()
        self.glass.marked.connect(self.workspace.set_marks)
        self.glass.guessed.connect(lambda theta: self.workspace.show(guess=tuple(theta.tolist())))
        stage.resized.connect(self.refresh)

    def refresh(self) -> None:
        if frame := self.stage.frame:
            self.card.refresh(self.scenes.current, frame, self.stage.theme)
        if self._scene_index != self.scenes.index:
            self._scene_index = self.scenes.index
            self.glass.wipe()
        self.glass.refresh()
        if self.blank.isVisible():
            self.blank.setGeometry(self.window.rect())
        if self.notes and self.notes.isVisible() and (text := self._notes_text()) != self.notes.toPlainText():
            self.notes.setPlainText(text)

    def turn(self, direction: int) -> None:
        """On a blank screen a click only brings the picture back, so that no scene or answer goes by unseen."""
        if self.blank.isVisible():
            self.blank.hide()
        else:
            self.scenes.turn(direction)

    def put_down(self) -> bool:
        """Whatever is in hand or in the way. False if nothing was."""
        busy = self.blank.isVisible() or self.glass.tool is not None
        self.blank.hide()
        self.glass.take(None)
        return busy

    def commands(self) -> list[Command]:
        workspace, scenes, glass = self.workspace, self.scenes, self.glass

        def tool(name: str, text: str) -> Command:
            def toggle() -> None:
                glass.take(None if glass.tool == name else name)

            return Command(
                f"tool_{name}",
                "|" * (name == "pointer") + "lessons",
                tr(text),
                toggle,
                (TOOL_KEYS[name],),
                short=tr("Arrow") * (name == "arrow"),
                checked=lambda: glass.tool == name,
            )

        def pin(name: str, declared: Setting) -> Command:
            def applies() -> bool:
                used = (
                    workspace.run.uses(name)
                    if name in settings_of(Run)
                    else declared.applies(workspace.experiment)
                )
                return workspace.outcome is not None and (used or name in workspace.display.pinned)

            return Command(
                f"pin_{name}",
                "lessons/pinned",
                tr(declared.label),
                partial(scenes.toggle, "pinned", name),
                checked=lambda: name in workspace.display.pinned,
                enabled=applies,
            )

        def figure(name: str, text: str) -> Command:
            return Command(
                f"figure_{name}",
                "lessons/figures",
                tr(text),
                partial(scenes.toggle, "hidden_figures", name),
                checked=lambda: name not in workspace.display.hidden_figures,
            )

        return [
            *(pin(name, declared) for name, declared in pinnable().items()),
            *(figure(name, text) for name, text in NAMES.items()),
            *(tool(name, text) for name, text in TOOLS.items()),
            Command(
                "clear_marks",
                "lessons",
                tr("Remove the arrows and notes"),
                partial(workspace.set_marks, ()),
                enabled=lambda: bool(workspace.display.marks),
            ),
            Command(
                "as_saved",
                "lessons",
                tr("As it was saved"),
                scenes.show_as_saved,
                tip=tr("What was on screen when this lesson was saved"),
                enabled=lambda: workspace.as_saved is not None,
            ),
            Command("blank", "|lessons", tr("Blank the screen"), self._toggle_blank, ("B", ".")),
            Command(
                "speakers_notes",
                "lessons",
                tr("Speaker's notes"),
                self._show_notes,
                tip=tr("In a window of their own, for the other screen"),
            ),
        ]

    def _toggle_blank(self) -> None:
        self.blank.setVisible(not self.blank.isVisible())
        self.blank.raise_()
        self.refresh()

    def _show_notes(self) -> None:
        if self.notes is None:
            self.notes = QPlainTextEdit(self.window, readOnly=True)
            named(self.notes, "speakers_notes", tr("Speaker's notes"))
            self.notes.setWindowFlags(
                Qt.WindowType.Tool | Qt.WindowType.WindowDoesNotAcceptFocus
            )  # keys stay on stage
            self.notes.setWindowTitle(tr("Speaker's notes"))
            self.notes.resize(520, 360)
            for screen in self.window.screen().virtualSiblings():
                if screen is not self.window.screen():
                    self.notes.move(screen.availableGeometry().center() - self.notes.rect().center())
        self.notes.show()
        self.refresh()

    def _notes_text(self) -> str:
        scene, following = self.scenes.current, self.scenes.all[self.scenes.index + 1 :]
        coming = [
            tr("Next: {words}", words=each.title or each.question or each.caption) for each in following[:1]
        ]
        return "\n\n".join([scene.notes if scene and scene.notes else tr("No notes here."), *coming])
