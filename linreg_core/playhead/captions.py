"""A caption's markup: **bold**, *italic*, $maths$, and {names} of live values. A backslash keeps the next sign plain.

Nothing in a caption is ever run, fetched or taken as HTML.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from linreg_core.base.numerals import number
from linreg_core.base.settings import settings_of
from linreg_core.base.translation import tr
from linreg_core.cost.fitted_line import Fit
from linreg_core.descent.learning_rates import stability_limit
from linreg_core.playhead.frame import Frame

LONGEST_FORMULA = 400
IN_A_WORD = r"[^\W\u2e80-\ud7ff]"  # a*b*c is a product, but Chinese has no spaces to put round emphasis
MARKUP = re.compile(
    rf"""\\(?P<plain>[*${{}}\\])
    |\$(?P<maths>[^\s$](?:[^$]{{0,{LONGEST_FORMULA}}}[^\s$])?)\$(?!\d)
    |\*\*(?P<bold>\S(?:.*?\S)??)\*\*
    |(?<!\*)(?<!{IN_A_WORD})\*(?P<italic>[^\s*](?:[^*]*?[^\s*])?)\*(?!{IN_A_WORD})
    |\{{(?P<name>\w+)\}}""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Phrase:
    text: str
    bold: bool = False
    italic: bool = False
    maths: bool = False  # the text is LaTeX


def escaped(text: str) -> str:
    """So that it is shown just as it stands."""
    return re.sub(r"[*${}\\]", r"\\\g<0>", text) if MARKUP.search(text) else text


def phrases_of(caption: str, frame: Frame, style: Phrase = Phrase("")) -> list[Phrase]:
    phrases, done = [], 0
    for match in MARKUP.finditer(caption):
        kind, inner = match.lastgroup, match[match.lastgroup or 0]
        phrases.append(replace(style, text=caption[done : match.start()]))
        if kind in ("bold", "italic"):
            phrases += phrases_of(
                inner, frame, replace(style, bold=True) if kind == "bold" else replace(style, italic=True)
            )
        else:
            text = (live_value(inner, frame) or match[0]) if kind == "name" else inner
            phrases.append(replace(style, text=text, maths=kind == "maths"))
        done = match.end()
    return [each for each in (*phrases, replace(style, text=caption[done:])) if each.text]


def live_value(name: str, frame: Frame) -> str | None:
    """None if nothing has this name. A hidden answer is a question mark."""
    run, experiment = frame.selected, frame.outcome.experiment
    if name in ANSWERS:
        return "?" if frame.display.hide_answers else _spelt(ANSWERS[name](frame))
    if name in NOW:
        return "?" if frame.is_secret else _spelt(NOW[name](frame))
    if name in ("alpha", "learning_rate"):
        return _spelt(run.rate)
    for owner in (run.run, experiment):
        kind: type = type(owner)
        if declared := settings_of(kind).get(name):
            value = getattr(owner, name)
            return (
                tr(declared.choices[value])
                if declared.choices
                else tr("auto")
                if value is None
                else _spelt(value)
            )
    return None


def _spelt(value: float | None) -> str:
    return f"{value:,}" if isinstance(value, int) else number(value)


def _slope(fit: Fit) -> float | None:
    return float(fit.slopes[0]) if len(fit.slopes) else None


def _limit(frame: Frame) -> float | None:
    run = frame.selected.trajectory
    return stability_limit(run.bowl, run.run, run.counter)


NOW: dict[str, Callable[[Frame], float | None]] = {
    "update": lambda frame: frame.selected.update,
    "J": lambda frame: frame.selected.fit.cost,
    "mse": lambda frame: frame.selected.fit.train_mse,
    "test_mse": lambda frame: frame.selected.fit.test_mse,
    "r2": lambda frame: frame.selected.fit.r2,
    "intercept": lambda frame: frame.selected.fit.intercept,
    "slope": lambda frame: _slope(frame.selected.fit),
    "start_J": lambda frame: frame.selected.trajectory.first.cost,
    "rows": lambda frame: len(frame.data.train),
}
ANSWERS: dict[str, Callable[[Frame], float | None]] = {
    "least": lambda frame: frame.bowl.least,
    "best_intercept": lambda frame: frame.bowl.best.intercept,
    "best_slope": lambda frame: _slope(frame.bowl.best),
    "final_J": lambda frame: float(frame.selected.trajectory.track.costs[-1]),
    "updates": lambda frame: frame.selected.trajectory.updates,
    "limit": _limit,
    "guess_J": lambda frame: frame.analyses["guess"].cost if "guess" in frame.analyses else None,
}
