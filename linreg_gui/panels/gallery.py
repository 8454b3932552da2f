"""The bundled lessons, each with a picture of one of its scenes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.files.bundled import lesson_files, open_lesson
from linreg_core.playhead.frame import Frame, frame_at
from linreg_core.playhead.timeline import Timeline
from linreg_core.runs.solve import solve
from linreg_gui.export.hidden_stage import thumbnail
from linreg_gui.state.worker import Worker
from linreg_gui.widgets.basic import column, label, named
from linreg_gui.widgets.theme import Theme


class Gallery(QDialog):
    def __init__(
        self, parent: QWidget, worker: Worker, theme: Theme, chosen: Callable[[str], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Lessons"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.theme, self._chosen, self._names = theme, chosen, list(lesson_files())
        self.list = QListWidget()
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setWordWrap(True)
        named(self.list, "lessons", tr("Lessons"))
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setIconSize(QSize(theme.px(260), theme.px(140)))
        self.list.setGridSize(QSize(theme.px(284), theme.px(186)))
        blank = QPixmap(self.list.iconSize())
        blank.fill(theme.panel)
        for number, name in enumerate(self._names, 1):
            item = QListWidgetItem(blank, f"{number}. {open_lesson(name).title}", self.list)
            item.setSizeHint(self.list.gridSize() - QSize(8, 6))
            worker.submit("gallery", partial(_middle_scene, name), partial(self._illustrate, item))
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self.finished.connect(lambda: worker.cancel("gallery"))
        self.setLayout(
            column(
                label(tr("Click a lesson to open it. F5 presents it; Page Down turns its scenes."), "muted"),
                self.list,
                margin=12,
            )
        )
        self.resize(theme.px(3 * 284 + 50), theme.px(3 * 186 + 60))

    def _illustrate(self, item: QListWidgetItem, frame: Frame) -> None:
        item.setIcon(thumbnail(frame, self.theme, self.list.iconSize(), self))

    def _choose(self, item: QListWidgetItem) -> None:
        if self.isVisible():
            self.accept()
            self._chosen(self._names[self.list.row(item)])


def _middle_scene(name: str, progress: Progress) -> Frame:
    lesson = open_lesson(name)
    scene = lesson.scenes[len(lesson.scenes) // 2]
    outcome = solve(lesson.table, scene.experiment, progress)
    return frame_at(
        outcome, scene.display, Timeline(outcome, scene.display).end if scene.play else scene.playhead
    )
