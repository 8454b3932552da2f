"""The box in the sweep's title that says what is swept."""

from linreg_core.base.settings import settings_of
from linreg_core.base.translation import tr
from linreg_core.setup.display import Display
from linreg_core.statistics.sweep_choice import sweepable, swept
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import named
from linreg_gui.widgets.fields import Choice


class SweepChooser(Choice):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.declared = workspace, settings_of(Display)["sweep"]
        named(self, "sweep_over", tr(self.declared.label), tr(self.declared.help))
        self.setMinimumContentsLength(11)
        self.edited.connect(lambda value: workspace.show(sweep=value))
        workspace.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if outcome := self.workspace.outcome:
            display = self.workspace.display
            trajectory = outcome.trajectories[outcome.experiment.run(display.selected).id]
            run, data = trajectory.run, trajectory.bowl.problem.data
            self.set_choices((name, tr(self.declared.choices[name])) for name in sweepable(run, data))
            self.show_value(swept(display, run, data))
