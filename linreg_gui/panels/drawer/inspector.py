"""The step inspector: one update, with this step's numbers."""

import html
import time
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication, QResizeEvent, QTextOption
from PySide6.QtWidgets import QTextBrowser, QWidget

from linreg_core.base.translation import N_, tr
from linreg_core.explain.matrix_form import exact_working
from linreg_core.explain.parts import Part
from linreg_core.explain.typesetting import as_html, as_latex, as_text
from linreg_core.explain.working import explain
from linreg_core.playhead.frame import Frame
from linreg_core.runs.advice import sentence_for
from linreg_core.setup.display import Display
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import button, column, label, named, row
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.fields import Form
from linreg_gui.widgets.theme import Theme

REST = 5  # times as long as typesetting took, so that it never slows playback much


class Inspector(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.parts: list[Part] = []
        self._wanted: tuple[Frame, Theme] | None = None
        self._shown: object = None
        self._resting = QTimer(self, singleShot=True)
        self._resting.timeout.connect(self._typeset)
        self.title, self.page = label(role="heading", wrap=True), QTextBrowser()
        named(self.page, "working", tr("The step's working"))
        self.page.setWordWrapMode(QTextOption.WrapMode.WordWrap)  # never inside a number
        self.notation = Form(Display, "notation", "matrices")
        self.notation.edited.connect(lambda name, value: workspace.show(**{name: value}))
        copies = (
            button(tr("Copy text"), "copy_text", lambda: self._copy(as_text)),
            button(tr("Copy LaTeX"), "copy_latex", lambda: self._copy(as_latex)),
        )
        self.tools = QWidget()
        self.tools.setLayout(column(self.notation, row(*copies)))
        self.setLayout(column(self.title, self.page, self.tools, margin=10))

    def refresh(self, frame: Frame, theme: Theme) -> None:
        before, self._wanted = self._wanted, (frame, theme)
        only_played = before and (before[0].outcome, before[0].display) == (frame.outcome, frame.display)
        self.notation.show_values(frame.display, lambda name: frame.selected.run.descends)
        if not (only_played and self._resting.isActive()):
            self._typeset()

    def width_needed(self, theme: Theme) -> int:
        return theme.px(420)

    def _typeset(self) -> None:
        assert self._wanted is not None
        (frame, theme), started = self._wanted, time.monotonic()
        step = frame.step
        secret = not frame.answers and (step is None or step.number > frame.selected.update)
        shown = (
            secret,
            step and (step.trajectory, step.number),
            frame.selected.update,
            frame.selected.label,
            frame.display.notation,
            frame.display.matrices,
            frame.selected.trajectory,
            theme,
            self.page.size(),
        )
        if shown == self._shown:
            return
        self._shown, self.parts = shown, []
        position = self.page.verticalScrollBar().value()
        if secret:
            self.title.setText(frame.selected.label)
            self.page.setPlainText(tr("The working is hidden with the answers."))
        elif step:
            self.parts = explain(step, frame.display.notation, frame.display.matrices)
            coming = step.number > frame.selected.update
            title = (
                N_("{run}: update {update:,} (the next one)") if coming else N_("{run}: update {update:,}")
            )
            self.title.setText(tr(title, run=frame.selected.label, update=step.number))
            self.page.setHtml(as_html(self.parts, theme.ink, theme.muted, theme.panel))
        else:
            self.parts = [] if frame.selected.run.descends else exact_working(frame.bowl)
            self.title.setText(frame.selected.label)
            sentence = html.escape(sentence_for(frame.selected.trajectory.verdict))
            self.page.setHtml(f"<p>{sentence}</p>" + as_html(self.parts, theme.ink, theme.muted, theme.panel))
        self._fit_page(theme)
        self.page.verticalScrollBar().setValue(position)
        self._resting.start(round(1000 * REST * (time.monotonic() - started)))

    def _fit_page(self, theme: Theme) -> None:
        """Enlarged text shrinks a little if that shows the whole step: a clicker cannot scroll."""
        document = self.page.document()
        for size in (1.0, 0.92, 0.84, 0.76, 1.0) if theme.scale > 1.3 else (1.0,):
            document.setDefaultFont(theme.font(size))
            if document.size().height() <= self.page.viewport().height():
                return

    @contained
    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._wanted:
            self._resting.start(0)

    def _copy(self, written: Callable[[list[Part]], str]) -> None:
        QGuiApplication.clipboard().setText(written(self.parts))
