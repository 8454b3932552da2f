"""The numbers in what a program printed, as rows: from CSV, Python, numpy, PyTorch, Octave or R."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.phrases import quoted
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.tables.history_source import MOST_NUMBERS, check_size
from linreg_core.tables.printed_digits import last_places

NUMBER = r"[-+]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?|(?:nan|inf(?:inity)?)\b)"
CELL = re.compile(NUMBER, re.I)
TOKEN = re.compile(
    rf"(?P<gap>\.\.\.|…)|(?P<number>{NUMBER})(?P<factor> \*$)?|(?P<word>[^\W\d]\w*)"
    r"|(?P<open>[\[({])|(?P<close>[\])}])|(?P<end>\n)",
    re.I | re.M,
)
# What is printed with the numbers, and would be taken for one or for its label.
TIDYING = tuple(
    (re.compile(pattern, re.M), replacement)
    for pattern, replacement in (
        (r"\b(?:np|numpy)\.(?:float|int)\d\d\(([^()\n]{1,40})\)", r"\1"),
        (r"\b(?:dtype|device|grad_fn|requires_grad)[=:] ?[\w.'<>:]+|\bshape=\([\d, ]{0,40}\)", ""),
        (r"\b(?:array|tensor|matrix)\(", "("),
        (r"^.{0,300}Warning: .*(?:\n  [^\W\d].*)?", ""),
        (r"(?<=\w)[\[(](\d{1,4})[\])](?= ?[:=])", r"\1"),  # theta[0] =
        (r"(?<=\d) ?/ ?\d+", ""),  # epoch 3/100
        (r"\[,\d+\]", ""),  # R's indices; all but [1] carry a row on
        (r"\n {0,9}\[(?!1\])\d+\](?= +[-\dNI])", " "),
        (r'^ {0,9}\[\d+,?\](?= +[-\dNI"])', ""),
        (r"^ {0,9}Columns? 1\b.*", ""),  # Octave's
        (r"\n{1,3} {0,9}Columns? \d+\b.*\n{1,3}", " "),
    )
)
LONGEST_CYCLE = 2000  # lines that one update is spread over
MOST_TOKENS = 6 * MOST_NUMBERS


@dataclass(frozen=True, eq=False)
class Printed:
    values: Floats  # a row for each update
    units: Floats  # of each one's last digit
    labels: tuple[str, ...]  # of the columns, in lower case; empty for none


class _Line(NamedTuple):
    labels: tuple[str, ...]
    numbers: list[str]


@lru_cache(maxsize=8)
def read_printed(text: str) -> Printed:
    check_size(len(text))
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("−", "-").strip("\n")
    if "." not in text and re.search(r"[;\t]", text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    labels, rows = _under_header(text) or _cycles(list(_lines(text)))
    if len(rows) > 2 and len(labels) > 1 and rows[0] == list(map(str, range(len(labels)))):
        rows = rows[1:]  # the header of a data frame whose columns have no names
    values = np.array([list(map(float, row)) for row in rows])
    return Printed(values, last_places(rows, values), labels)


def _under_header(text: str) -> tuple[tuple[str, ...], list[list[str]]] | None:
    """A table whose first line names its columns. Those that hold no numbers are left out."""
    first = text.partition("\n")[0]
    separator = next((each for each in "\t;," if each in first), " ")
    check_size(numbers=text.count("\n") // 4)
    lines = [line.strip(" #") for line in text.split("\n") if line.strip()]
    try:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        header = next(reader, [])
        if any(CELL.fullmatch(name) or re.search(r"[=:\[]", name) for name in header):
            return None
        body = []
        for row in reader:
            if len(row) != len(header):
                return None
            body.append(row)
            check_size(numbers=len(body) * len(row))
    except csv.Error:
        return None
    columns = [[cell.strip() for cell in column] for column in zip(*body, strict=True)]
    kept = [place for place, column in enumerate(columns) if CELL.fullmatch(column[0])]
    if not kept or not all(CELL.fullmatch(cell) for place in kept for cell in columns[place]):
        return None
    rows = zip(*(columns[place] for place in kept), strict=True)
    return tuple(header[place].strip().lower() for place in kept), list(map(list, rows))


def _lines(text: str) -> Iterator[_Line]:
    """An array that wraps is one line, and each array of a list is a line."""
    for pattern, replacement in TIDYING:
        text = pattern.sub(replacement, text)
    labels: list[str] = []
    numbers: list[str] = []
    word, last, depth, labelled_at, power, count = "", "end", 0, 0, 0, 0
    for index, token in enumerate(TOKEN.finditer(text + "\n")):
        kind = token.lastgroup or ""
        if count > MOST_NUMBERS or index > MOST_TOKENS:
            check_size(numbers=index + 1)
        wraps = depth > 0 and last != "close"
        if numbers and ((kind == "end" and not wraps) or (kind == "open" and last == "close" and depth)):
            yield _Line(tuple(labels), numbers)
            labels, numbers = [], []
        if kind == "number":
            scaled = power and token[0][-1].isdigit() and "e" not in token[0].lower()
            numbers.append(f"{token[0]}e{power}" if scaled else token[0])
            labels.append(word)
            word, count = word if depth > labelled_at else "", count + 1
        elif kind == "factor":  # 1.0e+05 *, above the numbers that it multiplies
            power = int(token["number"].lower().partition("e")[2][:4] or 0)
        elif kind == "word":
            word, labelled_at, power = token[0].lower(), depth, 0
        elif kind == "open":
            depth += 1
        elif kind == "close":
            depth = max(depth - 1, 0)
            word = word if depth > labelled_at else ""
        elif kind == "gap" and (depth or (last == "end" and count)):
            raise InputError(
                tr("Some numbers were left out as “...”; print each update by itself, or save it to a file.")
            )
        elif kind == "end" and not depth:
            word = ""
        last = last if kind == "end" and depth else kind
    if numbers:
        yield _Line(tuple(labels), numbers)


def _cycles(lines: list[_Line]) -> tuple[tuple[str, ...], list[list[str]]]:
    """The lines that repeat, with those of one update joined. Any others are the program's chatter."""
    if not lines:
        raise InputError(tr("There are no numbers to check; give θ after each update, one to a line."))
    counts = Counter(line.labels for line in lines)
    usual = max(counts, key=lambda labels: (counts[labels], len(labels)))
    kept = [line for line in lines if counts[line.labels] > 1]
    period = _period([line.labels for line in kept])
    if not period:
        kept, period = [line for line in lines if line.labels == usual], 1
    cycle = {line.labels for line in kept[:period]}
    # Leaving out a bare row would shift all the later ones, and blame the wrong update.
    for line in lines[1:-1] if len(kept) > 1 else lines:
        if line.labels not in cycle and (not any(line.labels) or line.labels == usual[: len(line.labels)]):
            raise InputError(
                tr(
                    "Each update needs equally many numbers, and {line} has {count:,} where others have {usual:,}.",
                    line=quoted(" ".join(line.numbers[:20])),
                    count=len(line.numbers),
                    usual=len(usual),
                )
            )
    rows = [
        [number for line in kept[first : first + period] for number in line.numbers]
        for first in range(0, len(kept) - period + 1, period)
    ]
    return tuple(label for line in kept[:period] for label in line.labels), rows


def _period(shapes: list[tuple[str, ...]]) -> int:
    """After how many they repeat; 0 if they do not."""
    codes: dict[tuple[str, ...], int] = {}
    series = np.array([codes.setdefault(shape, len(codes)) for shape in shapes], np.int32)
    periods = range(1, min(len(series) // 2, LONGEST_CYCLE) + 1)
    return next((each for each in periods if np.array_equal(series[each:], series[:-each])), 0)
