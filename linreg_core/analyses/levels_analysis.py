"""A line for each level of the category that colours the rows, against each numeric feature."""

from dataclasses import dataclass

import numpy as np

from linreg_core.analyses.analysis import Analysis
from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.base.translation import N_
from linreg_core.model.dataset import Dataset
from linreg_core.model.groups import Groups, groups_of
from linreg_core.model.slices import along, typical_values
from linreg_core.playhead.drawn_rows import Places
from linreg_core.playhead.timeline import Timeline

POINTS = 60  # on a line, which may be a curve


@dataclass(frozen=True, eq=False)
class LevelLine:
    level: int
    member: int  # one of its training rows
    xs: Floats  # across its training rows
    own: Floats  # the least-squares line of those rows alone


@dataclass(frozen=True, eq=False)
class LevelLines:
    data: Dataset
    groups: Groups
    category: int | None  # its place among the features, if the model has it
    held: list[float]
    lines: dict[int, list[LevelLine]]  # by feature

    def heights(self, feature: int, each: LevelLine, line: Floats) -> Floats:
        """The model's own, if it has the category."""
        if self.category is None:
            return each.own
        held = self.held.copy()
        held[self.category] = self.data.train.features[self.category][each.member]
        return along(self.data, line, held, feature, each.xs)


def level_lines(data: Dataset, groups: Groups, progress: Progress) -> LevelLines:
    codes, names = groups.of(data.train.source), [each.name for each in data.features]
    members = [np.flatnonzero(codes == level) for level in range(len(groups.labels))]
    targets, lines = [data.train.target[rows] for rows in members], {}
    for feature, values in enumerate(data.train.features):
        progress(feature / len(names))
        if not data.levels[feature] and names[feature] != groups.name:
            fitted = (
                _own_line(level, rows, values[rows], targets[level]) for level, rows in enumerate(members)
            )
            lines[feature] = list(filter(None, fitted))
    category = names.index(groups.name) if groups.name in names else None
    return LevelLines(data, groups, category, typical_values(data), lines)


def _own_line(level: int, rows: Places, x: Floats, y: Floats) -> LevelLine | None:
    if not len(x) or x.min() == x.max():
        return None
    xs, centred = np.linspace(x.min(), x.max(), POINTS), x - x.mean()
    slope = centred @ (y - y.mean()) / (centred @ centred)
    return LevelLine(level, int(rows[0]), xs, y.mean() + slope * (xs - x.mean()))


def _key(timeline: Timeline) -> object:
    return timeline.display.colour_by and (timeline.selected.bowl.problem.data, timeline.display.colour_by)


def _compute(timeline: Timeline, progress: Progress) -> LevelLines | None:
    data = timeline.selected.bowl.problem.data
    groups = groups_of(data.table, timeline.display.colour_by)
    return level_lines(data, groups, progress) if groups else None


ANALYSIS = Analysis(_key, _compute, N_("Fitting each level"), lingers=True)
