"""What a scene's panel says, as HTML for an export. All of the user's text in it is escaped."""

from html import escape

from linreg_core.base.numerals import number
from linreg_core.base.translation import tr
from linreg_core.explain.departure import check_html, numbers_parts
from linreg_core.explain.matrix_form import exact_working
from linreg_core.explain.typesetting import as_html
from linreg_core.explain.working import explain
from linreg_core.playhead.frame import Frame
from linreg_core.runs.check_words import headline
from linreg_gui.widgets.theme import Theme


def panel_html(frame: Frame, theme: Theme) -> str:
    """Empty for a panel that an export has no use for."""
    display = frame.display
    if (
        display.panel == "inspector"
        and frame.step
        and not (display.hide_answers and frame.step.number > frame.selected.update)
    ):
        title = tr("{run}: update {update:,}", run=frame.selected.label, update=frame.step.number)
        return f"<b>{escape(title)}</b>" + as_html(
            explain(frame.step, display.notation, display.matrices), theme.ink, theme.muted, theme.panel
        )
    if display.hide_answers:
        return ""
    if display.panel == "inspector" and not frame.selected.run.descends:
        return as_html(exact_working(frame.bowl), theme.ink, theme.muted, theme.panel)
    if display.panel == "check" and (check := frame.outcome.check_of()):
        parts = numbers_parts(check, display.notation)
        return f"<b>{escape(headline(check))}</b>" + check_html(
            check, parts, theme.ink, theme.muted, theme.panel
        )
    if display.panel == "predict" and frame.point:
        rows = [
            [each.name, each.spell(values[0])]
            for each, values in zip(frame.data.features, frame.point, strict=True)
        ]
        value = frame.data.predict(frame.selected.trajectory.final.line, frame.point, 1)[0]
        return _table([*rows, [tr("Predicted {target}", target=frame.data.target.name), number(value, 5)]])
    if display.panel == "results":
        problem, fit = frame.bowl.problem, frame.selected.trajectory.final
        values = [*([] if fit.intercept is None else [fit.intercept]), *fit.slopes]
        rows = [
            [name, number(value, 5), number(theta, 5)]
            for name, value, theta in zip(problem.names, values, fit.theta, strict=True)
        ]
        return _table(
            [[tr("At the end"), tr("coefficient"), tr("{parameter}, scaled", parameter="θ")], *rows[:20]]
        )
    return ""


def _table(rows: list[list[str]]) -> str:
    cells = (
        f"<td>{escape(first)}</td>" + "".join(f'<td align="right">{escape(each)}</td>' for each in rest)
        for first, *rest in rows
    )
    return '<table width="100%" cellpadding="4">' + "".join(f"<tr>{each}</tr>" for each in cells) + "</table>"
