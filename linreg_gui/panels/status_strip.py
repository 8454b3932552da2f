"""The selected run's status in plain words, and the progress of long work."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QProgressBar, QSizePolicy, QWidget

from linreg_core.base.numerals import typed
from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_core.runs.advice import sentence_for
from linreg_gui.state.worker import Job, Worker
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import button, label, row
from linreg_gui.widgets.paragraph import Paragraph
from linreg_gui.widgets.theme import Theme, mix

SHOW_PROGRESS_AFTER = 0.3  # seconds


def status_sentence(frame: Frame) -> str:
    run = frame.selected
    if not frame.answers:
        return tr("The answers are hidden. R shows them.")
    sentence = sentence_for(run.trajectory.verdict)
    if run.update < run.trajectory.updates and run.trajectory.verdict.status != "pending":
        if len(frame.runs) > 1:
            return tr("How {run} ends — {sentence}", run=run.label, sentence=sentence)
        return tr("How this run ends — {sentence}", sentence=sentence)
    return f"{run.label} — {sentence}" if len(frame.runs) > 1 else sentence


def light_colour(closeness: str, theme: Theme) -> QColor:
    near = mix(theme.good, theme.warning, 0.5)
    colours = {"there": theme.good, "near": near.name(), "far": theme.warning, "worse": theme.bad}
    return QColor(colours.get(closeness, theme.muted))


class ProgressStrip(QWidget):
    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.worker = worker
        self.text, self.bar = label(role="muted"), QProgressBar(textVisible=False, maximum=1000)
        self.bar.setFixedSize(110, 10)
        self.setLayout(row(self.text, self.bar, button(tr("Cancel"), "cancel", self.cancel)))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.hide()
        timer = QTimer(self, interval=50)
        timer.timeout.connect(self._poll)
        timer.start()

    def cancel(self) -> None:
        if job := self._slow_job():
            self.worker.cancel(job.kind)
            self.worker.cancelled.emit(job.kind)

    def _slow_job(self) -> Job | None:
        return next(
            (j for j in self.worker.jobs if j.label and not j.cancelled and j.age > SHOW_PROGRESS_AFTER), None
        )

    def _poll(self) -> None:
        job = self._slow_job()
        if job:
            self.text.setText(f"{job.label}…")
            self.bar.setValue(round(1000 * job.share))
        self.setVisible(job is not None)


class StatusStrip(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("role", "paper")
        self._safe_rate: float | None = None
        self._shown: object = None
        self.light = label("●")
        self.sentence = Paragraph(fewest_lines=2, most_lines=5)  # so that the views seldom move
        self.sentence.label.setObjectName("status")
        self.remedy = button(
            tr("Use a safe rate"), "safe_rate", lambda: workspace.set_run(learning_rate=self._safe_rate)
        )
        self.remedy.hide()
        self.progress = ProgressStrip(workspace.worker)
        layout = row(self.light, self.sentence, self.remedy, self.progress, spacing=8)
        layout.setStretch(1, 1)
        layout.setContentsMargins(14, 2, 10, 4)
        self.setLayout(layout)

    def refresh(self, frame: Frame | None, theme: Theme) -> None:
        if frame is None:
            return
        run, verdict = frame.selected, frame.selected.trajectory.verdict
        shown = frame.outcome, run.run.id, frame.answers, run.update < run.trajectory.updates, theme
        if shown == self._shown:
            return
        self._shown = shown
        palette = self.light.palette()
        palette.setColor(self.light.foregroundRole(), light_colour(verdict.closeness * frame.answers, theme))
        self.light.setPalette(palette)
        self.sentence.setText(status_sentence(frame))
        self._safe_rate = verdict.better_rate
        self.remedy.setText(tr("Use a safe rate: α = {safe_rate}", safe_rate=typed(self._safe_rate)))
        self.remedy.setVisible(verdict.rate_too_high and frame.answers)
