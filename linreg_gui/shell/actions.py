"""Every command, in one table. The menus, the buttons, the keys and the help are all made from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from linreg_core.base.settings import settings_of
from linreg_core.files.bundled import SAMPLES
from linreg_core.setup.experiment import MAX_RUNS, Run
from linreg_core.setup.scene import PANELS, VIEWS, Display

if TYPE_CHECKING:
    from linreg_gui.shell.window import Window


@dataclass(frozen=True)
class Command:
    name: str
    menu: str  # "File/Export" is a submenu; a leading "|" puts a line above it
    text: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    tip: str = ""
    short: str = ""  # on a button
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None  # None: once there is something open


def commands(window: "Window") -> list[Command]:
    return [
        *_file(window),
        *_edit(window),
        *_runs(window),
        *_play(window),
        *_view(window),
        *_layers(window),
        *_lessons(window),
    ]


def _always() -> bool:
    return True


def _file(window: "Window") -> list[Command]:
    files, exporter = window.files, window.exporter
    return [
        Command("open", "File", "Open…", files.ask_open, ("Ctrl+O",), short="Open…", enabled=_always),
        Command(
            "canvas",
            "File",
            "Blank canvas",
            files.open_canvas,
            ("Ctrl+N",),
            "Start with no data, and click points in",
            enabled=_always,
        ),
        Command(
            "save",
            "|File",
            "Save",
            files.save,
            ("Ctrl+S",),
            "Save the work and the columns it uses, as a .linreg file",
        ),
        Command("save_as", "File", "Save as…", partial(files.save, ask=True), ("Ctrl+Shift+S",)),
        Command(
            "export_picture",
            "File/Export",
            "Picture (PNG, JPEG, SVG, PDF)…",
            exporter.ask_picture,
            ("Ctrl+E",),
        ),
        Command("export_video", "File/Export", "Video (GIF, MP4)…", exporter.ask_video),
        Command("export_workbook", "File/Export", "Workbook (Excel)…", partial(exporter.ask_table, ".xlsx")),
        Command(
            "export_history", "File/Export", "History of θ and J (CSV)…", partial(exporter.ask_table, ".csv")
        ),
        Command(
            "predict_file",
            "File/Export",
            "Predictions for another file…",
            exporter.ask_predictions,
            short="Predict every row of a file…",
        ),
        Command("quit", "|File", "Quit", window.close, ("Ctrl+Q",), enabled=_always),
    ]


def _edit(window: "Window") -> list[Command]:
    workspace, files, exporter = window.workspace, window.files, window.exporter
    return [
        Command(
            "undo", "Edit", "Undo", workspace.undo, ("Ctrl+Z",), enabled=lambda: bool(workspace.history.past)
        ),
        Command(
            "redo",
            "Edit",
            "Redo",
            workspace.redo,
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            enabled=lambda: bool(workspace.history.future),
        ),
        Command(
            "restore_points",
            "Edit",
            "Restore the edited points",
            partial(workspace.set, edits=()),
            enabled=lambda: bool(workspace.experiment.edits),
        ),
        Command(
            "paste",
            "|Edit",
            "Paste cells as data",
            lambda: files.open_data(QGuiApplication.clipboard().mimeData()),
            ("Ctrl+V",),
            enabled=_always,
        ),
        Command("copy_picture", "Edit", "Copy picture", exporter.copy_picture, ("Ctrl+Shift+C",)),
        Command("copy_command", "Edit", "Copy as command line", exporter.copy_command),
        *(
            Command(f"sample_{name}", "Samples", title, partial(files.open_sample, name), enabled=_always)
            for name, (title, _) in SAMPLES.items()
        ),
    ]


def _runs(window: "Window") -> list[Command]:
    workspace, playback = window.workspace, window.playback

    def has_room() -> bool:
        return workspace.outcome is not None and len(workspace.experiment.runs) < MAX_RUNS

    def select(direction: int) -> None:
        runs = workspace.experiment.runs
        workspace.show(selected=runs[(runs.index(workspace.run) + direction) % len(runs)].id)

    def rename() -> None:
        if not (window.appearance.sidebar_shown or window.appearance.presenting):
            window.appearance.toggle_sidebar()
        window.sidebar.runs.runs.rename()

    return [
        Command(
            "race",
            "Runs",
            "Race the four solvers",
            lambda: workspace.change(lambda e: e.racing(workspace.run)),
            ("Ctrl+R",),
            "Batch, stochastic, mini-batch and the normal equation, from one start",
            "Race solvers",
        ),
        Command(
            "add_run",
            "|Runs",
            "Add a run",
            lambda: workspace.add_run(Run()),
            ("Ctrl+T",),
            "Add a run with the default settings",
            "Add",
            enabled=has_room,
        ),
        Command(
            "duplicate_run",
            "Runs",
            "Duplicate this run",
            lambda: workspace.add_run(replace(workspace.run, name="")),
            ("Ctrl+D",),
            "Duplicate this run, to change one thing and compare",
            "Copy",
            enabled=has_room,
        ),
        Command(
            "branch",
            "Runs",
            "Branch from here",
            playback.branch,
            ("Ctrl+B",),
            "Start a new run from the playhead, then change its α or its solver",
            "Branch",
            enabled=lambda: has_room() and workspace.run.solver != "exact",
        ),
        Command("rename_run", "Runs", "Rename this run", rename, ("F2",)),
        Command(
            "hide_run",
            "Runs",
            "Hide this run",
            lambda: workspace.set_run(visible=not workspace.run.visible),
            checked=lambda: not workspace.run.visible,
        ),
        Command(
            "remove_run",
            "Runs",
            "Remove this run",
            workspace.remove_run,
            short="Remove",
            enabled=lambda: len(workspace.experiment.runs) > 1,
        ),
        Command("next_run", "|Runs", "Follow the next run", partial(select, 1), ("Ctrl+Down",)),
        Command("previous_run", "Runs", "Follow the previous run", partial(select, -1), ("Ctrl+Up",)),
        *_choices(window, "Runs", "align"),
    ]


def _play(window: "Window") -> list[Command]:
    playback = window.playback
    return [
        Command("play", "Play", "Play or pause", playback.toggle, ("Space",)),
        Command("step_forward", "|Play", "One update forward", partial(playback.step, 1), ("Right",)),
        Command("step_back", "Play", "One update back", partial(playback.step, -1), ("Left",)),
        Command(
            "epoch_forward", "Play", "One epoch forward", partial(playback.step_epoch, 1), ("Shift+Right",)
        ),
        Command("epoch_back", "Play", "One epoch back", partial(playback.step_epoch, -1), ("Shift+Left",)),
        Command("to_start", "Play", "To the start", partial(playback.seek_share, Fraction(0)), ("Home",)),
        Command("to_end", "Play", "To the end", playback.seek_end, ("End",)),
        Command(
            "go_to", "Play", "Go to update…", lambda: window.transport.update_box.setFocus(), ("Ctrl+G",)
        ),
        Command(
            "faster", "|Play", "Faster", lambda: playback.set_speed(playback.speed_share() + 0.1), ("]",)
        ),
        Command("slower", "Play", "Slower", lambda: playback.set_speed(playback.speed_share() - 0.1), ("[",)),
        _toggle(window, "Play", "slow_motion", "M"),
    ]


def _view(window: "Window") -> list[Command]:
    workspace, appearance = window.workspace, window.appearance

    def view(name: str, key: int) -> Command:
        return Command(
            f"view_{name}",
            "View",
            VIEWS[name],
            lambda: workspace.set_display(workspace.display.toggling(name)),
            (str(key),),
            checked=lambda: name in workspace.display.views,
        )

    def panel(name: str, key: int) -> Command:
        def toggle() -> None:
            workspace.show(panel=None if workspace.display.panel == name else name)

        return Command(
            f"panel_{name}",
            "Panels",
            PANEL_TITLES[name],
            toggle,
            (f"Ctrl+{key}",),
            short=PANELS[name],
            checked=lambda: workspace.display.panel == name,
        )

    def colours(name: str, text: str) -> Command:
        return Command(
            f"theme_{name}",
            "View/Theme",
            text,
            partial(appearance.choose_colours, name),
            checked=lambda: appearance.colours == name,
            enabled=_always,
        )

    return [
        *(view(name, key) for key, name in enumerate(VIEWS, 1)),
        Command(
            "maximize",
            "|View",
            "Maximise each view in turn",
            lambda: workspace.set_display(workspace.display.maximizing_next()),
            ("V",),
        ),
        Command(
            "reset_zoom",
            "View",
            "Reset zoom",
            window.stage.reset_zoom,
            ("0",),
            "Or double-click a zoomed view",
        ),
        Command(
            "sidebar",
            "View",
            "Settings sidebar",
            appearance.toggle_sidebar,
            ("F9",),
            checked=lambda: appearance.sidebar_shown,
            enabled=_always,
        ),
        Command(
            "present",
            "|View",
            "Presenter mode",
            lambda: appearance.present(not appearance.presenting),
            ("F5", "Shift+F5"),
            checked=lambda: appearance.presenting,
            enabled=_always,
        ),
        Command(
            "escape",
            "View",
            "Back to the views",
            window.escape,
            ("Esc",),
            "Leave presenter mode, a maximised view or a control",
            enabled=_always,
        ),
        Command(
            "larger_text",
            "|View",
            "Larger text",
            partial(appearance.resize_text, 1),
            ("Ctrl++", "Ctrl+="),
            enabled=_always,
        ),
        Command(
            "smaller_text",
            "View",
            "Smaller text",
            partial(appearance.resize_text, -1),
            ("Ctrl+-",),
            enabled=_always,
        ),
        Command(
            "usual_text",
            "View",
            "Usual text size",
            partial(appearance.resize_text, 0),
            ("Ctrl+0",),
            enabled=_always,
        ),
        colours("system", "As the system"),
        colours("light", "Light"),
        colours("dark", "Dark"),
        *_choices(window, "View", "notation"),
        *(panel(name, key) for key, name in enumerate(PANELS, 1)),
    ]


PANEL_TITLES = {**PANELS, "inspector": "Step inspector", "table": "Data table", "import": "Import options"}


def _layers(window: "Window") -> list[Command]:
    toggle = partial(_toggle, window)
    return [
        toggle("Layers", "sticks"),
        toggle("Layers", "squares", "Q"),
        toggle("Layers", "handles", "H"),
        toggle("Layers", "editing", "E"),
        toggle("Layers", "train_points"),
        toggle("Layers", "test_points"),
        toggle("|Layers", "arrows", "G"),
        toggle("Layers", "batch_contours", "C"),
        toggle("Layers", "principal_axes", "P"),
        toggle("Layers", "equal_aspect", "A"),
        *_choices(window, "Layers", "others"),
        toggle("|Layers", "log_loss", "L"),
        toggle("Layers", "log_time", "T"),
        *_choices(window, "Layers", "metric"),
    ]


def _lessons(window: "Window") -> list[Command]:
    scenes = window.scenes
    return [
        Command("gallery", "Lessons", "Gallery…", window.show_gallery, ("Ctrl+L",), enabled=_always),
        Command("next", "|Lessons", "Next scene, or update", partial(scenes.turn, 1), ("PgDown",), short="›"),
        Command(
            "previous", "Lessons", "Previous scene, or update", partial(scenes.turn, -1), ("PgUp",), short="‹"
        ),
        Command("add_scene", "|Lessons", "Add this as a scene", scenes.add, ("Ctrl+K",)),
        Command(
            "shortcuts", "Help", "Keyboard shortcuts", window.show_shortcuts, ("F1", "?"), enabled=_always
        ),
    ]


def _toggle(window: "Window", menu: str, name: str, *keys: str) -> Command:
    workspace, declared = window.workspace, settings_of(Display)[name]

    def shown() -> bool:
        return bool(getattr(workspace.display, name))

    def possible() -> bool:
        outcome = workspace.outcome
        if outcome is None or name not in ("handles", "editing", "squares", "sticks"):
            return outcome is not None
        return outcome.data.editable and (name != "handles" or len(outcome.data.terms) == 1)

    return Command(
        name,
        menu,
        declared.label,
        lambda: workspace.show(**{name: not shown()}),
        keys,
        declared.help,
        checked=shown,
        enabled=possible,
    )


def _choices(window: "Window", menu: str, name: str) -> list[Command]:
    workspace, declared = window.workspace, settings_of(Display)[name]

    def choice(value: str, text: str) -> Command:
        run = partial(workspace.show, **{name: value})
        return Command(
            f"{name}_{value}",
            f"{menu}/{declared.label}",
            text,
            run,
            tip=declared.help,
            checked=lambda: getattr(workspace.display, name) == value,
        )

    return [choice(value, text) for value, text in declared.choices.items()]
