"""Check my descent: takes someone's own θ history, and says where and why it parts from the right one."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent, QTextOption
from PySide6.QtWidgets import QTextBrowser, QWidget

from linreg_core.base.translation import tr
from linreg_core.explain.departure import check_html, departure_parts, numbers_parts
from linreg_core.playhead.frame import Frame
from linreg_core.runs.check import Check
from linreg_core.runs.check_words import headline
from linreg_core.setup.checking import adopting, given_run, right_run, with_history
from linreg_core.tables.history_source import history_text
from linreg_core.tables.printed import read_printed
from linreg_gui.panels.drawer.drawer import USUAL_WIDTH
from linreg_gui.state.open_save import Files
from linreg_gui.widgets import dialogs
from linreg_gui.widgets.basic import button, column, label, named, row
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.history_box import HistoryBox
from linreg_gui.widgets.theme import Theme

EXAMPLE = "0, 0\n0.0584, 0.6533\n0.0629, 0.7700"


class CheckPanel(QWidget):
    def __init__(self, files: Files) -> None:
        super().__init__()
        self.files, self.workspace, self.playback = files, files.workspace, files.playback
        self._check: Check | None = None
        self._shown: object = None
        self._text = ""  # of the history in force

        self.box = HistoryBox(EXAMPLE)
        named(self.box, "history", tr("Your θ history"))
        self.box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.box.pasted.connect(self._take_box)
        self.box.file_dropped.connect(self._take)
        self.hint = label(
            tr(
                "Paste θ after each update, as your program prints it, or open a CSV or an .npy file. "
                "It is compared with the selected run, so give that your features, scaling and α. "
                "Only the numbers are read: no code is run."
            ),
            "muted",
            wrap=True,
        )
        self.remove = button(tr("Remove"), "remove_history", self._remove)
        buttons = row(
            button(tr("Check"), "check_history", self._take_box),
            button(tr("Open…"), "open_history", self._ask),
            self.remove,
        )
        self.tools = QWidget()
        self.tools.setLayout(column(label(tr("Check my descent"), "heading"), self.hint, self.box, buttons))

        self.title, self.against, self.page = (
            label(role="heading", wrap=True),
            label(role="muted", wrap=True),
            QTextBrowser(),
        )
        self.title.setObjectName("check_headline")
        named(self.page, "check_finding", tr("What the check found"))
        self.page.setWordWrapMode(QTextOption.WrapMode.WordWrap)  # never inside a number
        self.go = button("", "go_to_departure", self.playback.go_to_departure)
        self.adopt = button(
            tr("Use my settings"),
            "adopt_settings",
            self._adopt,
            tr("Give the right run the settings that were found"),
        )
        self.result = QWidget()
        self.result.setLayout(column(self.title, self.against, self.page, row(self.go, self.adopt)))
        layout = column(self.tools, self.result, None, spacing=12, margin=10)
        layout.setStretch(1, 1000)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    @contained
    def showEvent(self, event: QShowEvent) -> None:
        """Or Ctrl+V would paste the history in place of the table."""
        if not event.spontaneous() and not given_run(self.workspace.experiment):
            self.box.setFocus()

    def width_needed(self, theme: Theme) -> int:
        return theme.px(420 if self._text else USUAL_WIDTH)  # until then the settings stay in sight

    def refresh(self, frame: Frame, theme: Theme) -> None:
        outcome, notation = frame.outcome, frame.display.notation
        given = given_run(outcome.experiment)
        text = given.history.text if given and given.history else ""
        if text != self._text:
            self._text = text
            self.box.show_history(text)
        self.box.setFixedHeight(theme.px(64 if given else 200))
        self.hint.setVisible(not given)
        self.remove.setEnabled(bool(given) and len(frame.runs) > 1)
        trajectory = given and outcome.trajectories[given.id]
        check = trajectory.check if trajectory and trajectory.verdict.status != "pending" else None
        if given and (right := right_run(outcome.experiment, given)) is not given:
            self.against.setText(tr("Compared with the run “{run}”.", run=outcome.labels[right.id]))
        else:
            self.against.clear()
        if (check, notation, theme) == self._shown:
            return
        self._shown, self._check = (check, notation, theme), check
        self.result.setVisible(check is not None)
        if check:
            colour = theme.good if check.departure == "none" else theme.warning
            self.title.setStyleSheet(f"color: {colour}")
            self.title.setText(headline(check))
            self.go.setText(tr("Go to update {update:,}", update=check.departs_at or 0))
            self.go.setVisible(bool(check.departs_at))
            self.adopt.setVisible(bool(check.changes))
            colours = theme.ink, theme.muted, theme.panel
            self.page.setHtml(check_html(check, numbers_parts(check, notation), *colours))
            self.workspace.worker.submit(
                "departure",
                lambda progress: check_html(check, departure_parts(check, notation, progress), *colours),
                self.page.setHtml,
            )

    def _ask(self) -> None:
        kinds = f"{tr('Histories')} (*.csv *.tsv *.txt *.log *.npy)"
        dialogs.ask_open(self, tr("Open your θ history"), self.files.folder, self._take, kinds)

    def _take_box(self) -> None:
        self._take(self.box.history() + "\n")

    def _take(self, source: str | Path) -> None:
        workspace, table = self.workspace, self.workspace.history.present.table

        def read(_: object) -> str:
            text = history_text(source).rstrip()
            read_printed(text)
            return text

        def take(text: str) -> None:
            if workspace.history.present.table is table:
                workspace.change(lambda experiment: with_history(experiment, text, workspace.run.id))
                self.box.clearFocus()  # the arrow keys step again
                self.playback.go_to_departure()

        workspace.worker.submit("history", read, take, label=tr("Reading your history"))

    def _remove(self) -> None:
        self.workspace.change(
            lambda experiment: replace(
                experiment, runs=tuple(run for run in experiment.runs if not run.history)
            )
        )

    def _adopt(self) -> None:
        if (check := self._check) and (given := given_run(self.workspace.experiment)):
            self.workspace.change(lambda experiment: adopting(experiment, given, check.changes))
            self.playback.go_to_departure()
