"""The options that make synthetic data, read and written."""

from dataclasses import replace
from typing import Any

from linreg_core.base.numerals import typed
from linreg_core.base.settings import flag
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.tables.truth import Truth

TRUTH_OPTIONS = ("noise", "rows", "data_seed")


def truth_from(options: dict[str, Any]) -> Truth | None:
    changes = {name: options[name] for name in TRUTH_OPTIONS if name in options}
    if "synthetic" in options:
        return replace(Truth().with_curve(options["synthetic"]), **changes)
    if changes:
        raise InputError(
            tr("{option} applies only with --synthetic; leave it out.", option=flag(min(changes)))
        )
    return None


def truth_arguments(truth: Truth) -> list[str]:
    words = ["--synthetic", f"{truth.curve}:{','.join(map(typed, truth.coefficients))}"]
    return words + [word for name in TRUTH_OPTIONS for word in (flag(name), typed(getattr(truth, name)))]
