"""The command line's options, made from the settings' declarations."""

import argparse
import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NoReturn

from linreg_core.base.catalogue import languages
from linreg_core.base.settings import flag, settings_of
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files.bundled import SAMPLES
from linreg_core.output.figure_options import FigureOptions
from linreg_core.setup.display import Display
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.row_numbers import parse_row_numbers
from linreg_core.setup.run import Run
from linreg_core.setup.solvers import SOLVERS
from linreg_core.setup.start import parse_start
from linreg_core.setup.view_list import VIEWS
from linreg_core.tables.table import ReadOptions
from linreg_core.tables.truth import CURVES, Truth
from linreg_gui.options.parser_words import HelpFormatter
from linreg_gui.options.reading_options import add_reading_options
from linreg_gui.options.synthetic_options import TRUTH_OPTIONS

DISPLAY_OPTIONS = ("align", "notation", "log_loss", "metric", "follow", "sweep", "library")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(tr("{problem}; see linreg --help.", problem=message[:1].upper() + message[1:]))


def parse_arguments(arguments: Sequence[str]) -> dict[str, Any]:
    """Only the options that were given, so that they can override what a saved file holds."""
    joined: list[str] = []
    for argument in arguments:
        # argparse takes -1,2 and -1e-3 for options.
        if joined and re.fullmatch(r"--[a-z0-9-]+", joined[-1]) and re.match(r"-[0-9.]", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return vars(_parser().parse_args(joined))


def given(options: dict[str, Any], owner: type) -> dict[str, Any]:
    return {each.name: options[each.name] for each in fields(owner) if each.name in options}


def read_options(options: dict[str, Any]) -> ReadOptions:
    chosen = ReadOptions(**given(options, ReadOptions))
    return replace(chosen, column_types=tuple(chosen.column_types))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="linreg",
        usage=tr("linreg [FILE] [options]"),
        formatter_class=HelpFormatter,
        description=tr(
            "Watch gradient descent fit a linear regression. With --report, --export or --write-up no window opens."
        ),
        argument_default=argparse.SUPPRESS,
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "file", nargs="?", default=None, metavar="FILE", help=tr("a table, or saved work (.linreg)")
    )
    source.add_argument("--sample", choices=SAMPLES, help=tr("a bundled table"))
    source.add_argument("--lesson", metavar="NAME", help=tr("a bundled lesson"))
    source.add_argument(
        "--synthetic",
        metavar="CURVE[:A,B,...]",
        help=tr("make data from a true curve: {curves}", curves=", ".join(CURVES)),
    )
    _add_settings(parser, Truth, TRUTH_OPTIONS)
    parser.add_argument("--list-lessons", action="store_true", help=tr("print the lessons, one a line"))
    parser.add_argument("--present", action="store_true", help=tr("start in presenter mode"))
    parser.add_argument("--language", choices=languages(), help=tr("instead of the system's"))

    model = parser.add_argument_group(tr("model"))
    model.add_argument("--target", metavar="COL", help=tr("a column's name, or '#N' for the file's Nth"))
    model.add_argument(
        "--features", metavar="COL", nargs="*", action="extend", help=tr("the columns to predict from")
    )
    model.add_argument(
        "--formula",
        dest="formulas",
        action="append",
        metavar="F",
        help=tr(
            "such as 'y ~ a*b + log(c)', instead of --target, --features and --degree; repeatable, one run each"
        ),
    )
    model.add_argument(
        "--rename",
        action="append",
        type=_renaming,
        metavar="COL=NAME",
        help=tr("other options then use the new name"),
    )
    model.add_argument(
        "--start",
        type=_checked(parse_start),
        metavar="zeros|uniform|normal|B,W1,...",
        help=tr("numbers are θ, on the scaled features; write data:B,W1,... for the data's own units"),
    )
    model.add_argument(
        "--exclude-rows",
        action="extend",
        type=_checked(parse_row_numbers),
        metavar="N1,N2,...",
        help=tr("rows to leave out, counted from 1"),
    )
    _add_settings(model, Experiment)

    runs = parser.add_argument_group(tr("runs"))
    runs.add_argument(
        "--solver", dest="solvers", nargs="+", action="extend", choices=SOLVERS, help=tr("one run each")
    )
    _add_settings(runs, Run, [name for name in settings_of(Run) if name != "solver"])
    runs.add_argument(
        "--check",
        type=Path,
        metavar="FILE",
        help=tr("your own θ, one row an update, to compare with the run"),
    )

    add_reading_options(parser)

    output = parser.add_argument_group(tr("output"))
    output.add_argument(
        "--predict",
        action="append",
        type=_cells,
        metavar="V1,V2,...",
        help=tr("one value a feature; repeatable"),
    )
    output.add_argument("--report", choices=["text", "json"], help=tr("print the results"))
    output.add_argument(
        "--export",
        action="append",
        type=Path,
        metavar="PATH",
        help=tr("the suffix picks the format; repeatable"),
    )
    output.add_argument(
        "--write-up",
        action="append",
        type=Path,
        metavar="PATH",
        help=tr("the model, its tables, diagnostics and settings, as .pdf or .html; repeatable"),
    )
    output.add_argument("--view", choices=["all", *VIEWS], help=tr("what a picture or a video shows"))
    output.add_argument(
        "--step", type=_count, metavar="N", help=tr("the update to show, or to end a video at")
    )
    output.add_argument(
        "--scene",
        type=lambda text: text if text == "all" else _count(text),
        metavar="N|all",
        help=tr("of a lesson; a web page and slides take all unless one is named"),
    )
    output.add_argument("--first-step", type=_count, metavar="N", help=tr("the update to start a video at"))
    output.add_argument("--colour-by", metavar="COL", help=tr("a column of categories that colours the rows"))
    output.add_argument("--resamples", type=_count, metavar="N", help=tr("draw the fits to N other samples"))
    output.add_argument("--theme", choices=["light", "dark"])
    _add_settings(output, FigureOptions)
    _add_settings(output, Display, DISPLAY_OPTIONS)
    return parser


def _add_settings(group: Any, owner: type, names: Sequence[str] = ()) -> None:
    for name in names or settings_of(owner):
        declared = settings_of(owner)[name]
        if declared.kind is bool:
            form: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
        elif declared.choices:
            form = {"choices": declared.choices}
        else:
            metavar = ("N" if declared.kind is int else "X") + ("|auto" if declared.auto else "")
            form = {"type": _checked(declared.parse), "metavar": metavar}
        group.add_argument(flag(name), help=tr(declared.help), **form)


def _checked(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    """Keeps our message, which argparse would replace with “invalid value”."""

    def convert(text: str) -> Any:
        try:
            return parse(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error).rstrip(".。")) from error

    return convert


def _renaming(text: str) -> tuple[str, str]:
    old, _, new = text.partition("=")
    if not new:
        raise argparse.ArgumentTypeError(tr("write COL=NAME, not “{text}”", text=text))
    return old, new


def _cells(text: str) -> tuple[str, ...]:
    text = re.sub(r"(?<=\d)，|，(?=[-－]?\d)", ",", text)  # elsewhere it may be part of a category's name
    return tuple(next(csv.reader([text.replace("\n", " ").replace("\r", " ")], skipinitialspace=True), []))


def _count(text: str) -> int:
    if not re.fullmatch(r"\d{1,18}", text):
        raise argparse.ArgumentTypeError(tr("it must be a whole number from 0 up, not “{text}”", text=text))
    return int(text)
