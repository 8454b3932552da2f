"""The commands on selected and excluded rows."""

import numpy as np

from linreg_core.base.translation import tr
from linreg_core.setup.row_set import RowSet
from linreg_gui.shell.command import Command
from linreg_gui.state.workspace import Workspace


def row_commands(workspace: Workspace) -> list[Command]:
    def excluded() -> RowSet:
        return RowSet.of(workspace.experiment.excluded)

    def exclude() -> None:
        assert workspace.outcome is not None
        rows = workspace.display.picked.rows
        workspace.set(
            excluded=tuple(excluded().adding(rows[rows < workspace.outcome.next_row]).rows.tolist())
        )
        workspace.show(picked=RowSet())

    def bring_back() -> None:
        rows = np.array(workspace.experiment.excluded, np.intp)
        chosen = workspace.display.picked.holds(rows)
        workspace.set(excluded=tuple(rows[~chosen].tolist()) if chosen.any() else ())

    def has_selection() -> bool:
        return bool(workspace.display.picked)

    return [
        Command(
            "exclude_rows",
            "|edit",
            tr("Exclude the selected rows"),
            exclude,
            ("X",),
            tr("Fit without them. Select rows in the table, or in a view by a click or Shift+drag"),
            enabled=has_selection,
        ),
        Command(
            "include_rows",
            "edit",
            tr("Bring back excluded rows"),
            bring_back,
            ("Shift+X",),
            tr("Those that are selected, or else all"),
            enabled=lambda: bool(workspace.experiment.excluded),
        ),
        Command(
            "select_none",
            "edit",
            tr("Select no rows"),
            lambda: workspace.show(picked=RowSet()),
            ("Ctrl+Shift+A",),
            enabled=has_selection,
        ),
    ]
