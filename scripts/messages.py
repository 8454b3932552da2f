"""Brings each catalogue in resources/locale up to date with the source and the lessons (`make messages`).

New messages arrive empty, and those no longer used are dropped. An empty CODE.po becomes a new language.
"""

import ast
import io
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, pofile

from linreg_core.files.lessons import WORDS

ROOT = Path(__file__).parents[1]
LOCALE = ROOT / "resources" / "locale"
HEADER = r"""msgid ""
msgstr ""
"Language: {language}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {plural_forms}\n"

"""

Message = tuple[str | tuple[str, str], str | None]  # its text, or its singular and plural; and its sense


def in_source(path: Path) -> Iterator[Message]:
    """Babel's own search would miss a call inside an f-string."""
    calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match getattr(call.func, "id", ""), call.args:
            case "trn", [ast.Constant(str(singular)), ast.Constant(str(plural)), *_]:
                yield (singular, plural), None
            case "N_", [ast.Constant(str(text)), ast.Constant(str(sense))]:
                yield text, sense
            case (("tr" | "N_"), [ast.Constant(str(text))]):
                yield text, None


def in_lesson(value: Any, key: str = "") -> Iterator[Message]:
    if isinstance(value, dict):
        for name, each in value.items():
            yield from in_lesson(each, name)
    elif isinstance(value, list):
        for each in value:
            yield from in_lesson(each)
    elif key in WORDS and value:
        yield value, None


def gathered() -> list[tuple[str, Message]]:
    """Each with the name of its file."""
    sources = (path for package in ("linreg_core", "linreg_gui") for path in (ROOT / package).rglob("*.py"))
    files = {path: in_source(path) for path in sources} | {
        path: in_lesson(tomllib.loads(path.read_text(encoding="utf-8")))
        for path in (ROOT / "resources" / "lessons").glob("*.toml")
    }
    named = {path.relative_to(ROOT).as_posix(): messages for path, messages in files.items()}
    return [(name, message) for name in sorted(named) for message in named[name]]


def read(path: Path) -> Catalog:
    return pofile.read_po(io.BytesIO(path.read_bytes()), locale=path.stem, abort_invalid=True)


def updated(old: Catalog, messages: list[tuple[str, Message]]) -> Catalog:
    new = Catalog(old.locale)
    for file, (text, sense) in messages:
        known = old.get(text, sense)
        kept = known if known and known.id == text else None
        entry = new.add(text, kept.string if kept else None, [(file, 1)], context=sense)
        entry.flags = {"fuzzy"} if kept and kept.fuzzy else set()
        entry.user_comments = kept.user_comments if kept else []
    return new


def write(catalogue: Catalog, path: Path) -> None:
    """With no dates, line numbers or wrapping, so that it changes only where a message does."""
    pofile.write_po(body := io.BytesIO(), catalogue, width=0, omit_header=True, include_lineno=False)
    header = HEADER.format(language=path.stem, plural_forms=catalogue.plural_forms)
    path.write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")


def forms_of(words: Any) -> tuple[str, ...]:
    return tuple(words) if isinstance(words, tuple | list) else (words or "",)


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        forms_of(each.id)[0]
        for each in catalogue
        if each.id and (each.fuzzy or not all(forms_of(each.string)))
    ]


if __name__ == "__main__":
    for path in sorted(LOCALE.glob("*.po")):
        write(catalogue := updated(read(path), gathered()), path)
        empty = untranslated(catalogue)
        print(f"{path.name}: {len(catalogue)} messages, {len(empty)} to translate", *empty, sep="\n  ")
