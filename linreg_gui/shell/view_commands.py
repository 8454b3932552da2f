"""The View menu, and the commands that the layers' declarations give."""

from functools import partial
from typing import TYPE_CHECKING

from linreg_core.base.settings import Setting, settings_in, settings_of
from linreg_core.base.translation import N_, tr
from linreg_core.setup.display import Display
from linreg_core.setup.view_list import PANELS, TABS, VIEWS
from linreg_gui.shell.command import Command, always
from linreg_gui.shell.languages import language_commands

if TYPE_CHECKING:
    from linreg_gui.shell.window import Window

PANEL_TITLES = {
    **PANELS,
    "inspector": N_("Step inspector"),
    "table": N_("Data table"),
    "import": N_("Import options"),
}


def view_commands(window: "Window") -> list[Command]:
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
            enabled=always,
        )

    return [
        *(tab(name, key) for key, name in enumerate(TABS, 1)),
        *map(view, VIEWS),
        *(panel(name, key) for key, name in enumerate(PANELS, 1)),
        *layer_commands(window, "layers", "view/layers"),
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
            enabled=always,
        ),
        Command(
            "present",
            "|view",
            tr("Presenter mode"),
            lambda: appearance.present(not appearance.presenting),
            ("F5", "Shift+F5"),
            checked=lambda: appearance.presenting,
            enabled=always,
        ),
        Command(
            "escape",
            "view",
            tr("Back to the views"),
            window.escape,
            ("Esc",),
            tr("Leave presenter mode, a maximised view or a control"),
            enabled=always,
        ),
        Command(
            "larger_text",
            "view/text",
            tr("Larger text"),
            partial(appearance.resize_text, 1),
            ("Ctrl++", "Ctrl+="),
            enabled=always,
        ),
        Command(
            "smaller_text",
            "view/text",
            tr("Smaller text"),
            partial(appearance.resize_text, -1),
            ("Ctrl+-",),
            enabled=always,
        ),
        Command(
            "usual_text",
            "view/text",
            tr("Usual text size"),
            partial(appearance.resize_text, 0),
            ("Ctrl+0",),
            enabled=always,
        ),
        colours("system", tr("As the system")),
        colours("light", tr("Light")),
        colours("dark", tr("Dark")),
        *language_commands(window),
        *layer_commands(window, "view"),
    ]


def layer_commands(window: "Window", group: str, within: str = "") -> list[Command]:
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
