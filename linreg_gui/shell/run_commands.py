"""The Runs and Play menus."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from linreg_core.base.translation import tr
from linreg_core.setup.experiment import MAX_RUNS
from linreg_core.setup.run import Run
from linreg_gui.shell.command import Command
from linreg_gui.shell.view_commands import layer_commands

if TYPE_CHECKING:
    from linreg_gui.shell.window import Window


def run_commands(window: "Window") -> list[Command]:
    workspace, playback = window.workspace, window.playback

    def has_room() -> bool:
        return workspace.outcome is not None and len(workspace.experiment.runs) < MAX_RUNS

    def select(direction: int) -> None:
        runs = workspace.experiment.runs
        workspace.show(selected=runs[(runs.index(workspace.run) + direction) % len(runs)].id)

    def rename() -> None:
        window.appearance.show_sidebar()
        window.sidebar.runs.runs.rename()

    return [
        Command(
            "race",
            "runs",
            tr("Race the four solvers"),
            lambda: workspace.change(lambda e: e.racing(workspace.run)),
            ("Ctrl+R",),
            tr("Batch, stochastic, mini-batch and the normal equation, from one start"),
            tr("Race solvers"),
        ),
        Command(
            "add_run",
            "|runs",
            tr("Add a run"),
            lambda: workspace.add_run(Run()),
            ("Ctrl+T",),
            tr("Add a run with the default settings"),
            tr("Add"),
            enabled=has_room,
        ),
        Command(
            "duplicate_run",
            "runs",
            tr("Duplicate this run"),
            lambda: workspace.add_run(replace(workspace.run, name="")),
            ("Ctrl+D",),
            tr("Duplicate this run, to change one thing and compare"),
            tr("Copy"),
            enabled=has_room,
        ),
        Command(
            "branch",
            "runs",
            tr("Branch from here"),
            playback.branch,
            ("Ctrl+B",),
            tr("Start a new run from the playhead, then change its α or its solver"),
            tr("Branch"),
            enabled=lambda: has_room() and workspace.run.descends and not workspace.run.history,
        ),
        Command("rename_run", "runs", tr("Rename this run"), rename, ("F2",)),
        Command(
            "hide_run",
            "runs",
            tr("Hide this run"),
            lambda: workspace.set_run(visible=not workspace.run.visible),
            checked=lambda: not workspace.run.visible,
        ),
        Command(
            "remove_run",
            "runs",
            tr("Remove this run"),
            workspace.remove_run,
            short=tr("Remove"),
            enabled=lambda: len(workspace.experiment.runs) > 1,
        ),
        Command(
            "check_descent",
            "|runs",
            tr("Check my descent…"),
            partial(workspace.show, panel="check"),
            tip=tr("Compare the θ that your own program printed with the right one"),
        ),
        Command("next_run", "|runs", tr("Follow the next run"), partial(select, 1), ("Ctrl+Down",)),
        Command("previous_run", "runs", tr("Follow the previous run"), partial(select, -1), ("Ctrl+Up",)),
        *layer_commands(window, "runs"),
    ]


def play_commands(window: "Window") -> list[Command]:
    playback = window.playback
    return [
        Command("play", "play", tr("Play or pause"), playback.toggle, ("Space",)),
        Command("step_forward", "|play", tr("One update forward"), partial(playback.step, 1), ("Right",)),
        Command("step_back", "play", tr("One update back"), partial(playback.step, -1), ("Left",)),
        Command(
            "epoch_forward",
            "play",
            tr("One epoch forward"),
            partial(playback.step_epoch, 1),
            ("Shift+Right",),
        ),
        Command(
            "epoch_back", "play", tr("One epoch back"), partial(playback.step_epoch, -1), ("Shift+Left",)
        ),
        Command("to_start", "play", tr("To the start"), partial(playback.seek_share, Fraction(0)), ("Home",)),
        Command("to_end", "play", tr("To the end"), playback.seek_end, ("End",)),
        Command(
            "go_to", "play", tr("Go to update…"), lambda: window.transport.update_box.setFocus(), ("Ctrl+G",)
        ),
        Command(
            "faster", "|play", tr("Faster"), lambda: playback.set_speed(playback.speed_share() + 0.1), ("]",)
        ),
        Command(
            "slower", "play", tr("Slower"), lambda: playback.set_speed(playback.speed_share() - 0.1), ("[",)
        ),
        *layer_commands(window, "play"),
    ]
