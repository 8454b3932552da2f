"""Pieces of Python source. The user's text gets into a program only through `literal` and `comment`."""

import textwrap
from collections.abc import Iterable, Sequence

from linreg_core.base.numerals import typed

Lines = list[str]
WIDTH = 72  # it fits a slide, and the panel
INDENT = "    "


def literal(text: str) -> str:
    written = repr(text)
    return written if "'" in text or '"' in text else f'"{written[1:-1]}"'


def printable(text: str) -> str:
    """On one line, with an escape for each character that cannot be seen."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def comment(*sentences: str) -> Lines:
    text = printable(" ".join(sentences))
    return [f"# {line}" for line in textwrap.wrap(text, WIDTH - 2, break_on_hyphens=False)]


def remarked(code: str, remark: str) -> str:
    return f"{code}  # {printable(remark)}"


def assigned(**numbers: float) -> Lines:
    return [f"{name} = {typed(value)}" for name, value in numbers.items()]


def indented(lines: Iterable[str]) -> Lines:
    return [line and INDENT + line for line in lines]


def block(head: str, *lines: str) -> Lines:
    return [head, *indented(lines)]


def paragraphs(*parts: Lines) -> Lines:
    """With a blank line between those that are not empty."""
    return [line for part in parts if part for line in ("", *part)][1:]


def bracketed(opening: str, items: Sequence[str], closing: str, width: int = WIDTH) -> Lines:
    """On one line if they fit, and else filling as many as they need."""
    if len(whole := opening + ", ".join(items) + closing) <= width:
        return [whole]
    lines: Lines = []
    for item in items:
        if lines and len(INDENT + lines[-1] + item) + 2 <= width:
            lines[-1] += f" {item},"
        else:
            lines.append(f"{item},")
    return [*block(opening, *lines), closing]
