"""What each gesture in a view does."""

from linreg_core.base.translation import tr
from linreg_core.setup.experiment import PointEdit
from linreg_core.setup.row_set import RowSet
from linreg_core.statistics.sweep_choice import with_value
from linreg_gui.state.playback import Playback
from linreg_gui.views.gestures import (
    Adopt,
    AdoptRate,
    Dragging,
    Gesture,
    Hover,
    MoveStart,
    Pick,
    Seek,
    Show,
    ToggleFeature,
    Zoom,
)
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
            run = workspace.run
            (workspace.set_run if run.start or run.own_formula or run.own_scaling else workspace.set)(
                start=tuple(theta.tolist())
            )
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
        case Pick(find, adding):
            kept, document = workspace.display.picked if adding else RowSet(), workspace.document
            workspace.worker.submit(
                "picking",
                lambda progress: kept.adding(find(progress)),
                lambda picked: workspace.show(picked=picked) if workspace.document is document else None,
                label=tr("Selecting rows"),
            )
        case ToggleFeature(name):
            features, scrolled = workspace.experiment.features or (), workspace.display.scrolled
            others = tuple(each for each in features if each != name)
            workspace.set(features=others if name in features else (*features, name))
            workspace.show(scrolled=scrolled)  # the column stays under the mouse
        case Show(name, value):
            workspace.show(**{name: value})
