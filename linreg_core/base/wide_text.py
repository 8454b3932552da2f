"""Chinese has no spaces to break a line at, and each of its characters takes two columns."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import pairwise

OPENING, CLOSING = "（【《「『“‘([", "，。、；：！？）】》」』”’…—,.;:!?%)]"


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def has_wide(text: str) -> bool:
    return not text.isascii() and any(map(is_wide, text))


def columns_of(text: str) -> int:
    """In a terminal, or any font of fixed width."""
    return sum(0 if unicodedata.combining(each) else 1 + is_wide(each) for each in text)


def flush_left(text: str, columns: int) -> str:
    return text + " " * (columns - columns_of(text))


def flush_right(text: str, columns: int) -> str:
    return " " * (columns - columns_of(text)) + text


def may_break(before: str, after: str) -> bool:
    """Between two characters. No line starts with a closing mark, or ends with an opening one."""
    if before.isspace() or after.isspace():
        return before == "\n" or not after.isspace()
    return (is_wide(before) or is_wide(after)) and before not in OPENING and after not in CLOSING


def unbreakable(text: str) -> list[str]:
    """The pieces that a line may break between, each with the spaces that follow it."""
    cuts = [place for place, pair in enumerate(pairwise(text), 1) if may_break(*pair)]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)]) if text]


def broken(text: str, room: float, width_of: Callable[[str], float] = columns_of) -> list[str]:
    """In lines that fit, unless one word is too long."""
    lines: list[str] = []
    for piece in unbreakable(" ".join(text.split())):
        if lines and width_of((lines[-1] + piece).rstrip()) <= room:
            lines[-1] += piece
        else:
            lines.append(piece)
    return [line.rstrip() for line in lines]


def sentences(parts: Iterable[str]) -> str:
    """One after another. A full-width stop brings its own space."""
    return re.sub("(?<=[。！？]) ", "", " ".join(parts))
