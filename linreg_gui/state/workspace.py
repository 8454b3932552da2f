"""What is open: the document, its Experiment with undo, the Display, and the latest Outcome."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files.document import Document, at_scene
from linreg_core.runs.solve import Outcome, descend_all, prepare
from linreg_core.setup.display import Display
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.marks import Mark
from linreg_core.setup.run import Fork, Run
from linreg_core.setup.scene import Scene
from linreg_core.setup.undo import UndoStack, Work
from linreg_core.setup.view_list import TABS
from linreg_gui.state.worker import Worker


class Workspace(QObject):
    opened = Signal()
    replaced = Signal()  # other work was open before
    changed = Signal()  # a setting, the display, the scenes or the outcome
    edited = Signal()  # the experiment, by the user
    failed = Signal(object)

    def __init__(self, worker: Worker, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.worker = worker
        self.document: Document | None = None
        self.outcome: Outcome | None = None
        self.display = Display()
        self.history = self._computed = UndoStack()  # the second is the one that `outcome` answers
        self.saved: Document | None = None  # as last opened or saved
        self.as_saved: Scene | None = None  # what was on screen when a lesson was saved
        self.dragging = False
        self._drag_recorded = False
        self._typing_in: object = None
        self._tabs: dict[str, dict[str, Any]] = {}  # how each tab was left
        worker.cancelled.connect(self._cancelled)

    @property
    def experiment(self) -> Experiment:
        return self.history.present.experiment

    @property
    def run(self) -> Run:
        return self.experiment.run(self.display.selected)

    @property
    def unsaved(self) -> bool:
        """Whether leaving would lose work. Trying out settings on a table is not yet work."""
        document, saved, experiment = self.document, self.saved, self.experiment
        if document is None or saved is None:
            return document is not None
        if (document.scenes, document.title, document.table) != (saved.scenes, saved.title, saved.table):
            return True
        kept = [scene.experiment for scene in (saved.current, self.as_saved, *saved.scenes) if scene]
        return experiment not in kept and bool(
            document.path
            or experiment.edits
            or experiment.parked
            or experiment.excluded
            or len(experiment.runs) > 1
        )

    def open(
        self,
        read: Callable[[Progress], Document],
        label: str,
        then: Callable[[], object] = lambda: None,
        failed: Callable[[Exception], object] | None = None,
        rewound: bool = False,
    ) -> None:
        """What is open stays open unless the new document can be fitted. `rewound` opens a lesson's first scene."""

        def load(progress: Progress) -> tuple[Scene, Document, Outcome]:
            as_left = read(progress)
            document = at_scene(as_left, 1) if rewound and as_left.scenes else as_left
            return (
                as_left.current,
                document,
                prepare(document.table, document.current.experiment, None, progress),
            )

        def loaded(result: tuple[Scene, Document, Outcome]) -> None:
            if self.document:
                self.replaced.emit()
            as_left, document, self.outcome = result
            self.worker.cancel("runs", "seek", "results")
            scene = replace(document.current.asked(), experiment=self.outcome.experiment)
            self.document = self.saved = replace(document, current=scene)
            self.history = self._computed = UndoStack(Work(scene.experiment, document.scenes, document.table))
            self.as_saved = as_left if as_left is not document.current and document.path else None
            self.display, self.dragging, self._tabs = scene.display, False, {}
            if not (document.path or document.scenes):
                self.display = scene.display.following(Experiment(), scene.experiment)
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
            work = replace(self.history.present, experiment=experiment)
            self._go(replace(self.history, present=work) if continued else self.history.after(work))

    def set_marks(self, marks: tuple[Mark, ...], continued: bool = False) -> None:
        before = replace(self.history, present=replace(self.history.present, marks=self.display.marks))
        work = replace(self.history.present, marks=marks)
        self._record(replace(before, present=work) if continued else before.after(work))
        self.show(marks=marks)

    def _record(self, history: UndoStack) -> None:
        """A step that needs nothing computed."""
        self._computed = history if self._computed is self.history else self._computed
        self.history = history

    def revise_table(self, edit: Callable[[Document], Document]) -> None:
        """A change to the table itself, which every scene follows."""
        assert self.document is not None
        try:
            revised = edit(replace(self.document, current=Scene(self.experiment)))
        except InputError as error:
            self.refuse(error)
        else:
            self._go(
                self.history.after(
                    replace(
                        self.history.present,
                        experiment=revised.current.experiment,
                        scenes=revised.scenes,
                        table=revised.table,
                    )
                )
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
        self.set_display(self.display.changed(**changes))

    def open_tab(self, name: str) -> None:
        """As it was left; or its preset, the first time and when it is already open."""
        display, tab = self.display, TABS[name]
        preset = {
            "views": tab.views_for(len(self.experiment.features or ())),
            "panel": tab.panel,
            "shares": (),
        }
        self._tabs[display.tab] = (
            preset if name == display.tab else {part: getattr(display, part) for part in preset}
        )
        self.show(tab=name, maximized=None, scrolled=0, **self._tabs.get(name, preset))

    def set_scenes(self, scenes: tuple[Scene, ...], typing_in: object = None, **changes: Any) -> None:
        """All the keystrokes in one place are one step to undo."""
        work, continued = (
            replace(self.history.present, scenes=scenes),
            typing_in and typing_in == self._typing_in,
        )
        if work != self.history.present:
            self._record(replace(self.history, present=work) if continued else self.history.after(work))
            self._typing_in = typing_in
        self.revise(scenes=scenes, **changes)

    def set_display(self, display: Display) -> None:
        if display != self.display:
            self.display = display
            self.changed.emit()

    def revise(self, **changes: Any) -> None:
        """Change the document's title or path, or the scene that it shows."""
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
        self.changed.emit()

    def compute(self) -> None:
        history, previous, sketch = self.history, self.outcome, self.dragging
        if previous is None:
            return

        def work(progress: Progress) -> Outcome:
            prepared = prepare(
                history.present.table or previous.table,
                history.present.experiment,
                previous,
                progress,
                freeze_scaling=sketch,
            )
            return descend_all(prepared, progress, sketch)

        def solved(outcome: Outcome) -> None:
            self.outcome, self._computed = outcome, _with_experiment(history, outcome.experiment)
            if self.experiment is history.present.experiment:
                self.history = self._computed = _with_experiment(self.history, outcome.experiment)
            self.changed.emit()

        self.worker.submit("runs", work, solved, self._refused, tr("Descending"))

    def _go(self, history: UndoStack) -> None:
        self._adopt(history)
        self.compute()
        self.edited.emit()
        if not self.dragging:  # a sketch is on its way, and the controls can follow then
            self.changed.emit()

    def _adopt(self, history: UndoStack) -> None:
        work = history.present
        if work.table is self.history.present.table:  # a new name changes no axis
            self.display = self.display.following(self.experiment, work.experiment)
        elif work.table and (table := self.history.present.table):
            self.display = self.display.renaming(table.names_in(work.table))
        if work.marks != self.history.present.marks:
            self.display = replace(self.display, marks=work.marks)
        self.history, self._typing_in = history, None
        if self.document and (self.document.scenes, self.document.table) != (work.scenes, work.table):
            self.document = replace(
                self.document, scenes=work.scenes, table=work.table or self.document.table
            )

    def _refused(self, error: Exception) -> None:
        self._cancelled("runs")
        self.failed.emit(error)

    def _cancelled(self, kind: str) -> None:
        """The controls go back to what the views show."""
        if kind == "runs":
            scenes = self.history.present.scenes
            self._adopt(replace(self._computed, present=replace(self._computed.present, scenes=scenes)))
            self._drag_recorded = False
            self.changed.emit()


def _with_experiment(history: UndoStack, experiment: Experiment) -> UndoStack:
    return replace(history, present=replace(history.present, experiment=experiment))
