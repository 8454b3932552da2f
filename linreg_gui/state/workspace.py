"""What is open: the document, its Experiment with undo, the Display, and the latest Outcome."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files.document import Document
from linreg_core.runs.solve import Outcome, descend_all, prepare
from linreg_core.setup.experiment import Experiment, Fork, Run
from linreg_core.setup.scene import Display
from linreg_core.setup.undo import UndoStack
from linreg_gui.state.worker import Worker


class Workspace(QObject):
    opened = Signal()
    changed = Signal()  # a setting, the display, the scenes or the outcome
    edited = Signal()  # the experiment, by the user
    failed = Signal(object)

    def __init__(self, worker: Worker, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.worker = worker
        self.document: Document | None = None
        self.outcome: Outcome | None = None
        self.display = Display()
        self.history = self._computed = UndoStack(
            Experiment()
        )  # the second is the one that `outcome` answers
        self.saved: Document | None = None  # as last opened or saved
        self.dragging = False
        self._drag_recorded = False
        worker.cancelled.connect(self._cancelled)

    @property
    def experiment(self) -> Experiment:
        return self.history.present

    @property
    def run(self) -> Run:
        return self.experiment.run(self.display.selected)

    @property
    def unsaved(self) -> bool:
        """Whether leaving would lose work. Trying out settings on a table is not yet work."""
        document, saved, experiment = self.document, self.saved, self.experiment
        if document is None or saved is None:
            return document is not None
        if (document.scenes, document.title) != (saved.scenes, saved.title):
            return True
        kept = [scene.experiment for scene in (saved.current, *saved.scenes)]
        return experiment not in kept and bool(document.path or experiment.edits or len(experiment.runs) > 1)

    def open(
        self,
        read: Callable[[Progress], Document],
        label: str,
        then: Callable[[], object] = lambda: None,
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """What is open stays open unless the new document can be fitted."""

        def load(progress: Progress) -> tuple[Document, Outcome]:
            document = read(progress)
            return document, prepare(document.table, document.current.experiment, None, progress)

        def loaded(result: tuple[Document, Outcome]) -> None:
            document, self.outcome = result
            self.worker.cancel("runs", "seek", "sweep", "results")
            scene = replace(document.current, experiment=self.outcome.experiment)
            self.document = self.saved = replace(document, current=scene)
            self.history = self._computed = UndoStack(scene.experiment)
            self.display, self.dragging = scene.display, False
            for signal in (self.opened, self.changed):
                signal.emit()
            self.compute()
            then()

        self.worker.submit("load", load, loaded, failed or self.failed.emit, label)

    def change(self, edit: Callable[[Experiment], Experiment]) -> None:
        """Every change of a setting comes through here. All those of one drag are one step to undo."""
        try:
            experiment = edit(self.experiment)
        except InputError as error:
            self.refuse(error)
            return
        if experiment != self.experiment:
            continued = self.dragging and self._drag_recorded
            self._drag_recorded = self.dragging
            self._go(
                replace(self.history, present=experiment) if continued else self.history.after(experiment)
            )

    def refuse(self, error: Exception) -> None:
        """Say why, and put the controls back."""
        self.failed.emit(error)
        self.changed.emit()

    def set(self, **changes: Any) -> None:
        self.change(lambda experiment: experiment.changed(**changes))

    def set_run(self, **changes: Any) -> None:
        self.change(lambda experiment: experiment.with_run(self.run.id, **changes))

    def add_run(self, run: Run) -> None:
        count = len(self.experiment.runs)
        self.change(lambda experiment: experiment.adding(replace(run, visible=True)))
        if len(self.experiment.runs) > count:
            self.show(selected=self.experiment.runs[-1].id)

    def branch(self, update: int) -> None:
        self.add_run(replace(self.run, name="", fork=Fork(self.run.anonymous(), update)))

    def remove_run(self) -> None:
        self.set(runs=tuple(run for run in self.experiment.runs if run.id != self.run.id))

    def show(self, **changes: Any) -> None:
        self.set_display(replace(self.display, **changes))

    def set_display(self, display: Display) -> None:
        if display != self.display:
            self.display = display
            self.changed.emit()

    def revise(self, **changes: Any) -> None:
        """Change the document's scenes, title or path."""
        if self.document:
            self.document = replace(self.document, **changes)
            self.changed.emit()

    def undo(self) -> None:
        self._go(self.history.undone())

    def redo(self) -> None:
        self._go(self.history.redone())

    def begin_drag(self) -> None:
        self.dragging, self._drag_recorded = True, False

    def end_drag(self) -> None:
        was_recorded, self.dragging, self._drag_recorded = self._drag_recorded, False, False
        if was_recorded:
            self.compute()

    def compute(self) -> None:
        history, previous, sketch = self.history, self.outcome, self.dragging
        if previous is None:
            return

        def work(progress: Progress) -> Outcome:
            prepared = prepare(previous.table, history.present, previous, progress, freeze_scaling=sketch)
            return descend_all(prepared, progress, sketch)

        def solved(outcome: Outcome) -> None:
            self.outcome, self._computed = outcome, replace(history, present=outcome.experiment)
            if self.history is history:
                self.history = self._computed
            self.changed.emit()

        self.worker.submit("runs", work, solved, self._refused, tr("Descending"))

    def _go(self, history: UndoStack) -> None:
        self.history = history
        self.compute()
        self.edited.emit()
        if not self.dragging:  # a sketch is on its way, and the controls can follow then
            self.changed.emit()

    def _refused(self, error: Exception) -> None:
        self._cancelled("runs")
        self.failed.emit(error)

    def _cancelled(self, kind: str) -> None:
        """The controls go back to what the views show."""
        if kind == "runs":
            self.history, self._drag_recorded = self._computed, False
            self.changed.emit()
