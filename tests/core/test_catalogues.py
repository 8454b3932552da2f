"""Each catalogue is whole, up to date, true to its placeholders and to the glossary, and read as gettext reads it."""

import re
import string
from collections import Counter

import pytest

from linreg_core.base import catalogue
from linreg_core.base.catalogue import Catalogue, catalogue_of, languages
from linreg_core.playhead.captions import MARKUP
from scripts.messages import LOCALE, ROOT, forms_of, gathered, read, untranslated, updated, write

each_language = pytest.mark.parametrize("code", languages()[1:])


@pytest.fixture(scope="module")
def messages():
    return gathered()


def entries(code):
    return [each for each in read(LOCALE / f"{code}.po") if each.id]


@each_language
def test_nothing_is_missing_or_stale(code, messages):
    found = read(LOCALE / f"{code}.po")
    assert {(each.id, each.context) for each in found if each.id} == {each for _, each in messages}, (
        "run make messages"
    )
    assert not untranslated(found)


def places_in(text, is_caption):
    if is_caption:
        return Counter(
            place
            for match in MARKUP.finditer(text)
            for place in (
                [match.lastgroup, *places_in(match[match.lastgroup], True)]
                if match.lastgroup in ("bold", "italic")
                else [match[0]]
            )
            if place != "bold"  # word order may split or join it
        ) + Counter(["bold"] * ("**" in text) + ["stray"] * MARKUP.sub("", text).count("*"))
    fields = {(name, form) for _, name, form, _ in string.Formatter().parse(text) if name is not None}
    return fields | set(re.findall(r"%(?:\(\w+\))?[sr]|</?\w+>|--[a-z][a-z-]+|&(?=\w+;)", text))


@each_language
def test_placeholders_live_values_and_maths_match(code):
    for each in entries(code):
        is_caption = any(file.endswith(".toml") for file, _ in each.locations)
        for form in forms_of(each.string):
            wanted, found = places_in(forms_of(each.id)[-1], is_caption), places_in(form, is_caption)
            assert found == wanted, form


@each_language
def test_it_is_read_as_babel_reads_it(code):
    ours = catalogue_of(code)
    for each in entries(code):
        if each.pluralizable:
            assert ours.counted(*each.id, 2) in each.string
        else:
            assert ours.text(each.id, each.context or "") == each.string


def test_chinese_keeps_to_the_glossary():
    table = (ROOT / "docs/languages.md").read_text(encoding="utf-8").partition("## Chinese glossary")[2]
    terms = re.findall(r"\| ([a-z][a-z -]+) \| ([\u4e00-\u9fff-]+)[^|]*(?=\|)", table)
    assert len(terms) > 40
    strays = [
        (term, each.string)
        for each in entries("zh")
        for term, chinese in terms
        if re.search(
            rf"(?i)(?<![\w-])(?<!inverse ){term}s?\b",
            re.sub(r"{.*?}|\w+='|^Ridge sums", "", forms_of(each.id)[-1]),
        )
        and chinese not in forms_of(each.string)[0]
    ]
    assert not strays


def test_chinese_has_full_width_punctuation():
    texts = (forms_of(each.string)[0] for each in entries("zh"))
    assert not [text for text in texts if re.search(r"[\u4e00-\u9fff](,(?! ')|[;:?!]|\.\s|\.$)", text)]


def test_a_further_language_is_one_file(tmp_path, monkeypatch):
    (path := tmp_path / "locale" / "pl.po").parent.mkdir()
    path.touch()
    source = [("a.py", (("a row", "rows"), None)), ("a.py", ('"A"\nb', None)), ("b.py", ("Left", "a side"))]
    made = updated(read(path), source)
    assert len(untranslated(made)) == 3
    made["a row"].string, made['"A"\nb'].string = ("wiersz", "wiersze", "wierszy"), '„A"\\\nb'
    write(made, path)
    before = path.read_bytes()
    write(updated(read(path), source), path)
    assert path.read_bytes() == before

    monkeypatch.setattr(catalogue.resources, "files", lambda package: tmp_path)
    polish = catalogue_of("pl")
    assert languages() == ["en", "pl"]
    assert [polish.counted("a row", "rows", count) for count in (1, 3, 5)] == ["wiersz", "wiersze", "wierszy"]
    assert (polish.text('"A"\nb'), polish.text("Left", "a side"), polish.text("")) == ('„A"\\\nb', "Left", "")
    assert [Catalogue("en").counted("a row", "rows", count) for count in (0, 1)] == ["rows", "a row"]
