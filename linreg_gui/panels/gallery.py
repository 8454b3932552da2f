"""The bundled course: a row for each of its parts, and a picture for each lesson."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QToolButton, QWidget

from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.files.lessons import COURSE, LESSONS, lesson_source, open_lesson
from linreg_core.playhead.frame import Frame, frame_at
from linreg_core.playhead.timeline import Timeline
from linreg_core.runs.solve import solve
from linreg_gui.export.hidden_stage import thumbnail
from linreg_gui.state.worker import Worker
from linreg_gui.widgets.basic import column, label, row, tool_button
from linreg_gui.widgets.theme import Theme


class Gallery(QDialog):
    def __init__(
        self, parent: QWidget, worker: Worker, theme: Theme, chosen: Callable[[str], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Lessons"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "paper")
        self.theme, self._worker, self._chosen = theme, worker, chosen
        room = self.screen().availableSize()
        width = min(theme.px(230), room.width() // 4 - 30)
        self._picture = QSize(width, min(theme.px(120), room.height() // 4 - theme.px(88)))
        hint = label(tr("Click a lesson to open it. F5 presents it; Page Down turns its scenes."), "muted")
        layout = column(hint, margin=12, spacing=3)
        for part, names in COURSE.items():
            layout.addWidget(label(tr(part), "heading"))
            layout.addLayout(row(*map(self._card, names), spacing=4))
        self.setLayout(layout)
        self.finished.connect(lambda: worker.cancel("gallery"))

    def _card(self, name: str) -> QToolButton:
        title = f"{LESSONS.index(name) + 1}. {lesson_source(name)['title']}"
        card, blank = tool_button(title, f"lesson_{name}", title, role="quiet"), QPixmap(self._picture)
        blank.fill(self.theme.panel)
        card.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        card.setIconSize(self._picture)
        card.setIcon(blank)
        card.setFixedWidth(self._picture.width() + 12)
        card.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        card.clicked.connect(partial(self._choose, name))
        self._worker.submit("gallery", partial(_cover, name), partial(self._illustrate, card))
        return card

    def _illustrate(self, card: QToolButton, frame: Frame) -> None:
        card.setIcon(thumbnail(frame, self.theme, self._picture, self))

    def _choose(self, name: str) -> None:
        self.accept()
        self._chosen(name)


def _cover(name: str, progress: Progress) -> Frame:
    lesson = open_lesson(name)
    scene = lesson.scenes[lesson_source(name)["cover"] - 1]
    outcome = solve(lesson.table, scene.experiment, progress)
    return frame_at(
        outcome, scene.display, Timeline(outcome, scene.display).end if scene.play else scene.playhead
    )
