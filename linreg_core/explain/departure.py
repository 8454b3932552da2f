"""The update at which a history parts from the right descent: both sets of numbers, and the right working."""

from dataclasses import replace
from html import escape

import numpy as np

from linreg_core.base.numerals import number
from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.translation import tr
from linreg_core.explain.opened_update import open_step
from linreg_core.explain.parts import MOST_PARAMETERS, Part
from linreg_core.explain.symbols import symbol
from linreg_core.explain.typesetting import as_html
from linreg_core.explain.working import explain
from linreg_core.runs.check import Check
from linreg_core.runs.check_words import both_numbers, finding, remarks


def numbers_parts(check: Check, notation: str) -> list[Part]:
    """Both sets, with those that differ first if there is no room for all."""
    if (parting := check.parting) is None or check.shuffled:
        return []
    problem, differs = check.right.bowl.problem, parting.misses > 1
    table = [["", tr("yours"), tr("correct"), tr("difference")]]
    for index in sorted(np.argsort(~differs, kind="stable")[:MOST_PARAMETERS].tolist()):
        difference = number(parting.theirs[index] - parting.right[index], 3) if differs[index] else tr("none")
        table.append([symbol(problem, index, notation), *both_numbers(parting, index), difference])
    return [Part(tr("After update {update:,}", update=parting.update), table=table)]


def departure_parts(check: Check, notation: str, progress: Progress = unwatched) -> list[Part]:
    both, parting = numbers_parts(check, notation), check.parting
    if not (both and parting and np.isfinite(parting.right).all()):
        return both
    first, *rest = explain(open_step(check.right, parting.update, progress), notation)
    heading = tr("The right working. {heading}", heading=first.heading)
    return [*both, replace(first, heading=heading), *rest]


def check_html(check: Check, parts: list[Part], ink: str, muted: str, panel: str) -> str:
    notes = "".join(f'<p style="color: {muted}">{escape(each)}</p>' for each in remarks(check))
    return f"<p>{escape(finding(check))}</p>{notes}{as_html(parts, ink, muted, panel)}"
