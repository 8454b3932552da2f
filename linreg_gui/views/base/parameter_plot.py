"""What the contour view and the surface share: the cost over a pair of parameters."""

from linreg_core.base.numerals import number
from linreg_core.base.translation import tr
from linreg_core.explain.symbols import parameter_name, symbol
from linreg_core.playhead.cost_map import AnySection, CostMap
from linreg_core.playhead.frame import RunFrame
from linreg_core.playhead.spans import Span
from linreg_core.runs.advice import condition_text
from linreg_gui.views.base.runs_plot import RunsPlot


class ParameterPlot(RunsPlot):
    @property
    def runs(self) -> list[RunFrame]:
        return self.frame.sharing

    @property
    def pair(self) -> tuple[int, ...]:
        return self.frame.display.pair_within(self.frame.bowl.problem.size)

    @property
    def holding(self) -> bool:
        return self.frame.display.holds_others(self.frame.bowl.problem.size)

    def backdrop_key(self) -> object:
        return self.section

    @property
    def cost_map(self) -> CostMap:
        assert self.frame.cost_map is not None
        return self.frame.cost_map

    @property
    def section(self) -> AnySection:
        return self.cost_map.section

    @property
    def shows_the_bowl(self) -> bool:
        """Whether what is drawn is a quadratic J."""
        return self.frame.bowl.quadratic

    @property
    def others_at_their_best(self) -> bool:
        """For any other cost that would take an optimisation at every point."""
        return self.shows_the_bowl

    def spans(self) -> list[Span]:
        return self.cost_map.spans

    def names(self, short: bool = False) -> list[str]:
        problem = self.frame.bowl.problem
        name_of = symbol if short else parameter_name
        names = [name_of(problem, index, self.frame.display.notation) for index in self.pair]
        return (
            names
            if problem.scaling_method == "none" or short
            else [tr("{parameter}, scaled", parameter=name) for name in names]
        )

    def subject(self) -> object:
        data, display = self.frame.data, self.frame.display
        return data.table, data.target, data.terms, self.pair, self.frame.bowl.problem.key, display.notation

    def subtitle(self) -> list[str]:
        bowl = self.frame.bowl
        parts = [
            tr("condition number {value}", value=condition_text(self.cost_map.condition, 3))
        ] * self.shows_the_bowl
        if not bowl.unique:
            parts = [tr("no single bottom")]
        if len(self.runs) < len(self.frame.visible):
            parts.insert(0, tr("only the runs with this model"))
        if self.holding:
            parts.insert(0, tr("others held where they are"))
        elif bowl.problem.size > 2:
            parts.insert(
                0,
                tr("others at their best") if self.others_at_their_best else tr("others held at the optimum"),
            )
        if len({each.run.l1 for each in self.frame.sharing}) > 1:
            parts.append(f"λ₁ = {number(bowl.l1)}")
        if len({each.run.l2 for each in self.frame.sharing}) > 1:
            parts.append(f"λ = {number(bowl.l2)}")
        return parts
