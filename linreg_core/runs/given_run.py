"""Someone's own history as a run, with what checking it found."""

from dataclasses import replace

import numpy as np

from linreg_core.base.progress import Progress
from linreg_core.cost.cost_function import Objective
from linreg_core.descent.given import Given
from linreg_core.runs.compute import checkpoints_between
from linreg_core.runs.diagnosis import Diagnosis
from linreg_core.runs.history_layouts import layouts_of
from linreg_core.runs.status import Judge, Verdict
from linreg_core.runs.trajectory import Trajectory
from linreg_core.setup.run import Run
from linreg_core.tables.printed import read_printed


def given_trajectory(run: Run, right: Trajectory, progress: Progress, sketch: bool) -> Trajectory:
    """A sketch looks for no slip, to keep up with a moving mouse."""
    assert run.history is not None
    bowl, counter = right.bowl, right.counter
    layouts = layouts_of(read_printed(run.history.text), bowl.problem, counter.per_epoch)
    with np.errstate(all="ignore"):
        diagnosis = Diagnosis(right, layouts, progress)
        check, target, match = diagnosis.find(sketch)
        updates, thetas = np.append(0, target.updates), np.vstack([target.start, target.thetas])
        checkpoints = np.append(
            0, checkpoints_between(0, int(updates[-1]), 0, 16 if bowl.pricing_work > 1e6 else 512)
        )
        if gaps := len(updates) <= updates[-1]:
            # The updates that were not printed are those of the replay that matches.
            between = np.setdiff1d(checkpoints, updates)
            path = diagnosis.replays.path(match.method, target.start, between) if match else thetas[:0]
            updates, order = np.unique(np.append(updates, between[: len(path)]), return_index=True)
            thetas = np.vstack([thetas, path])[order]
            check = replace(check, remarks=(*check.remarks, "filled" if match else "straight"))
        given = Given(counter, updates, thetas)
        checkpoints = np.union1d(checkpoints, target.updates[:1024]) if gaps else checkpoints
        states = given.at(checkpoints)[:, None]
        kept = max(int(np.logical_and.accumulate(bowl.gaps(states[:, 0]) < 1e300).sum()), 1)
        checkpoints, states = checkpoints[:kept], states[:kept]
        judge = Judge(bowl, run, counter, given, checkpoints, states, bowl.gaps(states[:, 0]))
    verdict = Verdict("pending", "sketch", int(checkpoints[-1])) if sketch else _verdict(bowl, judge)
    return Trajectory(run, bowl, counter, checkpoints, states, verdict, given, check=check)


def _verdict(bowl: Objective, judge: Judge) -> Verdict:
    """By its costs alone: nothing is known of its method."""
    first, last = float(judge.gaps[0]), float(judge.gaps[-1])
    status, reason = "step_limit", "short"
    if judge.converged:
        status, reason = "converged", "arrived"
    elif bowl.least + last > 10 * judge.yardstick:
        status, reason = "diverged", "risen"
    return Verdict(
        status,
        reason,
        updates=int(judge.updates[-1]),
        gap=last,
        least=bowl.least,
        closeness=judge.closeness(last),
        first_cost=bowl.least + first,
    )
