"""Making a lesson: scenes to add, caption and reorder."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QPlainTextEdit, QWidget

from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_gui.state.scenes import Scenes
from linreg_gui.widgets.basic import action_button, button, column, label, named, row
from linreg_gui.widgets.theme import Theme


class LessonPanel(QWidget):
    def __init__(self, scenes: Scenes, actions: dict[str, QAction]) -> None:
        super().__init__()
        self.scenes = scenes
        self._shown: object = None
        self.title, self.list = QLineEdit(placeholderText=tr("The lesson's title")), QListWidget()
        self.caption = QPlainTextEdit(placeholderText=tr("This scene's caption"), tabChangesFocus=True)
        self.plays = QCheckBox(tr("Starts playing when shown"))
        named(self.list, "scenes", tr("Scenes"))
        named(self.plays, "scene_plays", self.plays.text())
        for editor, name in ((self.title, "lesson_title"), (self.caption, "scene_caption")):
            named(editor, name, editor.placeholderText())
            editor.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.title.textEdited.connect(lambda title: scenes.workspace.revise(title=title))
        self.list.currentRowChanged.connect(scenes.show)
        self.caption.textChanged.connect(lambda: scenes.edit(caption=self.caption.toPlainText()))
        self.plays.clicked.connect(lambda play: scenes.edit(play=play))
        self.editor = QWidget()
        buttons = row(
            button(
                tr("Update"),
                "update_scene",
                scenes.update,
                tr("Replace this scene with what the window shows now"),
            ),
            button(tr("Up"), "scene_up", lambda: scenes.move(-1)),
            button(tr("Down"), "scene_down", lambda: scenes.move(1)),
            button(tr("Remove"), "remove_scene", scenes.remove),
        )
        self.editor.setLayout(column(buttons, self.caption, self.plays))
        hint = label(
            tr(
                "Set the window up, add it as a scene, and caption it. Page Down and Page Up turn the scenes."
            ),
            "muted",
            True,
        )
        self.setLayout(
            column(self.title, hint, action_button(actions["add_scene"]), self.list, self.editor, margin=10)
        )

    def refresh(self, frame: Frame, theme: Theme) -> None:
        scenes, index, document = self.scenes.all, self.scenes.index, self.scenes.workspace.document
        title = document.title if document else ""
        if (scenes, index, title) == self._shown:
            return
        self._shown = scenes, index, title
        for widget in (self.list, self.caption):
            widget.blockSignals(True)
        while self.list.count() != len(scenes):
            self.list.takeItem(0) if self.list.count() > len(scenes) else self.list.addItem("")
        for number, scene in enumerate(scenes):
            self.list.item(number).setText(
                f"{number + 1}. {' '.join(scene.caption.split()) or '(no caption)'}"
            )
        self.list.setCurrentRow(index)
        if (caption := scenes[index].caption if scenes else "") != self.caption.toPlainText():
            self.caption.setPlainText(caption)
        for widget in (self.list, self.caption):
            widget.blockSignals(False)
        if title != self.title.text():
            self.title.setText(title)
        self.plays.setChecked(bool(scenes) and scenes[index].play)
        self.editor.setEnabled(bool(scenes))
        if self.scenes.wants_caption:
            self.scenes.wants_caption = False
            self.caption.setFocus()
