"""The playhead, in epochs, updates or work, against each run's own count of updates."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from linreg_core.base.settings import settings_of
from linreg_core.runs.solve import Outcome
from linreg_core.runs.trajectory import Trajectory
from linreg_core.setup.display import Display
from linreg_core.setup.view_list import VIEWS


@dataclass(frozen=True)
class Timeline:
    outcome: Outcome
    display: Display

    @property
    def by_epochs(self) -> bool:
        return self.display.align == "epochs"

    @property
    def by_work(self) -> bool:
        return self.display.align == "work"

    @cached_property
    def selected_id(self) -> int:
        return self.outcome.experiment.run(self.display.selected).id

    @cached_property
    def shown(self) -> list[Trajectory]:
        runs = self.outcome.experiment.runs
        return [
            self.outcome.trajectories[run.id] for run in runs if run.visible or run.id == self.selected_id
        ]

    @cached_property
    def selected(self) -> Trajectory:
        return self.outcome.trajectories[self.selected_id]

    @cached_property
    def descends(self) -> bool:
        return any(each.run.descends for each in self.shown)

    @cached_property
    def views(self) -> tuple[str, ...]:
        """The open views that have something to show."""
        views = (
            view for view in self.display.shown_views if self.descends or "updates" not in VIEWS[view].needs
        )
        return tuple(views) or ("fit",)

    @cached_property
    def needs(self) -> set[str]:
        layers = [
            settings_of(Display)[name] for view in self.views for name in self.display.overlays_on(view)
        ]
        return {part for view in self.views for part in VIEWS[view].needs}.union(
            *(each.needs for each in layers)
        )

    @cached_property
    def leader(self) -> Trajectory:
        """The run that the step keys follow: the selected one, unless it has no updates."""
        selected = self.outcome.trajectories[self.selected_id]
        return next((each for each in (selected, *self.shown) if each.updates), selected)

    @cached_property
    def end(self) -> Fraction:
        return max(self.position(each, each.updates) for each in self.shown)

    @cached_property
    def update_length(self) -> Fraction:
        """One of the leader's updates, in the playhead's unit."""
        return self.length_of_update(self.leader)

    def length_of_update(self, trajectory: Trajectory) -> Fraction:
        if self.by_work:
            return Fraction(trajectory.passes, trajectory.counter.per_epoch)
        return Fraction(1, trajectory.counter.per_epoch if self.by_epochs else 1)

    @cached_property
    def length(self) -> float:
        """The whole timeline, in the leader's updates."""
        return float(self.end / self.update_length)

    def horizon(self, playhead: Fraction) -> Fraction:
        """How much of the timeline is worth showing: the first fall, then more in jumps as the playhead gets there."""
        end: Fraction | float = self.end
        horizon = 2 * max(
            self.position(each, min(max(each.first_fall, 10), each.updates)) for each in self.shown
        )
        if self.display.hide_answers:  # how long it takes is one of them
            horizon, end = 20 * self.update_length, math.inf
        while 0 < horizon < playhead:
            horizon *= 3
        return horizon if 2 * horizon < end else self.end

    def position(self, trajectory: Trajectory, update: int) -> Fraction:
        if self.by_work:
            return trajectory.work_at(update)
        return trajectory.epochs_at(update) if self.by_epochs else Fraction(update)

    def update_at(self, trajectory: Trajectory, playhead: Fraction) -> int:
        if self.by_work:
            return trajectory.update_after(playhead)
        return (
            trajectory.update_at(playhead)
            if self.by_epochs
            else min(math.floor(playhead), trajectory.updates)
        )

    def progress_at(self, trajectory: Trajectory, playhead: Fraction) -> Fraction:
        """The updates completed, plus the share of the next that has gone by."""
        update = self.update_at(trajectory, playhead)
        if update == trajectory.updates or (before := self.position(trajectory, update)) == playhead:
            return Fraction(update)
        return update + (playhead - before) / (self.position(trajectory, update + 1) - before)

    def playhead_for(self, progress: Fraction | int) -> Fraction:
        """Where the leader has made this many updates; a fraction lies between two."""
        progress = min(max(progress, 0), self.leader.updates)
        update = math.floor(progress)
        before = self.position(self.leader, update)
        if progress == update:
            return before
        return before + (progress - update) * (self.position(self.leader, update + 1) - before)

    def nearest_update(self, playhead: Fraction) -> Fraction:
        """Of the leader's. Past its end, where other runs go on, the playhead stays as it is."""
        made = self.progress_at(self.leader, max(playhead, Fraction(0)))
        return self.playhead_for(round(made)) if made < self.leader.updates else playhead

    def stepped(self, playhead: Fraction, step: Fraction) -> Fraction:
        """On to the next multiple of `step` updates, forwards or backwards."""
        progress = self.progress_at(self.leader, playhead)
        moved = self.playhead_for(_next_multiple(progress, step))
        if playhead > self.playhead_for(self.leader.updates):  # the leader holds while others go on
            return playhead if step > 0 else moved
        return moved

    def stepped_by_epochs(self, playhead: Fraction, step: int) -> Fraction:
        if self.by_epochs:
            return min(max(_next_multiple(playhead, Fraction(step)), Fraction(0)), self.end)
        epochs = self.leader.epochs_at(self.update_at(self.leader, playhead))
        return self.playhead_for(
            self.leader.update_at(max(_next_multiple(epochs, Fraction(step)), Fraction(0)))
        )


def acceleration(updates: float) -> float:
    """How many times automatic playback speeds up by a factor of e, so that the first steps can be seen."""
    return math.log1p(updates / 5)


def _next_multiple(value: Fraction, step: Fraction) -> Fraction:
    return (math.floor(value / step) + 1) * step
