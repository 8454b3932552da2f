"""What the contour view and the surface share: the cost over a pair of parameters."""

from linreg_core.base.numerals import number
from linreg_core.cost.cross_section import Section, best_section, held_section
from linreg_core.explain.symbols import parameter_name, symbol
from linreg_core.playhead.spans import Span, parameter_spans
from linreg_gui.views.base.runs_plot import RunsPlot


class ParameterPlot(RunsPlot):
    _kept: tuple[object, Section] | None = None
    _spans: tuple[object, list[Span]] | None = None

    @property
    def pair(self) -> tuple[int, ...]:
        return self.frame.display.pair_within(self.frame.bowl.problem.size)

    @property
    def holding(self) -> bool:
        return self.frame.display.others == "current" and self.frame.bowl.problem.size > 2

    def section_key(self) -> object:
        return self.frame.bowl, self.pair, self.holding and self.frame.selected.fit.theta.tobytes()

    @property
    def section(self) -> Section:
        frame, key = self.frame, self.section_key()
        if self._kept is None or self._kept[0] != key:
            held = held_section(frame.bowl, self.pair, frame.selected.fit.theta) if self.holding else None
            self._kept = key, held or best_section(frame.bowl, self.pair)
        return self._kept[1]

    def spans(self) -> list[Span]:
        bowl, trajectories = self.frame.bowl, [each.trajectory for each in self.frame.visible]
        key = bowl, self.pair, trajectories
        if self._spans is None or self._spans[0] != key:
            self._spans = key, parameter_spans(bowl, list(self.pair), trajectories)
        return self._spans[1]

    def names(self, short: bool = False) -> list[str]:
        problem, experiment = self.frame.bowl.problem, self.frame.outcome.experiment
        unit = "" if experiment.scaling == "none" or short else ", scaled"
        name_of = symbol if short else parameter_name
        return [name_of(problem, index, self.frame.display.notation) + unit for index in self.pair]

    def subject(self) -> object:
        data, display = self.frame.data, self.frame.display
        return data.table, data.target, data.terms, self.pair, self.frame.bowl.problem.key, display.notation

    def subtitle(self) -> str:
        bowl = self.frame.bowl
        parts = [f"condition number {number(bowl.condition, 3) if bowl.condition < 1e30 else 'over 1e30'}"]
        if bowl.solution.flat.size:
            parts = ["no single bottom"]
        if bowl.problem.size > 2:
            parts.insert(0, "others held where they are" if self.holding else "others at their best")
        if len({each.run.l2 for each in self.frame.visible}) > 1:
            parts.append(f"λ = {number(bowl.l2)}")
        return " · ".join(parts)
