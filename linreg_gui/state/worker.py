"""Runs jobs off the GUI thread and brings their results back to it.

Each kind of job has a thread of its own, so a seek never waits for a load, and a slider never cancels an export.
"""

import gc
import math
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from linreg_core.base.progress import Cancelled, Progress

Result = TypeVar("Result")

# How long a job that is under way may go on once a newer one of its kind has come; None lets every job run.
# A little patience keeps results coming while a slider moves. They arrive in order, so the newest always wins.
# Any other kind gives way at once.
PATIENCE: dict[str, float | None] = {
    "runs": 0.1,
    "seek": math.inf,
    "recovery": math.inf,
    "gallery": None,
    "export": None,
    "save": None,
}


@dataclass(eq=False)
class Job:
    kind: str
    label: str  # shown with its progress; empty for none
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]
    ended: Callable[[], object]  # called last, whatever became of it
    submitted: float = field(default_factory=time.monotonic)
    share: float = 0.0
    superseded: bool = False
    cancelled: bool = False

    @property
    def age(self) -> float:
        return time.monotonic() - self.submitted

    def progress(self, share: float) -> None:
        self.share = share
        if self.cancelled or (self.superseded and self.age > (PATIENCE.get(self.kind) or 0)):
            raise Cancelled


class Worker(QObject):
    failed = Signal(object)  # an exception that its job had no handler for
    cancelled = Signal(str)  # by the user: the job's kind
    _called = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs: list[Job] = []
        self._threads = dict[str, ThreadPoolExecutor]()
        self._closed = False
        self._called.connect(self._call, Qt.ConnectionType.QueuedConnection)
        # Left alone, Python collects garbage on whichever thread is running, and could destroy a widget there.
        gc.disable()
        self._collecting = QTimer(self, singleShot=True)
        self._collecting.timeout.connect(self._start_collecting)
        self._collecting.start(500)  # after the first paint, since it imports pyqtgraph

    def submit(
        self,
        kind: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        failed: Callable[[Exception], object] | None = None,
        label: str = "",
        ended: Callable[[], object] = lambda: None,
    ) -> None:
        if self._closed:
            return
        for older in self.jobs:
            if older.kind == kind and PATIENCE.get(kind, 0) is not None:
                older.superseded = True
                older.cancelled |= PATIENCE.get(kind, 0) == 0
        job = Job(kind, label, done, failed or self.failed.emit, ended)
        self.jobs.append(job)
        if kind not in self._threads:
            self._threads[kind] = ThreadPoolExecutor(1, f"linreg-{kind}")
        self._threads[kind].submit(self._run, job, work)

    def cancel(self, *kinds: str) -> None:
        for job in self.jobs:
            job.cancelled |= job.kind in kinds

    def busy_with(self, kind: str) -> bool:
        return any(job.kind == kind and not job.cancelled for job in self.jobs)

    def on_gui_thread(self, call: Callable[[], Result]) -> Result:
        """For a job that needs something painted. Waits for it."""
        future: Future[Result] = Future()

        def answer() -> None:
            try:
                future.set_result(call())
            except Exception as error:
                future.set_exception(error)

        self._called.emit(answer)
        while not wait([future], timeout=0.05).done:
            if self._closed:
                raise Cancelled
        return future.result()

    def close(self) -> None:
        """Stop everything but a save, and wait for the threads to end."""
        self._closed = True
        self.cancel(*set(self._threads) - {"save"})
        for thread in self._threads.values():
            thread.shutdown()
        self.jobs.clear()
        self._collecting.stop()

    def _start_collecting(self) -> None:
        from pyqtgraph.util.garbage_collector import GarbageCollector

        self._collector = GarbageCollector(interval=0.5)
        self._collecting = self._collector.timer

    def _run(self, job: Job, work: Callable[[Progress], Any]) -> None:
        try:
            if job.superseded or job.cancelled:
                raise Cancelled
            handler, value = job.done, work(job.progress)
        except Exception as error:
            handler, value = job.failed, error
        self._called.emit(partial(self._finish, job, handler, value))

    def _call(self, call: Callable[[], object]) -> None:
        if not self._closed:  # queued signals still arrive afterwards
            call()

    def _finish(self, job: Job, handler: Callable[[Any], object], value: Any) -> None:
        self.jobs.remove(job)
        outdated_failure = job.superseded and isinstance(value, Exception)
        try:
            if not (job.cancelled or outdated_failure or isinstance(value, Cancelled)):
                handler(value)
        finally:
            job.ended()
