"""Keeps a copy of unsaved work, and offers it back after a crash."""

import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from linreg_core.base.translation import tr
from linreg_core.files import linreg_file
from linreg_gui.state.open_save import Files

DELAY_MS = 1500


class Recovery(QObject):
    def __init__(self, files: Files, parent: QObject) -> None:
        super().__init__(parent)
        self.files, self.workspace = files, files.workspace
        self.folder = files.preferences.folder / "recovery"
        self.path = self.folder / f"{secrets.token_hex(8)}{linreg_file.SUFFIX}"
        with suppress(OSError):  # then the first copy fails, and says why
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = _lock_for(
            self.path
        )  # held while this window lives, so that another does not take it for lost
        self._lock.tryLock(0)
        self._kept: object = None
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._keep)
        self.workspace.changed.connect(self._schedule)

    def offer(self) -> None:
        """The copy stays until it is taken back or discarded."""
        lost = [path for path in self.folder.glob(f"[!.]*{linreg_file.SUFFIX}") if _lock_for(path).tryLock(0)]
        if lost:
            newest = max(lost, key=lambda path: path.stat().st_mtime)
            text = tr("linreg did not close properly, and had unsaved work.")
            self.files.banner.notify(
                text,
                (tr("Recover it"), lambda: self._recover(newest)),
                (tr("Discard it"), lambda: self._discard(newest)),
            )

    def close(self) -> None:
        self._timer.stop()
        self._remove(self.path)
        self._lock.unlock()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _keep(self) -> None:
        workspace = self.workspace
        state = (workspace.document, workspace.experiment) if workspace.unsaved else None
        if workspace.dragging:
            self._timer.start()
        elif state != self._kept:
            self._kept, document = state, self.files.snapshot()
            workspace.worker.submit(
                "recovery",
                lambda progress: (
                    linreg_file.save(document, self.path, progress) if state else self._remove(self.path)
                ),
                lambda _: None,
            )

    def _recover(self, path: Path) -> None:
        def recovered() -> None:
            with suppress(OSError):
                path.replace(self.path)
            self.files.mark_unsaved()

        self.files.open_work(
            lambda progress, data: replace(linreg_file.load(path, progress, data), path=None), then=recovered
        )

    def _discard(self, path: Path) -> None:
        self._remove(path)
        self.files.banner.hide()

    @staticmethod
    def _remove(path: Path) -> None:
        with suppress(OSError):
            path.unlink()


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process is gone
    return lock
