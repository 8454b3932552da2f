"""Making a lesson: scenes to add, word and reorder."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QCheckBox,
    QLineEdit,
    QListWidget,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from linreg_core.base.translation import N_, tr
from linreg_core.playhead.frame import Frame
from linreg_core.setup.scene import Scene
from linreg_gui.state.scenes import Scenes
from linreg_gui.widgets.basic import Fold, action_button, button, column, label, named, row, tool_button
from linreg_gui.widgets.theme import Theme

TEXTS = {
    "question": N_("A question, asked with the answers hidden"),
    "caption": N_("This scene's caption"),
    "title": N_("A title, to make it a title card"),
    "notes": N_("The speaker's notes"),
}
TICKS = {
    "play": N_("Starts playing when shown"),
    "carries_on": N_("Carries on from the class's line and points"),
}
MARKUP_TIP = N_("Write **bold**, *italic*, $maths$ in LaTeX, and live values such as {J}, {alpha} or {least}")


class LessonPanel(QScrollArea):
    def __init__(self, scenes: Scenes, actions: dict[str, QAction]) -> None:
        super().__init__(widgetResizable=True)
        self.scenes = scenes
        self._shown: object = None
        self.title, self.list = QLineEdit(placeholderText=tr("The lesson's title")), QListWidget()
        named(self.list, "scenes", tr("Scenes"))
        named(self.title, "lesson_title", self.title.placeholderText())
        self.title.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.title.textEdited.connect(lambda title: scenes.workspace.revise(title=title))
        self.list.currentRowChanged.connect(scenes.show)
        self.texts = {name: self._text_box(name, tr(hint)) for name, hint in TEXTS.items()}
        self.ticks = {name: QCheckBox(tr(text)) for name, text in TICKS.items()}
        for name, tick in self.ticks.items():
            named(tick, f"scene_{name}", tick.text())
            tick.clicked.connect(partial(self._tick, name))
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
        more = Fold(
            tr("Title, notes and carrying on"),
            "more_scene",
            self.texts["title"],
            self.texts["notes"],
            self.ticks["carries_on"],
        )
        self.editor, content = QWidget(), QWidget()
        self.editor.setLayout(
            column(buttons, self.texts["question"], self.texts["caption"], self.ticks["play"], more)
        )
        self.hint = label(
            tr(
                "Set the window up, add it as a scene, and caption it. Page Down and Page Up turn the scenes."
            ),
            "muted",
            True,
        )
        self.unkept = label(tr("The window has changes. Update keeps them in this scene."), "warning", True)
        staging = row(
            _menu_button(tr("Slider ▾"), "pin", actions),
            _menu_button(tr("Figures ▾"), "figure", actions),
            action_button(actions["tool_arrow"]),
            action_button(actions["guessing"]),
            None,
            spacing=4,
        )
        content.setLayout(
            stacked := column(
                self.title,
                self.hint,
                staging,
                action_button(actions["add_scene"]),
                self.list,
                self.unkept,
                self.editor,
                margin=10,
            )
        )
        stacked.setStretchFactor(self.list, 1)
        self.setWidget(content)
        self.setFrameShape(self.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def width_needed(self, theme: Theme) -> int:
        return theme.px(350)

    def refresh(self, frame: Frame, theme: Theme) -> None:
        scenes, index, document = self.scenes.all, self.scenes.index, self.scenes.workspace.document
        title = document.title if document else ""
        self.unkept.setVisible(self.scenes.differs)
        if (scenes, index, title, theme) == self._shown:
            return
        self._shown, scene = (scenes, index, title, theme), self.scenes.current or Scene()
        self.hint.setVisible(not scenes)
        self.list.setMinimumHeight(theme.px(70))
        self.list.blockSignals(True)
        while self.list.count() != len(scenes):
            self.list.takeItem(0) if self.list.count() > len(scenes) else self.list.addItem("")
        for number, each in enumerate(scenes):
            words = " ".join((each.title or each.question or each.caption).split())
            self.list.item(number).setText(f"{number + 1}. {words or tr('(no caption)')}")
        self.list.setCurrentRow(index)
        self.list.blockSignals(False)
        for name, box in self.texts.items():
            box.setFixedHeight(theme.px(76 if name == "caption" else 46))
            if getattr(scene, name) != box.toPlainText():
                box.blockSignals(True)
                box.setPlainText(getattr(scene, name))
                box.blockSignals(False)
        for name, tick in self.ticks.items():
            tick.setChecked(getattr(scene, name))
        if title != self.title.text():
            self.title.setText(title)
        self.editor.setEnabled(bool(scenes))
        if self.scenes.wants_caption:
            self.scenes.wants_caption = False
            self.texts["caption"].setFocus()

    def _text_box(self, name: str, hint: str) -> QPlainTextEdit:
        box = QPlainTextEdit(placeholderText=hint, tabChangesFocus=True)
        named(box, f"scene_{name}", hint, tr(MARKUP_TIP) * (name != "notes"))
        box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        box.textChanged.connect(lambda: self.scenes.edit(**{name: box.toPlainText()}))
        return box

    def _tick(self, name: str, ticked: bool = False) -> None:
        self.scenes.edit(**{name: self.ticks[name].isChecked()})


def _menu_button(text: str, prefix: str, actions: dict[str, QAction]) -> QToolButton:
    made = tool_button(text, f"{prefix}_menu", text)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    made.setMenu(QMenu(made))
    made.menu().addActions([action for name, action in actions.items() if name.startswith(f"{prefix}_")])
    return made
