"""What each gesture in a view does."""

from linreg_core.setup.experiment import PointEdit
from linreg_core.statistics.sweep_choice import with_value
from linreg_gui.state.playback import Playback
from linreg_gui.views.gestures import Adopt, AdoptRate, Dragging, Gesture, Hover, MoveStart, Seek, Show, Zoom
from linreg_gui.views.stage import Stage


def steer(playback: Playback, stage: Stage, gesture: Gesture) -> None:
    workspace = playback.workspace
    match gesture:
        case Dragging(begun=True):
            stage.show_hovered(None)
            workspace.begin_drag()
        case Dragging(begun=False):
            workspace.end_drag()
        case MoveStart(theta):
            (workspace.set_run if workspace.run.start else workspace.set)(start=tuple(theta.tolist()))
        case PointEdit() as edit:
            workspace.change(lambda experiment: experiment.with_edit(edit))
        case Hover(theta):
            stage.show_hovered(theta)
        case Seek(playhead):
            playback.seek(playhead)
        case AdoptRate(rate):
            workspace.set_run(learning_rate=rate)
        case Adopt(setting, amount):
            workspace.change(lambda experiment: with_value(experiment, workspace.run.id, setting, amount))
        case Zoom(view, index, viewport):
            workspace.set_display(workspace.display.zooming(view, index, *filter(None, [viewport])))
        case Show(name, value):
            workspace.show(**{name: value})
