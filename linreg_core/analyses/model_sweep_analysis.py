"""The selected run's optimum at every degree, or every strength of a penalty."""

from linreg_core.analyses.analysis import Analysis
from linreg_core.analyses.sweep_analysis import swept_in
from linreg_core.base.progress import Progress
from linreg_core.base.translation import N_
from linreg_core.playhead.timeline import Timeline
from linreg_core.statistics.cross_validation import model_of
from linreg_core.statistics.model_sweep import ModelSweep, sweep_model
from linreg_core.statistics.sweep_choice import RATE, bare, highest_degree, with_value


def model_sweep_key(timeline: Timeline) -> object:
    """Adopting one of its values leaves the sweep as it is."""
    setting, data = swept_in(timeline), timeline.selected.bowl.problem.data
    if setting == RATE or not len(data.train):
        return None
    model = bare(model_of(timeline.selected, timeline.outcome.experiment), timeline.selected_id)
    last = highest_degree(data, model) if setting == "degree" else 0.0
    return setting, data.table, data.chosen.key, with_value(model, model.runs[0].id, setting, last)


def sweep_selected(timeline: Timeline, progress: Progress) -> ModelSweep:
    experiment = timeline.outcome.experiment
    return sweep_model(timeline.selected, experiment, timeline.selected_id, swept_in(timeline), progress)


ANALYSIS = Analysis(model_sweep_key, sweep_selected, N_("Sweeping"), lingers=True)
