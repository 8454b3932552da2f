"""A scene that carries on takes the line and the points that the class has just made."""

from dataclasses import replace

import numpy as np

from linreg_core.base.settings import key_of
from linreg_core.runs.solve import Outcome
from linreg_core.setup.display import Display
from linreg_core.setup.scene import Scene
from linreg_core.setup.start import DataStart


def carried_on(scene: Scene, before: Outcome, display: Display) -> Scene:
    """The line goes over in the data's units, so the scene may scale its features otherwise."""
    old, new = before.experiment, scene.experiment
    if (old.target, old.features) != (new.target, new.features):
        return scene
    new, run = replace(new, edits=old.edits), before.trajectories[old.run(display.selected).id]
    if key_of(old, "start") == key_of(new, "start") and (display.guess or run.run.descends):
        bowl = run.bowl
        guessed = len(display.guess) == bowl.problem.size
        fit = bowl.fit(np.array(display.guess) - bowl.problem.anchor) if guessed else run.first
        line = (*([] if fit.intercept is None else [fit.intercept]), *fit.slopes.tolist())
        new = replace(new, start=DataStart(line))
    return replace(scene, experiment=new)
