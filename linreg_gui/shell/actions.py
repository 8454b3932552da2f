"""Every command, in one table. The menus, the buttons, the keys and the help are all made from it."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from linreg_core.base.settings import Setting, settings_in, settings_of
from linreg_core.base.translation import N_, tr
from linreg_core.files.bundled import SAMPLES
from linreg_core.setup.display import Display
from linreg_core.setup.experiment import MAX_RUNS
from linreg_core.setup.run import Run
from linreg_core.setup.view_list import PANELS, TABS, VIEWS
from linreg_gui.export.formats import KINDS
from linreg_gui.panels.sidebar.column_menu import RenameDialog
from linreg_gui.panels.sidebar.model_panel import ModelPanel
from linreg_gui.shell.command import Command
from linreg_gui.shell.languages import language_commands
from linreg_gui.shell.row_commands import row_commands

if TYPE_CHECKING:
    from linreg_gui.shell.window import Window


MENUS = {
    "file": N_("&File"),
    "export": N_("Export"),
    "edit": N_("&Edit"),
    "samples": N_("Samples"),
    "runs": N_("&Runs"),
    "play": N_("&Play"),
    "view": N_("&View"),
    "theme": N_("Theme"),
    "language": N_("Language"),
    "panels": N_("Panels"),
    "views": N_("Views"),
    "layers": N_("Layers"),
    "text": N_("Text size"),
    "pinned": N_("Pin a setting as a slider"),
    "figures": N_("Figures in the header"),
    "lessons": N_("&Lessons"),
    "help": N_("&Help"),
    **{name: declared.label for name, declared in settings_of(Display).items() if declared.choices},
}


def commands(window: "Window") -> list[Command]:
    return [
        *_file(window),
        *_edit(window),
        *row_commands(window.workspace),
        *_runs(window),
        *_play(window),
        *_view(window),
        *_lessons(window),
        *_help(window),
    ]


def _always() -> bool:
    return True


def _file(window: "Window") -> list[Command]:
    files, exporter = window.files, window.exporter
    return [
        Command("open", "file", tr("Open…"), files.ask_open, ("Ctrl+O",), short=tr("Open…"), enabled=_always),
        Command(
            "canvas",
            "file",
            tr("Blank canvas"),
            files.open_canvas,
            ("Ctrl+N",),
            tr("Start with no data, and click points in"),
            enabled=_always,
        ),
        *(
            Command(
                f"sample_{name}", "file/samples", tr(title), partial(files.open_sample, name), enabled=_always
            )
            for name, (title, _) in SAMPLES.items()
        ),
        Command(
            "save",
            "|file",
            tr("Save"),
            files.save,
            ("Ctrl+S",),
            tr("Save the work and the columns it uses, as a .linreg file"),
        ),
        Command("save_as", "file", tr("Save as…"), partial(files.save, ask=True), ("Ctrl+Shift+S",)),
        *(
            Command(f"export_{name}", "file/export", tr(kind.command), partial(exporter.ask, name), kind.keys)
            for name, kind in KINDS.items()
        ),
        Command(
            "predict_file",
            "file/export",
            tr("Predictions for another file…"),
            exporter.ask_predictions,
            short=tr("Predict every row of a file…"),
        ),
        Command("quit", "|file", tr("Quit"), window.close, ("Ctrl+Q",), enabled=_always),
    ]


def _edit(window: "Window") -> list[Command]:
    workspace, files, exporter = window.workspace, window.files, window.exporter

    def in_sidebar(act: Callable[[ModelPanel], None]) -> Callable[[], None]:
        def run() -> None:
            window.appearance.show_sidebar()
            act(window.sidebar.model)

        return run

    return [
        Command(
            "undo",
            "edit",
            tr("Undo"),
            workspace.undo,
            ("Ctrl+Z",),
            enabled=lambda: bool(workspace.history.past),
        ),
        Command(
            "redo",
            "edit",
            tr("Redo"),
            workspace.redo,
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            enabled=lambda: bool(workspace.history.future),
        ),
        Command(
            "restore_points",
            "edit",
            tr("Restore the edited points"),
            partial(workspace.set, edits=()),
            enabled=lambda: bool(workspace.experiment.edits),
        ),
        Command(
            "terms",
            "edit",
            tr("Terms: logs, powers and products…"),
            in_sidebar(ModelPanel.offer_terms),
            ("Ctrl+M",),
        ),
        Command(
            "type_formula",
            "edit",
            tr("Type a formula"),
            in_sidebar(ModelPanel.edit_formula),
            ("Ctrl+Shift+M",),
        ),
        Command(
            "rename_column", "edit", tr("Rename a column…"), lambda: RenameDialog(workspace, window).open()
        ),
        Command(
            "paste",
            "|edit",
            tr("Paste cells as data"),
            lambda: files.open_data(QGuiApplication.clipboard().mimeData()),
            ("Ctrl+V",),
            enabled=_always,
        ),
        Command("copy_picture", "edit", tr("Copy picture"), exporter.copy_picture, ("Ctrl+Shift+C",)),
        Command("copy_command", "edit", tr("Copy as command line"), exporter.copy_command),
    ]


def _runs(window: "Window") -> list[Command]:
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
        *_layers(window, "runs"),
    ]


def _play(window: "Window") -> list[Command]:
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
        *_layers(window, "play"),
    ]


def _view(window: "Window") -> list[Command]:
    workspace, appearance = window.workspace, window.appearance

    def view(name: str) -> Command:
        return Command(
            f"view_{name}",
            "view/views",
            tr(VIEWS[name].title),
            lambda: workspace.set_display(workspace.display.toggling(name)),
            (VIEWS[name].key,) * bool(VIEWS[name].key),
            checked=lambda: name in workspace.display.views,
        )

    def panel(name: str, key: int) -> Command:
        def toggle() -> None:
            workspace.show(panel=None if workspace.display.panel == name else name)

        return Command(
            f"panel_{name}",
            "view/panels",
            tr(PANEL_TITLES[name]),
            toggle,
            (f"Ctrl+{key}",),
            short=tr(PANELS[name]),
            checked=lambda: workspace.display.panel == name,
        )

    def tab(name: str, key: int) -> Command:
        return Command(
            f"tab_{name}",
            "view",
            tr(TABS[name].title),
            partial(window.playback.open_tab, name),
            (f"Alt+{key}",),
            tr(TABS[name].question),
            checked=lambda: workspace.display.tab == name,
        )

    def colours(name: str, text: str) -> Command:
        return Command(
            f"theme_{name}",
            "view/theme",
            text,
            partial(appearance.choose_colours, name),
            checked=lambda: appearance.colours == name,
            enabled=_always,
        )

    return [
        *(tab(name, key) for key, name in enumerate(TABS, 1)),
        *map(view, VIEWS),
        *(panel(name, key) for key, name in enumerate(PANELS, 1)),
        *_layers(window, "layers", "view/layers"),
        Command(
            "maximize",
            "|view",
            tr("Maximise each view in turn"),
            lambda: workspace.set_display(workspace.display.maximizing_next()),
            ("V",),
        ),
        Command(
            "reset_zoom",
            "view",
            tr("Reset zoom"),
            lambda: workspace.show(zooms=()),
            ("0",),
            tr("Or double-click a zoomed view"),
        ),
        Command(
            "lock_axes",
            "view",
            tr("Lock the axes across scenes"),
            window.toggle_lock,
            tip=tr("Keep these axes in every scene, whatever changes, so that a changed slope looks changed"),
            checked=lambda: any(zoom.locked for zoom in workspace.display.zooms),
        ),
        Command(
            "sidebar",
            "view",
            tr("Settings sidebar"),
            appearance.toggle_sidebar,
            ("F9",),
            checked=lambda: appearance.sidebar_shown,
            enabled=_always,
        ),
        Command(
            "present",
            "|view",
            tr("Presenter mode"),
            lambda: appearance.present(not appearance.presenting),
            ("F5", "Shift+F5"),
            checked=lambda: appearance.presenting,
            enabled=_always,
        ),
        Command(
            "escape",
            "view",
            tr("Back to the views"),
            window.escape,
            ("Esc",),
            tr("Leave presenter mode, a maximised view or a control"),
            enabled=_always,
        ),
        Command(
            "larger_text",
            "view/text",
            tr("Larger text"),
            partial(appearance.resize_text, 1),
            ("Ctrl++", "Ctrl+="),
            enabled=_always,
        ),
        Command(
            "smaller_text",
            "view/text",
            tr("Smaller text"),
            partial(appearance.resize_text, -1),
            ("Ctrl+-",),
            enabled=_always,
        ),
        Command(
            "usual_text",
            "view/text",
            tr("Usual text size"),
            partial(appearance.resize_text, 0),
            ("Ctrl+0",),
            enabled=_always,
        ),
        colours("system", tr("As the system")),
        colours("light", tr("Light")),
        colours("dark", tr("Dark")),
        *language_commands(window),
        *_layers(window, "view"),
    ]


PANEL_TITLES = {
    **PANELS,
    "inspector": N_("Step inspector"),
    "table": N_("Data table"),
    "import": N_("Import options"),
}


def _layers(window: "Window", group: str, within: str = "") -> list[Command]:
    """A tick for each layer of the group, or a submenu of its choices."""
    workspace, made, within = window.workspace, [], within or group

    def is_set(name: str, value: object) -> bool:
        return bool(getattr(workspace.display, name) == value)

    def toggle(name: str) -> None:
        workspace.show(**{name: is_set(name, False)})

    def available(declared: Setting) -> bool:
        outcome = workspace.outcome
        return (
            outcome is not None
            and declared.available(outcome.problem_of(workspace.run.id).data)
            and declared.applies(outcome.experiment)
        )

    last_view: tuple[str, ...] = ()
    for name in settings_in(Display, group):
        declared = settings_of(Display)[name]
        command = partial(Command, tip=tr(declared.help), enabled=partial(available, declared))
        for value, text in declared.choices.items():
            choose = partial(workspace.show, **{name: value})
            made.append(
                command(
                    f"{name}_{value}",
                    f"{within}/{name}",
                    tr(text),
                    choose,
                    checked=partial(is_set, name, value),
                )
            )
        if not declared.choices:
            menu, keys = (
                "|" * (declared.views[:1] != last_view) + within,
                (declared.key,) * bool(declared.key),
            )
            made.append(
                command(
                    name,
                    menu,
                    tr(declared.label),
                    partial(toggle, name),
                    keys,
                    checked=partial(is_set, name, True),
                )
            )
        last_view = declared.views[:1]
    return made


def _lessons(window: "Window") -> list[Command]:
    scenes = window.scenes
    return [
        Command(
            "gallery",
            "lessons",
            tr("Gallery…"),
            window.show_gallery,
            ("Ctrl+L",),
            short=tr("Lessons"),
            enabled=_always,
        ),
        Command(
            "next", "|lessons", tr("Next scene, or update"), partial(scenes.turn, 1), ("PgDown",), short="›"
        ),
        Command(
            "previous",
            "lessons",
            tr("Previous scene, or update"),
            partial(scenes.turn, -1),
            ("PgUp",),
            short="‹",
        ),
        Command("add_scene", "|lessons", tr("Add this as a scene"), scenes.add, ("Ctrl+K",)),
        *_layers(window, "lessons"),
        *window.lectern.commands(),
    ]


def _help(window: "Window") -> list[Command]:
    return [
        Command("manual", "help", tr("Manual"), window.show_manual, enabled=_always),
        Command(
            "find_command",
            "help",
            tr("Find a command"),
            lambda: window.top_bar.search.begin(),
            ("Ctrl+F",),
            enabled=_always,
        ),
        Command(
            "shortcuts", "help", tr("Keyboard shortcuts"), window.show_shortcuts, ("F1", "?"), enabled=_always
        ),
    ]
